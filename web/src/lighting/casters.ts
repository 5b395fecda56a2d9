import { checkArray, checkNumber, checkObject, checkWhole, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { configure } from '../internal/properties.ts';
import { point, rect } from '../internal/shapes.ts';
import { SceneNode, type NodeOptions } from '../node.ts';
import type { Properties } from '../tiles/map-data.ts';
import type { TileLayer } from '../tiles/tile-layer.ts';
import { firstIdsOf } from '../tiles/tileset.ts';
import type { Point, Rect } from '../types.ts';
import { checkCoreHasLighting } from './core.ts';

/** A disc about the node's origin; a solid rectangle or polygon; or a thin wall that blocks light from both sides. */
export type CasterShape =
  | { readonly circle: number }
  | { readonly rectangle: Rect }
  | { readonly polygon: readonly Point[] }
  | { readonly line: readonly Point[] };

/**
 * A node that is not drawn, and blocks the lights that share one of its light layers and have `shadows`.
 *
 * A shadow begins where light leaves a shape, so whatever the shape stands for is itself lit. A shape does not block a light
 * that is inside it, but a line that ends where it began does.
 */
export class ShadowCaster extends SceneNode {
  #shape: CasterShape;

  constructor(shape: CasterShape, options?: NodeOptions) {
    checkCoreHasLighting();
    super(core.shape_caster(undefined, ...flatten(shape)));
    this.#shape = shape;
    configure(this, options);
  }

  /** What it was last given. Editing that changes nothing until it is given again. */
  get shape(): CasterShape {
    return this.#shape;
  }
  set shape(shape: CasterShape) {
    core.shape_caster(this._id, ...flatten(shape));
    this.#shape = shape;
  }
}

function flatten(shape: CasterShape): ['circle' | 'polygon' | 'line', Float64Array] {
  const numbers = (points: readonly Point[], name: string) =>
    Float64Array.from(checkArray(points, name).flatMap((each) => point.write(each, `a point of ${name}`)));
  if (Object.keys(checkObject(shape, 'shape')).length === 1) {
    if ('circle' in shape) return ['circle', Float64Array.of(checkNumber(shape.circle, 'circle'))];
    if ('polygon' in shape) return ['polygon', numbers(shape.polygon, 'polygon')];
    if ('line' in shape) return ['line', numbers(shape.line, 'line')];
    if ('rectangle' in shape) {
      const [x, y, width, height] = rect.write(shape.rectangle, 'rectangle');
      return ['polygon', Float64Array.of(x, y, x + width, y, x + width, y + height, x, y + height)];
    }
  }
  return refuse('shape', 'an object with one of circle, rectangle, polygon and line', shape);
}

/** All tiles or none; those with these ids; or those for which a function returns true. */
export type SolidTiles = boolean | readonly number[] | ((id: number, properties: Properties) => unknown);

/**
 * Chooses the tiles of a layer that block light, as a {@link ShadowCaster} of their cell's shape would. None do to begin
 * with. Solid cells that touch count as one shape, except for one that holds the light.
 */
export function setSolid(layer: TileLayer, tiles: SolidTiles): void {
  checkCoreHasLighting();
  // Naming the class would bring it into pages that have no tiles.
  const tilesets = layer?.tilesets ?? refuse('layer', 'a TileLayer', layer);
  let ids: readonly number[];
  if (typeof tiles === 'boolean' || typeof tiles === 'function') {
    ids = firstIdsOf(tilesets).flatMap((first, place) => {
      const { textures, options } = tilesets[place];
      const isSolid = (number: number) =>
        typeof tiles === 'boolean' ? tiles : tiles(first + number, options.properties?.[number] ?? {});
      return [...textures.keys()].filter(isSolid).map((number) => first + number);
    });
  } else {
    ids = checkArray(tiles, 'tiles').map((id) => checkWhole(id, 'the id of a tile'));
  }
  core.set_solid_tiles(layer._id, Uint32Array.from(ids).sort());
}

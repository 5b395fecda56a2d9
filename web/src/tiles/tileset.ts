import { checkArray, checkNumber, checkObject, checkOptions, checkWhole, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { choice, point, send } from '../internal/shapes.ts';
import { textureId, type Texture } from '../texture.ts';
import type { Point } from '../types.ts';
import type { Properties } from './map-data.ts';

/** At their own size, standing on the bottom left of their cell; stretched over it; or as large as fits in it. */
export type TileFit = 'natural' | 'stretch' | 'contain';

/** The number of a tile to show, and for how many seconds. */
export type TileFrame = readonly [tile: number, seconds: number];

/** How to set up a {@link Tileset}. */
export interface TilesetOptions {
  /** The id by which layers name tile 0. By default it follows the tileset before, or is 1. */
  firstId?: number;
  /** Moves every tile from where it would stand. */
  offset?: Point;
  /** How large tiles are drawn. `natural` by default. */
  fit?: TileFit;
  /** By a tile's number, what it shows in turn on the scene's clock. */
  animations?: Readonly<Record<number, readonly TileFrame[]>>;
  /** By a tile's number, its custom properties. */
  properties?: Readonly<Record<number, Properties>>;
}

const fit = choice<TileFit>('natural', 'stretch', 'contain');

/** Tiles numbered from 0, such as the frames of `texture.grid` or `renderer.load.grid`. */
export class Tileset {
  /** Each tile's picture, by its number. */
  readonly textures: ReadonlyMap<number, Texture>;
  /** What it was made with. */
  readonly options: Readonly<TilesetOptions>;

  /** A `Map` gives tiles numbers of their own, which may leave gaps. */
  constructor(textures: readonly Texture[] | ReadonlyMap<number, Texture>, options: TilesetOptions = {}) {
    const entries =
      textures instanceof Map ? textures : checkArray(textures as Texture[], 'textures').entries();
    this.textures = new Map(entries);
    this.options = Object.freeze({
      ...checkOptions(options, ['firstId', 'offset', 'fit', 'animations', 'properties']),
    });
  }
}

/** @internal Each tileset's first id. */
export function firstIdsOf(tilesets: readonly Tileset[]): number[] {
  let next = 1;
  return tilesets.map((tileset) => {
    if (!(tileset instanceof Tileset)) refuse('tilesets', 'a Tileset, or an array of them', tileset);
    const first = checkWhole(tileset.options.firstId ?? next, 'firstId');
    next = first;
    for (const number of tileset.textures.keys()) next = Math.max(next, first + number + 1);
    return first;
  });
}

/** @internal Hands the core one tileset of the layer that it makes next. */
export function sendTileset({ textures, options }: Tileset, place: number, firstId: number): void {
  const tiles = [...textures].flatMap(([number, texture]) => [
    checkWhole(number, 'the number of a tile'),
    textureId(texture),
  ]);
  const steps = Object.entries(checkObject(options.animations ?? {}, 'animations')).flatMap(
    ([number, frames]) =>
      checkArray(frames, 'an animation').flatMap((frame) => [
        checkWhole(Number(number), 'the number of a tile'),
        checkWhole(frame?.[0], 'the tile of a frame'),
        checkNumber(frame[1], 'the seconds of a frame'),
      ]),
  );
  send([
    firstId,
    ...point.write(options.offset ?? { x: 0, y: 0 }, 'offset'),
    ...fit.write(options.fit ?? 'natural', 'fit'),
  ]);
  core.add_tileset(place, Uint32Array.from(tiles), Float64Array.from(steps));
}

/** @internal Of tilesets with these first ids, the place of the one that an id falls in, or -1. */
export function placeOf(id: number, firstIds: readonly number[]): number {
  return firstIds.reduce(
    (best, first, place) => (first <= id && first >= (firstIds[best] ?? 0) ? place : best),
    -1,
  );
}

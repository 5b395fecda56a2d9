import { Animation } from '../animation.ts';
import { notFound } from '../internal/names.ts';
import { Container } from '../container.ts';
import { QuadrilleError } from '../error.ts';
import { checkArray, checkBoolean, checkOptions, refuse } from '../internal/check.ts';
import { loadError, nameOf, type FileSource } from '../internal/files.ts';
import { checkCoreHasTiles } from './core.ts';
import type { SceneNode } from '../node.ts';
import { Renderer } from '../renderer.ts';
import { Sprite } from '../sprite.ts';
import { Texture, sampling as samplingShape, type TextureOptions } from '../texture.ts';
import type { Point } from '../types.ts';
import type { TileGrid } from './grid.ts';
import type {
  Layer,
  Level,
  MapData,
  MapObject,
  MapSprite,
  Pair,
  TileBlocks,
  TileDetails,
} from './map-data.ts';
import type { MapFiles } from './map-files.ts';
import { TileLayer, setParallax } from './tile-layer.ts';
import { Tileset, placeOf } from './tileset.ts';

/** How to load a map. */
export interface TilemapOptions extends Pick<TextureOptions, 'sampling'> {
  /** Whether layers scroll by their parallax factors. On by default. */
  parallax?: boolean;
  /** Whether each level's background colour is drawn behind it. On by default. */
  background?: boolean;
  /** The names of the files beside a Tiled world that finds its maps by a pattern. */
  siblings?: readonly string[];
}

/** A Tiled map or world or an LDtk project, as its editor shows it. It holds a container for each level. */
export class Tilemap extends Container {
  /** All that its files say. */
  readonly data: MapData;
  /** Every object and entity. Positions are within each one's layer. */
  readonly objects: MapObject[] = [];

  readonly #palettes: (readonly Tileset[])[];
  readonly #nodes = new Map<Layer, SceneNode>();
  readonly #sprites = new Map<string, Sprite>();
  readonly #textures: Texture[];

  /** Fetches a map with every file and image that it needs. */
  static async load(renderer: Renderer, source: FileSource, options: TilemapOptions = {}): Promise<Tilemap> {
    if (!(renderer instanceof Renderer)) refuse('renderer', 'a Renderer', renderer);
    checkCoreHasTiles();
    const {
      sampling,
      siblings,
      parallax = true,
      background = true,
    } = checkOptions(options, ['sampling', 'siblings', 'parallax', 'background']);
    if (sampling !== undefined) samplingShape.write(sampling, 'sampling');
    checkBoolean(parallax, 'parallax');
    checkBoolean(background, 'background');
    const names = siblings && checkArray(siblings, 'siblings').map(String);
    const files = await (await importFiles()).readMap(renderer, source, sampling, names);
    const map = new Tilemap(files);
    try {
      for (const level of files.data.levels) map.#addLevel(level, files.cells, parallax, background);
      return map;
    } catch (cause) {
      map.destroy();
      throw loadError('decode', nameOf(source), cause);
    }
  }

  private constructor({ data, textures }: MapFiles) {
    super();
    this.data = data;
    this.#textures = textures.flatMap((tiles) => [...tiles.values()]);
    const tilesetOf = ([firstId, index]: readonly [number, number]) => {
      const { offset, fit, details } = data.tilesets[index];
      const each = <T>(read: (tile: TileDetails) => T) =>
        Object.fromEntries(Object.entries(details).map(([number, tile]) => [number, read(tile)]));
      const [animations, properties] = [each((tile) => tile.frames), each((tile) => tile.properties)];
      return new Tileset(textures[index], { firstId, offset: pointOf(offset), fit, animations, properties });
    };
    this.#palettes = data.palettes.map((palette) => Object.freeze(palette.map(tilesetOf)));
  }

  /** The node of a layer, or of the first with a name: a tile layer where that is all it takes, or a container. */
  layerNode(layer: string | Layer): SceneNode {
    const layers = [...this.#nodes.keys()];
    const node = this.#nodes.get(layers.find(({ name }) => name === layer) ?? (layer as Layer));
    return node ?? notFound('map', 'layer', String(layer), layers.map(({ name }) => name).sort());
  }

  /** As {@link layerNode}, for a tile layer. Where LDtk stacked tiles, it is the lowest of them. */
  tiles(layer: string | Layer): TileLayer {
    const node = this.layerNode(layer);
    const lowest = node instanceof Container ? node.children[0] : node;
    if (lowest instanceof TileLayer) return lowest;
    throw new QuadrilleError(
      'invalid',
      `layer ${JSON.stringify(typeof layer === 'string' ? layer : layer.name)} has no tiles on a grid`,
    );
  }

  /** The sprite of the first tile object or entity with this id. */
  sprite(id: string | number): Sprite | undefined {
    return this.#sprites.get(String(id));
  }

  /**
   * Puts a tile layer in a new container, at its place in the map, whose other children sort among its rows.
   * The container has the coordinates of the layer's group or level.
   */
  sortAmong(layer: string | Layer): Container {
    const tiles = this.tiles(layer);
    const parent = tiles.parent ?? this;
    const container = parent.add(
      new Container({ sortByY: true }),
      Math.max(0, parent.children.indexOf(tiles)),
    );
    container.add(tiles).sortRows = true;
    return container;
  }

  /** @internal */
  override _bury(pending: SceneNode[]): void {
    super._bury(pending);
    for (const texture of this.#textures.splice(0)) texture.destroy();
  }

  #addLevel(level: Level, cells: Uint32Array, parallax: boolean, hasBackground: boolean): void {
    const node = this.add(new Container(pointOf(level.position)));
    if (hasBackground && level.background !== null) {
      const white = Texture.fromPixels({ width: 1, height: 1, data: new Uint8Array(4).fill(255) });
      const { min, max } = level.bounds;
      const [scaleX, scaleY] = [max[0] - min[0], max[1] - min[1]];
      node.add(
        new Sprite(white, {
          ...pointOf(min),
          origin: { x: 0, y: 0 },
          scaleX,
          scaleY,
          tint: level.background,
        }),
      );
      white.destroy();
    }
    for (const layer of level.layers) this.#addLayer(layer, node, cells, parallax);
  }

  #addLayer(layer: Layer, parent: Container, cells: Uint32Array, parallax: boolean): void {
    const node =
      layer.tiles.length === 1 ? this.#addTiles(layer.tiles[0], parent, cells) : parent.add(new Container());
    const { visible, opacity: alpha, tint, blendMode } = layer;
    Object.assign(node, { ...pointOf(layer.offset), visible, alpha, tint, blendMode });
    if (parallax && layer.parallax.some((factor) => factor !== 1)) {
      setParallax(node, pointOf(layer.parallax));
      node.x += layer.parallaxShift[0];
      node.y += layer.parallaxShift[1];
    }
    this.#nodes.set(layer, node);
    for (const object of layer.objects) this.objects.push(object);
    if (!(node instanceof Container)) return;
    for (const tiles of layer.tiles) this.#addTiles(tiles, node, cells);
    for (const placed of layer.sprites) {
      const [sprite, id] = [this.#addSprite(placed, node), layer.objects[placed.object ?? -1]?.id];
      if (id !== undefined && !this.#sprites.has(id)) this.#sprites.set(id, sprite);
    }
    for (const inner of layer.layers) this.#addLayer(inner, node, cells, parallax);
  }

  #addTiles(
    { grid, palette, size, wraps, blocks, colors }: TileBlocks,
    parent: Container,
    cells: Uint32Array,
  ): TileLayer {
    const options = {
      grid: gridOf(grid),
      size: size && { width: size[0], height: size[1] },
      wrapX: wraps[0],
      wrapY: wraps[1],
    };
    const layer = parent.add(new TileLayer(this.#palettes[palette], options));
    for (const [{ min, max }, start] of blocks) {
      const [width, height] = [max[0] - min[0], max[1] - min[1]];
      layer.putBlock(cells.subarray(start, start + width * height), { ...pointOf(min), width, height });
    }
    for (const [[x, y], color] of colors) layer.setColor(x, y, color);
    return layer;
  }

  #addSprite(
    { palette, tile, position, origin, scale, flip, rotation, alpha, visible }: MapSprite,
    parent: Container,
  ): Sprite {
    const firstIds = this.data.palettes[palette].map(([firstId]) => firstId);
    const place = placeOf(tile, firstIds);
    const [{ textures, options }, number] = [this.#palettes[palette][place], tile - firstIds[place]];
    const [[scaleX, scaleY], [flipX, flipY]] = [scale, flip];
    const look = {
      ...pointOf(position),
      origin: pointOf(origin),
      scaleX,
      scaleY,
      flipX,
      flipY,
      rotation,
      alpha,
      visible,
    };
    const sprite = parent.add(new Sprite(textures.get(number)!, look));
    const frames = options.animations?.[number]?.filter(([, seconds]) => seconds > 0) ?? [];
    if (frames.length > 0) {
      const animation = new Animation(
        frames.map(([shown]) => textures.get(shown)!),
        { durations: frames.map(([, seconds]) => seconds) },
      );
      sprite.play(animation, { repeat: Infinity });
      animation.destroy();
    }
    return sprite;
  }
}

/**
 * Fetches rows for a {@link TileLayer}. As in Tiled's export, the file numbers a tileset's tiles from 0, and -1 is
 * no tile. They come back as ids from 1.
 */
export async function loadCsv(source: FileSource): Promise<Uint32Array[]> {
  return (await importFiles()).readCsv(source);
}

function importFiles() {
  return import('./map-files.ts').catch((cause: unknown) => {
    throw loadError('fetch', 'the map reader', cause);
  });
}

function pointOf([x, y]: Pair): Point {
  return { x, y };
}

function gridOf({ cell: [width, height], shape }: TileBlocks['grid']): TileGrid {
  if (shape === 'isometric') return { width, height, shape };
  if ('orthogonal' in shape) return { width, height, renderOrder: shape.orthogonal };
  const { stagger, side } = 'hexagonal' in shape ? shape.hexagonal : { stagger: shape.staggered, side: 0 };
  const kind = 'hexagonal' in shape ? 'hexagonal' : 'staggered';
  return {
    width,
    height,
    shape: kind,
    staggerAxis: stagger.axis,
    staggerIndex: stagger.shifted,
    hexSide: side,
  };
}

import { checkArray, checkNumber, checkObject, checkWhole, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { checkCoreHasTiles } from './core.ts';
import { ask, configure, forward, tell } from '../internal/properties.ts';
import * as shapes from '../internal/shapes.ts';
import { SceneNode, slotOf, type NodeOptions } from '../node.ts';
import type { Color, Point, Rect, Size } from '../types.ts';
import { cell, cells, checkInteger, grid as gridShape, type TileGrid } from './grid.ts';
import type { Properties } from './map-data.ts';
import { Tile, checkTile } from './tile.ts';
import { firstIdsOf, placeOf, sendTileset, type Tileset } from './tileset.ts';

/** How to set up a {@link TileLayer}. With neither `size` nor `rows` it is infinite. */
export interface TileLayerOptions
  extends NodeOptions, Partial<Pick<TileLayer, 'wrapX' | 'wrapY' | 'sortRows'>> {
  /** Where its cells lie. */
  grid: TileGrid;
  /** Cells across and down. */
  size?: Size | null;
  /** Its tiles, where 0 is none. They give its size too. */
  rows?: readonly ArrayLike<number>[];
}

/** Where a line enters a cell that holds a tile. */
export interface TileHit {
  readonly cell: Point;
  readonly tile: number;
  /** In the world. */
  readonly point: Point;
  /** How far along the line that is, from 0 to 1. */
  readonly fraction: number;
  /** The unit vector out of the side that was entered, or zero if the line begins inside. */
  readonly normal: Point;
}

const { boolean, color, nullable, number, point, send, struct, whole } = shapes;
const size = nullable(struct<Size>({ width: whole, height: whole }));
const hit = struct<TileHit>({ cell, tile: whole, point, fraction: number, normal: point });
const HIT_NUMBERS = 8;
/** Rows go to the core in bands of about this many cells, which stay in the processor's cache. */
const BAND_CELLS = 8192;
const CHANNEL = 'tile_layer_property';

/** Layers that are given one frozen array of tilesets share the core's copy of them. */
const lastUser = new WeakMap<readonly Tileset[], WeakRef<TileLayer>>();

/**
 * A grid of tiles as one node. A cell takes four bytes, and a frame costs what is in view.
 *
 * Edits show in the next frame. An `area` is a block of cells, and by default {@link area}; what lies outside the
 * layer is left out.
 */
export class TileLayer extends SceneNode {
  /** Where its cells lie. */
  readonly grid: Required<TileGrid>;
  /** What its cells choose among. */
  readonly tilesets: readonly Tileset[];
  readonly #firstIds: number[];

  /** Cells across and down, or `null` if it is infinite. */
  declare readonly size: Size | null;
  /** All the cells of a finite layer, or a block around all the tiles of an infinite one. */
  declare readonly area: Rect;
  /** Whether a finite layer repeats without end along `x`. */
  declare wrapX: boolean;
  /** Whether a finite layer repeats without end along `y`. */
  declare wrapY: boolean;
  /**
   * In a container that sorts by `y`, sorts each row of cells by the `y` of their middles among the layer's
   * siblings, so that sprites can walk behind tall tiles. Keep the ground on another layer.
   */
  declare sortRows: boolean;

  static {
    forward(
      this.prototype,
      CHANNEL,
      { wrapX: boolean, wrapY: boolean, sortRows: boolean },
      { size, area: cells },
    );
  }

  constructor(tilesets: Tileset | readonly Tileset[], options: TileLayerOptions) {
    checkCoreHasTiles();
    const { grid, size: given, rows, ...properties } = checkObject(options, 'options');
    if (rows !== undefined && given !== undefined) refuse('size', 'left out when there are rows', given);
    const list: readonly Tileset[] = Array.isArray(tilesets) ? tilesets : [tilesets];
    const [firstIds, gridNumbers] = [firstIdsOf(list), gridShape.write(grid, 'grid')];
    const extent =
      rows === undefined ? given : { width: checkArray(rows, 'rows')[0]?.length ?? 0, height: rows.length };
    const numbers = [...gridNumbers, ...size.write(extent ?? null, 'size')];

    const sibling = lastUser.get(list)?.deref();
    const like = sibling && !sibling.destroyed ? sibling._id : undefined;
    if (like === undefined) list.forEach((tileset, place) => sendTileset(tileset, place, firstIds[place]));
    send(numbers);
    super(core.create_tile_layer(like));
    this.tilesets = Object.isFrozen(list) ? list : Object.freeze([...list]);
    lastUser.set(this.tilesets, new WeakRef(this));
    [this.grid, this.#firstIds] = [shapes.decode(gridShape, gridNumbers), firstIds];
    try {
      if (rows) this.#putRows(rows, extent!.width);
    } catch (error) {
      this.destroy();
      throw error;
    }
    configure(this, properties);
  }

  /** The tile in a cell. It is 0 where there is none, and outside the layer. */
  get(x: number, y: number): number {
    return core.tile_at(this._id, checkInteger(x, 'x'), checkInteger(y, 'y'));
  }

  /** Puts a tile in a cell. 0 clears it. */
  put(x: number, y: number, tile: number): void {
    core.put_tile(this._id, checkInteger(x, 'x'), checkInteger(y, 'y'), checkTile(tile));
  }

  /** The tint and alpha of a cell. */
  getColor(x: number, y: number): Color {
    return ask(CHANNEL, this, 'color', color, cell.write({ x, y }, 'cell'));
  }

  /** Tints and fades whatever tile a cell holds, now or later. White changes nothing. */
  setColor(x: number, y: number, tint: Color): void {
    tell(CHANNEL, this, 'color', [checkInteger(x, 'x'), checkInteger(y, 'y'), ...color.write(tint, 'color')]);
  }

  /** The custom properties of the tile in a cell, if it has any. */
  properties(x: number, y: number): Properties | undefined {
    const id = Tile.id(this.get(x, y));
    const place = placeOf(id, this.#firstIds);
    return this.tilesets[place]?.options.properties?.[id - this.#firstIds[place]];
  }

  /** The tiles of a block, row by row. */
  getBlock(area = this.area): Uint32Array {
    send(cells.write(area, 'area'));
    return core.tiles_in(this._id);
  }

  /** Puts a tile in each cell of a block, row by row. A `Uint32Array` is the fastest. */
  putBlock(tiles: ArrayLike<number>, area = this.area): void {
    const length = checkWhole(checkObject(tiles, 'tiles').length, 'tiles.length');
    const checked = tiles instanceof Uint32Array ? tiles : copyTiles(tiles, new Uint32Array(length), 0);
    send(cells.write(area, 'area'));
    core.put_tiles(this._id, checked);
  }

  /** Puts one tile in every cell of a block. */
  fill(tile: number, area = this.area): void {
    tell(CHANNEL, this, 'fill', [...cells.write(area, 'area'), checkTile(tile)]);
  }

  /** Copies a block, with its colours, so that its first cell is at `to`. The two may overlap. */
  copy(area: Rect, to: Point): void {
    tell(CHANNEL, this, 'copy', [...cells.write(area, 'area'), ...cell.write(to, 'to')]);
  }

  /** Changes each tile with the id of `old` to `tile`, keeping how it is flipped. */
  replace(old: number, tile: number, area = this.area): void {
    tell(CHANNEL, this, 'replace', [...cells.write(area, 'area'), checkTile(old), checkTile(tile)]);
  }

  /** Changes each of two tiles to the other, keeping how they are flipped. */
  swap(one: number, other: number, area = this.area): void {
    tell(CHANNEL, this, 'swap', [...cells.write(area, 'area'), checkTile(one), checkTile(other)]);
  }

  /** Fills a block with tiles chosen at random, each alone or with a weight. One seed always gives the same result. */
  randomize(
    choices: readonly (number | readonly [tile: number, weight: number])[],
    area = this.area,
    seed = anySeed(),
  ): void {
    const weighted = checkArray(choices, 'choices').flatMap((choice) =>
      Array.isArray(choice)
        ? [checkTile(choice[0]), checkNumber(choice[1], 'a weight')]
        : [checkTile(choice as number), 1],
    );
    send([...cells.write(area, 'area'), checkWhole(seed, 'seed')]);
    core.randomize_tiles(this._id, Float64Array.from(weighted));
  }

  /** Deals the tiles of a block, and its gaps, to new cells. One seed always gives the same result. */
  shuffle(area = this.area, seed = anySeed()): void {
    tell(CHANNEL, this, 'shuffle', [...cells.write(area, 'area'), checkWhole(seed, 'seed')]);
  }

  /** Makes it finite with this size. Cells keep their places, and those outside are lost. */
  resize(width: number, height: number): void {
    tell(CHANNEL, this, 'size', [checkWhole(width, 'width'), checkWhole(height, 'height')]);
  }

  /** The cell at a point of the world, whether or not the layer has it. */
  cellAt(world: Point): Point {
    return ask(CHANNEL, this, 'cellAt', point, point.write(world, 'point'));
  }

  /** The middle of a cell, in the world. */
  cellCenter(x: number, y: number): Point {
    return ask(CHANNEL, this, 'cellCenter', point, cell.write({ x, y }, 'cell'));
  }

  /** The corners of a cell in the world, clockwise. */
  cellCorners(x: number, y: number): Point[] {
    const place = cell.write({ x, y }, 'cell');
    return [0, 1, 2, 3, 4, 5].flatMap(
      (corner) => ask(CHANNEL, this, 'cellCorner', nullable(point), [...place, corner]) ?? [],
    );
  }

  /** The tiles in the cells that a line of the world crosses, nearest first, and at most `limit` of them. */
  tilesAlong(from: Point, to: Point, limit = 65_536): TileHit[] {
    const most = checkWhole(limit, 'limit');
    send([...point.write(from, 'from'), ...point.write(to, 'to')]);
    const numbers = core.tiles_along(this._id, most);
    return Array.from({ length: numbers.length / HIT_NUMBERS }, (_, at) =>
      shapes.decode(hit, numbers.subarray(at * HIT_NUMBERS)),
    );
  }

  #putRows(rows: readonly ArrayLike<number>[], width: number): void {
    const step = Math.ceil(BAND_CELLS / width);
    const band = new Uint32Array(width * Math.min(step, rows.length));
    for (let y = 0; y < rows.length; y += step) {
      const some = rows.slice(y, y + step);
      for (const [at, row] of some.entries()) {
        if (row?.length !== width) refuse('each row', `a list of as many tiles as the first`, row);
        copyTiles(row, band, at * width);
      }
      this.putBlock(band.subarray(0, some.length * width), { x: 0, y, width, height: some.length });
    }
  }
}

/**
 * Sets a node's scroll factor, and has that apply to the middle of each view as in Tiled and LDtk: the node lies
 * where it was put when the view is centred on the world's origin, whatever the view's size.
 */
export function setParallax(node: SceneNode, factor: number | Point): void {
  checkCoreHasTiles();
  const [x, y] = shapes.pair.write(factor, 'factor');
  core.set_parallax(slotOf(node, 'node'), x, y);
}

function anySeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

function copyTiles(tiles: ArrayLike<number>, into: Uint32Array, start: number): Uint32Array {
  if (tiles instanceof Uint32Array) into.set(tiles, start);
  else {
    for (let at = 0; at < tiles.length; at++) {
      const tile = tiles[at];
      into[start + at] = typeof tile === 'number' && tile >>> 0 === tile ? tile : checkTile(tile);
    }
  }
  return into;
}

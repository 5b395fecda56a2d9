import { checkBoolean, checkWhole } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { checkCoreHasTiles } from './core.ts';
import { checkInteger } from './grid.ts';

const FLIP_X = 0x8000_0000;
const FLIP_Y = 0x4000_0000;

/** A tile is a number: an id, where 0 is no tile, and the flip bits of Tiled's global ids. */
export const Tile = Object.freeze({
  /** The bit that mirrors left and right. */
  FLIP_X,
  /** The bit that mirrors top and bottom. */
  FLIP_Y,
  /** The bit that swaps x and y before the other flips, or on a hexagonal grid turns by 60° after them. */
  DIAGONAL: 0x2000_0000,
  /** The bit that turns a tile on a hexagonal grid by a further 120°. */
  THIRD_TURN: 0x1000_0000,

  /** A tile's id, without its flips. */
  id: (tile: number): number => checkTile(tile) & 0x0fff_ffff,

  /** The tile as it would look mirrored along these axes. */
  flipped: (tile: number, x: boolean, y = false): number =>
    (checkTile(tile) ^ (checkBoolean(x, 'x') ? FLIP_X : 0) ^ (checkBoolean(y, 'y') ? FLIP_Y : 0)) >>> 0,

  /** The tile after this many clockwise quarter turns. It is not for hexagonal grids. */
  turned(tile: number, quarters: number): number {
    checkCoreHasTiles();
    return core.turn_tile(checkTile(tile), checkInteger(quarters, 'quarters'));
  },
});

/** @internal `id | Tile.FLIP_X` is negative in JavaScript, and counts as its bits. */
export function checkTile(tile: number): number {
  return typeof tile === 'number' && tile < -(2 ** 27) && (tile | 0) === tile
    ? tile >>> 0
    : checkWhole(tile, 'tile');
}

import { refuse } from '../internal/check.ts';
import { choice, number, options, struct, whole, type Shape } from '../internal/shapes.ts';
import type { Point, Rect } from '../types.ts';

/** The way along a row, then from row to row. */
export type RenderOrder = 'right-down' | 'right-up' | 'left-down' | 'left-up';

/** The size and arrangement of a layer's cells. */
export interface TileGrid {
  /** The width of the rectangle around a cell. */
  readonly width: number;
  /** Its height. */
  readonly height: number;
  /** `orthogonal` by default. An isometric layer's origin is the top corner of cell (0, 0). */
  readonly shape?: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';
  /** For orthogonal grids. `right-down` by default. */
  readonly renderOrder?: RenderOrder;
  /** For staggered and hexagonal grids: `x` shifts columns down, and `y`, the default, rows to the right. */
  readonly staggerAxis?: 'x' | 'y';
  /** Which of them are shifted. `odd` by default. */
  readonly staggerIndex?: 'even' | 'odd';
  /** For hexagonal grids, the length of the two sides that run along the stagger's axis. */
  readonly hexSide?: number;
}

/** @internal */
export function checkInteger(value: number, name: string): number {
  return typeof value === 'number' && (value | 0) === value ? value : refuse(name, 'a whole number', value);
}

const integer: Shape<number> = { ...number, write: (value, name) => [checkInteger(value, name)] };

/** @internal */
export const cell = struct<Point>({ x: integer, y: integer });
/** @internal */
export const cells = struct<Rect>({ x: integer, y: integer, width: whole, height: whole });
/** @internal */
export const grid = options<Required<TileGrid>>(
  {
    width: number,
    height: number,
    shape: choice('orthogonal', 'isometric', 'staggered', 'hexagonal'),
    renderOrder: choice('right-down', 'right-up', 'left-down', 'left-up'),
    staggerAxis: choice('x', 'y'),
    staggerIndex: choice('even', 'odd'),
    hexSide: number,
  },
  { shape: 'orthogonal', renderOrder: 'right-down', staggerAxis: 'y', staggerIndex: 'odd', hexSide: 0 },
);

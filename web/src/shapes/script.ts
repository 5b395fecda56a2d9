/**
 * One node's calls wait in the core's memory, and it runs them before it next does anything else.
 * Each is its number, how many plain arguments it has, those, and then any paint or stroke. `graphics.rs` in
 * `quadrille-web` is the other end.
 */

import { checkArray, checkNumber, refuse } from '../internal/check.ts';
import { DEAD_SLOT } from '../internal/columns.ts';
import { core, memory } from '../internal/core.ts';
import type { SceneNode } from '../node.ts';
import type { Point } from '../types.ts';

export const LINE_TO = 0;
export const MOVE_TO = 1;
export const QUADRATIC = 2;
export const BEZIER = 3;
export const ARC = 4;
export const ARC_TO = 5;
export const CLOSE = 6;
export const POLYLINE = 7;
export const RECT = 8;
export const ELLIPSE = 9;
export const SLICE = 10;
export const REGULAR_POLYGON = 11;
export const STAR = 12;
export const FILL = 13;
export const STROKE = 14;
export const CLIP = 15;
export const CLEAR = 16;
export const BEGIN = 17;
export const SAVE = 18;
export const RESTORE = 19;
export const TRANSFORM = 20;
export const ROTATE = 21;
export const SHAPE_POINTS = 22;
export const FORGET_POINTS = 23;
export const SHAPE = 24;

const ROOM = 8192;
/** The most stops in a gradient, and the most lengths among a stroke's dashes. */
export const LONGEST_LIST = 1024;

/** An `x` and a `y` for each point, or the points themselves. */
export type Points = ArrayLike<number> | readonly Point[];

/** More than any call takes, lists of points aside: a shape may have two gradients and dashes. */
const LONGEST_CALL = 5 * LONGEST_LIST + 128;

/**
 * Where the calls end, or 0 if there are none; their node; and the calls. Between {@link begin} and {@link end},
 * neither the caller's code nor the core may run.
 */
export let numbers = new Float64Array();

/** Starts a call that has `count` plain numbers, and returns where those go. */
export function begin(node: SceneNode, call: number, count: number): number {
  const id = node._id;
  let at = numbers[0] | 0;
  // Growing the memory empties every view of it, which then has no node either.
  if (numbers[1] !== id || id === DEAD_SLOT || at + count > ROOM - LONGEST_CALL) at = restart(id);
  at ||= 2;
  numbers[at] = call;
  numbers[at + 1] = count;
  return at + 2;
}

function restart(id: number): number {
  core.begin_script(id);
  if (numbers.length === 0) numbers = new Float64Array(memory.buffer, core.script_address(), ROOM);
  return 0;
}

/** Completes a call whose numbers stop at `at`. One that is never completed is forgotten. */
export function end(at: number): void {
  numbers[0] = at;
}

/** Returns where the next number goes. */
export function put(at: number, values: readonly number[]): number {
  for (let index = 0; index < values.length; index++) numbers[at++] = values[index];
  return at;
}

/** Adds a call of plain numbers. They are passed one by one, since a list for each call would be most of its cost. */
export function add(
  node: SceneNode,
  call: number,
  count: number,
  a?: number,
  b?: number,
  c?: number,
  d?: number,
  e?: number,
  f?: number,
  g?: number,
  h?: number,
): void {
  const at = begin(node, call, count);
  if (count > 0) numbers[at] = checkNumber(a!, 'the first argument');
  if (count > 1) numbers[at + 1] = checkNumber(b!, 'the second argument');
  if (count > 2) numbers[at + 2] = checkNumber(c!, 'the third argument');
  if (count > 3) numbers[at + 3] = checkNumber(d!, 'the fourth argument');
  if (count > 4) numbers[at + 4] = checkNumber(e!, 'the fifth argument');
  if (count > 5)
    put(
      at + 5,
      [f!, g!, h!].slice(0, count - 5).map((value) => checkNumber(value, 'each argument')),
    );
  numbers[0] = at + count;
}

/** Adds some points in as many calls as they need, of which all but the first are `next`. */
export function addPoints(node: SceneNode, first: number, next: number, flat: ArrayLike<number>): void {
  const most = ROOM - LONGEST_CALL;
  for (let start = 0; start === 0 || start < flat.length; start += most) {
    const stop = Math.min(start + most, flat.length);
    let at = begin(node, start === 0 ? first : next, stop - start);
    const list = numbers;
    for (let index = start; index < stop; index++) list[at++] = checkNumber(flat[index], 'each coordinate');
    list[0] = at;
  }
}

export function flatten(points: Points): ArrayLike<number> {
  if (!ArrayBuffer.isView(points) && typeof checkArray(points as Point[], 'points')[0] === 'object') {
    return (points as Point[]).flatMap((point) => [point?.x, point?.y]);
  }
  return points.length % 2 === 0 ? (points as number[]) : refuse('points.length', 'even', points.length);
}

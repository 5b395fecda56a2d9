/**
 * Calls that wait in the core's memory to be run together, since nothing shows until a path is filled or stroked.
 * Each is its number, how many plain arguments it has, those, and then any paint or stroke. `graphics.rs` in
 * `quadrille-web` is the other end.
 */

import { checkArray, checkNumber, refuse } from '../internal/check.ts';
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

/** The waiting calls. Between {@link begin} and {@link end}, none of the caller's code may run. */
export let numbers = new Float64Array();
let used = 0;
/** Whose calls are waiting. */
let owner: SceneNode | undefined;

/** Starts a call that has `count` plain numbers, and returns where those go. */
export function begin(node: SceneNode, call: number, count: number): number {
  if (node !== owner || used + count > ROOM - LONGEST_CALL) run();
  // Growing the memory empties every view of it.
  if (numbers.length === 0) numbers = new Float64Array(memory.buffer, core.script_address(), ROOM);
  owner = node;
  numbers[used] = call;
  numbers[used + 1] = count;
  return used + 2;
}

/** Completes a call whose numbers stop at `at`. One that is never completed is forgotten. */
export function end(at: number): void {
  used = at;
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
  used = at + count;
}

/** Runs the calls that are waiting. Those of a node that was destroyed are an error only if it is `asking`. */
export function run(asking?: SceneNode): void {
  const node = owner;
  const length = used;
  owner = undefined;
  used = 0;
  const error: unknown =
    node && length > 0 && (node === asking || !node.destroyed) && core.run_script(node._id, length);
  if (error) throw error;
}

/** Adds some points in as many calls as they need, of which all but the first are `next`. */
export function addPoints(node: SceneNode, first: number, next: number, flat: ArrayLike<number>): void {
  const most = ROOM - LONGEST_CALL;
  for (let start = 0; start === 0 || start < flat.length; start += most) {
    const stop = Math.min(start + most, flat.length);
    let at = begin(node, start === 0 ? first : next, stop - start);
    const list = numbers;
    for (let index = start; index < stop; index++) list[at++] = checkNumber(flat[index], 'each coordinate');
    used = at;
  }
}

export function flatten(points: Points): ArrayLike<number> {
  if (!ArrayBuffer.isView(points) && typeof checkArray(points as Point[], 'points')[0] === 'object') {
    return (points as Point[]).flatMap((point) => [point?.x, point?.y]);
  }
  return points.length % 2 === 0 ? (points as number[]) : refuse('points.length', 'even', points.length);
}

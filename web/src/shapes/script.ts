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
export const SHAPE_POINT = 22;
export const SHAPE = 23;

const ROOM = 8192;
/** The most stops in a gradient, and the most lengths among a stroke's dashes. */
export const LONGEST_LIST = 1024;

/** An `x` and a `y` for each point, or the points themselves. */
export type Points = ArrayLike<number> | readonly Point[];

const NOTHING: readonly number[] = [];
let numbers = new Float64Array();
let used = 0;
/** Whose calls are waiting. */
let owner: SceneNode | undefined;

/** Adds a call, of whose `given` numbers those from `start` to `end` are taken. */
export function add(
  node: SceneNode,
  call: number,
  given: ArrayLike<number> = NOTHING,
  more: readonly number[] = NOTHING,
  start = 0,
  end = given.length,
): void {
  if (node !== owner || used + end - start + more.length + 2 > ROOM) run();
  // Growing the memory empties every view of it.
  if (numbers.length === 0) numbers = new Float64Array(memory.buffer, core.script_address(), ROOM);
  const list = numbers;
  let at = used;
  list[at++] = call;
  list[at++] = end - start;
  for (let index = start; index < end; index++) list[at++] = checkNumber(given[index], 'each coordinate');
  for (let index = 0; index < more.length; index++) list[at++] = more[index];
  owner = node;
  used = at;
}

/** Runs the calls that are waiting. Those of a node that was destroyed are an error only if it is `asking`. */
export function run(asking?: SceneNode): void {
  const node = owner;
  const length = used;
  owner = undefined;
  used = 0;
  const error: unknown = node && (node === asking || !node.destroyed) && core.run_script(node._id, length);
  if (error) throw error;
}

export function addPolyline(node: SceneNode, points: Points): void {
  const flat = flatten(points);
  const most = ROOM - 2;
  add(node, POLYLINE, flat, NOTHING, 0, Math.min(flat.length, most));
  for (let at = most; at < flat.length; at += 2) add(node, LINE_TO, flat, NOTHING, at, at + 2);
}

export function flatten(points: Points): ArrayLike<number> {
  if (!ArrayBuffer.isView(points) && typeof checkArray(points as Point[], 'points')[0] === 'object') {
    return (points as Point[]).flatMap((point) => [point?.x, point?.y]);
  }
  return points.length % 2 === 0 ? (points as number[]) : refuse('points.length', 'even', points.length);
}

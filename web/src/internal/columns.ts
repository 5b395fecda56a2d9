/**
 * Views of the node arena's columns, indexed by slot. The core says when they must be made again,
 * so the accessors that use them never check.
 */

/** Where destroyed nodes point. It is a real slot that is never drawn. */
export const DEAD_SLOT = 0;

/** The ways in which a node is marked as changed. */
export const MOVED = 0;
export const RESHAPED = 1;
export const REORDERED = 2;

/** An `x` and a `y` for each slot. */
export let position: Float64Array;
export let rotation: Float64Array;
/** An `x` and a `y` for each slot. */
export let scale: Float64Array;
export let alpha: Float64Array;
export let tint: Int32Array;
export let depth: Float64Array;
let marks: Int32Array;
/** Not a column: the arguments of a call to the core, and then its answer. */
export let numbers: Float64Array;

export function mark(slot: number, change: number): void {
  marks[((slot >> 5) << 2) | change] |= 1 << slot;
}

export function viewColumns(memory: ArrayBuffer, capacity: number, addresses: Uint32Array): void {
  position = new Float64Array(memory, addresses[0], capacity * 2);
  rotation = new Float64Array(memory, addresses[1], capacity);
  scale = new Float64Array(memory, addresses[2], capacity * 2);
  alpha = new Float64Array(memory, addresses[3], capacity);
  tint = new Int32Array(memory, addresses[4], capacity);
  depth = new Float64Array(memory, addresses[5], capacity);
  marks = new Int32Array(memory, addresses[6], (capacity / 32) * 4);
  numbers = new Float64Array(memory, addresses[7], addresses[8]);
}

import { checkNumbers } from './internal/arrays.ts';
import { checkArray, checkNumber, checkWhole } from './internal/check.ts';
import { core, memory } from './internal/core.ts';
import { ask, configure, forward, tell } from './internal/properties.ts';
import { color, nullable, number, options, point, whole } from './internal/shapes.ts';
import { SceneNode, type NodeOptions } from './node.ts';
import { textureId, type Texture } from './texture.ts';
import type { Color, Point } from './types.ts';

/** Starting values for a batch's properties. */
export interface SpriteBatchOptions extends NodeOptions, Partial<Pick<SpriteBatch, 'length'>> {}

/** One member of a {@link SpriteBatch}. */
export interface BatchMember {
  /** Where its texture's pivot lies in the batch. */
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
  /** A negative scale mirrors it. */
  readonly scaleX: number;
  readonly scaleY: number;
  /** Multiplies its colour and alpha. */
  readonly color: Color;
  /** Which of the batch's textures it shows. One past their end hides it. */
  readonly frame: number;
}

const FIELDS = {
  x: number,
  y: number,
  rotation: number,
  scaleX: number,
  scaleY: number,
  color,
  frame: whole,
};
const DEFAULTS = { x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1, color: 0xffffff, frame: 0 };
const member = options<BatchMember>(FIELDS, DEFAULTS);

/** How the core stores each array, and how many numbers a member has in it. */
const ARRAYS = {
  positions: [Float32Array, 2],
  rotations: [Float32Array, 1],
  scales: [Float32Array, 2],
  colors: [Uint8ClampedArray, 4],
  frames: [Uint32Array, 1],
} as const;

/**
 * Hundreds of thousands of plain sprites as one node, kept in arrays.
 *
 * Members are drawn in index order and are not culled. The bulk setters copy from your own arrays
 * to the members from `start` on, and only what they touch is uploaded.
 */
export class SpriteBatch extends SceneNode {
  /** What members choose among. */
  readonly textures: readonly Texture[];
  /** How many members it has. Setting it drops members from the end, or adds default ones there. */
  declare length: number;

  static {
    forward(this.prototype, 'batch_property', { length: whole });
  }

  constructor(textures: readonly Texture[], options?: SpriteBatchOptions) {
    super(core.create_batch(Uint32Array.from(checkArray(textures, 'textures'), textureId)));
    this.textures = Object.freeze([...textures]);
    configure(this, options);
  }

  /** Adds a member on top of the others, and returns its index. */
  push(values: Partial<BatchMember> = {}): number {
    return ask('batch_property', this, 'push', whole, member.write(values, 'member'));
  }

  /** One member's values. */
  get(index: number): BatchMember {
    return ask('batch_property', this, 'get', member, whole.write(index, 'index'));
  }

  /** Changes some of one member's values. */
  set(index: number, values: Partial<BatchMember>): void {
    const changed = options<BatchMember>(FIELDS, this.get(index)).write(values, 'member');
    tell('batch_property', this, 'set', [index, ...changed]);
  }

  /** Removes a member by moving the last one into its place, and returns its values. */
  swapRemove(index: number): BatchMember {
    return ask('batch_property', this, 'swapRemove', member, whole.write(index, 'index'));
  }

  /** The index of the topmost member drawn over a point in the batch's own coordinates. */
  memberAt(local: Point): number | null {
    return ask('batch_property', this, 'memberAt', nullable(whole), point.write(local, 'point'));
  }

  /** Moves one member. Unlike {@link set}, it allocates nothing. */
  setPosition(index: number, x: number, y: number): void {
    core.set_member_position(this._id, checkWhole(index, 'index'), checkNumber(x, 'x'), checkNumber(y, 'y'));
  }

  /** An `x` and a `y` for each member. A `Float32Array` is the fastest. */
  setPositions(xy: ArrayLike<number>, start = 0): void {
    this.#copy('positions', xy, start);
  }

  /** Radians for each member. */
  setRotations(radians: ArrayLike<number>, start = 0): void {
    this.#copy('rotations', radians, start);
  }

  /** An `x` and a `y` scale for each member. */
  setScales(xy: ArrayLike<number>, start = 0): void {
    this.#copy('scales', xy, start);
  }

  /** Red, green, blue and alpha from 0 to 255 for each member. */
  setColors(rgba: ArrayLike<number>, start = 0): void {
    this.#copy('colors', rgba, start);
  }

  /** An index into {@link textures} for each member. */
  setFrames(frames: ArrayLike<number>, start = 0): void {
    this.#copy('frames', frames, start);
  }

  #copy(name: keyof typeof ARRAYS, given: ArrayLike<number>, start: number): void {
    const [View, each] = ARRAYS[name];
    const values = checkNumbers(given, name, each);
    const address = core.lend_members(this._id, name, checkWhole(start, 'start'), values.length / each);
    new View(memory.buffer, address >>> 0, values.length).set(values);
  }
}

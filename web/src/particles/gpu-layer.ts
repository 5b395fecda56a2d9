import { checkNumber, checkWhole, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { checkCoreHasParticles } from './core.ts';
import { QuadrilleError } from '../error.ts';
import { ask, configure, forward, tell } from '../internal/properties.ts';
import { boolean, nullable, number, point, send, struct, whole } from '../internal/shapes.ts';
import { SceneNode, type NodeOptions } from '../node.ts';
import type { Point } from '../types.ts';
import { partColumns } from './columns.ts';
import { memberShape, pairsOf } from './member.ts';
import type { Member, MemberColumns, MemberOptions } from './member.ts';
import { sceneOf } from '../internal/scene-of.ts';

/** A member at one time, with its motion applied. */
export interface Pose {
  /** Where its origin lies in the layer, before its scroll factor displaces it. */
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
  /** How much further its vertical axis is turned. */
  readonly sway: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly alpha: number;
  /** How much of its tint shows, from 0 to 1. */
  readonly tint: number;
  /** The index of the frame of its animation that it shows. */
  readonly frame: number;
}

const CHANNEL = 'gpu_layer_property';
const MAX_MEMBERS = 2 ** 24;
/** Columns go to the core in bands of this many members, which stay in the processor's cache. */
const BAND = 2048;

const pose = struct<Pose>({
  x: number,
  y: number,
  rotation: number,
  sway: number,
  scaleX: number,
  scaleY: number,
  alpha: number,
  tint: number,
  frame: number,
});

/**
 * Up to millions of sprites as one node, which the GPU animates from the scene's clock.
 *
 * A frame costs nothing for the members that are out of view, and no processor time for the rest. Members
 * are named by numbers, which give errors once their member is removed.
 */
export class GpuLayer extends SceneNode {
  /** How many members it has. */
  declare readonly size: number;

  static {
    forward(this.prototype, CHANNEL, {}, { size: whole });
  }

  constructor(options?: NodeOptions) {
    checkCoreHasParticles();
    super(core.create_gpu_layer());
    configure(this, options);
  }

  /** Adds a member, over the others of its depth, and returns its id. */
  add(member: MemberOptions): number {
    const pairs = pairsOf(member, true);
    send(pairs);
    return core.add_member(this._id, pairs.length / 2);
  }

  /** Adds `count` members, or none if one is refused, and returns their ids. */
  addMany(count: number, members: MemberColumns): Float64Array {
    if (checkWhole(count, 'count') + this.size > MAX_MEMBERS) {
      throw new QuadrilleError('limit', `there can be at most ${MAX_MEMBERS} members in a layer`);
    }
    const [shared, columns] = partColumns(count, members);
    const ids = new Float64Array(count).fill(NaN);
    if (count === 0) return ids;
    const [pairs, fields] = [pairsOf(shared, true), Uint32Array.from(columns, ({ field }) => field)];
    const band = new Float64Array(BAND * columns.length);
    try {
      for (let start = 0; start < count; start += BAND) {
        const rows = Math.min(BAND, count - start);
        columns.forEach((column, at) => column.copy(start, band.subarray(at * rows, (at + 1) * rows)));
        send(pairs);
        core.add_members(
          this._id,
          pairs.length / 2,
          fields,
          band,
          ids.subarray(start, start + rows),
          count - start,
        );
      }
    } catch (error) {
      for (const id of ids) if (!Number.isNaN(id) && !this.destroyed) this.remove(id);
      throw error;
    }
    return ids;
  }

  /** Whether the id names a living member. */
  has(id: number): boolean {
    return ask(CHANNEL, this, 'has', boolean, [checkId(id)]);
  }

  /** Every member's id, in no particular order. */
  ids(): Float64Array {
    return core.member_ids(this._id);
  }

  /** One member's values. */
  get(id: number): Member {
    return ask(CHANNEL, this, 'get', memberShape, [checkId(id)]);
  }

  /** Changes some of one member's values. It keeps its place among those of its depth. */
  set(id: number, values: Partial<MemberOptions>): void {
    const pairs = pairsOf(values, false);
    send(pairs);
    core.set_member(this._id, checkId(id), pairs.length / 2);
  }

  /** Removes a member. The others keep their order and their ids. */
  remove(id: number): void {
    core.remove_member(this._id, checkId(id));
  }

  /** Removes every member. */
  clear(): void {
    tell(CHANNEL, this, 'clear', []);
  }

  /** A member as it is drawn at a time on the scene's clock, which by default is now. */
  pose(id: number, time = this.#now()): Pose {
    return ask(CHANNEL, this, 'pose', pose, [checkId(id), checkNumber(time, 'time')]);
  }

  /** The topmost member over a point in the layer's own coordinates, at a scroll of zero. */
  memberAt(local: Point, time = this.#now()): number | null {
    return ask(CHANNEL, this, 'memberAt', nullable(number), [
      ...point.write(local, 'point'),
      checkNumber(time, 'time'),
    ]);
  }

  /**
   * The topmost member drawn at a point of the screen now, through whichever cameras show it. Other nodes
   * do not hide it; ask {@link Scene.pick} first if they should.
   */
  pick(screen: Point): number | null {
    const [[x, y], scene] = [point.write(screen, 'point'), sceneOf(this)];
    return scene && (core.pick_member(scene._id, this._id, x, y) ?? null);
  }

  #now(): number {
    return sceneOf(this)?.time ?? 0;
  }
}

function checkId(id: number): number {
  return Number.isSafeInteger(id) && id >= 0 ? id : refuse('id', "a member's id", id);
}

import { checkOptions, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { checkCoreHasParticles } from './core.ts';
import { choice } from '../internal/shapes.ts';
import { RELEASED } from '../texture.ts';
import type { Ease } from '../types.ts';
import { ease, number, optional, record, sendAll, simple, withDefault } from './writers.ts';

/** One value's course through a member's life. */
export interface Track {
  /** The value at the start. By default it is the one that changes nothing. */
  readonly from?: number | null;
  /** The value after `duration`. */
  readonly to: number;
  /** The seconds that it takes one way. */
  readonly duration: number;
  /** The seconds by which it is late. */
  readonly delay?: number;
  readonly ease?: Ease;
  /**
   * What it does at its end: play backwards (the default), start again, stay there, or start again from
   * where it got to, as a wheel turns.
   */
  readonly cycle?: 'yoyo' | 'loop' | 'once' | 'accumulate';
}

/** Throws each member at its own velocity under gravity, again every `duration`. */
export interface Flight {
  readonly gravityX?: number;
  readonly gravityY?: number;
  readonly duration: number;
}

/** The effects of several tracks on one value add up. */
type Tracks = Track | readonly Track[];

/** What a {@link Motion} animates. It has up to 16 tracks, of which a flight takes three and a `scale` two. */
export interface MotionOptions {
  /** Added to each member's own. */
  readonly x?: Tracks;
  readonly y?: Tracks;
  readonly rotation?: Tracks;
  /** Leans it clockwise by an angle while the row through its origin stays put, as a plant's base does. */
  readonly sway?: Tracks;
  /** Multiplies each member's own. */
  readonly scale?: Tracks;
  readonly scaleX?: Tracks;
  readonly scaleY?: Tracks;
  readonly alpha?: Tracks;
  /** How much of its tint and ambient colour shows, from 0 to 1. */
  readonly tint?: Tracks;
  /** How much of its animation has played, from 0 to 1. Without this it loops at its own pace. */
  readonly frame?: Tracks;
  /** Without this, a member with a velocity travels for ever. */
  readonly flight?: Flight;
}

/** The core's `Channel`s for each option. */
const CHANNELS = {
  x: [0],
  y: [1],
  rotation: [2],
  sway: [3],
  scale: [4, 5],
  scaleX: [4],
  scaleY: [5],
  alpha: [6],
  tint: [7],
  frame: [8],
};

const track = record<Track>({
  from: optional(number),
  to: number,
  duration: number,
  delay: withDefault(number, 0),
  ease: withDefault(ease, 'linear'),
  cycle: withDefault(simple(choice('yoyo', 'loop', 'once', 'accumulate')), 'yoyo'),
});
const flight = optional(
  record<Flight>({ gravityX: withDefault(number, 0), gravityY: withDefault(number, 0), duration: number }),
);

const registry = new FinalizationRegistry((id: number) => core.release_motion(id));

/**
 * Tracks that any number of a {@link GpuLayer}'s members play. It is stored once, and members vary it
 * through their `start`, `speed`, `strength` and velocity.
 */
export class Motion {
  /** @internal */
  _id: number;

  constructor(options: MotionOptions) {
    checkCoreHasParticles();
    checkOptions(options, [...Object.keys(CHANNELS), 'flight']);
    const out = [0];
    for (const [name, channels] of Object.entries(CHANNELS)) {
      for (const given of [options[name as keyof typeof CHANNELS] ?? []].flat()) {
        for (const channel of channels) {
          out[0]++;
          out.push(channel);
          track(given, name, out);
        }
      }
    }
    flight(options.flight, 'flight', out);
    sendAll(out, 'the motion');
    this._id = core.create_motion();
    registry.register(this, this._id, this);
  }

  /** Lets go of it now, not when it is garbage. Members that have it carry on. */
  destroy(): void {
    registry.unregister(this);
    core.release_motion(this._id);
    this._id = RELEASED;
  }
}

/** @internal */
export function motionCode(motion: Motion, name: string): number {
  return motion instanceof Motion ? motion._id >>> 0 : refuse(name, 'a Motion or null', motion);
}

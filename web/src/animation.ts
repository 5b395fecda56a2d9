import { checkArray, checkNumber, checkOptions, refuse } from './internal/check.ts';
import { core } from './internal/core.ts';
import { RELEASED, textureId, type Texture } from './texture.ts';

/** Frames a second, or the seconds for which each frame is shown. */
export type AnimationTiming =
  { rate: number; durations?: never } | { durations: readonly number[]; rate?: never };

const registry = new FinalizationRegistry((id: number) => core.release_animation(id));

/** Frames and how long each is shown. Any number of nodes can play one. */
export class Animation {
  /** @internal */
  _id: number;
  /** In their forward order. */
  readonly frames: readonly Texture[];
  /** The seconds that it takes to play once. */
  readonly duration: number;

  constructor(frames: readonly Texture[], timing: AnimationTiming) {
    const ids = Uint32Array.from(checkArray(frames, 'frames'), textureId);
    const durations = durationsOf(timing, ids.length);
    this._id = core.create_animation(ids, durations);
    this.frames = Object.freeze([...frames]);
    this.duration = durations.reduce((sum, seconds) => sum + seconds);
    registry.register(this, this._id, this);
  }

  /** Whether {@link destroy} was called. */
  get destroyed(): boolean {
    return this._id === RELEASED;
  }

  /** Lets go of it now, not when it is garbage. Nodes that are playing it carry on. */
  destroy(): void {
    registry.unregister(this);
    core.release_animation(this._id);
    this._id = RELEASED;
  }
}

function durationsOf(timing: AnimationTiming, frames: number): Float64Array {
  const { rate, durations } = checkOptions(timing, ['rate', 'durations']);
  if (durations === undefined) return new Float64Array(frames).fill(1 / checkNumber(rate, 'rate'));
  if (rate !== undefined) refuse('rate', 'left out when there are durations', rate);
  if (checkArray(durations, 'durations').length !== frames) {
    refuse('durations.length', `${frames}, one for each frame`, durations.length);
  }
  return Float64Array.from(durations, (seconds) => checkNumber(seconds, 'a duration'));
}

/** @internal */
export function animationId(animation: Animation): number {
  return animation instanceof Animation ? animation._id : refuse('animation', 'an Animation', animation);
}

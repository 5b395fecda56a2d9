/** The plain data that describes an emitter. It mirrors Rust's `EmitterConfig`, and so does its JSON. */

import type { TintMode } from '../mirrored.ts';
import type { Color, Ease, Rect } from '../types.ts';

/** At random from `min` to `max`. */
export interface RandomValue {
  readonly min: number;
  readonly max: number;
  readonly integer?: boolean;
}

/** Successive particles take `steps` evenly spaced numbers. Then they start again, or go back if `yoyo`. */
export interface SteppedValue {
  readonly start: number;
  readonly end: number;
  readonly steps: number;
  readonly yoyo?: boolean;
}

/** A number that may differ among particles. A list is picked from at random. */
export type BirthValue = number | readonly number[] | RandomValue | SteppedValue;

/** From `start` to `end` over each particle's life. */
export interface TweenValue {
  readonly start: BirthValue;
  readonly end: BirthValue;
  readonly ease?: Ease;
}

/** By way of `keys`, which are spread evenly over each particle's life. */
export interface KeyedValue {
  readonly keys: readonly number[];
  readonly interpolation?: 'linear' | 'bezier' | 'catmull-rom';
  readonly ease?: Ease;
}

/** A number that may also change over each particle's life. */
export type Value = BirthValue | TweenValue | KeyedValue;

/** A colour, a list to pick from, or a random mixture of two. */
export type Tint = Color | readonly Color[] | { readonly min: Color; readonly max: Color };

/** A shape in an emitter's coordinates. A polygon is closed, and a path is open and has no inside. */
export type Zone =
  | { readonly rect: Rect }
  | { readonly circle: Readonly<Record<'x' | 'y' | 'radius', number>> }
  | { readonly ellipse: Readonly<Record<'x' | 'y' | 'radiusX' | 'radiusY', number>> }
  | { readonly polygon: readonly (readonly [x: number, y: number])[] }
  | { readonly path: readonly (readonly [x: number, y: number])[] };

/** Anywhere inside or on the edge, or evenly spaced points on the edge in turn. */
export type Placement = 'inside' | 'edge' | { readonly points: number } | { readonly spacing: number };

/** Where particles are born, measured from the emitter's source. */
export interface EmitZone {
  readonly shape: Zone;
  readonly placement?: Placement;
  /** Whether points on the edge are taken there and back, not round and round. */
  readonly yoyo?: boolean;
  /** How many particles it bears before the next zone's turn; 1. */
  readonly turn?: number;
}

/** Where particles die. */
export interface DeathZone {
  readonly shape: Zone;
  /** Whether they die outside it, not inside. */
  readonly onLeave?: boolean;
}

/** The walls that there are. They stop particles' origins. */
export type Bounds = Readonly<Partial<Record<'left' | 'top' | 'right' | 'bottom', number | null>>>;

/** A point that pulls particles. */
export interface Well {
  readonly x: number;
  readonly y: number;
  /** The acceleration within its radius. A negative one pushes. */
  readonly strength: number;
  /** Beyond this its pull weakens with the square of the distance. */
  readonly radius: number;
}

interface Fields {
  /** Decides all that is random. Without one, each emitter takes its place among the page's. */
  seed: number;
  /** Beats a second, the first of them at once; 60. At 0 there are only bursts. */
  rate: number;
  /** Particles in each beat; 1. */
  quantity: BirthValue;
  /** The seconds after which it stops. */
  duration: number;
  /** The number of particles after which it stops. */
  stopAfter: number;
  /** No particle is born while this many are alive. */
  maxAlive: number;
  /** The seconds for which it has already run when it first appears. */
  prewarm: number;

  /** Where particles are born, in turn. With none they are born at the source. */
  zones: readonly EmitZone[];
  /** The seconds that a particle lives; 1. */
  lifespan: BirthValue;
  /** The seconds for which it is unseen first. */
  delay: BirthValue;
  /** The seconds for which it stays as it ended. */
  hold: BirthValue;
  /** The direction of its `speed`; any. */
  angle: BirthValue;
  /** Units a second at birth. */
  speed: BirthValue;
  /** Added to its speed. */
  velocityX: BirthValue;
  velocityY: BirthValue;
  tint: Tint;
  /** How many particles show each of the emitter's reels in turn. At 0 each picks one at random. */
  reelTurn: number;

  /** Added to where it is born and has moved to. */
  x: Value;
  y: Value;
  /** It is aimed to arrive here as its life ends, in place of its speed along that axis. */
  moveToX: Value;
  moveToY: Value;
  /** Added to gravity. */
  accelerationX: Value;
  accelerationY: Value;
  maxVelocityX: Value;
  maxVelocityY: Value;
  /** The share of its speed that it keeps when it meets the bounds. */
  bounce: Value;
  rotation: Value;
  scale: Value;
  /** Takes the place of `scale` along that axis. */
  scaleX: Value;
  scaleY: Value;
  alpha: Value;
  /** Multiply its tint, spread evenly over its life. */
  colors: readonly Color[];
  colorEase: Ease;

  /** Units a second, each second. */
  gravityX: number;
  gravityY: number;
  /** How quickly speed is lost: after `1 / drag` seconds, 37% is left. It is at most 60. */
  drag: number;
  bounds: Bounds;
  wells: readonly Well[];
  deathZones: readonly DeathZone[];

  /** Whether each is turned so that its `+x` points the way it is going, before its `rotation`. */
  align: boolean;
  /** Whether an animation loops (the default), plays once, or is stretched over the particle's life. */
  playing: 'loop' | 'once' | 'life';
  /** Which are drawn on top: the newest (the default), the oldest, the lowest, or those of greatest `depth`. */
  order: 'newest' | 'oldest' | 'y' | 'depth';
  tintMode: TintMode;
}

/**
 * All that an {@link Emitter} does, apart from its textures. Lengths are in the emitter's own coordinates.
 * What is left out, or `null`, takes its default.
 */
export type EmitterConfig = { readonly [Key in keyof Fields]?: Fields[Key] | null };

/** Members of a GPU layer, as pairs of a field and a number. `gpu_layer.rs` is the other end. */

import { checkChoice, checkNumber, checkObject, refuse, refuseOption } from '../internal/check.ts';
import { packColor } from '../internal/color.ts';
import { color, corners, number, struct, tintMode, TINT_MODES } from '../internal/shapes.ts';
import type { Shape } from '../internal/shapes.ts';
import type { TintMode } from '../mirrored.ts';
import type { Color, Corners } from '../types.ts';
import { motionCode, type Motion } from './motion.ts';
import { reelCode, type Reel } from './reel.ts';

/** One sprite of a {@link GpuLayer}. */
export interface Member {
  /** What it shows. It reads as `null` once the program has let go of that. */
  readonly texture: Reel | null;
  /** Where its origin lies in the layer. */
  readonly x: number;
  readonly y: number;
  /** It is kept to a 65,536th of a turn. */
  readonly rotation: number;
  /** A negative scale mirrors it. */
  readonly scaleX: number;
  readonly scaleY: number;
  /** In fractions of its box. `null` takes each frame's pivot. */
  readonly originX: number | null;
  readonly originY: number | null;
  /** It is drawn over members of lower depth. Ties go by the order of adding. */
  readonly depth: number;
  /** Multiplies the layer's. It is kept in thousandths, from -31 to 33. */
  readonly scrollFactorX: number;
  readonly scrollFactorY: number;
  /** Its lit colour. */
  readonly tint: Color;
  readonly alpha: number;
  /** Added wherever it has coverage, or the second tint of the modes that have one. */
  readonly ambient: Color;
  readonly tintMode: TintMode;
  /** Multiply its tint and alpha. */
  readonly corners: Corners<Color>;
  /** How it moves. It also reads as `null` once the program has let go of that. */
  readonly motion: Motion | null;
  /** The time on the scene's clock at which its age is zero. */
  readonly start: number;
  /** Multiplies its age. It is kept in thousandths, from 0 to 65. */
  readonly speed: number;
  /**
   * Multiplies the effect of its motion's tracks, except those of frames and those that accumulate. It is
   * kept in thousandths, within 32 of zero.
   */
  readonly strength: number;
  /** Units a second. It is kept in tenths, within 3,276 of zero. */
  readonly velocityX: number;
  readonly velocityY: number;
}

/** A member's values. `scale` and `scrollFactor` set both axes. */
export interface MemberOptions extends Partial<Member> {
  readonly texture: Reel;
  readonly scale?: number;
  readonly scrollFactor?: number;
}

/** A value for each member, given as its index `at` a place `among` a few. */
export interface Choices<T> {
  readonly among: readonly T[];
  readonly at: ArrayLike<number>;
}

type Column<T> = T | ArrayLike<T> | Choices<T>;
type Columns<T> = { [Key in keyof T]: Column<Exclude<T[Key], undefined>> };

/** For each value, one that all share or one for each. Typed arrays are the fastest. */
export interface MemberColumns
  extends Columns<Omit<MemberOptions, 'corners'>>, Pick<MemberOptions, 'corners'> {}

type Convert = (value: never, name: string) => number;

/** Finds the objects that the core gives back by number, without keeping them. */
class Directory<T extends object> {
  readonly #known = new WeakSet<T>();
  readonly #byCode = new Map<number, WeakRef<T>>();
  readonly #codeOf: (value: T, name: string) => number;

  constructor(codeOf: (value: T, name: string) => number) {
    this.#codeOf = codeOf;
  }

  readonly enter = (value: T, name: string): number => {
    const code = this.#codeOf(value, name);
    if (!this.#known.has(value)) {
      this.#known.add(value);
      this.#byCode.set(code, new WeakRef(value));
    }
    return code;
  };

  readonly shape = {
    write: () => [],
    read: (next) => {
      const code = next();
      const value = this.#byCode.get(code)?.deref();
      return value && this.#codeOf(value, '') === code ? value : null;
    },
  } satisfies Shape<T | null>;
}

const reels = new Directory(reelCode);
const motions = new Directory(motionCode);

const colorCode: Convert = (value, name) => packColor(value, name) >>> 0;
const notNaN: Convert = (value, name) =>
  Number.isNaN(checkNumber(value, name)) ? refuse(name, 'a number', value) : value;
const orNull =
  (convert: Convert): Convert =>
  (value, name) =>
    value === null ? NaN : convert(value, name);

/** In the order of the core's fields. The four corners follow. */
const CONVERTERS = {
  texture: reels.enter,
  x: checkNumber,
  y: checkNumber,
  rotation: checkNumber,
  scale: checkNumber,
  scaleX: checkNumber,
  scaleY: checkNumber,
  originX: orNull(notNaN),
  originY: orNull(notNaN),
  depth: checkNumber,
  scrollFactor: checkNumber,
  scrollFactorX: checkNumber,
  scrollFactorY: checkNumber,
  tint: colorCode,
  alpha: notNaN,
  ambient: colorCode,
  tintMode: (value, name) => checkChoice(value, TINT_MODES, name),
  motion: orNull(motions.enter),
  start: checkNumber,
  speed: checkNumber,
  strength: checkNumber,
  velocityX: checkNumber,
  velocityY: checkNumber,
} satisfies Record<Exclude<keyof MemberOptions, 'corners'>, Convert>;

export interface Field {
  readonly name: string;
  readonly index: number;
  readonly convert: Convert;
}

const FIELDS = new Map(
  Object.entries(CONVERTERS).map(([name, convert], index) => [name, { name, index, convert }]),
);
const BROAD = ['scale', 'scrollFactor', 'tint'] as const;
const cornerColors = corners(color);

export function fieldOf(name: string): Field {
  return FIELDS.get(name) ?? refuseOption(name, [...FIELDS.keys(), 'corners']);
}

/** A new member's pairs begin with its texture. */
export function pairsOf(member: Partial<MemberOptions>, isNew: boolean): number[] {
  const { texture } = checkObject(member, 'member');
  const pairs = isNew || texture !== undefined ? [0, reels.enter(texture!, 'texture')] : [];
  // What sets several fields comes first, so that it overrides none of them.
  for (const key of BROAD)
    if (member[key] !== undefined) pairs.push(fieldOf(key).index, CONVERTERS[key](member[key] as never, key));
  for (const key in member) {
    const value: never = member[key as never];
    if (key === 'corners') {
      if (value !== undefined)
        cornerColors.write(value, key).forEach((code, at) => pairs.push(FIELDS.size + at, code));
    } else if (key !== 'texture' && !BROAD.includes(key as never)) {
      const { index, convert } = fieldOf(key);
      if (value !== undefined) pairs.push(index, convert(value, key));
    }
  }
  return pairs;
}

const origin: Shape<number | null> = {
  write: () => [],
  read: (next) => [next()].find((value) => !Number.isNaN(value)) ?? null,
};

/** Only for reading. */
export const memberShape = struct<Member>({
  texture: reels.shape,
  motion: motions.shape,
  rotation: number,
  start: number,
  speed: number,
  strength: number,
  x: number,
  y: number,
  scaleX: number,
  scaleY: number,
  originX: origin,
  originY: origin,
  scrollFactorX: number,
  scrollFactorY: number,
  velocityX: number,
  velocityY: number,
  depth: number,
  alpha: number,
  tint: color,
  ambient: color,
  tintMode,
  corners: cornerColors,
});

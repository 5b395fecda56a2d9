/** What fills and strokes show. */

import { checkArray, checkChoice, checkNumber, checkOptions, refuse } from '../internal/check.ts';
import { packColor } from '../internal/color.ts';
import { core } from '../internal/core.ts';
import { number, point, struct } from '../internal/shapes.ts';
import { Texture, textureId } from '../texture.ts';
import type { Color, Matrix, Point } from '../types.ts';
import { LONGEST_LIST, end, numbers, put } from './script.ts';

/**
 * A colour, a gradient, a pattern, or a texture, which is stretched over the box of what is drawn. A paint's coordinates
 * are those that are current when it is used.
 */
export type Paint = Color | Gradient | Pattern | Texture;

/** A colour at an offset from 0 to 1. Two at one offset make a hard step. */
export interface Stop {
  offset: number;
  color: Color;
}

export interface GradientOptions {
  /** Colours with no offset are spaced evenly. They are mixed as Canvas 2D mixes them. */
  stops: readonly (Stop | Color)[];
  /** What lies past its ends. The default is `pad`, the colour at the nearer end. */
  spread?: (typeof SPREADS)[number];
  /** Moves, turns or stretches it. */
  transform?: Matrix;
}

export interface LinearGradientOptions extends GradientOptions {
  from: Point;
  to: Point;
}

export interface RadialGradientOptions extends GradientOptions {
  /** The circle at offset 1. */
  center: Point;
  radius: number;
  /** The circle at offset 0, which by default is the point at the centre. */
  innerCenter?: Point;
  innerRadius?: number;
}

export interface ConicGradientOptions extends GradientOptions {
  center: Point;
  /** The direction of offset 0. */
  angle?: number;
}

export interface PatternOptions {
  /** Along which axes it repeats; `both` by default. It is clear past its sides along any other. */
  repeat?: (typeof REPEATS)[number];
  /** Moves, turns or stretches it. */
  transform?: Matrix;
}

const SPREADS = ['pad', 'repeat', 'reflect'] as const;
const REPEATS = ['none', 'x', 'y', 'both'] as const;
const IDENTITY = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

/** @internal */
export const matrix = struct<Matrix>({ a: number, b: number, c: number, d: number, e: number, f: number });

/** Six numbers that place a gradient or a texture, its transform, and its stops. */
function shading(place: number[], transform: Matrix = IDENTITY, stops: number[] = []): number[] {
  const padded = [...place, 0, 0, 0, 0, 0, 0].slice(0, 6);
  return [...padded, ...matrix.write(transform, 'transform'), stops.length, ...stops];
}

/** Colours that change from place to place. It cannot be edited, and is cheap to make. */
export abstract class Gradient {
  /** @internal Its kind, its spread, and the rest. */
  readonly _numbers: [number, number, number[]];

  /** @internal */
  constructor(kind: number, place: number[], options: GradientOptions, own: string[]) {
    const {
      stops,
      spread = 'pad',
      transform,
    } = checkOptions(options, [...own, 'stops', 'spread', 'transform']);
    if (checkArray(stops, 'stops').length > LONGEST_LIST) {
      refuse('stops.length', `at most ${LONGEST_LIST}`, stops.length);
    }
    const flat = Array.from(stops).flatMap((stop, index) => {
      const { offset, color } =
        typeof stop === 'object' && stop ? stop : { offset: index / (stops.length - 1 || 1), color: stop };
      return [checkNumber(offset, 'offset'), packColor(color, 'each stop')];
    });
    this._numbers = [kind, checkChoice(spread, SPREADS, 'spread'), shading(place, transform, flat)];
  }
}

/** A gradient along the line between two points. It shows nothing if they are the same. */
export class LinearGradient extends Gradient {
  constructor(options: LinearGradientOptions) {
    const place = [...point.write(options?.from, 'from'), ...point.write(options.to, 'to')];
    super(1, place, options, ['from', 'to']);
  }
}

/** A gradient from one circle to another, as Canvas 2D's radial ones are. */
export class RadialGradient extends Gradient {
  constructor(options: RadialGradientOptions) {
    const outer = [...point.write(options?.center, 'center'), checkNumber(options.radius, 'radius')];
    const { innerCenter = options.center, innerRadius = 0 } = options;
    const inner = [...point.write(innerCenter, 'innerCenter'), checkNumber(innerRadius, 'innerRadius')];
    super(2, [...inner, ...outer], options, ['center', 'radius', 'innerCenter', 'innerRadius']);
  }
}

/** A gradient that goes once clockwise around a point. */
export class ConicGradient extends Gradient {
  constructor(options: ConicGradientOptions) {
    const place = [...point.write(options?.center, 'center'), checkNumber(options.angle ?? 0, 'angle')];
    super(3, place, options, ['center', 'angle']);
  }
}

/** A texture at its own size, with its top left at the origin. It may be any frame of an atlas. */
export class Pattern {
  readonly texture: Texture;
  /** @internal */
  readonly _numbers: number[];

  constructor(texture: Texture, options: PatternOptions = {}) {
    const { repeat = 'both', transform } = checkOptions(options, ['repeat', 'transform']);
    const axes = checkChoice(repeat, REPEATS, 'repeat');
    textureId(texture);
    this.texture = texture;
    this._numbers = shading([axes & 1, axes & 2], transform);
  }
}

/** @internal */
export function isPaint(value: unknown): value is Paint {
  return (
    typeof value !== 'object' ||
    value instanceof Gradient ||
    value instanceof Pattern ||
    value instanceof Texture
  );
}

/** Whether a paint has been written that the core has yet to check, and whose texture it has yet to hold. */
let mayBeRefused = false;

/** @internal Completes a call that has paints. */
export function finish(at: number): void {
  end(at);
  if (!mayBeRefused) return;
  mayBeRefused = false;
  core.run_script();
}

/** @internal Writes a paint into the script, and returns where the next number goes. */
export function writePaint(at: number, paint: Paint, alpha: number): number {
  numbers[at + 1] = checkNumber(alpha, 'alpha');
  if (typeof paint !== 'object') {
    numbers[at] = 0;
    numbers[at + 2] = packColor(paint, 'the paint');
    return at + 3;
  }
  const [kind, subject, rest] = describe(paint);
  mayBeRefused = true;
  numbers[at] = kind;
  numbers[at + 2] = subject;
  return put(at + 3, rest);
}

function describe(paint: Exclude<Paint, Color>): [number, number, number[]] {
  if (paint instanceof Gradient) return paint._numbers;
  if (paint instanceof Pattern) return [4, textureId(paint.texture), paint._numbers];
  if (paint instanceof Texture) return [5, textureId(paint), shading([])];
  return refuse('the paint', 'a colour, a gradient, a pattern or a texture', paint);
}

/** The bands of a ramp, as plain data. `ramp.rs` in `quadrille-web` is the other end. */

import { checkNumber, checkObject, refuse } from '../internal/check.ts';
import { choice, color, decode, number, options } from '../internal/shapes.ts';
import type { Color } from '../types.ts';

const CURVES = ['linear', 'curved', 'sinusoidal', 'curve-start', 'curve-end'] as const;
const SPACES = ['rgba', 'hsva-nearest', 'hsva-plus', 'hsva-minus'] as const;

/** Where a band's colour changes fast: nowhere, at both ends, in the middle, at the start or at the end. */
export type BandCurve = (typeof CURVES)[number];

/** What a band blends. Hue goes the shorter way round, rises or falls. A grey end has the other's hue. */
export type BandSpace = (typeof SPACES)[number];

/** A stretch of a ramp. Its colours are blended with straight alpha. */
export interface ColorBand {
  /** Its colour where it starts. Black by default. */
  readonly colorStart: Color;
  /** Its colour where it ends. By default the same. */
  readonly colorEnd: Color;
  /** Where in the ramp it starts. By default where the band before it ends, or at 0. */
  readonly start: number;
  /** Where it ends. 1 by default. */
  readonly end: number;
  /** The share of its length at which it is halfway along its curve. 0.5 by default. */
  readonly middle: number;
  /** `linear` by default. */
  readonly curve: BandCurve;
  /** `rgba` by default. */
  readonly space: BandSpace;
}

export interface ColorBandOptions extends Partial<ColorBand> {
  /** Its length, in place of `end`. */
  readonly size?: number;
}

const fields = {
  colorStart: color,
  colorEnd: color,
  start: number,
  end: number,
  middle: number,
  curve: choice(...CURVES),
  space: choice(...SPACES),
};
const band = options<ColorBand>(fields, { middle: 0.5, curve: 'linear', space: 'rgba' });

/** @internal */
export function numbersOfBands(bands: readonly ColorBandOptions[]): Float64Array {
  let reached = 0;
  const numbers = Array.from(bands, (given, at) => {
    const name = `bands[${at}]`;
    const {
      size,
      colorStart = 0,
      colorEnd = colorStart,
      start = reached,
      end,
      ...rest
    } = checkObject(given, name);
    if (size !== undefined && end !== undefined) refuse(`${name}.size`, 'left out if it has an end', size);
    reached = size === undefined ? (end ?? 1) : start + checkNumber(size, `${name}.size`);
    return band.write({ ...rest, colorStart, colorEnd, start, end: reached }, name);
  });
  return new Float64Array(numbers.flat());
}

/** @internal */
export function bandsOfNumbers(numbers: Float64Array): ColorBand[] {
  const width = Object.keys(fields).length;
  return Array.from({ length: numbers.length / width }, (_, at) =>
    decode(band, numbers.subarray(at * width)),
  );
}

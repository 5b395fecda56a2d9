/** Draws the same calls with Quadrille and with Canvas 2D, and compares the pictures. */

import type { Pixels } from 'quadrille';

export function canvas2d(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
}

/** Skia's own antialiasing is coarse, so it draws this many times larger. */
export const FINE = 4;

/** The mean of each block of `FINE` pixels a side. */
export function shrunk(context: OffscreenCanvasRenderingContext2D): ImageData {
  const { data, width, height } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const sums = new Uint16Array(data.length / FINE ** 2);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor(y / FINE) * (width / FINE);
    for (let x = 0; x < width; x++) {
      const to = (row + Math.floor(x / FINE)) * 4;
      for (let channel = 0; channel < 4; channel++) sums[to + channel] += data[at++];
    }
  }
  const means = new Uint8ClampedArray(sums.length);
  for (let at = 0; at < sums.length; at++) means[at] = sums[at] / FINE ** 2;
  return new ImageData(means, width / FINE);
}

export interface Difference {
  /** The most by which a pixel of either picture is unlike every pixel at or beside it in the other, in 255ths. */
  worst: number;
  /** The mean difference over the pixels that are not black in both. */
  mean: number;
  /** How many those are. */
  ink: number;
}

/** Both pictures are opaque. An edge may lie up to a pixel off and be shaded in any way, but nothing may be missing.
 * Pixels that are not black in `excused` count only towards the mean. */
export function compare(actual: Pixels, expected: Pixels, excused?: Pixels): Difference {
  const { width, height } = expected;
  let [worst, sum, ink] = [0, 0, 0];
  const stray = (own: ArrayLike<number>, other: ArrayLike<number>, at: number) => {
    let [low, high] = [255, 0];
    for (let near = 0; near < 9; near++) {
      const value = other[at + ((near % 3) - 1 + (Math.floor(near / 3) - 1) * width) * 4];
      [low, high] = [Math.min(low, value), Math.max(high, value)];
    }
    return Math.max(low - own[at], own[at] - high);
  };
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      let [error, light] = [0, 0];
      for (let at = (y * width + x) * 4; at % 4 < 3; at++) {
        const gap = Math.abs(actual.data[at] - expected.data[at]);
        if (gap > worst && !excused?.data[at])
          worst = Math.max(
            worst,
            stray(actual.data, expected.data, at),
            stray(expected.data, actual.data, at),
          );
        error = Math.max(error, gap);
        light += actual.data[at] + expected.data[at];
      }
      sum += error;
      ink += Number(light > 0);
    }
  }
  return { worst, mean: sum / Math.max(ink, 1), ink };
}

/** Numbers from 0 up to 1, by mulberry32. */
export function seeded(seed: number): () => number {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

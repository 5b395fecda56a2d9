/** Engines hash differently, so their noises are compared by statistics. */

import type { PNG } from 'pngjs';

export interface Statistics {
  /** Both are in 255ths. */
  mean: number;
  spread: number;
  /** How many pixels apart two along a row are when they are half as alike as can be. */
  featureSize: number;
}

/** How far the mean may differ, in 255ths, and the factor by which the others may. */
const [MEAN_TOLERANCE, FACTOR] = [16, 1.35];

/** Those of the green channel. */
export function statisticsOf({ data, width, height }: Pick<PNG, 'data' | 'width' | 'height'>): Statistics {
  const levels = Float64Array.from({ length: width * height }, (_, at) => data[4 * at + 1]);
  const mean = levels.reduce((sum, level) => sum + level) / levels.length;
  const covariance = (lag: number) =>
    levels.reduce((sum, level, at) => sum + (level - mean) * (levels[(at + lag) % levels.length] - mean), 0) /
    levels.length;
  const variance = covariance(0);
  let [lag, before, after] = [1, variance, covariance(1)];
  while (after > variance / 2 && lag < width) [before, after] = [after, covariance(++lag)];
  return { mean, spread: Math.sqrt(variance), featureSize: lag - (variance / 2 - after) / (before - after) };
}

/** Describes each way in which one noise is unlike another. */
export function noiseFaults(actual: Statistics, expected: Statistics): string[] {
  const isNear = (name: keyof Statistics) =>
    name === 'mean'
      ? Math.abs(actual.mean - expected.mean) <= MEAN_TOLERANCE
      : Math.abs(Math.log(actual[name] / expected[name])) <= Math.log(FACTOR);
  return (['mean', 'spread', 'featureSize'] as const)
    .filter((name) => !isNear(name))
    .map((name) => `has a ${name} of ${actual[name].toFixed(1)}, not ${expected[name].toFixed(1)}`);
}

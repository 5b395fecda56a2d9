/** Checks that the engines drew the same thing, since speed bought with a worse picture does not count. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { findScene } from '../scenes/catalog.ts';
import { PICTURES } from './options.ts';
import { rowId, type Row } from './row.ts';

/** Engines filter and soften edges differently, so pictures are compared by the means of small blocks. */
const DETAILED = { block: 4, tolerance: 16 };
/** Each engine draws its own random particles, so those agree only over larger blocks, and in the whole. */
const statistical = (particleSize: number) => ({ block: 80, tolerance: 2 * particleSize });
const MEAN_TOLERANCE = 1.5;
const LEAST_AGREEMENT = 0.99;

export function picturePath(scene: string, id: string): string {
  return join(PICTURES, `${scene}.${id}.png`);
}

/** Compares the pictures of one scene's rows with a peer's, and describes each fault. */
export function pictureFaults(rows: Row[]): string[] {
  const reference = rows.find((row) => row.engine !== 'quadrille') ?? rows[0];
  const { particles, size } = findScene(reference.scene);
  const { block, tolerance } = particles ? statistical(size) : DETAILED;
  const expected = blockMeans(reference, block);
  return rows.flatMap((row) => {
    const actual = blockMeans(row, block);
    if (actual.every((value, index) => value === actual[index % 3]))
      return `${rowId(row)} drew a blank picture`;
    const excess = actual.reduce((sum, value, index) => sum + value - expected[index], 0) / actual.length;
    if (particles && Math.abs(excess) > MEAN_TOLERANCE)
      return `${rowId(row)} is brighter than ${rowId(reference)} by ${excess.toFixed(1)}`;
    const agreement =
      actual.filter((value, index) => Math.abs(value - expected[index]) <= tolerance).length / actual.length;
    if (agreement >= LEAST_AGREEMENT) return [];
    return `${rowId(row)} agrees with ${rowId(reference)} on only ${(100 * agreement).toFixed(1)}% of the picture`;
  });
}

/** Red, green and blue of each block in turn. */
function blockMeans(row: Row, side: number): Float32Array {
  const { width, height, data } = PNG.sync.read(readFileSync(picturePath(row.scene, rowId(row))));
  const means = new Float32Array((3 * width * height) / side ** 2);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const block = Math.floor(y / side) * (width / side) + Math.floor(x / side);
      for (let channel = 0; channel < 3; channel++) {
        means[3 * block + channel] += data[4 * (y * width + x) + channel] / side ** 2;
      }
    }
  }
  return means;
}

/** Checks that the engines drew the same thing, since speed bought with a worse picture does not count. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { findScene, type Scene } from '../scenes/catalog.ts';
import { BLUR_SIGMA } from '../scenes/effects.ts';
import { noiseFaults, statisticsOf } from './noise.ts';
import { PICTURES } from './options.ts';
import { rowId, type Row } from './row.ts';
import { sigmaFaults } from './sigma.ts';

interface Likeness {
  block: number;
  tolerance: number;
  /** The width of the frame around the picture that is left out. */
  border?: number;
}

/** Engines filter and soften edges differently, so pictures are compared by the means of small blocks. */
const DETAILED = { block: 4, tolerance: 16 };
/** Each engine draws its own random particles, so those agree only over larger blocks, and in the whole. */
const statistical = (particleSize: number) => ({ block: 80, tolerance: 2 * particleSize });
/** A line that is thinner than a pixel is broken unless it is antialiased. */
const THIN = { ...DETAILED, block: 8 };
/** A browser fits glyphs to the pixel grid, which moves their strokes, and the native painter does not. */
const HINTED = { ...DETAILED, block: 8 };
/** Glows differ in how they fall off, but hardly in their sum. */
const GLOWING = { block: 8, tolerance: 14 };
/** Blurs differ in what they take in from beyond the screen. Within it they are smooth, so ghosts stand out. */
const BLURRED = { block: 1, tolerance: 5, border: 3 * BLUR_SIGMA };
/** Tilt-shifts also differ in how their blur grows. */
const TILTED = { ...BLURRED, block: 8, tolerance: 12 };
/** So do filters that read their neighbours, and some have random numbers. */
const FILTERED = { block: 8, tolerance: 16, border: 48 };
const MEAN_TOLERANCE = 1.5;
const LEAST_AGREEMENT = 0.99;

export function picturePath(scene: string, id: string): string {
  return join(PICTURES, `${scene}.${id}.png`);
}

/** Compares the pictures of one scene's rows with a peer's, and describes each fault. */
export function pictureFaults(rows: Row[]): string[] {
  const scene = findScene(rows[0].scene);
  const hasOwnLook = Boolean(scene.filter?.ownLook);
  const reference = rows.find((row) => (row.engine === 'quadrille') === hasOwnLook) ?? rows[0];
  const likeness = likenessOf(scene);
  const expected = blockMeans(readPicture(reference), likeness);
  return rows.flatMap((row) => {
    const picture = readPicture(row);
    const actual = blockMeans(picture, likeness);
    if (actual.every((value, index) => value === actual[index % 3]))
      return `${rowId(row)} drew a blank picture`;
    if (hasOwnLook && row.engine !== 'quadrille') return [];
    const blurFaults = sigmaFaults(scene, picture.data);
    if (blurFaults.length > 0) return blurFaults.map((fault) => `${rowId(row)} ${fault}`);
    if (scene.generated && scene.generated.kind !== 'gradient') {
      const faults = noiseFaults(statisticsOf(picture), statisticsOf(readPicture(reference)));
      return faults.map((fault) => `${rowId(row)} ${fault}`);
    }
    const excess = actual.reduce((sum, value, index) => sum + value - expected[index], 0) / actual.length;
    if (scene.particles && Math.abs(excess) > MEAN_TOLERANCE)
      return `${rowId(row)} is brighter than ${rowId(reference)} by ${excess.toFixed(1)}`;
    const agreement =
      actual.filter((value, index) => Math.abs(value - expected[index]) <= likeness.tolerance).length /
      actual.length;
    if (agreement >= LEAST_AGREEMENT) return [];
    return `${rowId(row)} agrees with ${rowId(reference)} on only ${(100 * agreement).toFixed(1)}% of the picture`;
  });
}

function likenessOf({ particles, size, effect, vectors, text }: Scene): Likeness {
  if (particles) return statistical(size);
  if (vectors?.kind === 'drawing') return THIN;
  if (text && !text.bitmap) return HINTED;
  if (effect === 'library') return FILTERED;
  if (effect === 'glow') return GLOWING;
  if (effect === 'blur') return BLURRED;
  return effect === 'tilt-shift' ? TILTED : DETAILED;
}

function readPicture(row: Row): PNG {
  return PNG.sync.read(readFileSync(picturePath(row.scene, rowId(row))));
}

/** Red, green and blue of each block in turn. */
function blockMeans(picture: PNG, { block: side, border = 0 }: Likeness): Float32Array {
  const [width, height] = [picture.width - 2 * border, picture.height - 2 * border];
  const means = new Float32Array((3 * width * height) / side ** 2);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const block = Math.floor(y / side) * (width / side) + Math.floor(x / side);
      const at = 4 * ((y + border) * picture.width + x + border);
      for (let channel = 0; channel < 3; channel++) {
        means[3 * block + channel] += picture.data[at + channel] / side ** 2;
      }
    }
  }
  return means;
}

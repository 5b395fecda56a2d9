/** The picture behind the effect scenes: a grainy mosaic, and two hard edges by which a blur is measured. */

import type { Sheet } from './art.ts';
import { Random } from './motion.ts';

/** Larger than the screen, so that it can scroll. */
export const PICTURE = { width: 1600, height: 900 };

/**
 * Each edge has flat grey for this far on both sides. One runs down the middle of the picture. The other is
 * level, at half its height and `levelX` from the middle.
 */
export const EDGES = { reach: 128, levelX: 400 };

const CELL = 40;
/** Nothing is so light that sepia clips it, which engines do at different steps. */
const [DARK, LIGHT, GRAIN] = [24, 184, 32];

export function paintPicture(): Sheet {
  const [{ width, height }, random] = [PICTURE, new Random()];
  const columns = width / CELL;
  const cells = Array.from({ length: 3 * columns * Math.ceil(height / CELL) }, () =>
    random.below(LIGHT - DARK - GRAIN),
  );
  const pixels = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = Math.floor(y / CELL) * columns + Math.floor(x / CELL);
      const [grey, grain, at] = [greyAt(x, y), random.below(GRAIN), 4 * (y * width + x)];
      for (let channel = 0; channel < 3; channel++) {
        pixels.data[at + channel] = grey ?? DARK + cells[3 * cell + channel] + grain;
      }
      pixels.data[at + 3] = 255;
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), PICTURE);
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(pixels, 0, 0);
  return { canvas, frames: [{ x: 0, y: 0, ...PICTURE }] };
}

/** The edges, and the thin lines between cells, which show a blur that skips texels. */
function greyAt(x: number, y: number): number | undefined {
  const [across, down] = [x - PICTURE.width / 2, y - PICTURE.height / 2];
  if (Math.abs(across) < EDGES.reach) return across < 0 ? DARK : LIGHT;
  if (Math.abs(across - EDGES.levelX) < EDGES.reach && Math.abs(down) < EDGES.reach)
    return down < 0 ? DARK : LIGHT;
  return x % CELL === 0 || y % CELL === 0 ? LIGHT : undefined;
}

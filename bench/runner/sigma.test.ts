import { expect, test } from 'vitest';
import { findScene, HEIGHT, WIDTH } from '../scenes/catalog.ts';
import { sigmaFaults } from './sigma.ts';

/** An upright edge near the middle, spread by a box with each row's standard deviation. */
function edge(sigmaAt: (y: number) => number): Uint8Array {
  const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
  for (let y = 0, width = WIDTH; y < HEIGHT; y++) {
    const box = Math.sqrt(12) * sigmaAt(y);
    for (let x = 0; x < width; x++) {
      const share = 0.5 + (x - width / 2 + 5.5) / box;
      pixels[4 * (y * width + x) + 1] = Math.round(24 + 160 * Math.min(1, Math.max(0, share)));
    }
  }
  return pixels;
}

function tiltFaults(outer: number, middle: number): string[] {
  const pixels = edge((y) => (Math.abs(y - HEIGHT / 2) < 100 ? middle : outer));
  return sigmaFaults(findScene('tilt-shift'), pixels);
}

test('a sigma may be a tenth off', () => {
  expect([14.6, 17.4, 14.2, 17.8].map((sigma) => tiltFaults(sigma, 0).length)).toEqual([0, 0, 2, 2]);
});

test("a tilt-shift's middle must be sharp", () => {
  expect(tiltFaults(16, 3)).toEqual([expect.stringContaining('3.0 in the middle')]);
});

test('a blur must spread both ways', () => {
  const pixels = edge(() => 16);
  expect(sigmaFaults(findScene('blur'), pixels)).toEqual([expect.stringContaining('down')]);
});

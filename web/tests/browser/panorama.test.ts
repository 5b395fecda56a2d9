/** Panoramas that are brighter than white. */

import { Sprite, type Texture } from 'quadrille';
import { loadPanorama, panoramaFromFloats } from 'quadrille/panorama';
import { expect, test } from 'vitest';
import { expectError, file, open, picture, serve } from './harness.ts';

const hdr = (size: string, pixels: number[]) => new Blob([`#?RADIANCE\n\n${size}\n`, new Uint8Array(pixels)]);

/** Over black a texel shows its colour, and over white 255 less its alpha is added. */
async function texelsOf(make: () => Promise<Texture>): Promise<number[][]> {
  const renderer = await open(1, 2);
  renderer.scene.add(new Sprite(await make(), { origin: 0 }));
  const dark = (await renderer.readPixels()).data;
  renderer.background = 'white';
  const light = (await renderer.readPixels()).data;
  return [0, 4].map((at) => [...dark.subarray(at, at + 3), 255 - light[at + 2] + dark[at + 2]]);
}

const WHITE_AND_RED_OF_16 = [
  [255, 255, 255, 255],
  [254, 0, 0, 72],
];

test("a file's texels reach the GPU as they were packed", async () => {
  serve({ 'sky.hdr': hdr('-Y 2 +X 1', [128, 128, 128, 129, 128, 0, 0, 133]) });
  expect(await texelsOf(() => loadPanorama('sky.hdr'))).toEqual(WHITE_AND_RED_OF_16);
});

test('floats are packed in the same way', async () => {
  const data = new Float32Array([1, 1, 1, 16, 0, 0]);
  expect(await texelsOf(() => panoramaFromFloats({ width: 1, height: 2, data }))).toEqual(
    WHITE_AND_RED_OF_16,
  );
});

test('an ordinary image is an ordinary texture', async () => {
  const renderer = await open(2, 1);
  renderer.scene.add(new Sprite(await loadPanorama(await file('RG')), { origin: 0 }));
  expect(await picture(renderer)).toBe('RG');
});

test('mistakes say what is wrong', async () => {
  await open();
  serve({ 'short.hdr': hdr('-Y 2 +X 1', [1, 2, 3, 4]), 'page.hdr': '<html>' });
  await expectError(() => loadPanorama('short.hdr'), 'decode', 'short.hdr', 'before its last pixel');
  await expectError(() => loadPanorama('page.hdr'), 'decode', 'page.hdr');
  await expectError(() => loadPanorama('missing.hdr'), 'fetch', 'missing.hdr');
  await expectError(() => loadPanorama(hdr('-Y 8192 +X 16384', [])), 'limit', 'pixels');
  const data = new Float32Array(5);
  await expectError(() => panoramaFromFloats({ width: 1, height: 1, data }), 'invalid', '3 or 4');
  await expectError(() => panoramaFromFloats({ width: 1, height: 1, data: [] as never }), 'invalid', 'data');
});

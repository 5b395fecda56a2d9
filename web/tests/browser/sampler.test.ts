/** The filter that reads its picture back. */

import { Sprite, type Renderer } from 'quadrille';
import { ColorMatrix } from 'quadrille/effects';
import { Extern } from 'quadrille/extern';
import { Sampler, type Sample } from 'quadrille/painting';
import { expect, onTestFinished, test, vi } from 'vitest';
import { expectError, letters, nextFrame, open, picture, texture } from './harness.ts';

async function drawUntil(renderer: Renderer, isDone: () => unknown): Promise<void> {
  while (!isDone()) {
    renderer.render();
    await nextFrame();
  }
}

const inWords = ({ x, y, pixels }: Sample) => `${letters(pixels)} at ${x},${y}`;

test('it reads a region as the filters before it leave it, in a later frame', async () => {
  const renderer = await open();
  const seen: string[] = [];
  const sampler = new Sampler((sample) => seen.push(inWords(sample)));
  const filters = [new ColorMatrix().shiftToBgr(), sampler, new ColorMatrix().shiftToBgr()];
  renderer.scene.add(new Sprite(texture('RG /BWR'), { origin: 0, x: 1, filters }));
  expect(await picture(renderer)).toBe('.RG./.BWR');
  expect(seen).toEqual([]);

  const regions = [
    [null, 'BG /RWB at 1,0'],
    [{ x: 0.5, y: 1.5 }, 'R at 1,1'],
    [{ x: 1, y: 0, width: 1, height: 2 }, 'G/W at 2,0'],
  ] as const;
  for (const [region, expected] of regions) {
    const before = seen.at(-1);
    sampler.region = region;
    expect(sampler.region).toEqual(region);
    await drawUntil(renderer, () => seen.at(-1) !== before);
    expect(seen.at(-1)).toBe(expected);
  }
});

test('a sample keeps straight alpha', async () => {
  const renderer = await open();
  let latest: Sample | undefined;
  const filters = [new Sampler((sample) => (latest = sample))];
  renderer.scene.add(new Sprite(texture('R'), { origin: 0, cornerAlphas: [0.2, 0.2, 0.2, 0.2], filters }));
  await drawUntil(renderer, () => latest);
  expect([...latest!.pixels.data]).toEqual([255, 0, 0, 51]);
});

test('its callback may throw, edit the scene and draw, beside an extern and after a lost context', async () => {
  const renderer = await open(2, 1);
  const reported: unknown[] = [];
  const spy = vi.spyOn(globalThis, 'reportError').mockImplementation((error) => void reported.push(error));
  onTestFinished(() => spy.mockRestore());
  renderer.scene.add(new Extern(2, 2, () => {}));
  const sprite = renderer.scene.add(new Sprite(texture('GB'), { origin: 0 }));
  const sampler: Sampler = new Sampler((sample) => {
    sampler.enabled = false;
    sprite.destroy();
    renderer.render();
    throw new Error(inWords(sample));
  });
  renderer.scene.camera.filters.push(sampler);
  renderer.render();
  renderer.loseContext();
  await drawUntil(renderer, () => reported.length);
  expect(String(reported[0])).toBe('Error: GB at 0,0');
  expect(await picture(renderer)).toBe('..');
});

test('mistakes are refused', async () => {
  await open();
  await expectError(() => new Sampler(null as never), 'invalid', 'callback');
  await expectError(() => new Sampler(() => {}, { region: 3 as never }), 'invalid', 'region');
  await expectError(
    () => new Sampler(() => {}, { region: { x: 0, y: 0, width: 1 } }),
    'invalid',
    'region.height',
  );
  await expectError(() => new Sampler(() => {}, { area: null } as never), 'invalid', 'area');
});

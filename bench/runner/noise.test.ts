import { expect, test } from 'vitest';
import { noiseFaults, statisticsOf } from './noise.ts';

function waves(period: number, amplitude: number) {
  const [width, height] = [240, 4];
  const level = (at: number) => Math.round(128 + amplitude * Math.sin((2 * Math.PI * (at >> 2)) / period));
  return statisticsOf({
    data: Buffer.from(Array.from({ length: 4 * width * height }, (_, at) => level(at))),
    width,
    height,
  });
}

test('a sine has the statistics that its formula gives', () => {
  const { mean, spread, featureSize } = waves(60, 100);
  expect([mean, spread, featureSize].map(Math.round)).toEqual([128, 71, 10]);
});

test('a noise that is coarser or fainter is told apart', () => {
  expect(noiseFaults(waves(48, 90), waves(60, 100))).toEqual([]);
  expect(noiseFaults(waves(120, 100), waves(60, 100)).join()).toMatch(/featureSize/);
  expect(noiseFaults(waves(60, 50), waves(60, 100)).join()).toMatch(/spread/);
});

import { SpriteBatch } from 'quadrille';
import { expect, test } from 'vitest';
import { expectError, open, picture, texture } from './harness.ts';

test('each bulk setter reaches the picture', async () => {
  const renderer = await open();
  const batch = renderer.scene.add(new SpriteBatch([texture('RG/BW'), texture('YY/YY')], { length: 2 }));
  const steps: [() => void, string][] = [
    [() => batch.setPositions(Float32Array.of(1, 1, 3, 1)), 'RGRG/BWBW'],
    [() => batch.setRotations([Math.PI], 1), 'RGWB/BWGR'],
    [() => batch.setScales(Float64Array.of(-1, 1)), 'GRWB/WBGR'],
    [() => batch.setColors(Uint8Array.of(255, 0, 0, 255), 1), 'GRR./WB.R'],
    [() => batch.setFrames([1]), 'YYR./YY.R'],
    [() => batch.setPosition(1, NaN, 0), 'YY../YY..'],
  ];
  for (const [edit, expected] of steps) {
    edit();
    expect(await picture(renderer), String(edit)).toBe(expected);
  }
});

test('members are edited one at a time', async () => {
  const renderer = await open();
  const batch = renderer.scene.add(new SpriteBatch([texture('WW/WW')]));
  expect([batch.push({ x: 1, y: 1 }), batch.push({ x: 3, y: 1, color: 'red' })]).toEqual([0, 1]);
  batch.set(0, { color: 0x00ff00 });
  expect(await picture(renderer)).toBe('GGRR/GGRR');
  expect([batch.memberAt({ x: 3, y: 1 }), batch.memberAt({ x: 9, y: 1 })]).toEqual([1, null]);
  expect(batch.swapRemove(0)).toEqual({
    x: 1,
    y: 1,
    rotation: 0,
    scaleX: 1,
    scaleY: 1,
    color: 0x00ff00,
    frame: 0,
  });
  expect([batch.length, batch.get(0).x, await picture(renderer)]).toEqual([1, 3, '..RR/..RR']);

  await expectError(() => batch.get(1), 'out-of-range');
  await expectError(() => batch.setPositions([0, 0, 0, 0]), 'out-of-range');
  await expectError(() => batch.setFrames([0], 2 ** 32 - 1), 'out-of-range');
  await expectError(() => batch.setPosition(2 ** 32 - 1, 0, 0), 'out-of-range');
  await expectError(() => batch.setPositions([0]), 'invalid', 'multiple of 2');
  await expectError(() => (batch.length = 2 ** 31), 'limit');
});

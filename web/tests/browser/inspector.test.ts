import { Sprite } from 'quadrille';
import { describeFrame } from 'quadrille/inspector';
import { expect, test } from 'vitest';
import { expectError, open, texture } from './harness.ts';

test('the last frame is described', async () => {
  const renderer = await open();
  renderer.scene.add(new Sprite(texture('R')));
  renderer.render();
  expect(describeFrame(renderer)).toContain('draw 1 x');
  renderer.destroy();
  await expectError(() => describeFrame(renderer), 'destroyed');
});

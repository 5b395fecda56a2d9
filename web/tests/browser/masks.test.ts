import { Container, Sprite, type PictureOptions } from 'quadrille';
import 'quadrille/effects';
import 'quadrille/painting';
import { expect, test } from 'vitest';
import { expectError, expectPixel, open, picture, texture } from './harness.ts';

const sprite = (art: string, options?: PictureOptions) => new Sprite(texture(art), { origin: 0, ...options });

test('a node masks where it stands, and is drawn again once it is let go', async () => {
  const renderer = await open(4, 1);
  const hole = renderer.scene.add(sprite('W.', { x: 1 }));
  const masked = renderer.scene.add(sprite('RGB', { mask: hole }));
  expect([await picture(renderer), masked.mask]).toEqual(['.GB.', hole]);
  masked.mask = { source: hole, channel: 'luminance' };
  expect(await picture(renderer)).toBe('.G..');
  masked.mask = { source: hole, invert: true };
  expect(masked.mask).toEqual({ source: hole, channel: 'alpha', invert: true });
  hole.x = 2;
  expect(await picture(renderer)).toBe('RG..');
  hole.x = 3;
  masked.mask = null;
  expect(await picture(renderer)).toBe('RGBW');

  masked.mask = hole;
  hole.destroy();
  expect([await picture(renderer), masked.mask]).toEqual(['RGB.', null]);
});

test('a texture masks a node or a camera, stretched over it', async () => {
  const renderer = await open(4, 1);
  const { camera } = renderer.scene;
  const masked = renderer.scene.add(sprite('RGBY', { mask: texture(' W') }));
  expect(await picture(renderer)).toBe('..BY');
  masked.mask = null;
  camera.mask = texture('W ');
  expect(await picture(renderer)).toBe('RG..');
  camera.mask = renderer.scene.add(sprite('W', { x: 2 }));
  expect(await picture(renderer)).toBe('..B.');
});

test('a clip follows its node, and costs no pass', async () => {
  const renderer = await open(4, 1);
  const clip = { x: 1, y: 0, width: 2, height: 1 };
  const group = renderer.scene.add(new Container({ x: 1, clip }));
  group.add(sprite('RGBY'));
  expect([await picture(renderer), renderer.stats.passes, group.clip]).toEqual(['..GB', 1, clip]);
  group.clip = null;
  expect(await picture(renderer)).toBe('.RGB');
});

test('an isolated container fades as one picture', async () => {
  const renderer = await open(1, 1);
  const group = renderer.scene.add(new Container({ alpha: 0.5, isolated: true }));
  group.add(sprite('R'));
  group.add(sprite('G'));
  await expectPixel(renderer, [0, 128, 0, 255]);
  group.isolated = !group.isolated;
  await expectPixel(renderer, [64, 128, 0, 255]);
});

test('a cached container is one quad, and follows edits within it', async () => {
  const renderer = await open(4, 1);
  const group = renderer.scene.add(new Container({ cached: true }));
  const parts = ['R', 'G', 'B'].map((art, x) => group.add(sprite(art, { x })));
  expect([await picture(renderer), group.cached]).toEqual(['RGB.', true]);
  group.x = 1;
  expect([await picture(renderer), renderer.stats.quads]).toEqual(['.RGB', 1]);
  parts[1].visible = false;
  expect(await picture(renderer)).toBe('.R.B');
});

test('masks that cannot work say why', async () => {
  const renderer = await open(1, 1);
  const [first, second] = [renderer.scene.add(sprite('R')), renderer.scene.add(sprite('W'))];
  const masks = [
    undefined,
    'hole',
    { source: null },
    { source: second, inverse: true },
    { source: second, channel: 'red' },
    first,
    renderer.scene,
  ];
  for (const mask of masks) await expectError(() => (first.mask = mask as never), 'invalid');
  await expectError(() => new Sprite(texture('R'), { cached: true } as never), 'invalid', 'cached');
  expect(first.mask).toBe(null);

  first.mask = sprite('W');
  await expectError(() => renderer.render(), 'invalid', 'not on the stage');
  [first.mask, second.mask] = [second, first];
  renderer.scene.add(sprite('G', { mask: first }));
  await expectError(() => renderer.render(), 'cycle', 'mask');
  second.destroy();
  await expectError(() => (first.mask = second), 'destroyed');
});

import { Container, Scene, Sprite, Texture, type PictureOptions } from 'quadrille';
import { ColorMatrix } from 'quadrille/effects';
import { CaptureFrame, DynamicTexture, RenderTexture } from 'quadrille/painting';
import { expect, onTestFinished, test, vi } from 'vitest';
import { collectUntil, expectError, open, picture, texture } from './harness.ts';

const sprite = (art: string, options?: PictureOptions) => new Sprite(texture(art), { origin: 0, ...options });
const cell = (x: number) => ({ x, y: 0, width: 1, height: 1 });

test('commands wait for render, add up, and can be read back without a frame', async () => {
  const renderer = await open();
  const dynamic = new DynamicTexture(4, 1);
  dynamic.fill('red').fill(0x00ff00, cell(1)).render().clear(cell(2));
  expect(await picture(renderer, dynamic.texture)).toBe('RGRR');
  expect(await picture(renderer, dynamic.render().texture)).toBe('RG R');
  expect(await picture(renderer, dynamic.clear().render().texture)).toBe('    ');
});

test('stamps and repeats are placed by their options', async () => {
  const renderer = await open();
  const dynamic = new DynamicTexture(6, 1);
  const painted = () => picture(renderer, dynamic.render().texture);
  dynamic.stamp(texture('RG'), { x: 1, y: 0.5, rotation: Math.PI });
  dynamic.stamp(texture('W'), { x: 3, origin: 0, scale: { x: 2, y: 1 }, tint: 'blue' });
  dynamic.stamp(texture('W'), { x: 5, origin: 0, alpha: 0 });
  expect(await painted()).toBe('GR BB ');
  dynamic.stamp(texture('R'), { origin: 0, blendMode: 'add' });
  expect(await painted()).toBe('YR BB ');
  dynamic.repeat(texture('RGB'));
  expect(await painted()).toBe('RGBRGB');
  dynamic.clear().repeat(texture('RG'), { x: 1, width: 4, tilePosition: { x: 1, y: 0 }, tileScale: 2 });
  expect(await painted()).toBe(' GGRR ');
});

test('nodes are drawn, erased and captured through the view', async () => {
  const renderer = await open(4, 1);
  const dynamic = new DynamicTexture(4, 1);
  const painted = () => picture(renderer, dynamic.render().texture);
  const group = renderer.scene.add(new Container({ x: 2 }));
  const [red, green] = [group.add(sprite('R')), sprite('G', { x: 1, visible: false })];
  dynamic.draw([red, green], { x: 1 }).draw(sprite('R', { filters: [new ColorMatrix().shiftToBgr()] }));
  expect(await painted()).toBe('BRG ');
  dynamic.erase(green);
  expect(await painted()).toBe('B G ');
  dynamic.clear().capture(red);
  expect(await painted()).toBe('  R ');

  renderer.scene.camera.scrollX = -1;
  dynamic.view = { scroll: { x: -0.5, y: 0 }, zoom: 2 };
  dynamic.clear().draw(green).capture(red, { camera: renderer.scene.camera });
  expect(await painted()).toBe(' GGR');
  expect(dynamic.view).toEqual({ scroll: { x: -0.5, y: 0 }, zoom: 2, rotation: 0 });
});

test('callbacks edit nodes between commands, and a preserved queue runs again', async () => {
  const renderer = await open();
  const [dynamic, brush] = [new DynamicTexture(6, 1), sprite('W', { tint: 'red' })];
  const step = () => Object.assign(brush, { x: brush.bounds!.x + 1 });
  dynamic.preserve().draw(brush).callback(step).draw(brush, { tint: 'black' }).callback(step);
  expect(await picture(renderer, dynamic.render().render().texture)).toBe('R.R.  ');
  dynamic.preserve(false).render();
  brush.x = 1;
  expect(await picture(renderer, dynamic.render().texture)).toBe('R.R.R.');
});

test('resizing keeps the picture, the resolution and the sprites that show it', async () => {
  const renderer = await open(4, 1);
  const dynamic = new DynamicTexture(4, 2, { resolution: 2, sampling: 'nearest' });
  const shown = renderer.scene.add(new Sprite(dynamic.texture, { origin: 0 }));
  dynamic.fill('red').fill('lime', cell(1)).render();
  expect(await picture(renderer)).toBe('RG..');
  dynamic.resize(8, 2).fill('blue', cell(3)).render();
  expect([await picture(renderer), shown.texture.sampling]).toEqual(['RG.B', 'nearest']);
  expect(shown.texture).toBe(dynamic.texture);
});

test('a render texture shows, redraws or does both, while it is in the scene', async () => {
  const renderer = await open(2, 1);
  const node = renderer.scene.add(new RenderTexture(2, 1, { origin: 0, sampling: 'nearest' }));
  const brush = sprite('G', { x: 1 });
  const runs = vi.fn();
  node.dynamic.fill('red').render().preserve().clear().draw(brush).callback(runs);
  expect(await picture(renderer)).toBe('RR');
  node.renderMode = 'all';
  expect(await picture(renderer)).toBe('.G');
  Object.assign(node, { renderMode: 'redraw' });
  brush.x = 0;
  expect([await picture(renderer), await picture(renderer, node.texture)]).toEqual(['..', 'G ']);

  renderer.render(new Scene());
  node.visible = false;
  renderer.render();
  expect(runs).toHaveBeenCalledTimes(2);

  const reported = vi.spyOn(globalThis, 'reportError').mockImplementation(() => {});
  onTestFinished(() => reported.mockRestore());
  Object.assign(node, { renderMode: 'all', visible: true });
  brush.destroy();
  node.dynamic.callback(() => JSON.parse('{')).fill('blue');
  expect(await picture(renderer)).toBe('BB');
  expect(reported.mock.calls).toEqual([[expect.any(SyntaxError)]]);
  node.dynamic.callback(() => node.destroy());
  expect([await picture(renderer), node.dynamic.destroyed]).toEqual(['..', true]);
});

test('a render texture that is in no container is garbage, whatever its mode', async () => {
  const renderer = await open();
  const nodes = renderer.usage.nodes;
  const reference = new WeakRef(new RenderTexture(1, 1, { renderMode: 'all' }));
  await collectUntil(() => !reference.deref() && renderer.usage.nodes <= nodes);
  renderer.render();
});

test('a captured frame holds what was drawn before it, for nodes after it', async () => {
  const renderer = await open(4, 1);
  const target = Texture.renderTarget(4, 1);
  renderer.scene.add(sprite('RG'));
  renderer.scene.add(new CaptureFrame(target));
  renderer.scene.add(sprite('B'));
  renderer.scene.add(new Sprite(target, { origin: 0, x: 2 }));
  expect(await picture(renderer)).toBe('BGRG');
});

test('bad commands are refused, and one that fails does not stop the rest', async () => {
  const renderer = await open(2, 1);
  const [dynamic, art, brush] = [new DynamicTexture(2, 1), texture('R'), sprite('R')];
  const bad = (value: unknown) => value as never;
  const calls = [
    () => new DynamicTexture(1.5, 1),
    () => new DynamicTexture(1, 1, bad({ smooth: true })),
    () => new RenderTexture(1, 1, bad({ renderMode: 'both' })),
    () => new CaptureFrame(art),
    () => dynamic.fill(bad(undefined)),
    () => dynamic.clear(bad({ x: 0 })),
    () => dynamic.stamp(bad(brush)),
    () => dynamic.stamp(art, bad({ angle: 1 })),
    () => dynamic.repeat(art, bad({ width: '1' })),
    () => dynamic.draw([brush, bad(art)]),
    () => dynamic.draw(brush, bad({ origin: 0 })),
    () => dynamic.capture(brush, bad({ camera: 0 })),
    () => dynamic.callback(bad(1)),
    () => (dynamic.view = bad({ scrollX: 1 })),
  ];
  for (const call of calls) await expectError(call, 'invalid');
  await expectError(() => dynamic.resize(0, 1), 'limit');

  dynamic.draw(brush).fill('lime', cell(1));
  brush.destroy();
  await expectError(() => dynamic.render(), 'destroyed');
  expect(await picture(renderer, dynamic.texture)).toBe(' G');
  dynamic.stamp(dynamic.texture).render();
  await expectError(() => renderer.render(), 'cycle', 'painted into itself');

  renderer.scene.add(new Sprite(dynamic.texture));
  renderer.loseContext();
  await expectError(() => renderer.readPixels(), 'lost', 'paint it again');
  dynamic.destroy();
  await expectError(() => dynamic.fill('red'), 'destroyed');
});

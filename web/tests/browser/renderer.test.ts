import { Container, Renderer, Sprite, type Tick } from 'quadrille';
import { expect, onTestFinished, test, vi } from 'vitest';
import { backend, expectError, expectPixel, nextFrame, open, picture, texture } from './harness.ts';

test('a page has no nodes before a renderer, survives having no adapter, and keeps one back end', async () => {
  await expectError(() => new Container(), 'not-ready');
  const noGpu = vi.spyOn(navigator as { gpu?: unknown }, 'gpu', 'get').mockReturnValue(undefined);
  await expectError(() => Renderer.create({ backend: 'webgpu' }), 'no-adapter');
  if (backend === 'webgpu') noGpu.mockRestore();
  expect((await open(1, 1, { backend: ['webgpu', 'webgl2'] })).backend).toBe(backend);
  await expectError(
    () => Renderer.create({ backend: backend === 'webgpu' ? 'webgl2' : 'webgpu' }),
    'backend-mismatch',
  );

  const canvas = new OffscreenCanvas(1, 1);
  canvas.getContext('2d');
  await expectError(() => Renderer.create({ canvas }), backend === 'webgl2' ? 'no-adapter' : 'device');
});

test('run advances the clock, calls back and draws until it is stopped', async () => {
  const renderer = await open();
  renderer.scene.add(new Sprite(texture('R')));
  const ticks: Tick[] = [];
  await new Promise<void>((done) => renderer.run((tick) => ticks.push(tick) === 3 && done()));
  renderer.stop();
  await nextFrame();
  await nextFrame();
  expect([ticks.length, ticks[0].delta, ticks[2].time]).toEqual([3, 0, ticks[1].delta + ticks[2].delta]);
  expect(renderer.scene.time).toBe(ticks[2].time);
  expect(renderer.stats).toMatchObject({ draws: 1, passes: 1, quads: 1 });
});

test('size and pixel ratio decide the pixels, and a refused size changes nothing', async () => {
  const renderer = await open(2, 1, { pixelRatio: 2 });
  renderer.warmUp();
  renderer.scene.add(new Sprite(texture('R'), { origin: 0 }));
  expect(await picture(renderer)).toBe('RR../RR..');
  renderer.pixelRatio = 1;
  renderer.resize(3, 1);
  renderer.background = 'blue';
  await expectError(() => renderer.resize(1e6, 1), 'limit');
  expect([renderer.width, await picture(renderer)]).toEqual([3, 'RBB']);
});

test('by default it follows the page and the screen', async () => {
  const canvas = document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: 40, height: 20 }),
  );
  onTestFinished(() => void (canvas.remove(), vi.unstubAllGlobals()));
  vi.stubGlobal('devicePixelRatio', 2);
  const renderer = await open(0, 0, { canvas, width: undefined, height: undefined, pixelRatio: undefined });
  const settle = async () => {
    for (let frame = 0; frame < 3; frame++) await nextFrame().then(() => renderer.render());
    return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
  };
  expect(await settle()).toEqual([40, 20, 80, 40]);
  canvas.style.width = '100px';
  vi.stubGlobal('devicePixelRatio', 1.5);
  expect(await settle()).toEqual([100, 50, 150, 75]);

  renderer.resize(10, 5);
  Object.assign(canvas.style, { border: '3px solid', padding: '4px' });
  const { x, y } = canvas.getBoundingClientRect();
  expect(renderer.pointerToScreen({ clientX: x + 57, clientY: y + 17 })).toEqual({ x: 5, y: 1 });
});

test('a transparent canvas exports straight alpha', async () => {
  const renderer = await open(1, 1, { transparent: true });
  renderer.scene.add(new Sprite(texture('W'), { origin: 0, alpha: 0.5 }));
  await expectPixel(renderer, [255, 255, 255, 128]);
  const png = await renderer.toPng();
  const context = new OffscreenCanvas(1, 1).getContext('2d')!;
  context.drawImage(await createImageBitmap(png), 0, 0);
  expect([png.type, ...context.getImageData(0, 0, 1, 1).data]).toEqual(['image/png', 255, 255, 255, 128]);
});

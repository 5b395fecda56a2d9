import { Sprite, type Color, type Pixels } from 'quadrille';
import { Blur } from 'quadrille/effects';
import * as procedural from 'quadrille/procedural';
import { ColorRamp, Gradient, GradientMap, Procedural, ShaderTexture } from 'quadrille/procedural';
import { expect, test } from 'vitest';
import { collectUntil, expectError, open, picture, texture } from './harness.ts';

const stripes = (...colors: Color[]) =>
  new ColorRamp(colors.map((colorStart) => ({ colorStart, size: 1 / colors.length })));

/** The greatest difference in any channel between a picture and an opaque probe. */
function worstError({ data, width, height }: Pixels, probe: procedural.Probe): number {
  const errors = Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [(at % width) + 0.5, Math.floor(at / width) + 0.5];
    const rgb = probe.colorAt(x / width, y / height) as number;
    return [16, 8, 0].map((shift, channel) => Math.abs(((rgb >> shift) & 255) - data[4 * at + channel]));
  });
  return Math.max(...errors.flat());
}

const common = { cells: { x: 3, y: 2 }, seed: 99, colorEnd: 'gold', octaves: 2 };

test.each<[string, () => procedural.ImageGenerator]>([
  ['Gradient', () => new Gradient({ ramp: ColorRamp.through(['red', 'lime', 'blue']), shape: 'radial' })],
  ['the default Gradient', () => new Gradient({ repeat: 'triangular', offset: 0.3 })],
  ['WhiteNoise', () => new procedural.WhiteNoise({ grain: 2, mode: 'channels', offset: { x: 1e9, y: 0 } })],
  ['CellNoise2d', () => new procedural.CellNoise2d({ ...common, mode: 'soft', normalMap: true })],
  ['CellNoise3d', () => new procedural.CellNoise3d({ ...common, offset: [0, 0, 0.4] })],
  ['CellNoise4d', () => new procedural.CellNoise4d({ ...common, offset: 0.7, variation: 0.9 })],
  ['SimplexNoise2d', () => new procedural.SimplexNoise2d({ ...common, flow: 2, warp: 0.2 })],
  ['SimplexNoise3d', () => new procedural.SimplexNoise3d({ ...common, offset: [0.1, 0.2, 5e8] })],
])('%s draws what its probe says, at the pixels of the screen', async (_, make) => {
  const renderer = await open(12, 8, { pixelRatio: 2 });
  const { shader } = renderer.scene.add(new Procedural(12, 8, make(), { origin: 0 }));
  const [pixels, probe] = [await renderer.readPixels(), shader.probe(12, 8)];
  expect([pixels.width, pixels.height]).toEqual([24, 16]);
  expect(worstError(pixels, probe)).toBeLessThanOrEqual(3);
  expect(probe.valueAt(0.1, 0.1)).not.toBe(probe.valueAt(0.6, 0.4));
});

test('an edit reaches every node, texture and list that has the shader, and nothing else repaints them', async () => {
  const renderer = await open(4, 3);
  const { scene } = renderer;
  const gradient = new Gradient({ ramp: stripes('red', 'blue') });
  const node = scene.add(new Procedural(4, 1, gradient, { origin: 0 }));
  scene.add(new Sprite(new ShaderTexture(4, 1, gradient).texture, { origin: 0, y: 1 }));
  scene.add(new Sprite(texture('WWYY'), { origin: 0, y: 2, filters: [gradient] }));
  expect(await picture(renderer)).toBe('RRBB/RRBB/RR..');
  gradient.ramp = stripes('blue', 'lime');
  gradient.offset = 0.25;
  expect(await picture(renderer)).toBe('BBBG/BBBG/BB.G');
  node.x = 1;
  renderer.render();
  expect(renderer.stats.passes).toBe(1);
  node.resize(2, 1).tint = 'lime';
  gradient.offset = 0;
  expect(await picture(renderer)).toBe('..G./BBGG/BBGG');
  gradient.enabled = false;
  expect(await picture(renderer)).toBe('.GG./WWWW/WWYY');
  node.destroy();
  gradient.enabled = true;
  expect(await picture(renderer)).toBe('..../BBGG/BBGG');
});

test('a texture masks a node, and outlasts its shader and ramp', async () => {
  const renderer = await open(4, 1);
  const gone = (() => {
    const { shader, texture: mask } = new ShaderTexture(
      4,
      1,
      new Gradient({ ramp: stripes('#0000', 'red') }),
    );
    renderer.scene.add(new Sprite(texture('GGGG'), { origin: 0, mask }));
    return [new WeakRef(shader), new WeakRef(shader.ramp)];
  })();
  await collectUntil(() => gone.every((reference) => !reference.deref()));
  expect(await picture(renderer)).toBe('..GG');
});

test('a gradient map looks brightness up', async () => {
  const renderer = await open(4, 1);
  const map = new GradientMap({ ramp: stripes('yellow', 'blue', 'red', 'lime') });
  renderer.scene.add(new Sprite(texture('.RGW'), { origin: 0, filters: [map] }));
  expect(await picture(renderer)).toBe('YBRG');
  map.weights = [1, 0, 0, 0];
  expect(await picture(renderer)).toBe('YGYG');
});

test('bands take defaults, and ramps are split, refitted and read back', async () => {
  await open();
  const ramp = new ColorRamp([
    { colorStart: 'red', colorEnd: 'blue', size: 2, space: 'hsva-plus' },
    { colorStart: '#ffffff80', end: 8, curve: 'curve-end', middle: 0.25 },
  ]);
  const [colorStart, colorEnd] = ['#ffffff80', '#ffffff80'];
  expect(ramp.bands[1]).toEqual({
    colorStart,
    colorEnd,
    start: 2,
    end: 8,
    middle: 0.25,
    curve: 'curve-end',
    space: 'rgba',
  });
  expect([ramp.colorAt(1), ramp.colorAt(3)]).toEqual([0x00ff00, '#ffffff80']);
  expect(ramp.refit().bands).toEqual([
    { ...ramp.bands[0], end: 0.25 },
    { ...ramp.bands[1], start: 0.25, end: 1 },
  ]);
  const steps = ramp.split(0, 3, true).bands.map((band) => band.colorEnd);
  expect(steps).toEqual([0xff0000, 0x00ff00, 0x0000ff, '#ffffff80']);
  expect(new ColorRamp().split(0, 4096).bands).toHaveLength(4096);
  expect(new Gradient({ ramp }).ramp).toBe(ramp);
  expect(new Gradient().ramp.bands).toEqual(new ColorRamp().bands);
  expect(new procedural.CellNoise4d({ offset: [1, 2, 3, 4] })).toMatchObject({
    offset: [1, 2, 3, 4],
    variation: 1,
  });
});

test('mistakes are named', async () => {
  await open();
  const gradient = new Gradient();
  await expectError(() => new ColorRamp([]), 'invalid', 'needs a band');
  await expectError(() => new ColorRamp([{ start: 2 }]), 'invalid', 'an end that is no less');
  await expectError(() => new ColorRamp([{ size: 1, end: 1 }]), 'invalid', 'bands[0].size');
  await expectError(() => new ColorRamp([{ curve: 'bent' as never }]), 'invalid', 'bands[0].curve');
  await expectError(() => new ColorRamp().split(1, 2), 'invalid', 'no such band');
  await expectError(() => (gradient.ramp = [] as never), 'invalid', 'a ColorRamp');
  await expectError(
    () => new procedural.CellNoise3d({ offset: [1, 2] as never }),
    'invalid',
    'offset.length',
  );
  await expectError(() => new Procedural(NaN, 1, gradient), 'invalid', 'finite');
  await expectError(() => new Procedural(1, 1, gradient).resize(0, 1), 'invalid', 'above zero');
  await expectError(() => new ShaderTexture(1, 1, new Blur() as never), 'invalid', 'shader');
});

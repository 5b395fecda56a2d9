import { Container, Sprite, Texture, type PictureOptions, type Renderer } from 'quadrille';
import {
  BackdropBlur,
  Barrel,
  Blend,
  Blur,
  ColorMatrix,
  DropShadow,
  Fxaa,
  Glow,
  Parallel,
  TiltShift,
  Vignette,
  type Filter,
} from 'quadrille/effects';
import { expect, test } from 'vitest';
import { collectUntil, expectError, expectPixel, open, picture, texture } from './harness.ts';

const bad = (value: unknown) => value as never;
const square = (letter: string, side: number) => Array(side).fill(letter.repeat(side)).join('/');
const swap = () => new ColorMatrix().shiftToBgr();
const negative = () => new ColorMatrix().negative();

function add(renderer: Renderer, art: string, options?: PictureOptions): Sprite {
  return renderer.scene.add(new Sprite(texture(art), { origin: 0, ...options }));
}

async function reader(renderer: Renderer): Promise<(x: number, y: number) => number[]> {
  const { data, width } = await renderer.readPixels();
  return (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

test('each field starts as it does in Rust', async () => {
  await open();
  const [middle, white] = [{ x: 0.5, y: 0.5 }, [1, 1, 1, 1]];
  const defaults = [
    [new ColorMatrix(), { amount: 1, matrix: [1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0] }],
    [new Blur(), { sigma: 4, edges: 'extend' }],
    [new TiltShift(), { sigma: 8, center: middle, angle: 0, band: 0.25, falloff: 0.25, edges: 'extend' }],
    [new Glow(), { color: 0xffffff, distance: 10, outerStrength: 4, innerStrength: 0, knockout: false }],
    [new DropShadow(), { offset: { x: 4, y: 4 }, sigma: 2, color: '#00000080', shadowOnly: false }],
    [new Barrel(), { amount: 1 }],
    [
      new Vignette(),
      { center: middle, innerRadius: 0.25, radius: 0.75, strength: 1, color: 0, mode: 'normal' },
    ],
    [new Fxaa(), { threshold: 0.08 }],
    [new Blend(), { texture: null, mode: 'normal', amount: 1, color: white }],
    [new Parallel(), { top: [], bottom: [], mode: 'normal', amount: 1, color: white }],
    [new BackdropBlur(), { sigma: 8, solidAlpha: 0.1 }],
  ] as const;
  for (const [filter, fields] of defaults) {
    for (const [name, value] of Object.entries({ ...fields, enabled: true })) {
      expect(Reflect.get(filter, name), `${filter.constructor.name}.${name}`).toEqual(value);
    }
  }
});

test('each preset is the one that it names, and they stack', async () => {
  await open();
  // The weight of red in red, and the constant in red or else the weight of red in alpha.
  const marks: [(matrix: ColorMatrix) => ColorMatrix, number, number][] = [
    [(matrix) => matrix.brightness(0.5), 0.5, 0],
    [(matrix) => matrix.contrast(0.5), 1.5, -0.25],
    [(matrix) => matrix.saturate(0.3), 1.2, 0],
    [(matrix) => matrix.grayscale(0.3), 0.8, 0],
    [(matrix) => matrix.hue(Math.PI), -0.574, 0],
    [(matrix) => matrix.night(0.1), -0.2, 0],
    [(matrix) => matrix.desaturate(), 1 / 3, 0],
    [(matrix) => matrix.black(), 0, 0],
    [(matrix) => matrix.negative(), -1, 1],
    [(matrix) => matrix.blackWhite(), 0.3, 0],
    [(matrix) => matrix.desaturateLuminance(), 0.276, -0.145],
    [(matrix) => matrix.sepia(), 0.393, 0],
    [(matrix) => matrix.lsd(), 2, 0],
    [(matrix) => matrix.brown(), 0.6, 0.186],
    [(matrix) => matrix.vintagePinhole(), 0.628, 0.038],
    [(matrix) => matrix.kodachrome(), 1.129, 0.25],
    [(matrix) => matrix.technicolor(), 1.913, 0.046],
    [(matrix) => matrix.polaroid(), 1.438, 0],
    [(matrix) => matrix.shiftToBgr().shiftToBgr(), 1, 0],
    [(matrix) => matrix.alphaToBrightness().alphaToBrightness(), 0, 1],
    [(matrix) => matrix.alphaToBrightnessInverse(), 0, 1],
    [(matrix) => matrix.brightnessToAlpha(), 1, 0.3],
    [(matrix) => matrix.brightnessToAlphaInverse(), 1, -0.3],
    [(matrix) => matrix.brightness(2).multiply(negative().rows), -2, 1],
    [(matrix) => matrix.multiply(negative().matrix).brightness(2), -2, 2],
  ];
  const matrix = new ColorMatrix({ amount: 0.5 });
  for (const [apply, weight, other] of marks) {
    const [red, , , alpha] = apply(matrix.reset()).rows;
    expect([red[0], red[4] || alpha[0]], String(apply)).toEqual([
      expect.closeTo(weight),
      expect.closeTo(other),
    ]);
  }
  expect(matrix.amount).toBe(0.5);
});

test('a list of filters is edited as an array', async () => {
  const renderer = await open(2, 1);
  const { filters } = add(renderer, 'RY');
  const [noBlue, swapped] = [new ColorMatrix({ matrix: new ColorMatrix().matrix.with(12, 0) }), swap()];
  expect([filters.push(swapped, noBlue), await picture(renderer)]).toEqual([2, '.G']);
  expect(filters.reverse()).toBe(filters);
  expect(await picture(renderer)).toBe('B?');
  expect([filters.splice(1, 1, negative()), await picture(renderer)]).toEqual([[swapped], '?B']);
  filters[0] = swapped;
  expect(await picture(renderer)).toBe('YR');
  swapped.enabled = false;
  noBlue.black();
  expect(await picture(renderer)).toBe('?B');
  filters.length = 0;
  expect(await picture(renderer)).toBe('RY');
});

test('an edit reaches every node, camera and Parallel that shares a filter, and no other', async () => {
  const renderer = await open(5, 1);
  const shared = new ColorMatrix();
  const inner = new Parallel({ top: [shared] });
  const sprites = [
    add(renderer, 'R', { filters: [shared] }),
    add(renderer, 'R', { x: 1, screenFilters: [new ColorMatrix(), shared] }),
    add(renderer, 'R', { x: 2, filters: [new Parallel({ bottom: [inner], mode: 'destination-over' })] }),
    add(renderer, 'R', { x: 3, filters: [shared] }),
  ];
  renderer.scene.addCamera({ viewport: { x: 4, y: 0, width: 1, height: 1 }, scrollX: 3, filters: [shared] });
  sprites[3].filters = [new ColorMatrix()];
  expect(await picture(renderer)).toBe('RRRRR');
  shared.shiftToBgr();
  expect(await picture(renderer)).toBe('BBBRB');
  inner.top.pop();
  expect(await picture(renderer)).toBe('BBRRB');

  // The new node takes the slot of the old.
  sprites[0].destroy();
  add(renderer, 'G', { filters: [new ColorMatrix()] });
  shared.black();
  expect(await picture(renderer)).toBe('G.RR.');
});

test('a shared filter keeps no node alive, and a node keeps its filters', async () => {
  const renderer = await open(1, 1);
  const shared = swap();
  const sprite = add(renderer, 'R', { filters: [swap()] });
  const nodes = renderer.usage.nodes;
  const references = (() => {
    const [destroyed, orphan] = [
      add(renderer, 'R', { filters: [shared] }),
      new Container({ filters: [shared] }),
    ];
    destroyed.destroy();
    return [destroyed, orphan, new Parallel({ top: [shared] })].map((user) => new WeakRef(user));
  })();
  await collectUntil(() => references.every((user) => !user.deref()) && renderer.usage.nodes <= nodes);
  shared.black();
  expect(await picture(renderer)).toBe('B');
  sprite.filters[0].enabled = false;
  expect(await picture(renderer)).toBe('R');
});

test('a blur spreads along each axis by its own sigma, unless its edges clamp', async () => {
  const renderer = await open(16, 16);
  const blur = new Blur({ sigma: { x: 2, y: 0 } });
  add(renderer, square('W', 8), { x: 4, y: 4, filters: [blur] });
  let at = await reader(renderer);
  // Half a pixel outside an edge, a Gaussian of sigma 2 leaves 40%.
  expect(Math.abs(at(3, 8)[0] - 102)).toBeLessThan(8);
  expect([at(8, 3)[0], blur.sigma]).toEqual([0, { x: 2, y: 0 }]);
  Object.assign(blur, { sigma: 2, edges: 'clamp' });
  at = await reader(renderer);
  expect([at(3, 8)[0], at(4, 4)[0]]).toEqual([0, 255]);
});

test('a glow lies outside or inside, in a colour that can change', async () => {
  const renderer = await open(32, 32);
  const glow = new Glow({ color: 'lime', distance: 6 });
  add(renderer, square('R', 16), { x: 8, y: 8, filters: [glow] });
  let at = await reader(renderer);
  expect([at(0, 16), at(7, 16), at(8, 16)]).toEqual([
    [0, 0, 0, 255],
    [0, 255, 0, 255],
    [255, 0, 0, 255],
  ]);
  Object.assign(glow, { color: 0x0000ff, outerStrength: 0, innerStrength: 8, knockout: true });
  at = await reader(renderer);
  expect([at(7, 16), at(8, 16), at(16, 16)]).toEqual([
    [0, 0, 0, 255],
    [0, 0, 255, 255],
    [0, 0, 0, 255],
  ]);
});

test('own filters scale with a node, and screen filters do not', async () => {
  const renderer = await open(7, 1);
  const shadow = new DropShadow({ offset: { x: 2, y: 0 }, sigma: 0, color: 'blue' });
  const sprite = add(renderer, 'R', { scaleX: 2, filters: [shadow] });
  expect(await picture(renderer)).toBe('RR..BB.');
  Object.assign(sprite, { filters: [], screenFilters: [shadow] });
  expect(await picture(renderer)).toBe('RRBB...');
  shadow.shadowOnly = true;
  expect(await picture(renderer)).toBe('..BB...');
});

test("a camera's filters stay in its viewport, and its screen filters spread past it", async () => {
  const renderer = await open(4, 1, { transparent: true });
  const shadow = new DropShadow({ offset: { x: 2, y: 0 }, sigma: 0, color: 'blue' });
  add(renderer, 'R');
  Object.assign(renderer.scene.camera, { viewport: { x: 0, y: 0, width: 2, height: 1 }, filters: [shadow] });
  expect(await picture(renderer)).toBe('R   ');
  renderer.scene.camera.screenFilters.push(renderer.scene.camera.filters.pop()!);
  expect(await picture(renderer)).toBe('R B ');
});

test('Blend stretches a texture over the filter area, and Parallel blends two results', async () => {
  const renderer = await open(4, 1);
  const art = texture('RG');
  const blend = new Blend({ texture: art, mode: 'multiply' });
  const sprite = add(renderer, 'WWWW', { filters: [blend] });
  expect([await picture(renderer), blend.texture]).toEqual(['RRGG', art]);
  sprite.filterArea = { x: -2, y: 0, width: 6, height: 1 };
  expect(await picture(renderer)).toBe('RGGG');
  Object.assign(blend, { texture: null, color: [1, 0, 0, 1] });
  expect(await picture(renderer)).toBe('RRRR');

  const both = new Parallel({ top: [swap()], mode: 'lighten', amount: 0.5 });
  sprite.filters.push(both);
  await expectPixel(renderer, [255, 0, 128, 255]);
});

test('Vignette, Barrel, TiltShift and Fxaa each change what they should', async () => {
  const renderer = await open(32, 32);
  const stairs = Array.from({ length: 32 }, (_, y) => 'W'.repeat(18 + (y >> 2)).padEnd(32, '.')).join('/');
  add(renderer, stairs);
  const through = (filter: Filter) => {
    renderer.scene.camera.filters = [filter];
    return reader(renderer);
  };
  const isGrey = ([red]: number[]) => red > 8 && red < 247;

  let at = await through(new Vignette({ color: 'red', radius: 0.5 }));
  expect([at(0, 0), at(16, 16)]).toEqual([
    [255, 0, 0, 255],
    [255, 255, 255, 255],
  ]);
  at = await through(new Barrel({ amount: 2 }));
  expect([at(23, 16)[0], at(24, 0)[0]]).toEqual([255, 0]);
  at = await through(new TiltShift({ sigma: 3, edges: 'clamp' }));
  expect([at(17, 0), at(21, 16)].map(isGrey)).toEqual([true, false]);
  at = await through(new Fxaa());
  expect([at(22, 16), at(21, 16), at(10, 16)].map(isGrey).lastIndexOf(true)).toBe(1);
});

test('a backdrop blur frosts only what is behind its node', async () => {
  const renderer = await open(32, 8);
  add(renderer, 'W.'.repeat(16), { scaleY: 8 });
  const smoke = Texture.fromPixels({
    width: 8,
    height: 8,
    data: new Uint8Array(256).map((_, at) => (at % 4 === 3 ? 51 : 0)),
  });
  renderer.scene.add(new Sprite(smoke, { origin: 0, x: 12, filters: [new BackdropBlur({ sigma: 2 })] }));
  const at = await reader(renderer);
  expect([at(4, 4)[0], at(5, 4)[0]]).toEqual([255, 0]);
  for (const x of [15, 16]) expect(Math.abs(at(x, 4)[0] - 102)).toBeLessThan(12);
});

test('an unchanged filtered picture is reused, within the budget', async () => {
  const renderer = await open(32, 32);
  add(renderer, square('R', 16), { x: 8, y: 8, filters: [new Blur()] });
  const steadyPasses = () => {
    for (let frame = 0; frame < 8; frame++) renderer.render();
    return renderer.stats.passes;
  };
  expect([renderer.reuseBytes, steadyPasses()]).toEqual([64 << 20, 1]);
  renderer.reuseBytes = 0;
  expect(steadyPasses()).toBeGreaterThan(1);
});

test('bad filters and lists are refused, and change nothing', async () => {
  const renderer = await open(1, 1);
  const [matrix, gone] = [swap(), texture('R')];
  const sprite = add(renderer, 'R', { filters: [matrix] });
  const calls = [
    () => new Glow(bad({ strength: 1 })),
    () => new Glow(bad({ distance: '1' })),
    () => new Glow({ color: 'glod' }),
    () => new Blur(bad({ edges: 'Clamp' })),
    () => new Blur(bad({ sigma: { x: 1 } })),
    () => new Blend(bad({ color: 0xffffff })),
    () => new Blend(bad({ texture: 'noise.png' })),
    () => new Parallel(bad({ top: matrix })),
    () => matrix.hue(bad(undefined)),
    () => matrix.multiply([1, 2, 3]),
    () => (matrix.rows = [[1], [2], [3], [4]]),
    () => (sprite.filters = bad(null)),
    () => sprite.filters.unshift(negative(), bad({})),
    () => (sprite.filters[2] = negative()),
    () => delete sprite.filters[0],
    () => (renderer.reuseBytes = -1),
  ];
  for (const call of calls) await expectError(call, 'invalid');
  const outer = new Parallel({ top: [new Parallel()] });
  await expectError(() => (outer.top[0] as Parallel).bottom.push(outer), 'cycle');
  gone.destroy();
  await expectError(() => new Blend({ texture: gone }), 'destroyed');
  expect([sprite.filters.length, await picture(renderer)]).toEqual([1, 'B']);

  sprite.filters.push(new Blur({ sigma: NaN }), new Glow({ distance: Infinity }), new ColorMatrix().hue(NaN));
  renderer.render();
  sprite.filters.length = 1;
  expect(await picture(renderer)).toBe('B');
  sprite.destroy();
  await expectError(() => sprite.filters.pop(), 'destroyed');
});

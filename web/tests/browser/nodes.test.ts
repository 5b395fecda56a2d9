import { Container, NineSlice, Sprite, Stamp, TileSprite, type PictureOptions } from 'quadrille';
import { describe, expect, test } from 'vitest';
import { expectError, expectPixel, open, picture, texture } from './harness.ts';

const QUARTER = Math.PI / 2;

describe('each property reaches the picture, as an option and after a frame', () => {
  const cases: [PictureOptions, string][] = [
    [{ x: 2 }, '..RG/..BW'],
    [{ y: 1 }, '..../RG..'],
    [{ rotation: QUARTER, x: 2 }, 'BR../WG..'],
    [{ scale: 2 }, 'RRGG/RRGG'],
    [{ scaleX: 2 }, 'RRGG/BBWW'],
    [{ scaleY: 2 }, 'RG../RG..'],
    [{ skew: { x: -QUARTER, y: QUARTER }, x: 2 }, 'BR../WG..'],
    [{ alpha: 0 }, '..../....'],
    [{ visible: false }, '..../....'],
    [{ tint: 0xffff00 }, 'RG../.Y..'],
    [{ origin: { x: 0.5, y: 0 } }, 'G.../W...'],
    [{ flipX: true }, 'GR../WB..'],
    [{ flipY: true }, 'BW../RG..'],
    [{ crop: { x: 1, y: 0, width: 1, height: 2 } }, '.G../.W..'],
    [{ tintMode: 'fill' }, 'WW../WW..'],
    [{ cornerTints: [0xff0000, 0xff0000, 0xff0000, 0xff0000] }, 'R.../.R..'],
    [{ cornerAlphas: [0, 0, 0, 0] }, '..../....'],
    [{ tintMode: 'multiply-add', secondTint: 0xff0000 }, 'RY../?W..'],
    [{ tintMode: 'multiply-add', secondTints: [0x00ff00, 0x00ff00, 0x00ff00, 0x00ff00] }, 'YG../?W..'],
    [{ x: NaN }, '..../....'],
    [{ scaleY: Infinity }, '..../....'],
  ];

  test.each(cases)('%j', async (options, expected) => {
    const renderer = await open();
    const early = renderer.scene.add(new Sprite(texture('RG/BW'), { origin: 0, ...options }));
    expect(await picture(renderer)).toBe(expected);
    for (const [name, value] of Object.entries(options)) expect(early[name as 'x']).toEqual(value);
    early.destroy();

    const late = renderer.scene.add(new Sprite(texture('RG/BW'), { origin: 0 }));
    expect(await picture(renderer)).toBe('RG../BW..');
    Object.assign(late, options);
    expect(await picture(renderer)).toBe(expected);
  });
});

test('blend modes and tint modes have the right names', async () => {
  const renderer = await open(1, 1, { background: 0x804020, transparent: true });
  const sprite = renderer.scene.add(new Sprite(texture('W'), { origin: 0, tint: 0x4080c0 }));
  const blends = {
    normal: [64, 128, 192],
    add: [192, 192, 224],
    multiply: [32, 32, 24],
    screen: [160, 160, 200],
  };
  for (const [blendMode, rgb] of Object.entries(blends)) {
    Object.assign(sprite, { blendMode });
    await expectPixel(renderer, [...rgb, 255]);
  }
  sprite.blendMode = 'erase';
  await expectPixel(renderer, [0, 0, 0, 0]);

  const grey = texture('W');
  grey.update({ width: 1, height: 1, data: Uint8Array.of(64, 64, 64, 255) });
  Object.assign(sprite, { blendMode: null, texture: grey, tint: 0xc0c0c0, secondTint: 0x202020 });
  const tints = {
    multiply: 48,
    fill: 192,
    add: 255,
    screen: 208,
    overlay: 96,
    'hard-light': 161,
    'multiply-two': 72,
    'multiply-add': 80,
  };
  for (const [tintMode, level] of Object.entries(tints)) {
    Object.assign(sprite, { tintMode });
    await expectPixel(renderer, [level, level, level, 255]);
  }
});

test('colours are numbers or CSS strings', async () => {
  const renderer = await open(1, 1);
  const sprite = renderer.scene.add(new Sprite(texture('W'), { origin: 0 }));
  const colors = {
    gold: 0xffd700,
    '#0f8': 0x00ff88,
    'hsl(240 100% 50%)': 0x0000ff,
    'color(srgb 1 0 0)': 0xff0000,
  };
  for (const [tint, value] of Object.entries(colors))
    expect(Object.assign(sprite, { tint }).tint).toBe(value);
  sprite.tint = 'rgb(255 101 3 / 50%)';
  expect(sprite.tint).toBe('#ff650380');
  await expectPixel(renderer, [128, 51, 2, 255]);
  for (const tint of ['glod', -1, 0x1000000, 0.5, NaN])
    await expectError(() => (sprite.tint = tint), 'invalid', 'tint');
});

test('order follows index, depth, y and layers', async () => {
  const renderer = await open(1, 1);
  const { scene } = renderer;
  const [red, green, blue] = ['R', 'G', 'B'].map((color) => new Sprite(texture(color), { scale: 9 }));
  const group = scene.add(new Container());
  group.add(red);
  group.add(green, 0);
  expect(group.children[0]).toBe(green);
  expect(await picture(renderer)).toBe('R');
  green.depth = 1;
  expect(await picture(renderer)).toBe('G');
  green.depth = 0;
  green.y = 1;
  expect(await picture(renderer)).toBe('R');
  group.sortByY = true;
  expect(await picture(renderer)).toBe('G');

  scene.add(blue);
  const top = scene.add(new Container());
  expect(await picture(renderer)).toBe('B');
  red.layer = top;
  expect(await picture(renderer)).toBe('R');
  expect(red.layer).toBe(top);
  top.destroy();
  expect(red.layer).toBeNull();
  expect(scene.remove(blue).parent).toBeNull();
  expect(await picture(renderer)).toBe('G');
  scene.add(green);
  expect([group.childCount, scene.childCount]).toEqual([1, 2]);
  await expectError(() => group.remove(green), 'invalid');
  await expectError(() => group.add(green, 5), 'out-of-range');
});

test('bounds, conversion and picking go through containers', async () => {
  const { scene } = await open(40, 40);
  const group = scene.add(new Container({ x: 10, y: 20, scale: 2 }));
  const sprite = group.add(new Sprite(texture('RGBW/RGBW'), { x: 3 }));
  expect(sprite.size).toEqual({ width: 4, height: 2 });
  expect(sprite.worldTransform).toMatchObject({ a: 2, d: 2, e: 16, f: 20 });
  expect(group.bounds).toEqual({ x: 12, y: 18, width: 8, height: 4 });
  expect(group.localBounds).toEqual({ x: 1, y: -1, width: 4, height: 2 });
  expect(new Container().bounds).toBeNull();
  expect(sprite.toWorld({ x: 1, y: 1 })).toEqual({ x: 18, y: 22 });
  expect(sprite.toLocal({ x: 18, y: 22 })).toEqual({ x: 1, y: 1 });
  expect(scene.pick({ x: 13, y: 19 })).toBe(sprite);
  expect(scene.camera.pick({ x: 13, y: 19 })).toBe(sprite);
  expect(scene.pick({ x: 11, y: 19 })).toBeNull();
});

test('stamps and pinned sprites ignore the scroll', async () => {
  const renderer = await open(4, 1);
  renderer.scene.camera.scrollX = 1;
  renderer.scene.add(new Stamp(texture('R'), { origin: 0 }));
  renderer.scene.add(new Sprite(texture('G'), { origin: 0, x: 1, scrollFactor: 0 }));
  renderer.scene.add(new Sprite(texture('B'), { origin: 0, x: 3 }));
  expect(await picture(renderer)).toBe('RGB.');
});

test('a nine-slice stretches or tiles between its borders', async () => {
  const renderer = await open(6, 4);
  const borders = { left: 1, top: 0, right: 1, bottom: 0 };
  const panel = renderer.scene.add(
    new NineSlice(texture('RGBW/YYYY'), { origin: 0, width: 6, height: 4, borders }),
  );
  expect(await picture(renderer)).toBe('RGGBBW/RGGBBW/YYYYYY/YYYYYY');
  panel.tileX = true;
  expect(await picture(renderer)).toBe('RGBGBW/RGBGBW/YYYYYY/YYYYYY');
  panel.tileY = true;
  expect(await picture(renderer)).toBe('RGBGBW/YYYYYY/RGBGBW/YYYYYY');
  expect([panel.width, panel.height, panel.borders]).toEqual([6, 4, borders]);
});

test('a tile sprite scrolls, scales and turns its pattern', async () => {
  const renderer = await open();
  const tiles = renderer.scene.add(new TileSprite(texture('RG/BW'), { origin: 0, width: 4, height: 2 }));
  const steps = [
    [{}, 'RGRG/BWBW'],
    [{ tilePositionX: 1 }, 'GRGR/WBWB'],
    [{ tilePositionY: 1 }, 'WBWB/GRGR'],
    [{ tileScaleX: 2 }, 'WWBB/GGRR'],
    [{ tileScaleY: 2 }, 'WWBB/WWBB'],
    [{ tileRotation: QUARTER }, 'GGWW/GGWW'],
  ] as const;
  for (const [change, expected] of steps) {
    Object.assign(tiles, change);
    expect(await picture(renderer)).toBe(expected);
  }
});

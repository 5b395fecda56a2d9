import { Container, Sprite, Texture, type Renderer } from 'quadrille';
import { ColorMatrix } from 'quadrille/effects';
import {
  ConeLight,
  DirectionalLight,
  Light,
  PointLight,
  ShadowCaster,
  setMaps,
  setSolid,
} from 'quadrille/lighting';
import { TileLayer, Tileset } from 'quadrille/tiles';
import { expect, test } from 'vitest';
import { canvasOf, expectError, expectPixel, file, open, picture, serve, texture } from './harness.ts';

/** A white floor in the dark. */
async function floor(width: number, height: number): Promise<[Renderer, Sprite]> {
  const renderer = await open(width, height);
  Object.assign(renderer.scene, { lit: true, ambientLight: 0 });
  return [renderer, renderer.scene.add(new Sprite(texture('W'), { origin: 0, scale: 100 }))];
}

/** It lights a floor fully. */
const BRIGHT = { radius: 1000, height: 100, intensity: 3 };

test('each property of a light reaches the picture, and reads back', async () => {
  const [renderer, ground] = await floor(1, 1);
  const light = renderer.scene.add(new Light({ x: 3.5, y: 0.5, radius: 10, height: 4 }));
  // It is 5 away, so it has faded by a quarter, and it comes in at four fifths of square on.
  const steps: [() => unknown, number[]][] = [
    [() => {}, [153, 153, 153]],
    [() => (light.color = 0xff8000), [153, 77, 0]],
    [() => (light.intensity = 0.5), [77, 38, 0]],
    [() => (renderer.scene.ambientLight = 0x000040), [77, 38, 64]],
    [() => (light.radius = 1000), [102, 51, 64]],
    [() => (light.height = null), [120, 60, 64]],
    [() => (ground.lightLayers = 2), [0, 0, 64]],
    [() => (light.lightLayers = 3), [120, 60, 64]],
    [() => (ground.lit = false), [255, 255, 255]],
  ];
  for (const [edit, color] of steps) {
    edit();
    await expectPixel(renderer, [...color, 255]);
  }
  expect(light).toMatchObject({
    color: 0xff8000,
    intensity: 0.5,
    radius: 1000,
    height: null,
    shadows: false,
  });
  expect([ground.lit, light.lit, light.lightLayers, renderer.scene.ambientLight]).toEqual([
    false,
    null,
    3,
    0x40,
  ]);
});

test('cones and directional lights shine along their x axes, on maps of either green', async () => {
  const [renderer, ground] = await floor(5, 1);
  const cone = renderer.scene.add(new ConeLight({ ...BRIGHT, x: 2, y: 0.5, innerAngle: 3 }));
  expect(await picture(renderer)).toBe('..WWW');
  cone.rotation = Math.PI;
  expect(await picture(renderer)).toBe('WW...');
  cone.destroy();

  // These face right, left, up and down, and the last is clear.
  const data = Uint8Array.of(
    255,
    128,
    128,
    255,
    0,
    128,
    128,
    255,
    128,
    255,
    128,
    255,
    128,
    0,
    128,
    255,
    0,
    0,
    0,
    0,
  );
  const normal = Texture.fromPixels({ width: 5, height: 1, data });
  Object.assign(ground, { scale: 1, texture: texture('WWWWW') });
  setMaps(ground.texture, { normal });
  const sun = renderer.scene.add(new DirectionalLight({ height: 0 }));
  expect(await picture(renderer)).toBe('.W...');
  sun.rotation = Math.PI / 2;
  expect(await picture(renderer)).toBe('..W..');
  setMaps(ground.texture, {
    normal,
    green: 'down',
    emissive: await renderer.load.texture(await file('R...B')),
  });
  expect(await picture(renderer)).toBe('R..WB');
});

test('an atlas brings the normal map that it names', async () => {
  const [renderer, ground] = await floor(2, 1);
  const page = { image: 'a.png', frames: [{ filename: 'wall', frame: { x: 0, y: 0, w: 2, h: 1 } }] };
  serve({
    'a.json': { textures: [{ ...page, normalMap: 'a_n.png' }] },
    'b.json': { textures: [{ ...page, normalMap: 'b_n.png' }] },
    'a.png': await file('WW'),
    'a_n.png': await file('YB'),
    'b_n.png': await file('Y'),
  });
  Object.assign(ground, { scale: 1, texture: (await renderer.load.atlas('a.json')).frame('wall') });
  renderer.scene.add(new DirectionalLight({ height: 0, intensity: 3 }));
  expect(await picture(renderer)).toBe('.W');
  await expectError(() => renderer.load.atlas('b.json'), 'decode', 'normal map', 'b.json', '1x1');
});

test('a canvas keeps its maps as either is drawn on', async () => {
  const [renderer, ground] = await floor(2, 1);
  const [art, glow] = [canvasOf('WW'), canvasOf('R.')];
  const emissive = Texture.fromImage(glow);
  Object.assign(ground, { scale: 1, texture: Texture.fromImage(art) });
  setMaps(ground.texture, { emissive });
  renderer.scene.ambientLight = 0x00ff00;
  expect(await picture(renderer)).toBe('YG');
  art.getContext('2d')!.fillRect(0, 0, 1, 1);
  ground.texture.refresh();
  expect(await picture(renderer)).toBe('RG');
  glow.getContext('2d')!.drawImage(canvasOf('BR'), 0, 0);
  emissive.refresh();
  expect(await picture(renderer)).toBe('BY');
});

test('casters of every shape and solid tiles block a light, also under a filter', async () => {
  const [renderer] = await floor(8, 1);
  const { scene } = renderer;
  const light = scene.add(new Light({ ...BRIGHT, x: 0.5, y: 0.5, shadows: true }));
  const caster = scene.add(new ShadowCaster({ rectangle: { x: 0, y: -9, width: 2, height: 18 } }, { x: 2 }));
  expect(await picture(renderer)).toBe('WWWW....');
  const ends = [-9, 9].map((y) => ({ x: 4, y }));
  caster.shape = { line: ends };
  expect(await picture(renderer)).toBe('WWWWWW..');
  caster.shape = { polygon: [...ends, { x: 0, y: 0 }] };
  scene.filters.push(new ColorMatrix().negative());
  expect(await picture(renderer)).toBe('......WW');
  scene.filters.length = 0;
  Object.assign(caster, { shape: { circle: 2 }, x: 3, y: 0.5 });
  expect(await picture(renderer)).toBe('WWWWW...');
  light.shadows = false;
  expect(await picture(renderer)).toBe('WWWWWWWW');

  caster.destroy();
  light.shadows = true;
  const tileset = new Tileset([texture('W'), texture('W')], {
    firstId: 5,
    properties: { 1: { wall: true } },
  });
  const layer = scene.add(
    new TileLayer(tileset, { grid: { width: 2, height: 20 }, rows: [[0, 5, 6]], y: -9, alpha: 0 }),
  );
  const choices: [Parameters<typeof setSolid>[1], string][] = [
    [[5], 'WWWW....'],
    [false, 'WWWWWWWW'],
    [(_, properties) => properties.wall, 'WWWWWW..'],
    [(id) => id === 5, 'WWWW....'],
    [true, 'WWWWWW..'],
  ];
  for (const [tiles, expected] of choices) {
    setSolid(layer, tiles);
    expect(await picture(renderer), String(tiles)).toBe(expected);
  }
});

test('self-shadowing darkens dark texels, and is inherited', async () => {
  const [renderer, ground] = await floor(1, 1);
  ground.texture = Texture.fromPixels({ width: 1, height: 1, data: Uint8Array.of(20, 20, 20, 255) });
  renderer.scene.add(new DirectionalLight({ intensity: 10 }));
  await expectPixel(renderer, [141, 141, 141, 255]);
  renderer.scene.selfShadow = true;
  await expectPixel(renderer, [0, 0, 0, 255]);
  ground.selfShadow = false;
  await expectPixel(renderer, [141, 141, 141, 255]);
  expect([renderer.scene.selfShadow, ground.selfShadow]).toEqual([
    { threshold: 1 / 3, penumbra: 0.5 },
    false,
  ]);
});

test('a point light glows on what is not lit', async () => {
  const renderer = await open(5, 1);
  const glow = renderer.scene.add(new PointLight({ x: 0.5, y: 0.5, radius: 3, color: 'red', intensity: 2 }));
  expect(await picture(renderer)).toBe('RRR..');
  Object.assign(glow, { radius: 4, color: 'blue', attenuation: 0.2 });
  expect(await picture(renderer)).toBe('BBBB.');
});

test('mistakes are named', async () => {
  await open();
  const [art, node] = [texture('WW'), new Container()];
  await expectError(() => setMaps(art, { normal: texture('W') }), 'invalid', '1x1', '2x1');
  await expectError(() => setMaps(art, { normals: art } as never), 'invalid', 'there is no option normals');
  await expectError(() => setMaps(art, { green: 'left' as never }), 'invalid', 'up, down');
  await expectError(() => new Light({ innerAngle: 1 } as never), 'invalid', 'there is no option innerAngle');
  await expectError(
    () => new ShadowCaster({ square: 1 } as never),
    'invalid',
    'circle, rectangle, polygon and line',
  );
  await expectError(() => new ShadowCaster({ circle: -1 }), 'invalid', 'radius');
  await expectError(() => setSolid(node as never, true), 'invalid', 'a TileLayer');
  await expectError(() => (node.lightLayers = 1 << 16), 'invalid', '16 bits');
  await expectError(() => (node.lit = 1 as never), 'invalid', 'true or false');
});

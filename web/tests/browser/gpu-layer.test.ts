import { Animation, Container } from 'quadrille';
import { GpuLayer, Motion } from 'quadrille/particles';
import { expect, test } from 'vitest';
import { expectError, open, picture, texture } from './harness.ts';

test('members are added, moved by the clock, edited and removed', async () => {
  const renderer = await open(4, 2);
  const [red, green] = [texture('R'), texture('G')];
  const layer = renderer.scene.add(new GpuLayer({ x: 0.5, y: 0.5 }));
  const motion = new Motion({ x: { to: 3, duration: 3 } });
  const runner = layer.add({ texture: red, motion });
  const blinker = layer.add({ texture: new Animation([green, texture('B')], { rate: 1 }), x: 1, y: 1 });
  expect(await picture(renderer)).toBe('R.../.G..');
  renderer.scene.advance(1);
  expect(await picture(renderer)).toBe('.R../.B..');
  layer.set(runner, { y: 1 });
  expect(await picture(renderer)).toBe('..../.B..');
  layer.set(runner, { depth: 1, texture: texture('W'), tint: 'yellow' });
  expect(await picture(renderer)).toBe('..../.Y..');
  layer.remove(runner);
  expect([await picture(renderer), layer.size, layer.has(runner), [...layer.ids()]]).toEqual([
    '..../.B..',
    1,
    false,
    [blinker],
  ]);
  await expectError(() => layer.get(runner), 'destroyed', 'member');
  layer.clear();
  expect(await picture(renderer)).toBe('..../....');
});

test('every value reads back, and a partial edit keeps the rest', async () => {
  await open();
  const layer = new GpuLayer();
  const member = {
    texture: new Animation([texture('R')], { rate: 1 }),
    motion: new Motion({}),
    x: 1,
    y: 2,
    rotation: Math.PI / 2,
    scaleX: 3,
    scaleY: -4,
    originX: 0.25,
    originY: 1,
    depth: 5,
    scrollFactorX: 0.3,
    scrollFactorY: 2,
    alpha: 0,
    tint: 0x102030,
    ambient: 0x405060,
    tintMode: 'multiply-add',
    corners: [1, 2, '#00000380', 4],
    start: 6.5,
    speed: 1.1,
    strength: -0.7,
    velocityX: 7.5,
    velocityY: -8,
  } as const;
  const id = layer.add(member);
  expect(layer.get(id)).toEqual(member);
  expect(layer.get(id).texture).toBe(member.texture);
  const red = texture('R');
  layer.set(id, { texture: red, scale: 2, scrollFactor: 0.5, motion: null, originX: null, tint: 0xff });
  expect(layer.get(id)).toEqual({
    ...member,
    texture: red,
    scaleX: 2,
    scaleY: 2,
    scrollFactorX: 0.5,
    scrollFactorY: 0.5,
    motion: null,
    originX: null,
    originY: null,
    tint: 0xff,
  });
});

test('columns add many members at once, across bands', async () => {
  const renderer = await open(4, 2);
  const [count, layer] = [5000, renderer.scene.add(new GpuLayer())];
  const [white, green] = [texture('W'), texture('G')];
  const each = <T>(at: (index: number) => T) => Array.from({ length: count }, (_, index) => at(index));
  const ids = layer.addMany(count, {
    texture: { among: [green, white], at: Uint8Array.from(each((index) => index % 2)) },
    x: Float32Array.from(each((index) => index - (count - 4))),
    tint: each((index) => (index === count - 1 ? 'red' : 0xffffff)),
    y: 1,
    originX: 0,
    originY: 0,
  });
  expect(await picture(renderer)).toBe('..../GWGR');
  expect(layer.get(ids[2049])).toMatchObject({ texture: white, x: 2049 - 4996 });

  const speed = Float64Array.from(each((index) => (index === 4000 ? -1 : 1)));
  await expectError(() => layer.addMany(count, { texture: each(() => white), speed }), 'invalid', 'speed');
  await expectError(() => layer.addMany(3, { texture: white, x: [1, 2] }), 'invalid', 'x.length', '3');
  await expectError(
    () => layer.addMany(1, { texture: { among: [white], at: [1] } }),
    'invalid',
    'texture.at[0]',
  );
  await expectError(() => layer.addMany(2 ** 24, { texture: white }), 'limit');
  expect([layer.size, await picture(renderer)]).toEqual([count, '..../GWGR']);
});

test('a value for one axis wins over one for both, in any order', async () => {
  await open();
  const [layer, red] = [new GpuLayer(), texture('R')];
  const columns = { scaleX: -1, scale: [2, 3], originY: 1, originX: [null, 0] };
  const ids = [
    layer.add({ texture: red, scaleX: -1, scale: 4 }),
    ...layer.addMany(2, { texture: red, ...columns }),
  ];
  expect(ids.map((id) => layer.get(id))).toMatchObject([
    { scaleX: -1, scaleY: 4 },
    { scaleX: -1, scaleY: 2, originY: 1 },
    { scaleX: -1, scaleY: 3, originX: 0, originY: 1 },
  ]);
});

test('each option of a motion moves its own part of the pose', async () => {
  await open();
  const layer = new GpuLayer();
  const frames = new Animation([texture('R'), texture('G'), texture('B'), texture('W')], { rate: 100 });
  const motion = new Motion({
    x: [
      { to: 8, duration: 2, ease: 'quad-in' },
      { from: 10, to: 20, duration: 0.4, cycle: 'once' },
    ],
    rotation: { to: 1, duration: 0.5, cycle: 'accumulate' },
    sway: { to: 1, duration: 1, delay: 0.75 },
    scale: { to: 3, duration: 2 },
    scaleY: { to: 2, duration: 0.8, cycle: 'loop', ease: 'steps-4' },
    alpha: { to: 0, duration: 4 },
    tint: { to: 0, duration: 2, ease: 'smoothstep-in-out' },
    frame: { to: 1, duration: 2 },
    flight: { gravityY: 100, duration: 2 },
  });
  const id = layer.add({ texture: frames, motion, velocityY: -20 });
  expect(layer.pose(id, 1)).toEqual({
    x: 22,
    y: 30,
    rotation: 2,
    sway: 0.25,
    scaleX: 2,
    scaleY: 2.25,
    alpha: 0.75,
    tint: 0.5,
    frame: 2,
  });
});

test('members are picked through the cameras, where they are now', async () => {
  const { scene } = await open(40, 20);
  const layer = scene.add(new Container({ x: 10 })).add(new GpuLayer());
  const id = layer.add({ texture: texture('RR/RR'), y: 5, scrollFactor: 0.5, velocityX: 4 });
  scene.camera.scrollX = 10;
  scene.advance(2);
  expect([layer.pick({ x: 13, y: 5 }), layer.pick({ x: 8, y: 5 }), scene.pick({ x: 13, y: 5 })]).toEqual([
    id,
    null,
    layer,
  ]);
  expect([layer.memberAt({ x: 8, y: 5 }), layer.memberAt({ x: 8, y: 5 }, 0), layer.pose(id).x]).toEqual([
    id,
    null,
    8,
  ]);
});

test('mistakes are named', async () => {
  await open();
  const [layer, red, gone, motion] = [new GpuLayer(), texture('R'), texture('G'), new Motion({})];
  gone.destroy();
  motion.destroy();
  await expectError(() => layer.add({ x: 1 } as never), 'invalid', 'texture');
  await expectError(() => layer.add({ texture: gone }), 'destroyed', 'texture');
  await expectError(() => layer.add({ texture: red, motion }), 'destroyed', 'motion');
  await expectError(() => layer.add({ texture: red, colour: 1 } as never), 'invalid', 'colour', 'tint');
  await expectError(() => layer.add({ texture: red, x: NaN }), 'invalid', 'position');
  await expectError(() => layer.remove(0.5), 'invalid', 'id');
  await expectError(() => new Motion({ x: { to: 1, duration: 0 } }), 'invalid', 'duration');
  await expectError(
    () => new Motion({ x: { to: 1, duration: 1, yoyo: true } as never }),
    'invalid',
    'x.yoyo',
    'cycle',
  );
  await expectError(
    () => new Motion({ x: Array.from({ length: 17 }, () => ({ to: 1, duration: 1 })) }),
    'limit',
    '16',
  );
  layer.destroy();
  await expectError(() => layer.add({ texture: red }), 'destroyed');
});

import { Scene, Sprite } from 'quadrille';
import { Emitter, type EmitterConfig } from 'quadrille/particles';
import { expect, test, vi } from 'vitest';
import saved from '../../../crates/quadrille-assets/tests/assets/emitter.json' with { type: 'json' };
import savedResult from '../../../crates/quadrille-assets/tests/assets/emitter.particles.json' with { type: 'json' };
import { expectError, open, picture, texture } from './harness.ts';

const STREAM = { rate: 1, lifespan: 3.5, velocityX: 1, x: 0.5, y: 0.5 };

test.each([
  ['in closed form', {}],
  ['simulated', { maxVelocityY: 5 }],
])('particles %s are drawn as the clock moves', async (_, route) => {
  const renderer = await open(5, 2);
  const emitter = renderer.scene.add(
    new Emitter([texture('R'), texture('G')], { ...STREAM, ...route, reelTurn: 1 }),
  );
  expect(await picture(renderer)).toBe('R..../.....');
  renderer.scene.advance(2);
  expect(await picture(renderer)).toBe('RGR../.....');
  emitter.stop();
  emitter.burst(1, { x: 0, y: 1 });
  renderer.scene.advance(2);
  expect([await picture(renderer), emitter.aliveCount, emitter.emitting]).toEqual(['..RG./..G..', 3, false]);
  emitter.editParticles((particle) =>
    Object.assign(particle, { y: 1.5, reel: 0, alive: particle.number !== 2 }),
  );
  expect(await picture(renderer)).toBe('...../..RR.');
  emitter.clear();
  expect(await picture(renderer)).toBe('...../.....');
});

test('a saved emitter bears the particles that it does in Rust', async () => {
  const { scene } = await open();
  const emitter = scene.add(new Emitter([texture('R'), texture('G')], saved as unknown as EmitterConfig));
  scene.advance(1);
  const found = emitter
    .particles()
    .filter((_, index) => index % 8 === 0)
    .map((it) => [it.number, it.reel, it.x, it.y, it.rotation, it.scaleX, it.scaleY, it.alpha]);
  expect(found).toEqual(savedResult.map((numbers) => numbers.map((number) => expect.closeTo(number, 1.9))));
  expect(JSON.parse(JSON.stringify(emitter.config))).toEqual(saved);
});

test('a configuration is a frozen copy that JSON can hold', async () => {
  await open();
  const config = { colors: ['gold', 'rgb(0 0 255 / 50%)'], speed: { min: 1, max: 2 }, duration: null };
  const emitter = new Emitter(texture('R'), config);
  config.speed.max = 9;
  emitter.configure({ rate: 5 });
  expect(emitter.config).toStrictEqual({
    rate: 5,
    speed: { min: 1, max: 2 },
    colors: [0xffd700, '#0000ff80'],
  });
  expect(Object.isFrozen(emitter.config.speed)).toBe(true);
  await expectError(() => emitter.configure({ rate: 1, lifespan: -1 }), 'invalid', 'lifespan');
  expect(emitter.config.rate).toBe(5);
});

test('listeners hear of births, deaths and the end, and can change the newborn', async () => {
  const { scene } = await open();
  const deathZones = [{ shape: { rect: { x: 10, y: -5, width: 99, height: 10 } } }];
  const emitter = scene.add(new Emitter(texture('R'), { ...STREAM, stopAfter: 2, deathZones }));
  const heard: unknown[] = [];
  emitter.on('birth', (particle) => {
    heard.push(`birth ${particle.number}`);
    if (particle.number === 1) particle.velocityX = 20;
  });
  emitter.on('death', ({ number, x, zone }) => heard.push(`death ${number} at ${Math.round(x)} in ${zone}`));
  emitter.on('stop', () => heard.push('stop'));
  const stopListening = emitter.on('complete', () => heard.push('complete'));
  for (let frame = 0; frame < 10; frame++) {
    scene.advance(0.5);
    new Scene().advance(1);
  }
  expect(heard.splice(0)).toEqual([
    'birth 0',
    'birth 1',
    'stop',
    'death 1 at 10 in 0',
    'death 0 at 4 in null',
    'complete',
  ]);
  stopListening();
  emitter.burst(1);
  emitter.burst(1, null, (particle) => (particle.x = 2.5));
  scene.advance(9);
  expect(heard).toEqual(['birth 2', 'birth 3', 'death 2 at 4 in null', 'death 3 at 6 in null']);
});

test('edits within edits are all kept', async () => {
  await open();
  const emitter = new Emitter(texture('R'));
  emitter.burst(1);
  emitter.editParticles((outer) => {
    outer.depth = 1;
    emitter.editParticles((inner) => (inner.x = 77));
  });
  expect(emitter.particles()).toMatchObject([{ x: 77, depth: 1 }]);
});

test('a listener may destroy its emitter, or throw', async () => {
  const { scene } = await open();
  const [first, second] = [0, 1].map(() => scene.add(new Emitter(texture('R'), { quantity: 3, rate: 1 })));
  const report = vi.spyOn(globalThis, 'reportError').mockImplementation(() => {});
  const destroy = vi.fn(() => first.destroy());
  first.on('birth', destroy);
  second.on('birth', () => {
    throw new Error('a mistake of the program');
  });
  scene.advance(0.1);
  expect([destroy.mock.calls.length, report.mock.calls.length, second.aliveCount]).toEqual([1, 3, 3]);
  report.mockRestore();
});

test('an emitter follows a node, pauses and runs ahead', async () => {
  const { scene } = await open();
  const target = scene.add(new Sprite(texture('W'), { x: 100 }));
  const emitter = scene.add(
    new Emitter(texture('R'), { rate: 2, lifespan: 9 }, { source: { x: 0, y: 7 }, timeScale: 2 }),
  );
  emitter.follow(target, { hidesWithTarget: true });
  scene.advance(0);
  Object.assign(target, { x: 120, visible: false });
  scene.advance(0.5);
  expect(emitter.particles().map(({ x, y }) => [x, y])).toEqual([
    [100, 7],
    [110, 7],
    [120, 7],
  ]);
  emitter.paused = true;
  scene.advance(5);
  emitter.fastForward(1);
  expect([emitter.bounds, emitter.aliveCount]).toEqual([null, 5]);
});

test('mistakes are named by their path', async () => {
  await open();
  const make = (config: unknown) => () => new Emitter(texture('R'), config as EmitterConfig);
  await expectError(make({ gravity: 1 }), 'invalid', 'config.gravity', 'gravityY');
  await expectError(make({ speed: { min: 1 } }), 'invalid', 'config.speed.max');
  await expectError(make({ speed: { start: 1, end: 2 } }), 'invalid', 'config.speed', 'over life');
  await expectError(make({ alpha: '1' }), 'invalid', 'config.alpha');
  await expectError(make({ zones: [{ shape: { star: 5 } }] }), 'invalid', 'config.zones[0].shape');
  await expectError(make({ rate: 1e6, lifespan: 60 }), 'limit', 'particles');
  await expectError(make({ x: Array.from({ length: 20_000 }, () => 1) }), 'limit', 'config');
  await expectError(() => new Emitter([]), 'invalid', 'texture');
});

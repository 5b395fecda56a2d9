import { Animation, Scene, Sprite } from 'quadrille';
import { expect, test } from 'vitest';
import { expectError, open, picture, texture } from './harness.ts';

const frames = (art: string) => texture(art).grid({ frameWidth: 1, frameHeight: 1 });

test('playback options choose the frames', async () => {
  const renderer = await open(1, 1);
  const animation = new Animation(frames('RGB'), { rate: 1 });
  const sprite = renderer.scene.add(new Sprite(texture('W'), { origin: 0 }));
  const cases = [
    [{}, 'RGBBBB'],
    [{ repeat: Infinity }, 'RGBRGB'],
    [{ yoyo: true }, 'RGBGRR'],
    [{ reverse: true }, 'BGRRRR'],
    [{ delay: 1 }, 'RRGBBB'],
    [{ repeat: 1, repeatDelay: 1 }, 'RGBBRG'],
    [{ speed: 0.5 }, 'RRGGBB'],
    [{ startFrame: 1 }, 'GBBBBB'],
  ] as const;
  for (const [options, expected] of cases) {
    sprite.play(animation, options);
    let seen = '';
    for (; seen.length < expected.length; renderer.scene.advance(1)) seen += await picture(renderer);
    expect(seen, JSON.stringify(options)).toBe(expected);
  }
});

test('a chain reports its events and its state', async () => {
  const { scene } = await open();
  const first = new Animation(frames('RG'), { durations: [1, 2] });
  const second = new Animation(frames('BW'), { rate: 1 });
  const sprite = scene
    .add(new Sprite(texture('Y')))
    .play(first, { repeat: 1 })
    .chain(second);
  const log: unknown[] = [];
  const stopFrames = sprite.on('animationframe', (frame) => log.push(frame));
  for (const event of ['animationstart', 'animationrepeat', 'animationcomplete'] as const) {
    sprite.on(event, () => log.push(event.slice('animation'.length)));
  }
  for (const time of [0, 1, 3]) scene.time = time;
  expect(log.splice(0)).toEqual(['start', 0, 1, 'repeat', 0]);
  expect(sprite.animation).toBe(first);
  stopFrames();
  scene.time = 6;
  expect(log).toEqual(['complete', 'start']);
  expect(sprite.animation).toBe(second);

  sprite.animationPaused = true;
  scene.advance(5);
  expect([sprite.playing, sprite.animationFrame]).toEqual([false, 0]);
  Object.assign(sprite, { animationPaused: false, animationSpeed: 4 });
  scene.advance(0.25);
  expect(sprite.keepPlaying(second).texture).toBe(second.frames[1]);
  expect([sprite.stop().animation, sprite.animationFrame, first.duration]).toEqual([null, null, 3]);
});

test('a listener may edit the scene, and a reused slot hears nothing meant for its last node', async () => {
  const { scene } = await open();
  const animation = new Animation(frames('R'), { rate: 1 });
  const [a, b] = [0, 1].map(() => scene.add(new Sprite(texture('W'))).play(animation));
  const log: string[] = [];
  b.on('animationcomplete', () => log.push('destroyed'));
  a.on('animationcomplete', () => {
    b.destroy();
    scene.add(new Sprite(texture('W'))).on('animationcomplete', () => log.push('newcomer'));
    log.push('edited');
  });
  scene.advance(2);
  expect(log).toEqual(['edited']);
});

test('each scene has a clock and a picture of its own', async () => {
  const renderer = await open(1, 1);
  const menu = new Scene({ timeScale: 2 });
  menu.add(new Sprite(texture('G'), { origin: 0 }));
  expect([menu.advance(1), menu.time, renderer.scene.time]).toEqual([2, 2, 0]);
  menu.paused = true;
  expect(menu.advance(1)).toBe(0);
  expect([await picture(renderer, menu), await picture(renderer)]).toEqual(['G', '.']);
  await expectError(() => renderer.scene.add(menu), 'invalid', 'root');
  menu.destroy();
  await expectError(() => renderer.render(menu), 'destroyed');
  await expectError(() => menu.camera.zoom, 'destroyed');
});

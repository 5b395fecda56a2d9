import { Scene, Sprite, Texture, type Ease } from 'quadrille';
import { expect, test } from 'vitest';
import { expectError, expectPixel, open, picture, texture } from './harness.ts';

test.each([
  [{ scrollX: 1 }, 'G.../W...'],
  [{ scrollY: 1 }, 'BW../....'],
  [{ center: { x: 0, y: 1 } }, '..RG/..BW'],
  [{ origin: { x: 0, y: 0 }, zoom: 2 }, 'RRGG/RRGG'],
  [{ origin: { x: 0, y: 0 }, stretch: { x: 2, y: 1 } }, 'RRGG/BBWW'],
  [{ rotation: Math.PI }, '..WB/..GR'],
  [{ bounds: { x: 1, y: 0, width: 9, height: 9 } }, 'G.../W...'],
  [{ viewport: { x: 1, y: 0, width: 3, height: 1 }, background: 0xffff00 }, '.RGY/....'],
  [{ alpha: 0 }, '..../....'],
  [{ visible: false }, '..../....'],
])('a camera with %j', async (options, expected) => {
  const renderer = await open();
  renderer.scene.add(new Sprite(texture('RG/BW'), { origin: 0 }));
  renderer.scene.camera.visible = false;
  const camera = renderer.scene.addCamera(options);
  expect(camera).toMatchObject(options);
  expect(await picture(renderer)).toBe(expected);
  camera.destroy();
  expect([await picture(renderer), renderer.scene.cameras.length]).toEqual(['..../....', 1]);
});

test('snapping keeps smooth art on whole pixels', async () => {
  const renderer = await open(3, 1);
  renderer.scene.add(new Sprite(texture('RG').with({ sampling: 'linear' }), { origin: 0, x: 0.7 }));
  expect(await picture(renderer)).toContain('?');
  renderer.scene.camera.snapToPixels = true;
  expect(await picture(renderer)).toBe('.RG');
});

test('a camera follows, hides, converts and draws into a texture', async () => {
  const renderer = await open();
  const { scene } = renderer;
  const { camera } = scene;
  const hero = scene.add(new Sprite(texture('R/G'), { origin: 0, x: 100, y: 50 }));
  camera.follow(hero, { offset: { x: 0, y: 1 }, deadZone: { width: 2, height: 0 } });
  expect(await picture(renderer)).toBe('..R./..G.');
  hero.x += 1;
  expect(await picture(renderer)).toBe('...R/...G');
  expect([camera.screenToWorld({ x: 3, y: 0 }), camera.worldToScreen(hero)]).toEqual([
    { x: 101, y: 50 },
    { x: 3, y: 0 },
  ]);
  expect(camera.visibleWorld).toEqual({ x: 98, y: 50, width: 4, height: 2 });
  camera.hide(hero);
  expect([camera.hides(hero), await picture(renderer)]).toEqual([true, '..../....']);
  camera.show(hero);
  camera.follow(hero, { lerp: 0 });
  hero.x -= 3;
  expect(await picture(renderer)).toBe('R.../G...');

  const target = Texture.renderTarget(2, 2);
  scene.addCamera({ target, scrollX: 98, scrollY: 50 });
  renderer.render();
  expect(await picture(renderer, target)).toBe('R /G ');
  await expectError(() => scene.addCamera({ target: hero.texture }), 'invalid', 'render target');
  expect(scene.cameras).toHaveLength(2);
});

test('camera effects run on the clock', async () => {
  const renderer = await open(1, 1, { background: 'blue' });
  const { scene } = renderer;
  const { camera } = scene;
  const covers = { fadeOut: [64, 0, 191], fadeIn: [191, 0, 64], flash: [191, 0, 64] };
  for (const [name, rgb] of Object.entries(covers)) {
    camera[name as 'flash'](4, 'red');
    scene.advance(1);
    await expectPixel(renderer, rgb);
    camera.stop(name === 'flash' ? 'flash' : 'fade');
  }
  const eases: [Ease, number][] = [
    ['linear', 0.25],
    ['quad-in', 1 / 16],
    ['cubic-out', 37 / 64],
    ['quint-in-out', 1 / 64],
  ];
  for (const [ease, share] of eases) {
    camera.zoom = 1;
    camera.zoomTo(2, 4, ease);
    scene.advance(1);
    expect([camera.zoom, camera.progress('zoom')]).toEqual([1 + share, 0.25]);
  }

  const ended: string[] = [];
  camera.on('effectend', (effect) => ended.push(effect));
  camera.panTo({ x: 5, y: 7 }, 1);
  camera.rotateShortestTo(2 * Math.PI - 1, 1);
  scene.advance(9);
  expect(ended.toSorted()).toEqual(['pan', 'rotate', 'zoom']);
  expect([camera.center.x, camera.center.y, camera.rotation]).toEqual(
    [5, 7, -1].map((value) => expect.closeTo(value)),
  );
  camera.rotateTo(7, 1);
  scene.advance(1);
  const still = camera.worldToScreen({ x: 0, y: 0 });
  camera.shake(1, 0.5);
  expect(camera.rotation).toBe(7);
  expect(camera.worldToScreen({ x: 0, y: 0 })).not.toEqual(still);
});

test('a camera centres rightly whatever the order of its options, and in any scene', async () => {
  const renderer = await open();
  const center = { x: 50, y: 60 };
  const viewport = { x: 0, y: 0, width: 2, height: 2 };
  expect(renderer.scene.addCamera({ center, viewport }).center).toEqual(center);
  new Scene().destroy();
  expect(new Scene().camera.visibleWorld).toEqual({ x: 0, y: 0, width: 4, height: 2 });
});

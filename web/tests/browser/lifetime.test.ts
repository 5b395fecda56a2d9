import { Animation, Container, Renderer, Scene, Sprite, SpriteBatch, Texture } from 'quadrille';
import { expect, test } from 'vitest';
import { backend, collectUntil, expectError, open, picture, texture } from './harness.ts';

test('a destroyed node cannot touch the one that takes its slot', async () => {
  const renderer = await open(1, 1);
  const group = renderer.scene.add(new Container());
  const stale = group.add(new Sprite(texture('R')));
  group.destroy();
  const heirs = [0, 1].map(() => renderer.scene.add(new Sprite(texture('G'), { origin: 0 })));
  for (const node of [group, stale])
    Object.assign(node, { x: 9, scale: NaN, alpha: 0, tint: 0, depth: 1 }).destroy();
  expect([stale.destroyed, stale.parent, heirs.map(({ x }) => x)]).toEqual([true, null, [0, 0]]);
  for (const call of [
    () => stale.visible,
    () => stale.texture,
    () => group.add(heirs[0]),
    () => renderer.scene.add(stale),
  ]) {
    await expectError(call, 'destroyed');
  }
  const art = heirs[1].texture;
  art.destroy();
  await expectError(() => new Sprite(art), 'destroyed', 'texture');
  expect([await picture(renderer), heirs[1].texture.width]).toEqual(['G', 1]);
});

test('wrong types and unknown options are refused, and leave nothing behind', async () => {
  const renderer = await open();
  const [art, nodes] = [texture('R'), renderer.usage.nodes];
  const bad = (value: unknown) => value as never;
  const calls = [
    () => new Sprite(bad('hero.png')),
    () => new Sprite(art, bad({ anchor: 0 })),
    () => new Sprite(art, bad({ x: '1' })),
    () => new Sprite(art, bad({ visible: 1 })),
    () => new Sprite(art, bad({ blendMode: 7 })),
    () => new Sprite(art, bad({ crop: { x: 0, y: 0 } })),
    () => new Sprite(art, bad({ cornerAlphas: [1] })),
    () => new Sprite(art, bad({ bounds: null })),
    () => new Animation([], { rate: 1 }),
    () => new Animation([art], { rate: NaN }),
    () => new Animation([art], bad({ fps: 1 })),
    () => art.with(bad({ filter: 'nearest' })),
    () => art.grid({ frameWidth: -1, frameHeight: 1 }),
    () => Texture.fromPixels({ width: 2, height: 2, data: new Uint8Array(3) }),
    () => Texture.fromImage(bad({ width: 1, height: 1 })),
    () => renderer.scene.add(bad({})),
    () => renderer.scene.camera.zoomTo(1, 1, bad('Sine.easeIn')),
    () => renderer.resize(NaN, 1),
    () => Renderer.create(bad({ antialias: true })),
    () => Renderer.create({ backend: bad('canvas') }),
    () => Renderer.create({ canvas: renderer.canvas }),
  ];
  for (const call of calls) await expectError(call, 'invalid');
  expect(renderer.usage.nodes).toBeLessThanOrEqual(nodes);
});

test('100,000 nested containers draw, pick, refuse a cycle and are destroyed', async () => {
  const renderer = await open(1, 1);
  const top = renderer.scene.add(new Container());
  let innermost = top;
  for (let depth = 1; depth < 100_000; depth++) innermost = innermost.add(new Container());
  const leaf = innermost.add(new Sprite(texture('G'), { origin: 0 }));
  await expectError(() => innermost.add(top), 'cycle');
  expect(await picture(renderer)).toBe('G');
  expect(renderer.scene.pick({ x: 0.5, y: 0.5 }) === leaf).toBe(true);
  top.destroy();
  expect([leaf.destroyed, await picture(renderer)]).toEqual([true, '.']);
});

test('accessors survive memory that grows and columns that move', async () => {
  const renderer = await open(3, 1);
  const art = texture('G');
  const sprite = renderer.scene.add(new Sprite(art, { origin: 0 }));
  const hidden = renderer.scene.add(new Container({ visible: false }));
  const before = renderer.usage.memoryBytes;
  hidden.add(new SpriteBatch([art], { length: 1 << 22 }));
  expect(renderer.usage.memoryBytes).toBeGreaterThan(before);
  sprite.x += 1;
  expect(await picture(renderer)).toBe('.G.');
  for (let count = 0; count < 200_000; count++) hidden.add(new Sprite(art));
  sprite.x += 1;
  expect(await picture(renderer)).toBe('..G');
});

test('nodes that nothing holds are freed, and those that a parent holds are not', async () => {
  const renderer = await open(1, 1);
  await collectUntil(() => true);
  const nodes = renderer.usage.nodes;
  const returning = new Sprite(texture('G'), { origin: 0 });
  await Promise.resolve();
  renderer.scene.add(returning);
  (() => {
    const art = texture('R');
    renderer.scene.remove(renderer.scene.add(new Container())).add(new Sprite(art));
    new Scene().add(new Sprite(art));
  })();
  await collectUntil(() => renderer.usage.nodes <= nodes + 1);
  expect(await picture(renderer)).toBe('G');
});

test('memory levels off under churn', async () => {
  const renderer = await open(8, 8);
  const churn = async () => {
    for (let frame = 0; frame < 60; frame++) {
      const art = Texture.fromPixels(new ImageData(128, 128));
      const animation = new Animation([art], { rate: 1 });
      const sprites = Array.from({ length: 200 }, () => renderer.scene.add(new Sprite(art)).play(animation));
      renderer.scene.advance(0.1);
      renderer.render();
      for (const done of [...sprites, animation, art]) done.destroy();
    }
    await renderer.finish();
    return [renderer.usage.memoryBytes, renderer.stats.gpuBytes];
  };
  await churn();
  const settled = await churn();
  expect(await churn()).toEqual(settled);
});

test('50 renderers come and go beside a living one', async () => {
  const living = await open(1, 1);
  const art = texture('G');
  living.scene.add(new Sprite(art, { origin: 0 }));
  const usage = living.usage;
  const shared = document.createElement('canvas');
  for (let count = 0; count < 50; count++) {
    const passing = await Renderer.create({
      backend,
      width: 1,
      height: 1,
      canvas: count < 3 ? shared : undefined,
    });
    passing.scene.add(new Sprite(art, { origin: 0 }));
    expect(await picture(passing)).toBe('G');
    passing.destroy();
    await expectError(() => passing.render(), 'destroyed');
  }
  expect([living.lost, await picture(living)]).toEqual([false, 'G']);
  expect(living.usage.nodes).toBeLessThanOrEqual(usage.nodes);
});

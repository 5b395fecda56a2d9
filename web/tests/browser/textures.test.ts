import { Sprite, Texture, type Renderer } from 'quadrille';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  canvasOf,
  expectError,
  expectPixel,
  file,
  open,
  picture,
  pixels,
  serve,
  texture,
} from './harness.ts';

async function shown(renderer: Renderer, art: Texture): Promise<string> {
  const sprite = renderer.scene.add(new Sprite(art, { origin: 0 }));
  return picture(renderer).finally(() => sprite.destroy());
}

test('files load by URL and as blobs, with straight alpha', async () => {
  const renderer = await open();
  const png = await file('RGBW/W YY');
  expect(await shown(renderer, await renderer.load.texture(URL.createObjectURL(png)))).toBe('RGBW/W.YY');
  expect(await shown(renderer, await renderer.load.texture(await file('RG/BW', 'image/webp')))).toBe(
    'RG../BW..',
  );
  expect(await shown(renderer, await renderer.load.texture(await file('RR/RR', 'image/jpeg')))).toBe(
    'RR../RR..',
  );
  const cells = await renderer.load.grid(await file('..../.R.G'), {
    frameWidth: 1,
    frameHeight: 1,
    margin: 1,
    spacing: 1,
  });
  expect([cells.length, await shown(renderer, cells[1])]).toEqual([2, 'G.../....']);
  expect(await renderer.load.texture(png, { resolution: 2 })).toMatchObject({
    width: 2,
    height: 1,
    pixelWidth: 4,
  });

  const half = { width: 1, height: 1, data: Uint8Array.of(128, 0, 0, 128) };
  const canvas = new OffscreenCanvas(1, 1);
  canvas.getContext('2d')!.putImageData(new ImageData(Uint8ClampedArray.from(half.data), 1), 0, 0);
  const sprite = renderer.scene.add(
    new Sprite(await renderer.load.texture(await canvas.convertToBlob()), { origin: 0 }),
  );
  await expectPixel(renderer, [64, 0, 0, 255]);
  sprite.texture = Texture.fromPixels(half, { premultiplied: true });
  await expectPixel(renderer, [128, 0, 0, 255]);
});

test('pixels, files and canvases are updated in place', async () => {
  const renderer = await open(2, 1);
  for (const sheet of [texture('RGB'), await renderer.load.texture(await file('RGB'))]) {
    const frame = sheet.frame({ x: 1, y: 0, width: 2, height: 1 });
    expect(await shown(renderer, frame)).toBe('GB');
    frame.update(pixels('W'), 1, 0);
    expect(await shown(renderer, frame)).toBe('GW');
    await expectError(() => frame.update(pixels('WW'), 1, 0), 'out-of-range');
  }
  const canvas = canvasOf('RG');
  const live = Texture.fromImage(canvas);
  expect(await shown(renderer, Texture.fromImage(await createImageBitmap(canvas)))).toBe('RG');
  expect(await shown(renderer, live)).toBe('RG');
  canvas.getContext('2d')!.putImageData(pixels('BW'), 0, 0);
  live.refresh();
  expect(await shown(renderer, live)).toBe('BW');
  canvas.width = 3;
  await expectError(() => live.refresh(), 'invalid', '2x1', '3x1');
});

test('a failed load names the file and the cause, and the scene keeps drawing', async () => {
  const renderer = await open(1, 1);
  renderer.scene.add(new Sprite(texture('G'), { origin: 0 }));
  const limit = renderer.limits.textureSize;
  serve({
    'torn.png': (await file('RG')).slice(0, 40),
    'wide.png': await file('R'.repeat(limit + 1)),
    'bad.json': [],
  });
  await expectError(() => renderer.load.texture('gone.png'), 'fetch', 'gone.png', '404');
  await expectError(() => renderer.load.texture('torn.png'), 'decode', 'torn.png', 'corrupt');
  await expectError(() => renderer.load.texture('wide.png'), 'limit', 'wide.png', `${limit}`);
  await expectError(() => renderer.load.atlas('bad.json'), 'decode', 'bad.json', 'not a valid atlas');
  expect(await picture(renderer)).toBe('G');
});

test('an atlas brings its trimmed, rotated and related frames', async () => {
  const renderer = await open(3, 1);
  const frame = { x: 0, y: 0, w: 2, h: 1 };
  const trim = { trimmed: true, spriteSourceSize: { ...frame, x: 1 }, sourceSize: { w: 3, h: 1 } };
  serve({
    'a.json': {
      frames: { run10: { frame, ...trim } },
      animations: { run: ['run10', 'run2'] },
      meta: { image: 'a#1.png', related_multi_packs: ['b.json'] },
    },
    'b.json': { frames: { run2: { frame, rotated: true } }, meta: { image: 'b.png' } },
    'a#1.png': await file('RG'),
    'b.png': await file('B/W'),
  });
  const atlas = await renderer.load.atlas('art/a.json', { sampling: 'nearest' });
  expect([atlas.frameNames, atlas.animationNames]).toEqual([['run2', 'run10'], ['run']]);
  expect(await shown(renderer, atlas.framesWithPrefix('run')[0])).toBe('BW.');
  expect(await shown(renderer, atlas.animationFrames('run')[0])).toBe('.RG');
  expect(atlas.frame('run2').sampling).toBe('nearest');
  await expectError(() => atlas.frame('run3'), 'not-found', 'run2');

  const reskinned = await renderer.load.atlas('b.json', { pages: [texture('Y/R')] });
  expect(await shown(renderer, reskinned.frame('run2'))).toBe('YR.');
  await expectError(
    () => renderer.load.atlas('b.json', { pages: [texture('Y')] }),
    'decode',
    'run2',
    'b.json',
  );
});

test('loaded images are kept encoded, and come back after each of two lost contexts', async () => {
  const renderer = await open(4, 1);
  const close = vi.spyOn(ImageBitmap.prototype, 'close');
  onTestFinished(() => close.mockRestore());
  const art = [await renderer.load.texture(await file('R ')), Texture.fromImage(canvasOf('G')), texture('B')];
  art.forEach((each, at) => renderer.scene.add(new Sprite(each, { origin: 0, x: at && at + 1 })));
  expect(await picture(renderer)).toBe('R.GB');
  expect(close).toHaveBeenCalled();
  for (let loss = 0; loss < 2; loss++) {
    renderer.loseContext();
    expect(renderer.lost).toBe(true);
    renderer.render();
    expect([await picture(renderer), renderer.lost]).toEqual(['R.GB', false]);
  }
});

test("a file's gamma is ignored, after an update and a lost context too", async () => {
  const renderer = await open(2, 1);
  // Two pixels of 128, 128, 128, with a gamma of 1.
  const png =
    'iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAABGdBTUEAAYagMeiWXwAAAAtJREFUeJxjaAADAAqHAwHExh9mAAAAAElFTkSuQmCC';
  const grey = await renderer.load.texture(`data:image/png;base64,${png}`);
  renderer.scene.add(new Sprite(grey, { origin: 0 }));
  await expectPixel(renderer, [128, 128, 128, 255]);
  renderer.loseContext();
  await expectPixel(renderer, [128, 128, 128, 255]);
  grey.update(pixels('R'), 1, 0);
  await expectPixel(renderer, [128, 128, 128, 255]);
});

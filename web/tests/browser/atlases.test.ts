import { Sprite, type Renderer, type Texture } from 'quadrille';
import { expect, test } from 'vitest';
import { expectError, expectPixel, file, open, picture, serve } from './harness.ts';

async function shown(renderer: Renderer, art: Texture): Promise<string> {
  const sprite = renderer.scene.add(new Sprite(art, { origin: 0 }));
  return picture(renderer).finally(() => sprite.destroy());
}

test('Starling and libGDX frames are turned their own ways', async () => {
  const renderer = await open(3, 2);
  serve({
    'a.xml':
      '<TextureAtlas imagePath="a.png"><SubTexture name="a" x="0" y="0" width="2" height="2" rotated="true"/></TextureAtlas>',
    'a.atlas': 'a.png\r\nrun\r\nindex:4\r\nbounds:0,0,2,2\r\noffsets:1,0,3,2\r\nrotate:90',
    'a.png': await file('RG/BW'),
  });
  expect(await shown(renderer, (await renderer.load.atlas('a.xml')).frame('a'))).toBe('GW./RB.');
  const { frames, duration } = (await renderer.load.atlas('a.atlas')).animation('run');
  expect([await shown(renderer, frames[0]), duration]).toEqual(['.BR/.WG', 1 / 24]);
});

test('a premultiplied page is not multiplied again', async () => {
  const [renderer, canvas] = [await open(1, 1), new OffscreenCanvas(1, 1)];
  canvas.getContext('2d')!.putImageData(new ImageData(Uint8ClampedArray.of(128, 0, 0, 128), 1), 0, 0);
  serve({ 'a.atlas': 'a.png\npma:true\nred\nbounds:0,0,1,1', 'a.png': await canvas.convertToBlob() });
  renderer.scene.add(new Sprite((await renderer.load.atlas('a.atlas')).frame('red'), { origin: 0 }));
  await expectPixel(renderer, [128, 0, 0, 255]);
});

test("Aseprite's tags have their durations, and its slices follow their keys", async () => {
  const renderer = await open(1, 1);
  const frames = [0, 1, 2].map((x) => ({
    filename: `f${x}`,
    frame: { x, y: 0, w: 2, h: 1 },
    duration: 250 << x,
  }));
  const meta = {
    image: 'a.png',
    frameTags: [{ name: 'bounce', from: 0, to: 2, direction: 'pingpong' }],
    slices: [
      { name: 'tip', keys: [{ frame: 1, bounds: { x: 1, y: 0, w: 1, h: 1 }, pivot: { x: 1, y: 0 } }] },
    ],
  };
  serve({ 'a.json': { frames, meta }, 'a.png': await file('RGBW') });
  const atlas = await renderer.load.atlas('a.json');
  expect([atlas.animationNames, atlas.sliceNames]).toEqual([['all', 'bounce'], ['tip']]);
  expect(atlas.animation('bounce').duration).toBe(2.25);
  expect([atlas.slice('tip'), atlas.slice('tip', 1)!.layout.pivot]).toEqual([null, { x: 1, y: 0 }]);
  expect(await shown(renderer, atlas.slice('tip', 2)!)).toBe('W');
  await expectError(() => atlas.slice('top'), 'not-found', 'tip');
});

test('a GIF is an atlas of its frames', async () => {
  const renderer = await open(1, 1);
  const head = [...new TextEncoder().encode('GIF89a'), 1, 0, 1, 0, 0x80, 0, 0, 255, 0, 0, 0, 0, 255];
  // Half a second; then one pixel, whose codes are to clear, its colour and to end.
  const frame = (color: number) => [
    0x21,
    0xf9,
    4,
    0,
    50,
    0,
    0,
    0,
    0x2c,
    0,
    0,
    0,
    0,
    1,
    0,
    1,
    0,
    0,
    2,
    2,
    0x44 | (color << 3),
    1,
    0,
  ];
  const gif = new File([Uint8Array.of(...head, ...frame(0), ...frame(1), 0x3b)], 'blink.gif');
  const { frames, duration } = (await renderer.load.atlas(gif)).animation('all');
  expect([await shown(renderer, frames[0]), await shown(renderer, frames[1]), duration]).toEqual([
    'R',
    'B',
    1,
  ]);
  await expectError(() => renderer.load.atlas(new File([gif.slice(0, 30)], 'cut.gif')), 'decode', 'cut.gif');
});

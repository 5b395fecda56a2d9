/** Blend modes and colour presets, against the browser's own Canvas 2D. */

import { Sprite, Texture, type BlendMode } from 'quadrille';
import { ColorMatrix } from 'quadrille/effects';
import { expect, test } from 'vitest';
import { expectError, expectPixel, open, picture, texture } from './harness.ts';

const SIDE = 32;
/** The source stops this far short of each side, where some modes must still change the backdrop. */
const MARGIN = 4;
const TOLERANCE = 2;

const CANVAS_MODES = [
  'source-over',
  'source-in',
  'source-out',
  'source-atop',
  'destination-over',
  'destination-in',
  'destination-out',
  'destination-atop',
  'lighter',
  'copy',
  'xor',
  'multiply',
  'screen',
  'overlay',
  'darken',
  'lighten',
  'color-dodge',
  'color-burn',
  'hard-light',
  'soft-light',
  'difference',
  'exclusion',
  'hue',
  'saturation',
  'color',
  'luminosity',
] as const;

/** Scattered colours, with empty and full channels among them. The steps make premultiplying exact. */
function swatches(side: number, seed: number, isOpaque: boolean): ImageData {
  const image = new ImageData(side, side);
  const roll = (faces: number) => (seed = (seed * 48271) % 0x7fffffff) % faces;
  for (let at = 0; at < image.data.length; at += 4) {
    image.data.set([roll(18) * 15, roll(18) * 15, roll(18) * 15, isOpaque ? 255 : roll(6) * 51], at);
  }
  return image;
}

function penWith(image: ImageData): OffscreenCanvasRenderingContext2D {
  const pen = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true })!;
  pen.putImageData(image, 0, 0);
  return pen;
}

/** Describes the premultiplied channel that differs most, if that is by more than the tolerance. */
function mismatch(ours: ImageData, pen: OffscreenCanvasRenderingContext2D): string | undefined {
  const theirs = pen.getImageData(0, 0, SIDE, SIDE);
  const channel = ({ data }: ImageData, at: number) =>
    Math.round((data[at] * (at % 4 === 3 ? 255 : data[at | 3])) / 255);
  const gaps = Array.from(ours.data, (_, at) => Math.abs(channel(ours, at) - channel(theirs, at)));
  const worst = Math.max(...gaps);
  const pixel = gaps.indexOf(worst) >> 2;
  const show = ({ data }: ImageData) => data.slice(pixel * 4, pixel * 4 + 4).join();
  if (worst <= TOLERANCE) return undefined;
  return `off by ${worst} at ${pixel % SIDE}, ${Math.floor(pixel / SIDE)}: ${show(ours)}, not ${show(theirs)}`;
}

test.each([
  ['opaque', 'opaque'],
  ['translucent', 'opaque'],
  ['opaque', 'translucent'],
  ['translucent', 'translucent'],
])('every Canvas 2D mode matches the browser, %s over %s', async (over, under) => {
  const renderer = await open(SIDE, SIDE, { transparent: true });
  const [backdrop, source] = [
    swatches(SIDE, 1, under === 'opaque'),
    swatches(SIDE - 2 * MARGIN, 2, over === 'opaque'),
  ];
  renderer.scene.add(new Sprite(Texture.fromPixels(backdrop), { origin: 0 }));
  const sprite = renderer.scene.add(
    new Sprite(Texture.fromPixels(source), { origin: 0, x: MARGIN, y: MARGIN }),
  );

  const faults = [];
  for (const mode of CANVAS_MODES) {
    const pen = penWith(backdrop);
    pen.globalCompositeOperation = sprite.blendMode = mode;
    pen.drawImage(penWith(source).canvas, MARGIN, MARGIN);
    const fault = mismatch(await renderer.readPixels(), pen);
    if (fault) faults.push(`${mode} is ${fault}`);
  }
  expect(faults).toEqual([]);
});

test.each(['opaque', 'translucent'])('presets match CSS filters on %s art', async (kind) => {
  const renderer = await open(SIDE, SIDE, { transparent: true });
  const [art, matrix] = [swatches(SIDE, 3, kind === 'opaque'), new ColorMatrix()];
  renderer.scene.add(new Sprite(Texture.fromPixels(art), { origin: 0, filters: [matrix] }));
  const presets = {
    'sepia(1)': () => matrix.sepia(),
    'hue-rotate(1rad)': () => matrix.hue(1),
    'hue-rotate(-2.5rad)': () => matrix.hue(-2.5),
    'brightness(1.5)': () => matrix.brightness(1.5),
    'contrast(0.6)': () => matrix.contrast(-0.4),
    'invert(1) sepia(1)': () => matrix.negative().sepia(),
    'sepia(0.4)': () => (matrix.sepia().amount = 0.4),
  };

  const faults = [];
  for (const [css, apply] of Object.entries(presets)) {
    const pen = penWith(new ImageData(SIDE, SIDE));
    pen.filter = css;
    pen.drawImage(penWith(art).canvas, 0, 0);
    matrix.reset();
    apply();
    const fault = mismatch(await renderer.readPixels(), pen);
    if (fault) faults.push(`${css} is ${fault}`);
  }
  expect(faults).toEqual([]);
});

test('the modes that Canvas 2D lacks follow their formulas, and read back by name', async () => {
  const renderer = await open(1, 1, { background: 0x40c080 });
  const sprite = renderer.scene.add(new Sprite(texture('W'), { origin: 0, tint: 0xe0a020 }));
  const modes: [BlendMode, number[]][] = [
    ['replace', [224, 160, 32]],
    ['min', [64, 160, 32]],
    ['max', [224, 192, 128]],
    ['divide', [73, 255, 255]],
    ['subtract', [0, 32, 96]],
    ['negation', [222, 158, 160]],
    ['linear-burn', [33, 97, 0]],
    ['linear-dodge', [255, 255, 160]],
    ['linear-light', [255, 255, 0]],
    ['vivid-light', [255, 255, 0]],
    ['pin-light', [193, 192, 64]],
    ['hard-mix', [255, 255, 0]],
  ];
  for (const [mode, rgb] of modes) {
    sprite.blendMode = mode;
    expect(sprite.blendMode).toBe(mode);
    await expectPixel(renderer, [...rgb, 255]);
  }
  sprite.blendMode = 'destination-out';
  expect(sprite.blendMode).toBe('erase');
  await expectError(() => (sprite.blendMode = 'colorDodge' as never), 'invalid', 'color-dodge');
});

test('a custom blend sets factors, operations and the channels that are written', async () => {
  const renderer = await open(2, 1, { background: 'white' });
  const color = { src: 'one', dst: 'one', operation: 'reverse-subtract' } as const;
  const sprite = renderer.scene.add(new Sprite(texture('Y'), { origin: 0, customBlend: { color } }));
  expect(await picture(renderer)).toBe('BW');
  expect(sprite.customBlend).toEqual({
    color,
    alpha: { src: 'one', dst: 'one-minus-src-alpha', operation: 'add' },
    writeMask: [true, true, true, true],
  });

  sprite.customBlend = { color, writeMask: [false, true, true, true] };
  sprite.texture = texture('W');
  expect(await picture(renderer)).toBe('RW');
  await expectError(
    () => (sprite.customBlend = { color: { ...color, src: 'dst', operation: 'min' } }),
    'invalid',
    'min',
  );
  await expectError(() => (sprite.customBlend = { color: { src: 'one' } as never }), 'invalid', 'color.dst');
  Object.assign(sprite, { customBlend: null, tint: 'yellow' });
  expect(await picture(renderer)).toBe('YW');
});

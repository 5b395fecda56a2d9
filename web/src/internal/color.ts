/** Colours as the core stores them: red, green, blue and alpha bytes, read as a little-endian integer. */

import type { Color } from '../types.ts';
import { refuse } from './check.ts';

const CACHED_STRINGS = 1024;
const parsed = new Map<string, number>();
let parser: OffscreenCanvasRenderingContext2D | undefined;

export function packColor(color: Color, name: string): number {
  if (typeof color === 'number' && (color & 0xffffff) === color) return swapRedAndBlue(color) | 0xff000000;
  const packed = typeof color === 'string' ? (parsed.get(color) ?? parseCss(color)) : undefined;
  return packed ?? refuse(name, 'a colour: 0xRRGGBB or a CSS string', color);
}

export function unpackColor(packed: number): Color {
  const [rgb, alpha] = [swapRedAndBlue(packed), packed >>> 24];
  return alpha === 255 ? rgb : `#${(rgb * 256 + alpha).toString(16).padStart(8, '0')}`;
}

function swapRedAndBlue(color: number): number {
  return ((color & 0xff) << 16) | (color & 0xff00) | ((color >> 16) & 0xff);
}

/** A 2D canvas knows every CSS colour, so none has to be shipped. */
function parseCss(css: string): number | undefined {
  const context = (parser ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!);
  // What is not a colour leaves the style as it was, which here is not a string.
  context.fillStyle = context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = css;
  const style: unknown = context.fillStyle;
  if (typeof style !== 'string') return undefined;

  context.clearRect(0, 0, 1, 1);
  context.fillRect(0, 0, 1, 1);
  const { data } = context.getImageData(0, 0, 1, 1);
  // Painting rounds a translucent colour, so its channels come from its text where that gives them.
  if (style.startsWith('rgba')) data.set(style.match(/\d+/g)!.slice(0, 3).map(Number));

  const packed = new Int32Array(data.buffer)[0];
  if (parsed.size === CACHED_STRINGS) parsed.clear();
  parsed.set(css, packed);
  return packed;
}

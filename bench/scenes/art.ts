/** The sprites' images: coloured discs with one dark quarter, which shows a wrong flip or rotation. */

import type { Scene } from './catalog.ts';

export const SHEET_IMAGES = 8;
const SHEET_SPACING = 2;
/** Clear texels around each disc of an effect scene, so that a glow must follow its silhouette. */
const EFFECT_MARGIN = 4;

/** One texture and the images on it. */
export interface Sheet {
  canvas: HTMLCanvasElement;
  normals?: HTMLCanvasElement;
  frames: { x: number; y: number; width: number; height: number }[];
}

export function paintSheets(scene: Scene): Sheet[] {
  const { looseImages } = scene;
  if (!looseImages) return [paintSheet(0, SHEET_IMAGES, scene)];
  return Array.from({ length: looseImages }, (_, image) => paintSheet(image, 1, scene));
}

function paintSheet(firstImage: number, images: number, { size, effect }: Scene): Sheet {
  const pitch = size + SHEET_SPACING;
  const radius = size / 2;
  const margin = effect ? EFFECT_MARGIN : 0;
  const pixels = new ImageData(pitch * images - SHEET_SPACING, size);
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++) {
      const image = firstImage + Math.floor(x / pitch);
      const color = discPixel(image, (x % pitch) + 0.5 - radius, y + 0.5 - radius, radius - margin);
      pixels.data.set(color, 4 * (y * pixels.width + x));
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), { width: pixels.width, height: size });
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(pixels, 0, 0);
  const frames = Array.from({ length: images }, (_, i) => ({
    x: i * pitch,
    y: 0,
    width: size,
    height: size,
  }));
  return { canvas, frames };
}

/** `x` and `y` are measured from the centre. `ImageData` rounds and clamps the result. */
function discPixel(image: number, x: number, y: number, radius: number): number[] {
  const shade = x > 0 && y < 0 ? 0.5 : 1;
  const channel = (phase: number) =>
    shade * (0.55 + 0.45 * Math.cos(2 * Math.PI * (image * 0.382 + phase / 3)));
  return [channel(0), channel(1), channel(2), radius - Math.hypot(x, y)].map((value) => value * 255);
}

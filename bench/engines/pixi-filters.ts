/** PixiJS's counterparts of the library's filters. A blur or an outline has just enough taps to leave no gaps. */

import * as filters from 'pixi-filters';
import { DisplacementFilter, NoiseFilter, Sprite, Texture, type Filter } from 'pixi.js';
import type { Sheet } from '../scenes/art.ts';
import { HEIGHT, WIDTH } from '../scenes/catalog.ts';
import { cutTable } from '../scenes/filters.ts';

const center = { x: WIDTH / 2, y: HEIGHT / 2 };

export const FILTERS: Record<string, (picture: Sheet) => Filter> = {
  adjustment: () => new filters.AdjustmentFilter({ gamma: 1.5, contrast: 1.2, brightness: 0.9 }),
  hsl: () =>
    new filters.HslAdjustmentFilter({ hue: 60, saturation: 0.2, lightness: 0.1, colorize: false, alpha: 1 }),
  'color-lookup': (picture) => new filters.ColorMapFilter({ colorMap: Texture.from(cutTable(picture)) }),
  'color-replace': () =>
    new filters.ColorReplaceFilter({ originalColor: 0x808080, targetColor: 0x4060a0, tolerance: 0.2 }),
  'motion-blur': () => new filters.MotionBlurFilter({ velocity: { x: 32, y: 24 }, kernelSize: 27 }),
  'zoom-blur': () => new filters.ZoomBlurFilter({ center, strength: 0.1 }),
  'radial-blur': () => new filters.RadialBlurFilter({ center, angle: 4, kernelSize: 35 }),
  blocky: () => new filters.PixelateFilter(8),
  convolution: () =>
    new filters.ConvolutionFilter({ matrix: [0, -1, 0, -1, 5, -1, 0, -1, 0], width: 2048, height: 1024 }),
  outline: () => new filters.OutlineFilter({ thickness: 4, color: 0xffffff, quality: 0.17 }),
  displacement(picture) {
    const sprite = new Sprite({ texture: Texture.from(picture.canvas), width: WIDTH, height: HEIGHT });
    return new DisplacementFilter({ sprite, scale: 20 });
  },
  twist: () => new filters.TwistFilter({ offset: center, radius: 340, angle: 4, padding: 0 }),
  shockwave: () => new filters.ShockwaveFilter({ center, time: 0.5 }),
  'rgb-split': () =>
    new filters.RGBSplitFilter({ red: { x: 4, y: 0 }, green: { x: 0, y: 0 }, blue: { x: -4, y: 0 } }),
  glitch: () =>
    new filters.GlitchFilter({ slices: 8, offset: 30, red: { x: 3, y: 0 }, blue: { x: -3, y: 0 } }),
  crt: () => new filters.CRTFilter({ noise: 0.1, seed: 0.5 }),
  'film-grain': () => new NoiseFilter({ noise: 0.2 }),
  bloom: () => new filters.AdvancedBloomFilter({ threshold: 0.5, blur: 8 }),
  godrays: () => new filters.GodrayFilter(),
};

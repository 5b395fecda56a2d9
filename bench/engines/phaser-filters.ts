/** Phaser's counterparts of the library's filters, all in the camera's internal list. */

import * as Phaser from 'phaser';
import { HEIGHT, WIDTH } from '../scenes/catalog.ts';

type Camera = Phaser.Cameras.Scene2D.Camera;
type Filters = Phaser.GameObjects.Components.FilterList;

/** Its bokeh's radius is this share of the screen's height, times the number given. */
const BOKEH_RADIUS = 12 / (0.0198 * HEIGHT);

/** `picture` is the key of a texture. */
export const FILTERS: Record<string, (filters: Filters, picture: string, camera: Camera) => unknown> = {
  combine: (filters, picture) => filters.addCombineColorMatrix(picture),
  'gradient-map': (filters) => filters.addGradientMap({ ramp: { colorStart: 0, colorEnd: 0xffffff } }),
  threshold: (filters) => filters.addThreshold(0.3, 0.6),
  quantize: (filters) => filters.addQuantize({ steps: [4, 4, 4, 4], dither: true }),
  key: (filters) => filters.addKey({ color: 0x808080, threshold: 0.1, feather: 0.2 }),
  bokeh: (filters) => [filters.addBokeh(BOKEH_RADIUS, 1, 0), makeOpaque(filters)],
  'tilt-bokeh': (filters) => [filters.addTiltShift(BOKEH_RADIUS, 1, 0, 0, 1, 1), makeOpaque(filters)],
  blocky: (filters) => filters.addBlocky({ size: 8 }),
  pixelate: (filters) => filters.addPixelate(6),
  shadow: (filters) => filters.addShadow(0, 1, 0.05, 1, 0xffffff, 12, 1),
  displacement: (filters, picture) => filters.addDisplacement(picture, 20 / WIDTH, 20 / HEIGHT),
  bloom: (_filters, _picture, camera) =>
    Phaser.Actions.AddEffectBloom(camera, { blurRadius: 5, useInternal: true }),
  shine: (_filters, _picture, camera) => Phaser.Actions.AddEffectShine(camera),
  wipe: (filters, picture) => filters.addWipe(0.05, 0, 0, 0, picture).setProgress(0.5),
  'mask-shape': (_filters, _picture, camera) =>
    Phaser.Actions.AddMaskShape(camera, { scaleMode: -1, useInternal: true }),
  'normal-tools': (filters) => filters.addNormalTools({ rotation: 1, facingPower: 2 }),
  'image-light': (filters, picture) => filters.addImageLight({ environmentMap: picture, normalMap: picture }),
  'panorama-blur': (filters) => filters.addPanoramaBlur({ power: 0 }),
};

/** Its bokeh leaves no alpha, and so would show nothing. */
function makeOpaque(filters: Filters): void {
  filters.addColorMatrix().colorMatrix.set([1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 255]);
}

/** PixiJS's filters, and those of pixi-filters. Neither has a barrel like the others', so it sits out `post-chain`. */

import { GlowFilter, TiltShiftFilter } from 'pixi-filters';
import { BlurFilter, ColorMatrixFilter, Container, OverlayBlend, Rectangle, type Sprite } from 'pixi.js';
import 'pixi.js/filters';
import { HEIGHT, WIDTH } from '../scenes/catalog.ts';
import { BLUR_SIGMA, GLOW_DISTANCE, TILT_FALLOFF, type EffectStage } from '../scenes/effects.ts';
import type { SpriteStage } from '../scenes/sprites.ts';
import { FILTERS } from './pixi-filters.ts';

const LUMA = [0.213, 0.715, 0.072];
const QUARTER_TURN = [-0.213, -0.715, 0.928, 0.143, 0.14, -0.283, -0.787, 0.715, 0.072];

export function effectStage(
  viewport: Container,
  world: Container,
  sprites: SpriteStage<Sprite, Container>,
): EffectStage<Sprite, Container> {
  let overlay: OverlayBlend | undefined;
  return {
    ...sprites,
    // So small a container is not worth a render group.
    addContainer: ({ x, y }) => world.addChild(new Container({ x, y })),
    recolour(sprite) {
      const filter = new ColorMatrixFilter();
      sprite.filters = filter;
      return (radians) => turnHues(filter.matrix, radians);
    },
    glow(node) {
      const glow = new GlowFilter({ distance: GLOW_DISTANCE });
      node.filters = glow;
      return (color, strength) => {
        glow.color = color;
        glow.outerStrength = strength;
      };
    },
    mask(sprite, seed) {
      const mask = sprites.addSprite(seed);
      sprite.setMask({ mask, channel: 'alpha' });
      return mask;
    },
    // Its `blendMode` joins a run of sprites into one picture, in which they do not blend with one another.
    overlay: (sprite) => (sprite.filters = overlay ??= new OverlayBlend()),
    filterScreen({ name }, picture) {
      viewport.filterArea = new Rectangle(0, 0, WIDTH, HEIGHT);
      viewport.filters = FILTERS[name](picture);
    },
    filterCamera(effect) {
      viewport.filterArea = new Rectangle(0, 0, WIDTH, HEIGHT);
      viewport.filters = effect === 'blur' ? blur() : tiltShift();
    },
  };
}

/** The cheapest that is clean: two passes each way leave ghosts, and a lower resolution skips thin lines. */
function blur(): BlurFilter {
  // Its strength is the step between taps, and their standard deviation is 1.3 steps.
  const filter = new BlurFilter({ strength: BLUR_SIGMA / 1.3, quality: 3, kernelSize: 5, resolution: 0.5 });
  filter.repeatEdgePixels = true;
  return filter;
}

function tiltShift(): TiltShiftFilter {
  const [start, end] = [0, WIDTH].map((x) => ({ x, y: HEIGHT / 2 }));
  // Its kernel is a triangle, which reaches √6 standard deviations.
  return new TiltShiftFilter({ blur: BLUR_SIGMA * Math.sqrt(6), gradientBlur: TILT_FALLOFF, start, end });
}

/** Its own `hue` costs as much, but turns about another axis than CSS's and gives other colours. */
function turnHues(matrix: number[], radians: number): void {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      const kept = (row === column ? 1 : 0) - LUMA[column];
      matrix[5 * row + column] = LUMA[column] + cos * kept + sin * QUARTER_TURN[3 * row + column];
    }
  }
}

/** Quadrille's effect scenes. Only they import the effects, as that changes the core that a page fetches. */

import type { Container, Renderer, Sprite } from 'quadrille';
import { Barrel, Blur, ColorMatrix, Glow, TiltShift, Vignette } from 'quadrille/effects';
import { HEIGHT } from '../scenes/catalog.ts';
import { BLUR_SIGMA, GLOW_DISTANCE, POST_CHAIN, TILT_FALLOFF, type EffectStage } from '../scenes/effects.ts';
import type { SpriteStage } from '../scenes/sprites.ts';

const CAMERA_FILTERS = {
  'post-chain': () => [
    new ColorMatrix().sepia(),
    new Barrel({ amount: POST_CHAIN.barrel }),
    // The nearest curve to Phaser's, which is a stretch of a sine.
    new Vignette({ innerRadius: 0, radius: 0.68, strength: 0.4 }),
    new ColorMatrix().contrast(POST_CHAIN.contrast),
  ],
  blur: () => [new Blur({ sigma: BLUR_SIGMA, edges: 'clamp' })],
  'tilt-shift': () => [
    new TiltShift({ sigma: BLUR_SIGMA, band: 0, falloff: TILT_FALLOFF / HEIGHT, edges: 'clamp' }),
  ],
};

export function effectStage(
  { scene }: Renderer,
  sprites: SpriteStage<Sprite, Container>,
): Omit<EffectStage<Sprite, Container>, 'filterScreen'> {
  return {
    ...sprites,
    recolour(sprite) {
      const matrix = new ColorMatrix();
      sprite.filters.push(matrix);
      return (radians) => matrix.reset().hue(radians);
    },
    glow(node) {
      const glow = new Glow({ distance: GLOW_DISTANCE });
      node.filters.push(glow);
      return (color, strength) => {
        glow.color = color;
        glow.outerStrength = strength;
      };
    },
    mask: (sprite, seed) => (sprite.mask = sprites.addSprite(seed)),
    overlay: (sprite) => (sprite.blendMode = 'overlay'),
    filterCamera: (effect) => scene.camera.filters.push(...CAMERA_FILTERS[effect]()),
  };
}

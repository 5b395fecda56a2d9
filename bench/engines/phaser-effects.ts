/**
 * Phaser's filters, all in the internal lists, whose textures are no larger than what they filter.
 * On WebGL it has no overlay mode for sprites, and its tilt-shift is a bokeh rather than a Gaussian.
 */

import * as Phaser from 'phaser';
import {
  BLUR_SIGMA,
  GLOW_DISTANCE,
  GROUP_SIZE,
  POST_CHAIN,
  type CameraEffect,
  type EffectStage,
} from '../scenes/effects.ts';
import type { SpriteStage } from '../scenes/sprites.ts';
import { FILTERS } from './phaser-filters.ts';

type Image = Phaser.GameObjects.Image;
type Container = Phaser.GameObjects.Container;
type Filters = Phaser.GameObjects.Components.FilterList;

/** Samples in each of a glow's rings. PixiJS's default is 7. */
const GLOW_QUALITY = 6;

const CAMERA_FILTERS: Partial<Record<CameraEffect, (filters: Filters) => void>> = {
  'post-chain'(filters) {
    filters.addColorMatrix().colorMatrix.sepia();
    filters.addBarrel(POST_CHAIN.barrel);
    filters.addVignette(0.5, 0.5, 0.75, 0.15);
    // Its `contrast` takes the constant for 255ths, and so only brightens.
    const [gain, lift] = [1 + POST_CHAIN.contrast, (-255 * POST_CHAIN.contrast) / 2];
    const rows = [
      [gain, 0, 0, 0, lift],
      [0, gain, 0, 0, lift],
      [0, 0, gain, 0, lift],
      [0, 0, 0, 1, 0],
    ];
    filters.addColorMatrix().colorMatrix.set(rows.flat());
  },
  // Each five-tap step fills the gaps between the taps of the next. With only two, ghosts show.
  blur(filters) {
    for (const share of [0.1, 0.25, 0.55]) filters.addBlur(1, 1, 1, share * BLUR_SIGMA, 0xffffff, 1);
  },
};

export function effectStage(
  host: Phaser.Scene,
  sprites: SpriteStage<Image, Container>,
): EffectStage<Image, Container> {
  return {
    ...sprites,
    // With no size, a container's filters would fill the screen.
    addContainer: (position) => sprites.addContainer(position).setSize(GROUP_SIZE, GROUP_SIZE),
    recolour(sprite) {
      const { colorMatrix } = filtersOf(sprite).addColorMatrix();
      return (radians) => colorMatrix.hue(Phaser.Math.RadToDeg(radians));
    },
    glow(node) {
      // Padding shortens its reach by as much as it enlarges the texture.
      const scale = 1 + (2 * GLOW_DISTANCE) / node.width;
      const glow = filtersOf(node).addGlow(0xffffff, 1, 0, scale, false, GLOW_QUALITY, GLOW_DISTANCE);
      glow.setPaddingOverride(-GLOW_DISTANCE, -GLOW_DISTANCE, GLOW_DISTANCE, GLOW_DISTANCE);
      return (color, strength) => {
        glow.color = color;
        glow.outerStrength = strength;
      };
    },
    mask(sprite, seed) {
      const mask = sprites.addSprite(seed).removeFromDisplayList();
      filtersOf(sprite).addMask(mask, false, sprite.filterCamera);
      return mask;
    },
    filterScreen({ name }, picture) {
      host.textures.addCanvas('filter picture', picture.canvas);
      FILTERS[name](host.cameras.main.filters.internal, 'filter picture', host.cameras.main);
    },
    filterCamera: (effect) => CAMERA_FILTERS[effect]!(host.cameras.main.filters.internal),
  };
}

function filtersOf(node: Image | Container): Filters {
  return node.enableFilters().filters!.internal;
}

/** Phaser's lights, of which it is told to allow just as many as the scene has. */

import type * as Phaser from 'phaser';
import { AMBIENT, type Lighting, type LightStage } from '../scenes/lighting.ts';
import type { SpriteStage } from '../scenes/sprites.ts';

export function lightStage(
  host: Phaser.Scene,
  { radius, glows = false }: Lighting,
  sprites: SpriteStage<Phaser.GameObjects.Image, Phaser.GameObjects.Container>,
): LightStage {
  if (!glows) host.lights.enable().setAmbientColor(AMBIENT);
  return {
    ...sprites,
    addSprite: (seed) => sprites.addSprite(seed).setLighting(!glows),
    addLight({ x, y, color, height, cone }) {
      if (glows) return host.add.pointlight(x, y, color, radius, 0.05);
      const light = host.lights.addLight(x, y, radius, color, 1, height);
      return cone ? light.setCone(0, cone / 2, cone) : light;
    },
  };
}

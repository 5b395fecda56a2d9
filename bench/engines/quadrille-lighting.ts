/** Quadrille's lit scenes. Only they import lighting, as that changes the core that a page fetches. */

import { Texture, type Container, type Renderer, type Sprite } from 'quadrille';
import { ConeLight, Light, PointLight, ShadowCaster, setMaps } from 'quadrille/lighting';
import { TileLayer } from 'quadrille/tiles';
import { AMBIENT, CASTER_RADIUS, paintNormals, type Lighting, type LightStage } from '../scenes/lighting.ts';
import type { SpriteStage } from '../scenes/sprites.ts';

export function giveNormals(texture: Texture, normals: HTMLCanvasElement): void {
  setMaps(texture, { normal: Texture.fromImage(normals) });
}

export function lightStage(
  { scene }: Renderer,
  { radius, glows = false, casters, softness }: Lighting,
  sprites: SpriteStage<Sprite, Container>,
  tileSheet?: HTMLCanvasElement,
): LightStage {
  Object.assign(scene, { lit: !glows, ambientLight: AMBIENT });
  const ground = scene.children[0];
  if (ground instanceof TileLayer) giveNormals(ground.tilesets[0].textures.get(0)!, paintNormals(tileSheet!));
  const pinned = Object.assign(sprites.addContainer({ x: 0, y: 0 }), { scrollFactor: 0 });
  const square = {
    x: -CASTER_RADIUS,
    y: -CASTER_RADIUS,
    width: 2 * CASTER_RADIUS,
    height: 2 * CASTER_RADIUS,
  };
  return {
    ...sprites,
    addSprite: (seed) => sprites.addSprite(seed, pinned),
    addLight({ cone, height, ...seed }) {
      if (glows) return pinned.add(new PointLight({ ...seed, radius, intensity: 0.05 }));
      const options = { ...seed, height, radius, softness, shadows: Boolean(casters) };
      return pinned.add(
        cone ? new ConeLight({ ...options, innerAngle: cone / 2, outerAngle: cone }) : new Light(options),
      );
    },
    addCaster: (position, isRound) =>
      pinned.add(new ShadowCaster(isRound ? { circle: CASTER_RADIUS } : { rectangle: square }, position)),
  };
}

/** Quadrille's GPU layer and particle scenes. Only they import those, as that changes the core that a page fetches. */

import { Texture, type Renderer } from 'quadrille';
import { Emitter, GpuLayer, Motion, type EmitterConfig } from 'quadrille/particles';
import type { Sheet } from '../scenes/art.ts';
import { HEIGHT, WIDTH } from '../scenes/catalog.ts';
import { PARTICLE, WELL, type ParticleWorld } from '../scenes/particles.ts';
import { SWING, type SwarmStage, type SwarmWorld } from '../scenes/swarm.ts';

function texturesOf({ canvas, frames }: Sheet): Texture[] {
  const sheet = Texture.fromImage(canvas);
  return frames.map((frame) => sheet.frame(frame));
}

export function swarmStage({ scene }: Renderer, world: SwarmWorld, sheet: Sheet): SwarmStage {
  const [{ x, y, start, image }, { count, sorted }, textures] = [world, world.scene, texturesOf(sheet)];
  const motion = new Motion({ x: { to: SWING.pixels, duration: SWING.seconds, ease: 'sine-in-out' } });
  const layer = scene.add(new GpuLayer());
  const texture = { among: textures, at: image };
  const ids = layer.addMany(count, { texture, x, y, start, motion, depth: sorted ? y : 0 });
  return {
    move: (member, across, down) => layer.set(ids[member], { x: across, y: down, depth: sorted ? down : 0 }),
    scrollCamera(across, down) {
      scene.camera.scrollX = across;
      scene.camera.scrollY = down;
    },
  };
}

export function particleStage({ scene }: Renderer, world: ParticleWorld, sheet: Sheet): void {
  const { emitters, zone, rate, wells, spinning } = world;
  const config: EmitterConfig = {
    rate,
    prewarm: PARTICLE.lifespan,
    lifespan: PARTICLE.lifespan,
    zones: [{ shape: { rect: { x: 0, y: 0, width: zone.x, height: zone.y } } }],
    speed: { min: PARTICLE.leastSpeed, max: PARTICLE.mostSpeed },
    gravityY: PARTICLE.gravity,
    alpha: { start: 1, end: 0 },
    scale: { start: 1, end: 0 },
    rotation: spinning ? { start: 0, end: PARTICLE.spin } : 0,
    wells: wells.map((well) => ({ ...well, ...WELL })),
    bounds: wells.length > 0 ? { left: 0, top: 0, right: WIDTH, bottom: HEIGHT } : {},
    bounce: PARTICLE.bounce,
  };
  const textures = texturesOf(sheet);
  for (const place of emitters) scene.add(new Emitter(textures, config, place));
}

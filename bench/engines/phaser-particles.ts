/** Phaser's `SpriteGPULayer`, filled from one reused object as its manual advises, and its emitters. */

import * as Phaser from 'phaser';
import { FRAME_SECONDS, HEIGHT, WIDTH } from '../scenes/catalog.ts';
import { PARTICLE, WELL, type ParticleWorld } from '../scenes/particles.ts';
import { SWING, type SwarmStage, type SwarmWorld } from '../scenes/swarm.ts';

type Frames = Phaser.Textures.Frame[];

export function swarmStage(
  host: Phaser.Scene,
  { scene, x, y, start, image }: SwarmWorld,
  frames: Frames,
): SwarmStage {
  const layer = host.add.spriteGPULayer(frames[0].texture, scene.count);
  const swing = {
    base: 0,
    amplitude: SWING.pixels,
    duration: 1000 * SWING.seconds,
    delay: 0,
    ease: 'Sine.easeInOut',
  };
  const member = { x: swing, y: 0, frame: frames[0] };
  // Its layer draws half a pixel right of and below where its images do.
  for (let index = 0; index < scene.count; index++) {
    swing.base = x[index] - 0.5;
    swing.delay = 1000 * start[index];
    member.y = y[index] - 0.5;
    member.frame = frames[image[index]];
    layer.addMember(member);
  }
  return { scrollCamera: (across, down) => host.cameras.main.setScroll(across, down) };
}

export function particleStage(host: Phaser.Scene, world: ParticleWorld, frames: Frames): void {
  const { emitters, zone, rate, wells, spinning } = world;
  // It bears a whole number at a time, at most once a frame.
  const quantity = Math.ceil(rate * FRAME_SECONDS);
  for (const { x, y } of emitters) {
    const emitter = host.add.particles(x, y, frames[0].texture, {
      frame: frames.map(({ name }) => name),
      frequency: (1000 * quantity) / rate,
      quantity,
      lifespan: 1000 * PARTICLE.lifespan,
      x: { min: 0, max: zone.x },
      y: { min: 0, max: zone.y },
      speed: { min: PARTICLE.leastSpeed, max: PARTICLE.mostSpeed },
      gravityY: PARTICLE.gravity,
      alpha: { start: 1, end: 0 },
      scale: { start: 1, end: 0 },
      ...(spinning && { rotate: { start: 0, end: Phaser.Math.RadToDeg(PARTICLE.spin) } }),
      ...(wells.length > 0 && {
        bounds: { x: 0, y: 0, width: WIDTH, height: HEIGHT },
        bounce: PARTICLE.bounce,
      }),
    });
    // Its pull is 100 × power × gravity over the square of the distance, in each millisecond.
    const power = (WELL.strength * WELL.radius ** 2) / 1e5;
    for (const well of wells) emitter.createGravityWell({ ...well, power, gravity: 1, epsilon: WELL.radius });
    emitter.fastForward(1000 * PARTICLE.lifespan, 1000 * FRAME_SECONDS);
  }
}

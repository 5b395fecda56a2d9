/** Describes the particle scenes, once for all engines. The native benchmark's `ParticleWorld` is its twin. */

import { HEIGHT, WIDTH, type Scene } from './catalog.ts';
import { Random, type Point } from './motion.ts';

/** Each particle leaves in any direction, falls, and fades and shrinks to nothing. */
export const PARTICLE = { lifespan: 2, leastSpeed: 20, mostSpeed: 80, gravity: 40, spin: 6, bounce: 0.8 };
export const WELL = { strength: 120, radius: 100 };

export interface ParticleWorld {
  /** Each is the top left of an emitter's zone. */
  emitters: Point[];
  /** The size of the rectangle that particles are born in. */
  zone: Point;
  /** Particles a second from each emitter. */
  rate: number;
  wells: Point[];
  spinning: boolean;
}

export function seedParticles({ count, particles, spinning = false }: Scene): ParticleWorld {
  const [random, { emitters, wells = 0 }] = [new Random(), particles!];
  const zone = emitters === 1 ? { x: WIDTH, y: HEIGHT } : { x: 16, y: 16 };
  const scatter = (length: number, area: Point) => Array.from({ length }, () => random.pointIn(area));
  return {
    emitters: scatter(emitters, { x: WIDTH - zone.x, y: HEIGHT - zone.y }),
    zone,
    rate: count / emitters / PARTICLE.lifespan,
    wells: scatter(wells, { x: WIDTH, y: HEIGHT }),
    spinning,
  };
}

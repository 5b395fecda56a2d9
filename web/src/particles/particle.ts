/** Particles as programs see them. `emitter.rs` gives and takes their numbers in this order. */

import { checkBoolean, checkNumber, checkWhole } from '../internal/check.ts';
import { packColor, unpackColor } from '../internal/color.ts';
import type { Color } from '../types.ts';

/**
 * One particle as it is now, in its emitter's coordinates. Where it can be edited, values that change
 * over life carry on from what they were given.
 */
export interface Particle {
  /** How many particles the emitter had before it. */
  readonly number: number;
  /** Seconds since it appeared. It is negative during its delay. */
  readonly age: number;
  /** The age at which its life ends and its hold begins. */
  readonly lifespan: number;
  x: number;
  y: number;
  velocityX: number;
  velocityY: number;
  /** Apart from any alignment. */
  rotation: number;
  scaleX: number;
  scaleY: number;
  alpha: number;
  /** Which of the emitter's reels it shows. */
  reel: number;
  /** Its place when the emitter's `order` is `depth`. */
  depth: number;
  /** Its own colour, which the emitter's `colors` multiply. */
  tint: Color;
  /** Set this to false to end it. */
  alive: boolean;
}

/** A particle as it was when it died. */
export interface DeadParticle extends Readonly<Particle> {
  /** The index of the death zone that it died in. */
  readonly zone: number | null;
}

export const PARTICLE_NUMBERS = 16;
const ZONE = 3;

export function readParticle(numbers: Float64Array, at: number): Particle {
  return {
    number: numbers[at],
    age: numbers[at + 1],
    lifespan: numbers[at + 2],
    x: numbers[at + 4],
    y: numbers[at + 5],
    velocityX: numbers[at + 6],
    velocityY: numbers[at + 7],
    rotation: numbers[at + 8],
    scaleX: numbers[at + 9],
    scaleY: numbers[at + 10],
    alpha: numbers[at + 11],
    reel: numbers[at + 12],
    depth: numbers[at + 13],
    tint: unpackColor(numbers[at + 14]),
    alive: numbers[at + 15] !== 0,
  };
}

export function readDead(numbers: Float64Array, at: number): DeadParticle {
  return Object.assign(readParticle(numbers, at), {
    zone: numbers[at + ZONE] < 0 ? null : numbers[at + ZONE],
  });
}

/**
 * Visits each particle, and returns the numbers of those that were changed, with a bit for each changed field
 * in place of the zone. It writes over `numbers`.
 */
export function editEach(numbers: Float64Array, edit: (particle: Particle) => void): Float64Array {
  let kept = 0;
  for (let at = 0; at < numbers.length; at += PARTICLE_NUMBERS) {
    const particle = readParticle(numbers, at);
    edit(particle);
    let changedFields = 0;
    const put = (field: number, value: number) => {
      if (value !== numbers[at + field]) changedFields |= 1 << field;
      numbers[kept + field] = value;
    };
    put(0, numbers[at]);
    put(4, checkNumber(particle.x, 'x'));
    put(5, checkNumber(particle.y, 'y'));
    put(6, checkNumber(particle.velocityX, 'velocityX'));
    put(7, checkNumber(particle.velocityY, 'velocityY'));
    put(8, checkNumber(particle.rotation, 'rotation'));
    put(9, checkNumber(particle.scaleX, 'scaleX'));
    put(10, checkNumber(particle.scaleY, 'scaleY'));
    put(11, checkNumber(particle.alpha, 'alpha'));
    put(12, checkWhole(particle.reel, 'reel'));
    put(13, checkNumber(particle.depth, 'depth'));
    put(14, packColor(particle.tint, 'tint') >>> 0);
    put(15, Number(checkBoolean(particle.alive, 'alive')));
    numbers[kept + ZONE] = changedFields;
    if (changedFields !== 0) kept += PARTICLE_NUMBERS;
  }
  return numbers.subarray(0, kept);
}

/**
 * Builds and moves the GPU layer scenes, once for all engines.
 *
 * It draws random numbers in the same order as the native benchmark's `SwarmWorld`.
 */

import { SHEET_IMAGES } from './art.ts';
import { HEIGHT, WIDTH, type Scene } from './catalog.ts';
import { Motion, Random, type Point } from './motion.ts';

/** Each member swings this far to the right and back on a sine, taking this long each way. */
export const SWING = { pixels: 16, seconds: 1 };

export interface SwarmWorld {
  scene: Scene;
  area: Point;
  x: Float32Array;
  y: Float32Array;
  /** The time at which each begins a swing. */
  start: Float32Array;
  image: Uint8Array;
  random: Random;
}

/** What the scenes ask of an engine that has been given a {@link SwarmWorld}. */
export interface SwarmStage {
  /** Only an engine that is a peer in a scene with edits has this. */
  move?(member: number, x: number, y: number): void;
  scrollCamera(x: number, y: number): void;
}

export function seedSwarm(scene: Scene): SwarmWorld {
  const [random, { count, screens }] = [new Random(), scene];
  const area = { x: WIDTH * screens, y: HEIGHT * screens };
  const [x, y, start] = [new Float32Array(count), new Float32Array(count), new Float32Array(count)];
  const image = new Uint8Array(count);
  for (let member = 0; member < count; member++) {
    ({ x: x[member], y: y[member] } = random.pointIn(area));
    start[member] = random.fraction() * 2 * SWING.seconds;
    image[member] = random.below(SHEET_IMAGES);
  }
  return { scene, area, x, y, start, image, random };
}

/** Returns the function that moves the stage on by one frame. */
export function moveSwarm({ scene, area, random }: SwarmWorld, stage: SwarmStage): () => void {
  const { pace = 1, edits = 0 } = scene.swarm!;
  const room = { x: area.x - WIDTH, y: area.y - HEIGHT };
  const camera = new Motion(1, room);
  camera.launch(0, random.pointIn(room), { x: 2 * pace, y: pace });
  return () => {
    camera.advance();
    stage.scrollCamera(camera.positions[0], camera.positions[1]);
    for (let edit = 0; edit < edits; edit++) {
      const [member, { x, y }] = [random.below(scene.count), random.pointIn(area)];
      stage.move!(member, x, y);
    }
  };
}

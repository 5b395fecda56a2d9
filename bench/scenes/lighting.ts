/**
 * Builds and moves the lit scenes, once for all engines. The ground is a picture, or the scene's map.
 *
 * It draws random numbers in the same order as the native benchmark's `LightWorld`.
 */

import { SHEET_IMAGES, type Sheet } from './art.ts';
import { HEIGHT, WIDTH, type Scene } from './catalog.ts';
import { Motion, placeAll, Random, type Point } from './motion.ts';
import { paintPicture } from './picture.ts';
import { buildSprites, type SpriteStage } from './sprites.ts';

export const AMBIENT = 0x303038;
export const CASTER_RADIUS = 8;
const COLORS = [0xffb070, 0x70b0ff, 0xb0ff90, 0xff80c0];
/** The side of each dome in a normal map. */
const BUMP = 16;

export interface Lighting {
  lights: number;
  radius: number;
  /** How many of them move, if not all. */
  moving?: number;
  /** Every other one is a cone. */
  cones?: boolean;
  /** They are glows, and nothing is lit. */
  glows?: boolean;
  /** How many discs and squares cast shadows, and the radius of each lamp. */
  casters?: number;
  softness?: number;
}

export interface LightSeed extends Point {
  color: number;
  height: number;
  /** If it is a cone, its whole width. */
  cone?: number;
}

/** Everything on it is lit, and stays where it is on the screen as a map scrolls. */
export interface LightStage extends SpriteStage {
  addLight(seed: LightSeed): Point;
  addCaster?(position: Point, isRound: boolean): void;
}

/** The sprites' sheet and then the picture, each with a normal map. */
export function litSheets({ map, lighting }: Scene, sheets: Sheet[]): Sheet[] {
  const all = map ? sheets : [...sheets, paintPicture()];
  return lighting!.glows ? all : all.map((sheet) => ({ ...sheet, normals: paintNormals(sheet.canvas) }));
}

/** Rows of domes, with green up. */
export function paintNormals({ width, height }: { width: number; height: number }): HTMLCanvasElement {
  const pixels = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [right, up] = [((x % BUMP) + 0.5) / BUMP - 0.5, 0.5 - ((y % BUMP) + 0.5) / BUMP];
      const normal = [right, up, Math.sqrt(1 - right * right - up * up), 1];
      pixels.data.set(
        normal.map((part) => 127.5 + 127.5 * part),
        4 * (y * width + x),
      );
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(pixels, 0, 0);
  return canvas;
}

/** Fills the stage, and returns the function that moves it on by one frame. */
export function buildLighting(scene: Scene, sheets: Sheet[], stage: LightStage): () => void {
  const { lights: count, radius, moving = count, cones, casters = 0 } = scene.lighting!;
  if (!scene.map) {
    stage.addSprite({
      x: WIDTH / 2,
      y: HEIGHT / 2,
      image: SHEET_IMAGES,
      rotation: 0,
      scale: 1,
      additive: false,
    });
  }
  const moveSprites = buildSprites(scene, sheets.slice(0, 1), stage);

  const [random, screen] = [new Random(), { x: WIDTH, y: HEIGHT }];
  const motion = new Motion(moving, screen);
  const lights = Array.from({ length: count }, (_, index) => {
    const [position, velocity] = [random.pointIn(screen), random.velocity()];
    if (index < moving) motion.launch(index, position, velocity);
    const cone = cones && index % 2 === 1 ? 1.5 : undefined;
    return stage.addLight({ ...position, color: COLORS[index % COLORS.length], height: radius / 4, cone });
  }).slice(0, moving);
  for (let index = 0; index < casters; index++) stage.addCaster!(random.pointIn(screen), index % 2 === 0);
  return () => {
    moveSprites();
    motion.advance();
    placeAll(lights, motion.positions);
  };
}

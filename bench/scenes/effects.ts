/**
 * Builds and moves the effect scenes, once for all engines. Their sprites are seeded and moved as any others,
 * and all else follows from the frame's number. The native benchmark's `EffectWorld` is its twin.
 */

import { SHEET_IMAGES, type Sheet } from './art.ts';
import { HEIGHT, WIDTH, type Scene } from './catalog.ts';
import type { Point } from './motion.ts';
import { paintPicture } from './picture.ts';
import { buildSprites, type SceneNode, type SpriteSeed, type SpriteStage } from './sprites.ts';

export const GLOW_DISTANCE = 10;
export const BLUR_SIGMA = 16;
/** How far from the middle row a tilt-shift's blur is whole, in pixels. */
export const TILT_FALLOFF = 288;
export const POST_CHAIN = { barrel: 1.25, contrast: 0.2 };

/** Where a group's sprites lie within it, and the side of the square that holds them. */
const GROUP = [
  { x: -16, y: 16 },
  { x: 16, y: 16 },
  { x: 0, y: -16 },
];
export const GROUP_SIZE = 80;

const GLOW_COLORS = [0xff4040, 0xffc020, 0x40ff60, 0x20e0ff, 0x6060ff, 0xff40e0, 0xffffff];
/** A mask circles its sprite at this distance. */
const MASK_ORBIT = 16;

export type CameraEffect = 'post-chain' | 'blur' | 'tilt-shift';
export type Effect = 'recolour' | 'glow' | 'mask' | 'overlay' | 'library' | CameraEffect;

/** What the effect scenes ask of an engine, beyond its sprites. It lacks what only scenes that it sits out use. */
export interface EffectStage<
  Sprite extends SceneNode = SceneNode,
  Container extends SceneNode = SceneNode,
> extends SpriteStage<Sprite, Container> {
  /** Returns the function that sets how far its hues are turned, as CSS's `hue-rotate()` does. */
  recolour(sprite: Sprite): (radians: number) => void;
  glow(node: Sprite | Container): (color: number, strength: number) => void;
  /** Returns a new sprite, whose alpha masks this one. */
  mask(sprite: Sprite, seed: SpriteSeed): Sprite;
  overlay?(sprite: Sprite): void;
  filterCamera(effect: CameraEffect): void;
  /** Puts a filter of the library, or its counterpart, over the whole screen. */
  filterScreen(scene: Scene, picture: Sheet): void;
}

type Animate = (frame: number) => void;

/** The picture, in the scenes that have one, comes after the sprites' images. */
export function effectSheets({ effect, count }: Scene, sheets: Sheet[]): Sheet[] {
  return count === 0 || effect === 'overlay' ? [...sheets, paintPicture()] : sheets;
}

/** Fills the stage, and returns the function that moves it on by one frame. */
export function buildEffects(scene: Scene, sheets: Sheet[], stage: EffectStage): () => void {
  const animations: Animate[] = [];
  if (sheets.length > 1) stage.addSprite(plainSeed({ x: WIDTH / 2, y: HEIGHT / 2 }, SHEET_IMAGES));
  if (scene.filter) stage.filterScreen(scene, sheets.at(-1)!);
  if (scene.count === 0) {
    if (!scene.filter) stage.filterCamera(scene.effect as CameraEffect);
    animations.push((frame) => stage.scrollCamera(0, 150 * Math.sin(frame / 128), 80 * Math.sin(frame / 96)));
  }
  const addSprite = (seed: SpriteSeed) => {
    const node = scene.grouped ? addGroup(stage, seed) : stage.addSprite(seed);
    const animate = addEffect(scene, stage, node, seed, animations.length);
    if (animate) animations.push(animate);
    return node;
  };
  const moveSprites = buildSprites(scene, sheets.slice(0, 1), { ...stage, addSprite });

  let frame = 0;
  const animateAll = () => {
    for (let i = 0; i < animations.length; i++) animations[i](frame);
  };
  animateAll();
  return () => {
    if (scene.movers === 0) return;
    frame++;
    moveSprites();
    animateAll();
  };
}

function plainSeed({ x, y }: Point, image: number): SpriteSeed {
  return { x, y, image, rotation: 0, scale: 1, additive: false };
}

function addGroup(stage: EffectStage, seed: SpriteSeed): SceneNode {
  const group = stage.addContainer(seed);
  GROUP.forEach((place, index) =>
    stage.addSprite(plainSeed(place, (seed.image + index) % SHEET_IMAGES), group),
  );
  return group;
}

function addEffect(
  { effect }: Scene,
  stage: EffectStage,
  node: SceneNode,
  seed: SpriteSeed,
  index: number,
): Animate | undefined {
  if (effect === 'recolour') {
    const turn = stage.recolour(node);
    return (frame) => turn(index + frame / 8);
  }
  if (effect === 'glow') {
    const shine = stage.glow(node);
    return (frame) =>
      shine(GLOW_COLORS[(index + frame) % GLOW_COLORS.length], 1.5 + ((index + frame) % 16) / 8);
  }
  if (effect === 'mask') {
    const mask = stage.mask(node, seed);
    return (frame) => {
      mask.x = node.x + MASK_ORBIT * Math.cos(index + frame / 8);
      mask.y = node.y + MASK_ORBIT * Math.sin(index + frame / 8);
    };
  }
  if (effect === 'overlay') stage.overlay!(node);
  return undefined;
}

/**
 * Builds and moves the sprite scenes, once for all engines.
 *
 * It draws random numbers in the same order as the native benchmark's `World`. The comparison of pictures
 * fails if the two drift apart.
 */

import type { Sheet } from './art.ts';
import { HEIGHT, WIDTH, type Scene } from './catalog.ts';
import { Motion, placeAll, Random, type Point } from './motion.ts';

/** Radians in a frame. */
const SPIN = 1 / 32;

/** An engine's own sprite or container. */
export interface SceneNode extends Point {
  rotation: number;
  destroy(): void;
}

/** `x` and `y` are the sprite's centre. */
export interface SpriteSeed extends Point {
  /** Counted through the frames of all the sheets. */
  image: number;
  rotation: number;
  scale: number;
  additive: boolean;
}

/** What the sprite scenes ask of an engine. A node with no parent goes at the top of the scene. */
export interface SpriteStage<Sprite extends SceneNode = SceneNode, Container extends SceneNode = SceneNode> {
  addSprite(seed: SpriteSeed, parent?: Container): Sprite;
  addContainer(position: Point, parent?: Container): Container;
  /** Returns the function that moves them all, given `x` and `y` of each in turn. */
  addBulk(seeds: SpriteSeed[]): (positions: Float32Array) => void;
  /** Called in each frame of a sorted scene, after the sprites have moved. */
  sortByY(sprites: Sprite[]): void;
  /** Puts a world position at the top left corner of a camera's viewport. */
  scrollCamera(camera: number, x: number, y: number): void;
}

export function viewports({ cameras }: Scene): (Point & { width: number; height: number })[] {
  const width = WIDTH / cameras;
  return Array.from({ length: cameras }, (_, index) => ({ x: index * width, y: 0, width, height: HEIGHT }));
}

/** Fills the stage, and returns the function that moves it on by one frame. */
export function buildSprites(scene: Scene, sheets: Sheet[], stage: SpriteStage): () => void {
  const seeder = new Seeder(scene, sheets);
  const moveNodes = scene.bulk ? buildBulk(scene, stage, seeder) : buildNodes(scene, stage, seeder);
  const moveCameras = buildCameras(scene, stage, seeder.random);
  return () => {
    moveNodes();
    moveCameras();
  };
}

class Seeder {
  readonly random = new Random();
  /** Where a node may lie within its parent. */
  readonly area: Point;
  private readonly images: number;
  private readonly scene: Scene;

  constructor(scene: Scene, sheets: Sheet[]) {
    this.scene = scene;
    const levels = (scene.nesting?.length ?? 0) + 1;
    const share = (length: number) => Math.fround((length * scene.screens) / levels);
    this.area = { x: share(WIDTH), y: share(HEIGHT) };
    this.images = sheets.flatMap((sheet) => sheet.frames).length;
  }

  sprite(index: number): SpriteSeed {
    const { spinning, additiveEvery } = this.scene;
    const { x, y } = this.random.pointIn(this.area);
    return {
      x,
      y,
      image: this.random.below(this.images),
      rotation: spinning ? this.random.fraction() * 2 * Math.PI : 0,
      scale: spinning ? 0.75 + this.random.fraction() / 2 : 1,
      additive: additiveEvery !== undefined && index % additiveEvery === additiveEvery - 1,
    };
  }

  /** Picks one node at random from each of as many equal stretches as there are movers. */
  movers<T extends Point>(nodes: T[]): { movers: T[]; motion: Motion } {
    const count = this.scene.movers ?? nodes.length;
    const stretch = Math.floor(nodes.length / count);
    const motion = new Motion(count, this.area);
    const movers = Array.from({ length: count }, (_, index) => {
      const node = nodes[index * stretch + this.random.below(stretch)];
      motion.launch(index, node, this.random.velocity());
      return node;
    });
    return { movers, motion };
  }
}

function buildBulk(scene: Scene, stage: SpriteStage, seeder: Seeder): () => void {
  const seeds = Array.from({ length: scene.count }, (_, index) => seeder.sprite(index));
  const place = stage.addBulk(seeds);
  const { motion } = seeder.movers(seeds);
  return () => {
    motion.advance();
    place(motion.positions);
  };
}

function buildNodes(scene: Scene, stage: SpriteStage, seeder: Seeder): () => void {
  const { count, nesting = [], replaced = 0 } = scene;
  const containers: SceneNode[] = [];
  let parents: (SceneNode | undefined)[] = [undefined];
  for (const children of nesting) {
    const level = parents.flatMap((parent) =>
      Array.from({ length: children }, () => stage.addContainer(seeder.random.pointIn(seeder.area), parent)),
    );
    containers.push(...level);
    parents = level;
  }
  const sprites = Array.from({ length: count }, (_, index) =>
    stage.addSprite(seeder.sprite(index), parents[Math.floor((index * parents.length) / count)]),
  );
  const { movers, motion } = seeder.movers(containers.length > 0 ? containers : sprites);

  let oldest = 0;
  const replaceOldest = () => {
    const seed = seeder.sprite(oldest);
    movers[oldest].destroy();
    movers[oldest] = stage.addSprite(seed);
    motion.launch(oldest, seed, seeder.random.velocity());
    oldest = (oldest + 1) % count;
  };
  return () => {
    for (let i = 0; i < replaced; i++) replaceOldest();
    motion.advance();
    placeAll(movers, motion.positions);
    if (scene.spinning) spinAll(movers);
    if (scene.sorted) stage.sortByY(movers);
  };
}

function spinAll(nodes: SceneNode[]): void {
  for (let i = 0; i < nodes.length; i++) nodes[i].rotation += SPIN;
}

function buildCameras(scene: Scene, stage: SpriteStage, random: Random): () => void {
  const area = { x: WIDTH * (scene.screens - 1), y: HEIGHT * (scene.screens - 1) };
  const motion = new Motion(scene.cameras, area);
  for (let i = 0; i < scene.cameras; i++) motion.launch(i, random.pointIn(area), random.velocity());

  const { positions } = motion;
  const scrollAll = () => {
    for (let i = 0; i < scene.cameras; i++) stage.scrollCamera(i, positions[2 * i], positions[2 * i + 1]);
  };
  scrollAll();
  return () => {
    if (!scene.scrolling) return;
    motion.advance();
    scrollAll();
  };
}

/** The scenes and their targets. They are data in `scenes.json`, which the native benchmark also reads. */

import entries from '../scenes.json' with { type: 'json' };
import type { Effect } from './effects.ts';
import type { FilterUse } from './filters.ts';
import type { Lighting } from './lighting.ts';
import type { Generated } from './procedural.ts';
import type { Writing } from './text.ts';
import type { Vectors } from './vectors.ts';

export const WIDTH = 1280;
export const HEIGHT = 720;
export const BACKGROUND = 0x101820;
export const FRAME_SECONDS = 1 / 60;

export interface Scene {
  name: string;
  /** `main` runs by default, and other suites on request. */
  suite: string;
  /** The earlier scene from which this one takes whatever it leaves out. */
  like?: string;
  count: number;
  /** A sprite's width and height. */
  size: number;
  /** The world's width and height, in screens. */
  screens: number;
  /** They share the screen side by side. */
  cameras: number;
  scrolling?: boolean;
  /** How many nodes move, if not all. */
  movers?: number;
  /** Drawn through the engine's bulk interface. */
  bulk?: boolean;
  /** Drawn in order of `y`. */
  sorted?: boolean;
  /** How many sprites are destroyed and created in each frame. */
  replaced?: number;
  /** How many separate textures stand in for the one sheet. */
  looseImages?: number;
  additiveEvery?: number;
  /** Sprites are rotated and scaled, and those that move keep turning. */
  spinning?: boolean;
  /** How many containers each parent has at each level. The containers move instead of the sprites. */
  nesting?: number[];
  /** A tile scene has this, and no sprites unless it is lit. */
  map?: TileMap;
  /** The sprites are members of a GPU layer, and swing. */
  swarm?: Swarm;
  /** The sprites are particles, and `count` of them are alive. */
  particles?: Particles;
  /** What is done to each sprite, or to the camera if there are none. */
  effect?: Effect;
  /** The filter of a scene whose effect is `library`. */
  filter?: FilterUse;
  /** Each sprite of an effect scene is a container of three. */
  grouped?: boolean;
  /** The sprites lie on a picture or a map, and all are lit. */
  lighting?: Lighting;
  /** Each sprite is a mesh, which is bent in every frame. */
  mesh?: Plane;
  /** Vector graphics stand where the sprites would. */
  vectors?: Vectors;
  /** A text scene has this. Its `count` is of labels, its `size` is the font's, and `spinning` labels are turned once. */
  text?: Writing;
  /** A procedural scene has this, and no sprites. */
  generated?: Generated;
  /** What the program brings of its own. */
  ownCode?: OwnCode;
  /** The peers that can draw it, if not all. */
  peers?: string[];
  targets: Targets;
}

export type OwnCode = 'none' | 'material' | 'filter' | 'sampler' | 'extern';

export interface TileMap {
  /** Cells across, and down. */
  side: number;
  layers?: number;
  zoom?: number;
  /** How many tiles in view are replaced in each frame. */
  edits?: number;
  /** Cells of 64x32 with tiles up to 96 tall, in place of squares of 16. */
  isometric?: boolean;
  /** Whether the camera scrolls by whole pixels. */
  snapped?: boolean;
}

export interface Swarm {
  /** Multiplies the camera's speed. */
  pace?: number;
  /** How many members are moved elsewhere in each frame. */
  edits?: number;
}

export interface Particles {
  emitters: number;
  /** How many wells pull them. With any, they also bounce off the sides of the screen. */
  wells?: number;
}

export interface Plane {
  /** Across, and down. */
  cells: number;
  /** Whether Quadrille leaves its outline jagged, as the peers do. */
  hard?: boolean;
}

export interface Targets {
  /** How many times faster than the better peer, in TypeScript on WebGL2. */
  cpu?: number;
  frame?: number;
  firstFrame?: number;
  build?: number;
  /** How many times faster than macroquad, in Rust on the same GL driver. */
  nativeCpu?: number;
  nativeFrame?: number;
  /** Upper limits, on every back end. */
  cpuMs?: number;
  draws?: number;
  passes?: number;
  reentries?: number;
  uploadBytes?: number;
  /** This is ten times the scene that it is `like`, and its cost must grow in proportion. */
  growth?: boolean;
}

export const SCENES: Scene[] = [];
for (const entry of entries) {
  const base = entry.like
    ? findScene(entry.like)
    : { suite: 'main', count: 0, size: 1, screens: 1, cameras: 1 };
  SCENES.push({ ...base, ...entry } as Scene);
}

export function findScene(name: string): Scene {
  const scene = SCENES.find((candidate) => candidate.name === name);
  if (!scene) throw new Error(`There is no scene or suite "${name}".`);
  return scene;
}

/** The scenes with these names or in these suites, and the scenes against which their growth is judged. */
export function selectScenes(names: string[]): Scene[] {
  const named = names.flatMap((name) => {
    const suite = SCENES.filter((scene) => scene.suite === name);
    return suite.length > 0 ? suite : [findScene(name)];
  });
  const isBaseline = (scene: Scene) =>
    named.some(({ like, targets }) => targets.growth && like === scene.name);
  return SCENES.filter((scene) => named.includes(scene) || isBaseline(scene));
}

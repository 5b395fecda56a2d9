/** What the benchmark asks of an engine. Each kind of scene adds one method that sets up a stage for it. */

import type { Backend } from '../../tools/browser.ts';
import type { Sheet } from '../scenes/art.ts';
import type { Scene } from '../scenes/catalog.ts';
import type { EffectStage } from '../scenes/effects.ts';
import type { LightStage } from '../scenes/lighting.ts';
import type { MeshStage } from '../scenes/meshes.ts';
import type { ParticleWorld } from '../scenes/particles.ts';
import type { AddGenerator } from '../scenes/procedural.ts';
import type { SwarmStage, SwarmWorld } from '../scenes/swarm.ts';
import type { SpriteStage } from '../scenes/sprites.ts';
import type { TextStage, TextWorld } from '../scenes/text.ts';
import type { TileStage, TileWorld } from '../scenes/tiles.ts';
import type { VectorStage } from '../scenes/vectors.ts';

/** Starts the engine on a canvas of `WIDTH` by `HEIGHT`, clearing to `BACKGROUND`, with no MSAA. */
export type StartEngine = (canvas: HTMLCanvasElement, backend: Backend, scene: Scene) => Promise<Engine>;

export interface Engine {
  /** Makes textures of the sheets, and a camera for each of the scene's `viewports`. */
  spriteStage(scene: Scene, sheets: Sheet[]): SpriteStage | Promise<SpriteStage>;
  /** Makes the layers. An engine that is among no tile scene's peers has none. */
  tileStage?(world: TileWorld): TileStage;
  /** Makes the GPU layer. Its clock, like an emitter's, moves a sixtieth of a second with each frame. */
  swarmStage?(world: SwarmWorld, sheet: Sheet): SwarmStage;
  /** Makes the emitters, with all their particles alive. */
  particleStage?(world: ParticleWorld, sheet: Sheet): void;
  /** As `spriteStage`, with filters, masks and blends. */
  effectStage?(scene: Scene, sheets: Sheet[]): EffectStage;
  /** As `spriteStage`, with lights. It is given the sheet of any map that `tileStage` has made. */
  lightStage?(scene: Scene, sheets: Sheet[], tileSheet?: HTMLCanvasElement): LightStage;
  /** As `spriteStage`, with meshes. */
  meshStage?(scene: Scene, sheets: Sheet[]): MeshStage;
  /** As `spriteStage`, with vector graphics. */
  vectorStage?(scene: Scene): VectorStage;
  /** Makes the style, and loads the bitmap font if there is one. */
  textStage?(world: TextWorld): TextStage | Promise<TextStage>;
  /** Adds a gradient or a noise that fills the screen. */
  addGenerator?: AddGenerator;
  render(): void;
  /** The last frame's counts. Asked only on WebGPU: on WebGL the benchmark watches the context itself. */
  counts?(): Counts;
}

export interface Counts {
  draws: number;
  passes: number;
  /** Passes into a target that the frame had already left. */
  reentries: number;
  upload_bytes: number;
}

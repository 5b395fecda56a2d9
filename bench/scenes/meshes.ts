/** Builds and bends the mesh scenes, once for all engines. The native benchmark's `MeshWorld` is its twin. */

import type { Sheet } from './art.ts';
import type { Scene } from './catalog.ts';
import { buildSprites, type SceneNode, type SpriteSeed, type SpriteStage } from './sprites.ts';

/** How many shapes a mesh goes through before it begins again. */
const POSES = 32;

export interface MeshStage extends SpriteStage {
  /** Returns a plane, and the function that gives its vertices, row by row, an `x` and a `y` from its centre. */
  addMesh(seed: SpriteSeed): [SceneNode, (positions: Float32Array) => void];
}

/** Fills the stage, and returns the function that moves it on by one frame. */
export function buildMeshes(scene: Scene, sheets: Sheet[], stage: MeshStage): () => void {
  const poses = Array.from({ length: POSES }, (_, index) => pose(scene, (index / POSES) * 2 * Math.PI));
  const benders: ((positions: Float32Array) => void)[] = [];
  const addSprite = (seed: SpriteSeed) => {
    const [node, bend] = stage.addMesh(seed);
    benders.push(bend);
    return node;
  };
  const move = buildSprites(scene, sheets, { ...stage, addSprite });

  let frame = 0;
  const bendAll = () => {
    for (let i = 0; i < benders.length; i++) benders[i](poses[(i + frame) % POSES]);
  };
  bendAll();
  return () => {
    frame++;
    move();
    bendAll();
  };
}

/** Each axis ripples along the other, by a twelfth of the size. */
function pose({ mesh, size }: Scene, phase: number): Float32Array {
  const side = mesh!.cells + 1;
  return Float32Array.from({ length: side * side * 2 }, (_, at) => {
    const place = [(at >> 1) % side, Math.floor((at >> 1) / side)].map((step) => step / (side - 1));
    return size * (place[at % 2] - 0.5 + Math.sin(phase + 4 * place[1 - (at % 2)]) / 12);
  });
}

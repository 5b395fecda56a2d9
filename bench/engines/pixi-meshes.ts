/** PixiJS's meshes, which it batches if they have at most 100 vertices. */

import { Mesh, PlaneGeometry, type Container, type Texture } from 'pixi.js';
import type { Plane } from '../scenes/catalog.ts';
import type { MeshStage } from '../scenes/meshes.ts';

export function meshAdder(world: Container, { cells }: Plane, textures: Texture[]): MeshStage['addMesh'] {
  return ({ x, y, image }) => {
    const geometry = new PlaneGeometry({ verticesX: cells + 1, verticesY: cells + 1 });
    const buffer = geometry.getBuffer('aPosition');
    const bend = (positions: Float32Array) => {
      buffer.data.set(positions);
      buffer.update();
    };
    return [world.addChild(new Mesh({ geometry, texture: textures[image], x, y })), bend];
  };
}

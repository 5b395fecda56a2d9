/** Quadrille's mesh scenes. Only they import the meshes, as that changes the core that a page fetches. */

import type { Renderer, Texture } from 'quadrille';
import { Mesh } from 'quadrille/meshes';
import type { Plane } from '../scenes/catalog.ts';
import type { MeshStage } from '../scenes/meshes.ts';

export function meshAdder(
  { scene }: Renderer,
  { cells, hard }: Plane,
  textures: Texture[],
): MeshStage['addMesh'] {
  return ({ x, y, image }) => {
    const mesh = scene.add(
      new Mesh(textures[image], { x, y, columns: cells, rows: cells, softEdges: !hard }),
    );
    return [mesh, (positions) => mesh.setPositions(positions)];
  };
}

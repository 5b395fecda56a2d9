/** Quadrille's tile scenes. Only they import tiles, as that changes the core that a page fetches. */

import { Texture, type Renderer } from 'quadrille';
import { TileLayer, Tileset } from 'quadrille/tiles';
import type { TileStage, TileWorld } from '../scenes/tiles.ts';

export function tileStage({ scene }: Renderer, { map, cell, tile, sheet, layers }: TileWorld): TileStage {
  const tileset = new Tileset(Texture.fromImage(sheet).grid({ frameWidth: tile.x, frameHeight: tile.y }));
  const grid = { width: cell.x, height: cell.y, shape: map.isometric ? 'isometric' : 'orthogonal' } as const;
  const nodes = layers.map((rows) => scene.add(new TileLayer(tileset, { grid, rows })));
  const { camera } = scene;
  Object.assign(camera, { origin: { x: 0, y: 0 }, zoom: map.zoom ?? 1, snapToPixels: map.snapped ?? false });
  return {
    put: (layer, x, y, id) => nodes[layer].put(x, y, id),
    scrollCamera(x, y) {
      camera.scrollX = x;
      camera.scrollY = y;
    },
  };
}

/** Quadrille's vector scenes. Only they import the shapes, as that changes the core that a page fetches. */

import type { Renderer } from 'quadrille';
import { Graphics } from 'quadrille/shapes';
import type { SpriteStage } from '../scenes/sprites.ts';
import type { VectorStage } from '../scenes/vectors.ts';

export function vectorStage({ scene }: Renderer, stage: SpriteStage): VectorStage {
  return {
    ...stage,
    zoom: (zoom) => void (scene.camera.zoom = zoom),
    addPen(alpha) {
      const node = scene.add(new Graphics());
      return {
        node,
        clear: () => node.clear(),
        circle: (x, y, radius, color) => node.circle(x, y, radius).fill({ color, alpha }),
        roundRect: (x, y, width, height, radius, color) =>
          node.roundRect(x, y, width, height, radius).fill({ color, alpha }),
        polygon: (points, color) => node.polygon(points).fill({ color, alpha }),
        polyline: (points, width, color) => node.polyline(points).stroke({ color, alpha, width }),
      };
    },
  };
}

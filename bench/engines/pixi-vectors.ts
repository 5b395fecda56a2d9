/** PixiJS's graphics, whose edges are jagged without MSAA. */

import { Graphics, type Container } from 'pixi.js';
import { HEIGHT, WIDTH } from '../scenes/catalog.ts';
import type { SpriteStage } from '../scenes/sprites.ts';
import type { VectorStage } from '../scenes/vectors.ts';

export function vectorStage(world: Container, stage: SpriteStage): VectorStage {
  return {
    ...stage,
    zoom(zoom) {
      world.scale = zoom;
      world.pivot.set((WIDTH / 2) * (1 - 1 / zoom), (HEIGHT / 2) * (1 - 1 / zoom));
    },
    addPen(alpha) {
      const node = world.addChild(new Graphics());
      // It keeps the lists that it is given.
      return {
        node,
        clear: () => node.clear(),
        circle: (x, y, radius, color) => node.circle(x, y, radius).fill({ color, alpha }),
        roundRect: (x, y, width, height, radius, color) =>
          node.roundRect(x, y, width, height, radius).fill({ color, alpha }),
        polygon: (points, color) => node.poly(points.slice()).fill({ color, alpha }),
        polyline: (points, width, color) => node.poly(points.slice(), false).stroke({ color, alpha, width }),
      };
    },
  };
}

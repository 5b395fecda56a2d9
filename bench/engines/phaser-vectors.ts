/** Phaser's graphics. */

import type * as Phaser from 'phaser';
import type { SpriteStage } from '../scenes/sprites.ts';
import type { VectorStage } from '../scenes/vectors.ts';

export function vectorStage(host: Phaser.Scene, stage: SpriteStage): VectorStage {
  return {
    ...stage,
    zoom: (zoom) => host.cameras.main.setZoom(zoom),
    addPen(alpha) {
      const node = host.add.graphics();
      const trace = (points: number[]) => {
        node.beginPath().moveTo(points[0], points[1]);
        for (let at = 2; at < points.length; at += 2) node.lineTo(points[at], points[at + 1]);
        return node;
      };
      return {
        node,
        clear: () => node.clear(),
        circle: (x, y, radius, color) => node.fillStyle(color, alpha).fillCircle(x, y, radius),
        roundRect: (x, y, width, height, radius, color) =>
          node.fillStyle(color, alpha).fillRoundedRect(x, y, width, height, radius),
        polygon: (points, color) => node.fillStyle(color, alpha) && trace(points).closePath().fillPath(),
        polyline: (points, width, color) => node.lineStyle(width, color, alpha) && trace(points).strokePath(),
      };
    },
  };
}

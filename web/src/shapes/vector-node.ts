import { core } from '../internal/core.ts';
import { point } from '../internal/shapes.ts';
import { SceneNode } from '../node.ts';
import type { Point } from '../types.ts';
import { createGraphics } from './core.ts';

/** A node that draws paths. They are antialiased, stay smooth at any zoom, and batch with sprites. */
export abstract class VectorNode extends SceneNode {
  /** @internal */
  constructor() {
    super(createGraphics());
  }

  /** Whether a fill or a stroke covers a point of its own coordinates. A hairline counts as one unit wide. */
  contains(local: Point): boolean {
    const [x, y] = point.write(local, 'point');
    return core.graphics_contain(this._id, x, y);
  }
}

import type { SceneNode } from '../node.ts';
import { Scene } from '../scene.ts';

/** The scene that a node is in, if any. */
export function sceneOf(node: SceneNode): Scene | null {
  while (node._parent) node = node._parent;
  return node instanceof Scene ? node : null;
}

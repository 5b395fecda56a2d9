/**
 * Frees nodes that are in no container once the program has let go of them.
 *
 * Watching an object is slow, and most nodes are added as soon as they are made, so only those that
 * are still orphans when the current task ends are watched.
 */

import { DEAD_SLOT } from './columns.ts';
import { core } from './core.ts';

interface Orphan {
  _id: number;
  _parent: object | null;
}

let candidates: Orphan[] = [];
const watchedSlots = new Set<number>();
const registry = new FinalizationRegistry((slot: number) => {
  watchedSlots.delete(slot);
  core.destroy_node(slot);
});

export function watchOrphan(node: Orphan): void {
  if (candidates.push(node) === 1) queueMicrotask(watchCandidates);
}

export function unwatchOrphan(node: Orphan): void {
  if (watchedSlots.size > 0 && watchedSlots.delete(node._id)) registry.unregister(node);
}

function watchCandidates(): void {
  for (const node of candidates) {
    if (node._parent || node._id === DEAD_SLOT || watchedSlots.has(node._id)) continue;
    watchedSlots.add(node._id);
    registry.register(node, node._id, node);
  }
  candidates = [];
}

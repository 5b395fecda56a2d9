import { QuadrilleError } from './error.ts';
import { checkWhole } from './internal/check.ts';
import { core } from './internal/core.ts';
import { forwardTo } from './internal/supplies.ts';
import { unwatchOrphan } from './internal/orphans.ts';
import { configure, forward } from './internal/properties.ts';
import { boolean } from './internal/shapes.ts';
import { SceneNode, slotOf, type NodeOptions } from './node.ts';

/** Starting values for a container's properties. */
export interface ContainerOptions extends NodeOptions, Partial<Pick<Container, 'sortByY' | 'cached'>> {}

/** A node that holds others, and passes its transform, tint, alpha and blend mode on to them. */
export class Container extends SceneNode {
  /** @internal By slot. The core knows their order. */
  readonly _children = new Map<number, SceneNode>();

  /** Draws children of equal depth in order of their `y`, so that lower ones stand in front. */
  declare sortByY: boolean;
  /**
   * Keeps what it holds as a texture, so that moving, turning or fading it draws one quad. Any edit within it
   * paints the texture again. This needs `quadrille/painting`.
   */
  declare cached: boolean;

  static {
    forward(this.prototype, 'node_property', { sortByY: boolean });
    forwardTo('painting', this.prototype, 'cached');
  }

  constructor(options?: ContainerOptions);
  /** @internal */
  constructor(options: undefined, slot: number);
  constructor(options?: ContainerOptions, slot = core.create_container()) {
    super(slot);
    configure(this, options);
  }

  /** A new array of its children in the order they were given, before any sorting by depth. */
  get children(): readonly SceneNode[] {
    return Object.freeze(Array.from(core.children(this._id), (slot) => this._children.get(slot)!));
  }

  /** How many children it has. */
  get childCount(): number {
    return this._children.size;
  }

  /** Moves `child` here, after the other children or with `index` of them before it, and returns it. */
  add<Child extends SceneNode>(child: Child, index?: number): Child {
    core.attach(this._id, slotOf(child, 'child'), index === undefined ? index : checkWhole(index, 'index'));
    unwatchOrphan(child);
    child._parent?._children.delete(child._id);
    child._parent = this;
    this._children.set(child._id, child);
    return child;
  }

  /** Takes out one of its children, and returns it. */
  remove<Child extends SceneNode>(child: Child): Child {
    if (!this._children.has(slotOf(child, 'child')) && !child.destroyed) {
      throw new QuadrilleError('invalid', 'the node is not a child of this container');
    }
    child.removeFromParent();
    return child;
  }

  /** @internal The wrapper of a descendant. */
  _find(slot: number): SceneNode | undefined {
    const path = [];
    for (let at: number | undefined = slot; at !== this._id; at = core.parent(at)) {
      if (at === undefined) return undefined;
      path.push(at);
    }
    return path.reduceRight<SceneNode>((node, at) => (node as Container)._children.get(at)!, this);
  }

  /** @internal */
  override _bury(pending: SceneNode[]): void {
    super._bury(pending);
    for (const child of this._children.values()) pending.push(child);
    this._children.clear();
  }
}

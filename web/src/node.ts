import type { Container } from './container.ts';
import type { CustomBlend } from './effects/blend.ts';
import type { Filter } from './effects/filter.ts';
import type { Mask } from './effects/mask.ts';
import type { SelfShadow } from './lighting/accessors.ts';
import type { BlendMode } from './mirrored.ts';
import { blendMode } from './internal/blend-mode.ts';
import { checkNumber, refuse } from './internal/check.ts';
import { packColor, unpackColor } from './internal/color.ts';
import * as columns from './internal/columns.ts';
import { DEAD_SLOT, MOVED, REORDERED, RESHAPED, mark } from './internal/columns.ts';
import { core } from './internal/core.ts';
import { forwardTo } from './internal/supplies.ts';
import { unwatchOrphan, watchOrphan } from './internal/orphans.ts';
import { ask, forward, tell } from './internal/properties.ts';
import * as shapes from './internal/shapes.ts';
import type { Color, Matrix, Point, Rect } from './types.ts';

type Placement = 'x' | 'y' | 'rotation' | 'scale' | 'scaleX' | 'scaleY' | 'skew' | 'depth' | 'layer';

const EFFECTS = [
  'filters',
  'screenFilters',
  'mask',
  'clip',
  'filterArea',
  'isolated',
  'customBlend',
] as const;

const LIGHTING = ['lit', 'lightLayers', 'selfShadow'] as const;

/** Starting values for the properties that every node has. */
export interface NodeOptions extends Partial<
  Pick<
    SceneNode,
    Placement | (typeof EFFECTS | typeof LIGHTING)[number] | 'alpha' | 'tint' | 'visible' | 'blendMode'
  >
> {
  scrollFactor?: number | Point;
}

const layers = new WeakMap<SceneNode, Container | null>();

/**
 * Anything in a scene's tree.
 *
 * Any number is accepted. A node whose transform holds a NaN or an infinity is not drawn or picked,
 * nor is anything in it, until that is put right.
 */
export abstract class SceneNode {
  /** @internal Its slot in the columns. */
  _id: number = DEAD_SLOT;
  /** @internal */
  _parent: Container | null = null;

  /** Whether it is drawn, with everything in it. */
  declare visible: boolean;
  /** Leans its vertical axis towards `+x` by `x` radians, and its horizontal one towards `+y` by `y`. */
  declare skew: Point;
  /** How it meets what is behind it. `null`, the default, follows its parent. */
  declare blendMode: BlendMode | null;
  /** From its own coordinates, whose zero is its origin, to the world's. */
  declare readonly worldTransform: Matrix;
  /** The world rectangle around it and its visible descendants, if there is anything to enclose. */
  declare readonly bounds: Rect | null;
  /** As {@link bounds}, in its own coordinates. */
  declare readonly localBounds: Rect | null;

  /** Its own filters, which turn and scale with it. This and the effects below need `quadrille/effects`. */
  declare filters: Filter[];
  /** Shows it only where a node or a texture is, after its own filters. */
  declare mask: Mask | null;
  /** The filters that follow its mask. They work in each camera's viewport, so they neither turn nor scale. */
  declare screenFilters: Filter[];
  /** Shows only what lies in this rectangle of its own coordinates. While that is upright it costs no pass. */
  declare clip: Rect | null;
  /** The box of its own filters and of a texture that masks it. `null` is the box around all that it shows. */
  declare filterArea: Rect | null;
  /** Draws it as one picture, so that its parts hide one another at any alpha. Filters and masks do so too. */
  declare isolated: boolean;
  /** Blends it, as one picture, by a setting of the hardware in place of its blend mode. */
  declare customBlend: CustomBlend | null;

  /**
   * Whether the scene's lights decide how bright it is. For this and the next two, `null`, the default, follows its
   * parent. They need `quadrille/lighting`.
   */
  declare lit: boolean | null;
  /**
   * A bit for each of 16 layers. A light shines only on nodes, and is blocked only by casters, with which it shares
   * one. Everything is on the first to begin with.
   */
  declare lightLayers: number | null;
  /** Has the dark parts of its texture lose the light that comes in low. `true` takes the default settings. */
  declare selfShadow: Partial<SelfShadow> | boolean | null;

  static {
    const { boolean, nullable, number, point, rect, struct } = shapes;
    const worldTransform = struct({ a: number, b: number, c: number, d: number, e: number, f: number });
    const derived = { worldTransform, bounds: nullable(rect), localBounds: nullable(rect) };
    const own = { visible: boolean, skew: point, blendMode: nullable(blendMode) };
    forward(this.prototype, 'node_property', own, derived);
    forwardTo('effects', this.prototype, ...EFFECTS);
    forwardTo('lighting', this.prototype, ...LIGHTING);
  }

  /** @internal */
  constructor(slot: number) {
    this._id = slot;
    watchOrphan(this);
  }

  /** Where its origin lies across its parent. */
  get x(): number {
    return columns.position[this._id * 2];
  }
  set x(x: number) {
    columns.position[this._id * 2] = checkNumber(x, 'x');
    mark(this._id, MOVED);
  }

  /** Where its origin lies down its parent. */
  get y(): number {
    return columns.position[this._id * 2 + 1];
  }
  set y(y: number) {
    columns.position[this._id * 2 + 1] = checkNumber(y, 'y');
    mark(this._id, MOVED);
  }

  /** Clockwise radians about its origin. */
  get rotation(): number {
    return columns.rotation[this._id];
  }
  set rotation(radians: number) {
    columns.rotation[this._id] = checkNumber(radians, 'rotation');
    mark(this._id, RESHAPED);
  }

  /** Sets both scales, and reads as {@link scaleX}. */
  get scale(): number {
    return this.scaleX;
  }
  set scale(scale: number) {
    this.scaleX = this.scaleY = checkNumber(scale, 'scale');
  }

  /** Multiplies its width, about its origin. */
  get scaleX(): number {
    return columns.scale[this._id * 2];
  }
  set scaleX(scale: number) {
    columns.scale[this._id * 2] = checkNumber(scale, 'scaleX');
    mark(this._id, RESHAPED);
  }

  /** Multiplies its height, about its origin. */
  get scaleY(): number {
    return columns.scale[this._id * 2 + 1];
  }
  set scaleY(scale: number) {
    columns.scale[this._id * 2 + 1] = checkNumber(scale, 'scaleY');
    mark(this._id, RESHAPED);
  }

  /** From 0 to 1. A container fades each child, so overlaps among them show unless it is {@link isolated}. */
  get alpha(): number {
    return columns.alpha[this._id];
  }
  set alpha(alpha: number) {
    columns.alpha[this._id] = checkNumber(alpha, 'alpha');
    mark(this._id, RESHAPED);
  }

  /** Colours it. A container's tint multiplies everything in it. */
  get tint(): Color {
    return unpackColor(columns.tint[this._id]);
  }
  set tint(tint: Color) {
    columns.tint[this._id] = packColor(tint, 'tint');
    mark(this._id, RESHAPED);
  }

  /** It is drawn over siblings of lower depth. Ties keep their order, and NaN counts as 0. */
  get depth(): number {
    return columns.depth[this._id];
  }
  set depth(depth: number) {
    columns.depth[this._id] = checkNumber(depth, 'depth');
    mark(this._id, REORDERED);
  }

  /**
   * Scales the cameras' scroll for it: 0 pins it, and less than 1 makes it seem far away. A
   * container's factor multiplies its children's.
   */
  get scrollFactor(): Point {
    return ask('node_property', this, 'scrollFactor', shapes.pair);
  }
  set scrollFactor(factor: number | Point) {
    tell('node_property', this, 'scrollFactor', shapes.pair.write(factor, 'scrollFactor'));
  }

  /** A container among whose children it is drawn, while all else still comes from its parent. */
  get layer(): Container | null {
    const layer = layers.get(this);
    return layer && !layer.destroyed ? layer : null;
  }
  set layer(layer: Container | null) {
    core.set_layer(this._id, layer === null ? undefined : slotOf(layer, 'layer'));
    layers.set(this, layer);
  }

  /** The container that holds it. */
  get parent(): Container | null {
    return this._parent;
  }

  /** Whether it, or a container that held it, was destroyed. */
  get destroyed(): boolean {
    return this._id === DEAD_SLOT;
  }

  /** Converts a point from its own coordinates to the world's. */
  toWorld(point: Point): Point {
    return ask('node_property', this, 'toWorld', shapes.point, shapes.point.write(point, 'point'));
  }

  /** Converts a point from the world's coordinates to its own. It is NaN at a scale of zero. */
  toLocal(point: Point): Point {
    return ask('node_property', this, 'toLocal', shapes.point, shapes.point.write(point, 'point'));
  }

  /** Takes it out of its container. It is freed once the program holds it no more. */
  removeFromParent(): void {
    core.detach(this._id);
    this._parent?._children.delete(this._id);
    this._parent = null;
    watchOrphan(this);
  }

  /** Frees it now, with everything in it. Doing so again does nothing. */
  destroy(): void {
    if (this.destroyed) return;
    core.destroy_node(this._id);
    this._parent?._children.delete(this._id);
    unwatchOrphan(this);
    const pending: SceneNode[] = [this];
    for (let node; (node = pending.pop());) node._bury(pending);
  }

  /** @internal Forgets the slot, and adds what the node held to `pending`. */
  _bury(_pending: SceneNode[]): void {
    this._id = DEAD_SLOT;
    this._parent = null;
  }
}

/** @internal */
export function slotOf(node: SceneNode, name: string): number {
  return node instanceof SceneNode ? node._id : refuse(name, 'a node', node);
}

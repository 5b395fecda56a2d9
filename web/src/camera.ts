import type { Filter } from './effects/filter.ts';
import type { Mask } from './effects/mask.ts';
import type { CameraEffect } from './mirrored.ts';
import { checkNumber, checkOptions } from './internal/check.ts';
import { core, type Core } from './internal/core.ts';
import { listen } from './internal/listeners.ts';
import { writeEase } from './internal/ease.ts';
import { forwardTo } from './internal/supplies.ts';
import { ask, forward } from './internal/properties.ts';
import * as shapes from './internal/shapes.ts';
import { slotOf, type SceneNode } from './node.ts';
import type { Scene } from './scene.ts';
import { textureId, type Texture } from './texture.ts';
import type { Color, Ease, Point, Rect, Size } from './types.ts';

type Aim = 'scrollX' | 'scrollY' | 'center' | 'zoom' | 'stretch' | 'rotation' | 'origin' | 'bounds';
type Output = 'viewport' | 'target' | 'background' | 'alpha' | 'visible' | 'snapToPixels';
type Effects = 'filters' | 'mask' | 'screenFilters';

/** Starting values for a camera's properties. */
export type CameraOptions = Partial<Pick<Camera, Aim | Output | Effects>>;

/** How a camera keeps a node in view. */
export interface FollowOptions {
  /**
   * The share of the gap that closes in each sixtieth of a second, whatever the frame rate. At 1,
   * the default, the camera is locked on, and at 0 it does not follow along that axis.
   */
  lerp?: number | Point;
  /** From the node to the point that is followed. */
  offset?: Point;
  /** A box about the middle of the view, within which that point can move without moving the camera. */
  deadZone?: Size;
}

const { boolean, color, nullable, number, pair, point, rect, size } = shapes;

/** @internal */
export const effect = shapes.choice('fade', 'flash', 'shake', 'pan', 'zoom', 'rotate');

/**
 * A view of a scene. Get one from {@link Scene.camera} or {@link Scene.addCamera}.
 *
 * Effects run on the scene's clock, and starting one replaces any other of its kind. A camera whose
 * numbers are not finite, or whose zoom is zero, shows only its background.
 */
export class Camera {
  /** @internal */
  readonly _id: number;
  /** The scene that it looks at. */
  readonly scene: Scene;
  #target: Texture | null = null;
  #following: SceneNode | null = null;

  /** The world `x` at the viewport's left, before zoom and rotation. */
  declare scrollX: number;
  /** The world `y` at the viewport's top, before zoom and rotation. */
  declare scrollY: number;
  /** The world point at the middle of the viewport. Setting it scrolls. */
  declare center: Point;
  /** How much it enlarges the world. */
  declare zoom: number;
  /** Multiplies the zoom along each of the world's axes. */
  declare stretch: Point;
  /** How far it turns the picture clockwise. */
  declare rotation: number;
  /** The point that zoom and rotation leave in place, in fractions of the viewport. */
  declare origin: Point;
  /** The world rectangle that the view stays inside. A larger view is centred on it. */
  declare bounds: Rect | null;
  /** The part of the screen that it draws in. `null` is all of it. */
  declare viewport: Rect | null;
  /** Fills the viewport first. */
  declare background: Color;
  /** Fades each node that it draws. */
  declare alpha: number;
  /** Whether it draws at all. */
  declare visible: boolean;
  /** Puts upright sprites on whole device pixels, without making what it follows jitter. */
  declare snapToPixels: boolean;
  /** The upright world rectangle around all that it shows. */
  declare readonly visibleWorld: Rect;

  /** Filters all that it draws, within its viewport. This and the next two need `quadrille/effects`. */
  declare filters: Filter[];
  /** Applies after those filters. A texture is stretched over the viewport. */
  declare mask: Mask | null;
  /** Filters the result. Their frame is the whole screen, so they can spread past the viewport. */
  declare screenFilters: Filter[];

  static {
    const properties = {
      scrollX: number,
      scrollY: number,
      center: point,
      zoom: number,
      stretch: point,
      rotation: number,
      origin: point,
      bounds: nullable(rect),
      viewport: nullable(rect),
      background: color,
      alpha: number,
      visible: boolean,
      snapToPixels: boolean,
    };
    forward(this.prototype, 'camera_property', properties, { visibleWorld: rect });
    forwardTo('effects', this.prototype, 'filters', 'mask', 'screenFilters');
  }

  /** @internal */
  constructor(scene: Scene, id: number) {
    this.scene = scene;
    this._id = id;
  }

  /** A {@link Texture.renderTarget} that it draws into each frame, in place of the screen. */
  get target(): Texture | null {
    return this.#target;
  }
  set target(target: Texture | null) {
    core.set_camera_target(this._id, target === null ? undefined : textureId(target));
    this.#target = target;
  }

  /** The node that it keeps in view. */
  get following(): SceneNode | null {
    return this.#following?.destroyed ? null : this.#following;
  }

  /** Whether it, or its scene, was destroyed. */
  get destroyed(): boolean {
    return !this.scene._cameras.has(this._id);
  }

  /** Keeps a node at the middle of the view, or with `null` stops. It moves when a frame is drawn. */
  follow(node: SceneNode | null, options: FollowOptions = {}): void {
    const {
      lerp = 1,
      offset = { x: 0, y: 0 },
      deadZone = { width: 0, height: 0 },
    } = checkOptions(options, ['lerp', 'offset', 'deadZone']);
    const numbers = [
      pair.write(lerp, 'lerp'),
      point.write(offset, 'offset'),
      size.write(deadZone, 'deadZone'),
    ];
    const target = node === null ? undefined : slotOf(node, 'node');
    shapes.send(numbers.flat());
    core.follow(this._id, target);
    this.#following = node;
  }

  /** Leaves a node, with everything in it, out of this camera's picture. */
  hide(node: SceneNode): void {
    core.hidden_from(this._id, slotOf(node, 'node'), true);
  }

  /** Undoes {@link hide}. */
  show(node: SceneNode): void {
    core.hidden_from(this._id, slotOf(node, 'node'), false);
  }

  /** Whether {@link hide} was called for this very node. */
  hides(node: SceneNode): boolean {
    return core.hidden_from(this._id, slotOf(node, 'node'));
  }

  /** The world point shown at a point of the screen. */
  screenToWorld(screen: Point): Point {
    return ask('camera_property', this, 'screenToWorld', point, point.write(screen, 'point'));
  }

  /** The point of the screen that shows a world point. */
  worldToScreen(world: Point): Point {
    return ask('camera_property', this, 'worldToScreen', point, point.write(world, 'point'));
  }

  /** As {@link Scene.pick}, through this camera alone. */
  pick(screen: Point): SceneNode | null {
    return this.scene._pick(screen, this._id);
  }

  /** Covers the view with a colour, and leaves it covered. */
  fadeOut(seconds: number, cover: Color = 0x000000): void {
    this.#start('fadeOut', seconds, color.write(cover, 'color'));
  }

  /** Uncovers the view from a colour. */
  fadeIn(seconds: number, cover: Color = 0x000000): void {
    this.#start('fadeIn', seconds, color.write(cover, 'color'));
  }

  /** Covers the view with a colour at once, and lets it die away. */
  flash(seconds: number, cover: Color = 0xffffff): void {
    this.#start('flash', seconds, color.write(cover, 'color'));
  }

  /** Jolts the picture by up to `intensity`, in fractions of the viewport. */
  shake(seconds: number, intensity: number | Point = 0.02): void {
    this.#start('shake', seconds, pair.write(intensity, 'intensity'));
  }

  /** Moves the middle of the view to a world point. Following waits until it arrives. */
  panTo(world: Point, seconds: number, ease: Ease = 'linear'): void {
    this.#start('panTo', seconds, [...point.write(world, 'point'), ...writeEase(ease)]);
  }

  /** Changes the zoom. */
  zoomTo(zoom: number, seconds: number, ease: Ease = 'linear'): void {
    this.#start('zoomTo', seconds, [...number.write(zoom, 'zoom'), ...writeEase(ease)]);
  }

  /** Changes the rotation, through as many turns as lie between. */
  rotateTo(radians: number, seconds: number, ease: Ease = 'linear'): void {
    this.#start('rotateTo', seconds, [...number.write(radians, 'radians'), ...writeEase(ease)]);
  }

  /** Turns to face the same way as `radians`, by the shorter way round. */
  rotateShortestTo(radians: number, seconds: number, ease: Ease = 'linear'): void {
    this.#start('rotateShortestTo', seconds, [...number.write(radians, 'radians'), ...writeEase(ease)]);
  }

  /** Ends an effect. A fade is lifted; a pan, zoom or rotation stays where it has got to. */
  stop(which: CameraEffect): void {
    this.#start('stop', 0, effect.write(which, 'effect'));
  }

  /** How far an effect has got, from 0 to 1, while it runs. */
  progress(which: CameraEffect): number | null {
    return ask('camera_property', this, 'progress', nullable(number), effect.write(which, 'effect'));
  }

  /** Listens for effects that run to their end. Returns a function that stops listening. */
  on(event: 'effectend', listener: (effect: CameraEffect) => void): () => void {
    return listen(this, ['effectend'], event, listener);
  }

  /** Removes it from its scene. A main camera can only be made invisible. */
  destroy(): void {
    if (this.destroyed) return;
    core.remove_camera(this._id);
    this.scene._cameras.delete(this._id);
  }

  #start(name: Parameters<Core['camera_effect']>[1], seconds: number, numbers: number[]): void {
    shapes.send(numbers);
    core.camera_effect(this._id, name, checkNumber(seconds, 'seconds'));
  }
}

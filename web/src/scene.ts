import { Camera, effect, type CameraOptions } from './camera.ts';
import { Container, type ContainerOptions } from './container.ts';
import { checkNumber } from './internal/check.ts';
import { core } from './internal/core.ts';
import { ANIMATION_EVENTS, clockWatchers, emit, listenedSlots } from './internal/listeners.ts';
import { ask, configure, forward, tell } from './internal/properties.ts';
import { boolean, decode, number, point, whole } from './internal/shapes.ts';
import { forwardTo } from './internal/supplies.ts';
import type { SceneNode } from './node.ts';
import type { Color, Point } from './types.ts';

/** Starting values for a scene's properties. */
export interface SceneOptions
  extends ContainerOptions, Partial<Pick<Scene, 'time' | 'paused' | 'timeScale' | 'ambientLight'>> {}

/**
 * The root of a tree, with the cameras that look at it and its clock. Each renderer comes with one,
 * and can draw any other.
 */
export class Scene extends Container {
  /** @internal By number, in drawing order. */
  readonly _cameras = new Map<number, Camera>();
  /** The first camera, which starts with world 0, 0 at the top left. */
  readonly camera: Camera;

  /** While true, {@link advance} leaves the time alone. */
  declare paused: boolean;
  /** Seconds on the clock for each second given to {@link advance}. */
  declare timeScale: number;
  /** The light that reaches every lit node, a dark grey by default. This needs `quadrille/lighting`. */
  declare ambientLight: Color;

  static {
    forward(this.prototype, 'stage_property', { paused: boolean, timeScale: number });
    forwardTo('lighting', this.prototype, 'ambientLight');
  }

  constructor(options?: SceneOptions) {
    super(undefined, core.create_stage());
    this.camera = this.#adoptCamera(ask('stage_property', this, 'mainCamera', whole));
    configure(this, options);
  }

  /** In drawing order. */
  get cameras(): readonly Camera[] {
    return Object.freeze([...this._cameras.values()]);
  }

  /** Seconds on the clock. Setting it, forwards or back, brings animations and effects to that time. */
  get time(): number {
    return ask('stage_property', this, 'time', number);
  }
  set time(seconds: number) {
    tell('stage_property', this, 'time', number.write(seconds, 'time'));
    this.#dispatchEvents();
  }

  /** Moves the clock on by `seconds` of real time, and returns how far it went. */
  advance(seconds: number): number {
    const step = core.advance(this._id, checkNumber(seconds, 'seconds'));
    this.#dispatchEvents();
    return step;
  }

  /** Adds a camera that draws after the others. */
  addCamera(options?: CameraOptions): Camera {
    const camera = this.#adoptCamera(core.add_camera(this._id));
    configure(camera, options);
    // Where it must scroll to depends on the other options.
    if (options?.center) camera.center = options.center;
    return camera;
  }

  /**
   * The topmost node drawn at a point of the screen, through whichever cameras show it. A node counts
   * over the rectangles that it draws, and containers and emitters are never picked.
   */
  pick(screen: Point): SceneNode | null {
    return this._pick(screen);
  }

  /** @internal */
  _pick(screen: Point, camera?: number): SceneNode | null {
    const [x, y] = point.write(screen, 'point');
    const slot = core.pick(this._id, camera, x, y);
    return (slot !== undefined && this._find(slot)) || null;
  }

  /** @internal */
  override _bury(pending: SceneNode[]): void {
    super._bury(pending);
    this._cameras.clear();
  }

  #adoptCamera(id: number): Camera {
    const camera = new Camera(this, id);
    this._cameras.set(id, camera);
    return camera;
  }

  /** Every target is found before any listener runs, since a listener may destroy nodes and reuse slots. */
  #dispatchEvents(): void {
    const events = core.events();
    const due: [target: SceneNode | Camera | undefined, event: string, detail: unknown][] = [];
    for (let at = 0; at < events.length; at += 3) {
      const event = ANIMATION_EVENTS[events[at]];
      const [id, detail] = [events[at + 1], events[at + 2]];
      if (!event) due.push([this._cameras.get(id), 'effectend', decode(effect, [detail])]);
      else if (listenedSlots.has(id))
        due.push([this._find(id), event, event === 'animationframe' ? detail : undefined]);
    }
    for (const watcher of clockWatchers) watcher(this);
    for (const [target, event, detail] of due) if (target && !target.destroyed) emit(target, event, detail);
  }
}

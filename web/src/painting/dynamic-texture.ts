import { Camera } from '../camera.ts';
import { QuadrilleError } from '../error.ts';
import { checkBoolean, checkFunction, checkNumber, checkWhole, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { sceneOf } from '../internal/scene-of.ts';
import { color, decode, nullable, number, options, point, rect, send } from '../internal/shapes.ts';
import { slotOf, type SceneNode } from '../node.ts';
import { Texture, textureId, type TextureOptions } from '../texture.ts';
import type { Color, Point, Rect } from '../types.ts';
import { checkCoreHasPainting } from './core.ts';
import { OPTIONS, writePlacing, writeTiling } from './placing.ts';
import type { CaptureOptions, Placing, RepeatOptions, StampOptions } from './placing.ts';

/** Applies to the nodes that are painted, as a camera's scroll, zoom and rotation would. */
export interface PaintView {
  readonly scroll: Point;
  readonly zoom: number;
  readonly rotation: number;
}

type Nodes = SceneNode | readonly SceneNode[];

const view = options<PaintView>(
  { scroll: point, zoom: number, rotation: number },
  { scroll: { x: 0, y: 0 }, zoom: 1, rotation: 0 },
);

/**
 * A texture that can be painted, in its own units. Commands wait in a queue until {@link render}, and see
 * nodes as they are then.
 */
export class DynamicTexture {
  #texture: Texture;
  #view = view.write({}, 'view');
  #queue: (() => void)[] = [];
  #preserves = false;

  /** A clear one of this many pixels. */
  constructor(width: number, height: number, options?: TextureOptions) {
    checkCoreHasPainting();
    this.#texture = Texture.renderTarget(width, height, options);
  }

  /** The texture, to show or to read back. After {@link resize} it is another. */
  get texture(): Texture {
    return this.#texture;
  }

  /** How nodes are seen when they are drawn, erased and captured. What is left out is reset. */
  get view(): PaintView {
    return decode(view, this.#view);
  }
  set view(given: Partial<PaintView>) {
    this.#view = view.write(given, 'view');
  }

  /** Whether {@link destroy} was called. */
  get destroyed(): boolean {
    return this.#texture.destroyed;
  }

  /** Lays a colour over an area, or over everything. */
  fill(cover: Color, area: Rect | null = null): this {
    return this.#cover([1, ...color.write(cover, 'color')], area);
  }

  /** Makes an area clear, or everything. */
  clear(area: Rect | null = null): this {
    return this.#cover([0], area);
  }

  /** Paints a texture once. */
  stamp(texture: Texture, placing: StampOptions = {}): this {
    const numbers = writePlacing(placing, OPTIONS.stamp);
    return this.#paintTexture(texture, false, () => numbers);
  }

  /** Paints a rectangle of copies of a texture. */
  repeat(texture: Texture, placing: RepeatOptions = {}): this {
    const [before, after] = [writePlacing(placing, OPTIONS.repeat), writeTiling(placing)];
    const { width, height } = placing;
    if (width !== undefined) checkNumber(width, 'width');
    if (height !== undefined) checkNumber(height, 'height');
    return this.#paintTexture(texture, true, () => [
      ...before,
      width ?? this.#texture.width,
      height ?? this.#texture.height,
      ...after,
    ]);
  }

  /** Paints nodes with all that they hold, each where it stands in its parent. They need not be in a scene, or visible. */
  draw(nodes: Nodes, placing: Placing = {}): this {
    return this.#paintNodes(nodes, writePlacing(placing, OPTIONS.draw), false);
  }

  /** Clears what {@link draw} would cover. */
  erase(nodes: Nodes, placing: Omit<Placing, 'tint' | 'blendMode'> = {}): this {
    return this.#paintNodes(nodes, writePlacing(placing, OPTIONS.erase, 'erase'), false);
  }

  /** Paints nodes where they stand in the world, or where a camera shows them. */
  capture(nodes: Nodes, placing: CaptureOptions = {}): this {
    const numbers = writePlacing(placing, OPTIONS.capture);
    const { camera } = placing;
    if (camera != null && !(camera instanceof Camera)) refuse('camera', 'a camera', camera);
    return this.#paintNodes(nodes, numbers, true, camera?._id);
  }

  /** Queues a call, which may edit anything for the commands that follow it. */
  callback(call: () => void): this {
    return this.#enqueue(checkFunction(call, 'callback'));
  }

  /** Keeps the queue after each {@link render}, to be run again. Turning this off empties it then. */
  preserve(preserves = true): this {
    this.#preserves = checkBoolean(preserves, 'preserves');
    return this;
  }

  /** Runs the queue. A command that fails does not stop the rest, and the first failure is thrown. */
  render(): this {
    this.#checkAlive();
    const failures = this._run();
    if (failures.length > 0) throw failures[0];
    return this;
  }

  /**
   * Gives it another size in pixels at once, keeping what fits of its picture. Nodes that showed the old
   * texture show the new one, but masks and filters must be given it.
   */
  resize(width: number, height: number): this {
    send([checkWhole(width, 'width'), checkWhole(height, 'height')]);
    this.#texture = Texture._wrap(core.resize_target(this.#texture._id));
    return this;
  }

  /** Lets go of its queue and its texture now. Nodes that show the texture keep its pixels. */
  destroy(): void {
    this.#queue = [];
    this.#texture.destroy();
  }

  /** @internal Runs the queue, and returns what its commands threw. Those queued meanwhile wait. */
  _run(): unknown[] {
    const [commands, failures]: [(() => void)[], unknown[]] = [this.#queue, []];
    this.#queue = [];
    for (const command of commands) {
      try {
        command();
      } catch (failure) {
        failures.push(failure);
      }
      if (this.destroyed) return failures;
    }
    if (this.#preserves) this.#queue = commands.concat(this.#queue);
    return failures;
  }

  #cover(paint: number[], area: Rect | null): this {
    const numbers = [...paint, ...nullable(rect).write(area, 'area')];
    return this.#enqueue(() => {
      send(numbers);
      core.paint_area(this.#texture._id);
    });
  }

  #paintTexture(texture: Texture, repeats: boolean, numbers: () => number[]): this {
    textureId(texture);
    return this.#enqueue(() => {
      send(numbers());
      core.paint_texture(this.#texture._id, texture._id, repeats);
    });
  }

  #paintNodes(nodes: Nodes, placing: number[], captures: boolean, camera?: number): this {
    const all: SceneNode[] = Array.isArray(nodes) ? nodes : [nodes];
    for (const node of all) slotOf(node, 'node');
    for (const node of all) {
      this.#enqueue(() => {
        send([...placing, ...this.#view]);
        core.paint_node(this.#texture._id, node._id, sceneOf(node)?._id, captures, camera);
      });
    }
    return this;
  }

  #enqueue(command: () => void): this {
    this.#checkAlive();
    this.#queue.push(command);
    return this;
  }

  #checkAlive(): void {
    if (this.destroyed) throw new QuadrilleError('destroyed', 'the dynamic texture was destroyed');
  }
}

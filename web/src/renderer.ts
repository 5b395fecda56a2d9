import { QuadrilleError } from './error.ts';
import type { FrameStats, Limits } from './mirrored.ts';
import * as check from './internal/check.ts';
import { BACKENDS, core, loadCore, memory, settle, type Device } from './internal/core.ts';
import { suppliedBy } from './internal/supplies.ts';
import { deviceWatchers, frameWatchers } from './internal/listeners.ts';
import { boolean, color, decode, number, send, struct, whole, type Shape } from './internal/shapes.ts';
import { Surface, type Canvas } from './internal/surface.ts';
import { Loader } from './loader.ts';
import { Scene } from './scene.ts';
import type { WarmUpOptions } from './shaders/warm-up.ts';
import { textureId, type Texture } from './texture.ts';
import type { Backend, Color, Point, Size } from './types.ts';

/** How to set up a {@link Renderer}. */
export interface RendererOptions {
  /** Where to draw. By default a new canvas, which is yours to put in the page. */
  canvas?: Canvas;
  /** The width in units. Without it and `height`, the size follows the canvas's size on the page. */
  width?: number;
  /** The height in units. */
  height?: number;
  /** Device pixels to a unit. By default it follows the screen's. */
  pixelRatio?: number;
  /** What each frame starts from. By default nothing, which is black unless `transparent`. */
  background?: Color;
  /** Whether the page shows through wherever the picture is clear. */
  transparent?: boolean;
  /** A back end, or several in order of preference. By default the page's, or else WebGL2. */
  backend?: Backend | readonly Backend[];
}

/** What {@link Renderer.run} gives its callback. */
export interface Tick {
  /** Real seconds since the last frame, and at most a tenth, so that a pause causes no leap. */
  delta: number;
  /** The sum of every `delta` so far. */
  time: number;
}

const OPTIONS = ['canvas', 'width', 'height', 'pixelRatio', 'background', 'transparent', 'backend'];
const LONGEST_STEP = 0.1;
const RECOVERY_POLL_MS = 16;

const limits = struct<Limits>({ textureSize: number, textureLayers: number, bufferSize: number });
const stats = struct<FrameStats>({
  draws: number,
  passes: number,
  reentries: number,
  quads: number,
  uploadBytes: number,
  created: number,
  gpuBytes: number,
});

/** Each canvas in use, with its renderer, whose collection as garbage would blank the picture. */
const users = new WeakMap<Canvas, Renderer | 'starting'>();

/** Draws scenes into a canvas. It recovers from a lost context or device by itself. */
export class Renderer {
  /** The back end that this page draws with. */
  readonly backend: Backend;
  /** The scene that it draws unless it is given another. */
  readonly scene = new Scene();
  /** Loads textures and atlases. */
  readonly load: Loader = new Loader(this);

  readonly #surface: Surface;
  #deviceOrNone: Device | undefined;
  /** The size and ratio that the device was last asked for. */
  #applied: [Size, number] | undefined;
  #frameRequest = 0;

  /** Fetches the back end, if the page has not yet, and opens a device. */
  static async create(options: RendererOptions = {}): Promise<Renderer> {
    const {
      canvas = newCanvas(),
      width,
      height,
      pixelRatio,
      background,
      transparent = false,
    } = check.checkOptions(options, OPTIONS);
    if (typeof canvas?.getContext !== 'function') check.refuse('canvas', 'a canvas', canvas);
    if (users.has(canvas)) throw new QuadrilleError('invalid', 'the canvas has a renderer already');
    const size = width === undefined && height === undefined ? undefined : checkSize(width!, height!);
    check.checkBoolean(transparent, 'transparent');
    const wanted = checkBackends(options.backend);

    const surface = new Surface(canvas, size, checkRatio(pixelRatio));
    let renderer: Renderer | undefined;
    users.set(canvas, 'starting');
    try {
      const backend = await loadCore(wanted);
      const device = await settle<Device>(core.open_renderer(canvas, !('style' in canvas), transparent));
      users.set(canvas, (renderer = new Renderer(backend, device, surface)));
      if (background !== undefined) renderer.background = background;
      renderer.#fit();
      return renderer;
    } catch (error) {
      renderer?.destroy();
      surface.release();
      users.delete(canvas);
      throw error;
    }
  }

  private constructor(backend: Backend, device: Device, surface: Surface) {
    this.backend = backend;
    this.#deviceOrNone = device;
    this.#surface = surface;
  }

  /** What it draws into. */
  get canvas(): Canvas {
    return this.#surface.canvas;
  }

  /** In units, which is what scenes are laid out in. */
  get width(): number {
    return this.#surface.size.width;
  }

  /** In units. */
  get height(): number {
    return this.#surface.size.height;
  }

  /** Device pixels to a unit. Setting `null` has it follow the screen's again. */
  get pixelRatio(): number {
    return this.#surface.pixelRatio;
  }
  set pixelRatio(ratio: number | null) {
    const fixed = checkRatio(ratio ?? undefined);
    this.#fit(this.#surface.size, fixed ?? this.#surface.screenRatio);
    this.#surface.fixedRatio = fixed;
  }

  /** What each frame starts from. */
  get background(): Color {
    return this.#ask('background', color);
  }
  set background(background: Color) {
    send(color.write(background, 'background'));
    this.#device.property('background', 'write');
  }

  /**
   * The bytes of textures in which unchanged filtered pictures are kept from frame to frame. 64 MiB by default.
   * This needs `quadrille/effects`.
   */
  get reuseBytes(): number {
    suppliedBy('effects', 'reuseBytes');
    return this.#ask('reuseBytes', whole);
  }
  set reuseBytes(bytes: number) {
    suppliedBy('effects', 'reuseBytes');
    send(whole.write(bytes, 'reuseBytes'));
    this.#device.property('reuseBytes', 'write');
  }

  /** What the last frame cost. */
  get stats(): Readonly<FrameStats> {
    return this.#ask('stats', stats);
  }

  /** @internal */
  get _device(): Device {
    return this.#device;
  }

  /** The name of the GPU, as far as the browser tells it. */
  get adapter(): string {
    return this.#device.adapter();
  }

  /** What the device can hold. */
  get limits(): Readonly<Limits> {
    return this.#ask('limits', limits);
  }

  /** What all the page's renderers share: how many nodes there are, and the bytes of WebAssembly memory. */
  get usage(): { nodes: number; memoryBytes: number } {
    return { nodes: core.node_count(), memoryBytes: memory.buffer.byteLength };
  }

  /** Whether the context or device is lost. Until it is back, frames are skipped. */
  get lost(): boolean {
    return this.#ask('lost', boolean);
  }

  /** Whether {@link destroy} was called. */
  get destroyed(): boolean {
    return !this.#deviceOrNone;
  }

  /** Sets the size in units, which then no longer follows the page. If it is refused, nothing changes. */
  resize(width: number, height: number): void {
    const size = checkSize(width, height);
    this.#fit(size);
    this.#surface.fix(size);
  }

  /** Draws a frame, without moving the clock. If part of it cannot be drawn, the rest is, and it throws. */
  render(scene: Scene = this.scene): void {
    this.#fit();
    const root = beginFrame(scene);
    this.#ready(scene).render(root);
  }

  /**
   * For each frame of the screen, advances the scene's clock, calls `update` and draws. It replaces
   * any earlier loop, and goes on after an error, which the page reports as uncaught.
   */
  run(update: (tick: Tick) => void = () => {}, scene: Scene = this.scene): void {
    check.checkFunction(update, 'update');
    this.#fit();
    core.set_view_size(rootOf(scene), this.width, this.height);
    this.stop();
    let [last, time] = [NaN, 0];
    const frame = (now: number) => {
      const request = (this.#frameRequest = requestAnimationFrame(frame));
      const delta = Math.min((now - last) / 1000 || 0, LONGEST_STEP);
      last = now;
      time += delta;
      if (scene.destroyed) return this.stop();
      scene.advance(delta);
      if (request === this.#frameRequest) update({ delta, time });
      if (!this.destroyed && !scene.destroyed) this.render(scene);
    };
    this.#frameRequest = requestAnimationFrame(frame);
  }

  /** Ends the loop of {@link run}. */
  stop(): void {
    if (this.#frameRequest) cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = 0;
  }

  /** Converts the place of a pointer, mouse or touch event to a point of the screen, in units. */
  pointerToScreen(event: { clientX: number; clientY: number }): Point {
    const { clientX, clientY } = check.checkObject(event, 'event');
    return this.#surface.locate(check.checkNumber(clientX, 'clientX'), check.checkNumber(clientY, 'clientY'));
  }

  /**
   * Draws a frame and reads it back, or reads a render target as the last frame and any painting since
   * have left it. The pixels have straight alpha.
   */
  async readPixels(source: Scene | Texture = this.scene): Promise<ImageData> {
    if (this.lost) await this.recover();
    this.#fit();
    const isScene = source instanceof Scene;
    const id = isScene ? beginFrame(source) : textureId(source);
    const reading = isScene ? this.#ready(source).capture(id) : this.#ready().read_texture(id);
    const [width, bytes] = await settle<[number, Uint8Array<ArrayBuffer>]>(reading);
    return new ImageData(new Uint8ClampedArray(bytes.buffer), width);
  }

  /** As {@link readPixels}, as a PNG file. */
  async toPng(source: Scene | Texture = this.scene): Promise<Blob> {
    const pixels = await this.readPixels(source);
    const canvas = new OffscreenCanvas(pixels.width, pixels.height);
    canvas.getContext('2d')!.putImageData(pixels, 0, 0);
    return canvas.convertToBlob();
  }

  /** Compiles every built-in shader now, so that none stalls a frame later. `options` need `quadrille/shaders`. */
  warmUp(options?: WarmUpOptions): void {
    this.#device.warm_up();
    if (options) suppliedBy('shaders', 'options').warmUp(this.#device, options);
  }

  /** Resolves when the GPU has drawn every frame so far. */
  async finish(): Promise<void> {
    await settle(this.#device.finish());
  }

  /** Loses the context or device on purpose, to test recovery. */
  loseContext(): void {
    this.#device.lose();
  }

  /** Resolves once there is a context or device to draw with. A loop that keeps drawing has no need of it. */
  async recover(): Promise<void> {
    while (!this.#device.recover()) await new Promise((wake) => setTimeout(wake, RECOVERY_POLL_MS));
  }

  /** Stops drawing, destroys {@link scene}, and gives back the context and all its memory. */
  destroy(): void {
    if (this.destroyed) return;
    this.stop();
    this.scene.destroy();
    this.#device.free();
    this.#deviceOrNone = undefined;
    this.#surface.release();
    users.delete(this.canvas);
  }

  get #device(): Device {
    if (this.#deviceOrNone) return this.#deviceOrNone;
    throw new QuadrilleError('destroyed', 'the renderer was destroyed');
  }

  /** The device, to draw a scene or else only what has been painted. */
  #ready(scene?: Scene): Device {
    for (const watcher of deviceWatchers) watcher(this, this.#device, scene);
    return this.#device;
  }

  #ask<T>(name: Parameters<Device['property']>[0], shape: Shape<T>): T {
    this.#device.property(name, 'read');
    return decode(shape);
  }

  /** A size that is refused is not asked for again, so one that the page imposes fails only once. */
  #fit(size = this.#surface.size, ratio = this.#surface.pixelRatio): void {
    const device = this.#device;
    if (this.#applied?.[0] === size && this.#applied[1] === ratio) return;
    this.#applied = [size, ratio];
    const toPixels = (units: number) => Math.min(Math.max(Math.round(units * ratio), 1), 2 ** 31);
    const [width, height] = [toPixels(size.width), toPixels(size.height)];
    device.resize(width, height, ratio);
    if (!this.scene.destroyed) core.set_view_size(this.scene._id, width / ratio, height / ratio);
  }
}

function newCanvas(): Canvas {
  return typeof document === 'undefined' ? new OffscreenCanvas(300, 150) : document.createElement('canvas');
}

function rootOf(scene: Scene): number {
  return scene instanceof Scene ? scene._id : check.refuse('scene', 'a Scene', scene);
}

/** Returns the scene's root. The watchers may run a program's callbacks, which can destroy anything. */
function beginFrame(scene: Scene): number {
  rootOf(scene);
  for (const watcher of frameWatchers) watcher(scene);
  return scene._id;
}

function checkPositive(value: number, name: string): number {
  return Number.isFinite(value) && value > 0
    ? value
    : check.refuse(name, 'a finite number above zero', value);
}

function checkSize(width: number, height: number): Size {
  return { width: checkPositive(width, 'width'), height: checkPositive(height, 'height') };
}

function checkRatio(ratio: number | undefined): number | undefined {
  return ratio === undefined ? ratio : checkPositive(ratio, 'pixelRatio');
}

function checkBackends(given: RendererOptions['backend']): Backend[] | undefined {
  if (given === undefined) return undefined;
  const wanted = [given].flat();
  if (wanted.length === 0) check.refuse('backend.length', 'at least 1', 0);
  for (const backend of wanted) check.checkChoice(backend, BACKENDS, 'backend');
  return wanted;
}

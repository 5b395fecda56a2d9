import { QuadrilleError } from './error.ts';
import type { GridLayout, Insets, Sampling } from './mirrored.ts';
import { checkBoolean, checkObject, checkWhole, refuse } from './internal/check.ts';
import { core } from './internal/core.ts';
import * as images from './internal/images.ts';
import { ask, forward } from './internal/properties.ts';
import * as shapes from './internal/shapes.ts';
import type { Pixels, Point, Rect, Size } from './types.ts';

/** How a texture's pixels are drawn. */
export type TextureOptions = Partial<Pick<Texture, 'sampling' | 'resolution'>>;

/** Where a frame lies in a sheet, as `x`, `y`, `width` and `height`, and what a packer did to it. */
export interface FrameLayout extends Rect {
  /** Whether the packer turned the frame a quarter clockwise. */
  readonly rotated?: boolean;
  /** Whether it turned it half way round, besides that. Both together are a quarter anticlockwise. */
  readonly upsideDown?: boolean;
  /** Where the kept pixels began in the art, before its clear border was cut away. */
  readonly trimOffset?: Point;
  /** The size of the art before it was trimmed. */
  readonly originalSize?: Size | null;
  /** The default origin of nodes that show the frame, in fractions of the untrimmed art. */
  readonly pivot?: Point | null;
  /** The default borders of a nine-slice made from the frame. */
  readonly borders?: Readonly<Insets> | null;
}

/** A sheet of equal frames in rows. Lengths are pixels of the sheet. */
export type GridOptions = Pick<GridLayout, 'frameWidth' | 'frameHeight'> & Partial<GridLayout>;

const { boolean, nullable, number, options, send, struct, whole } = shapes;
/** @internal */
export const sampling = shapes.choice('linear', 'nearest', 'pixel-art', 'point');
const layout = options<Required<FrameLayout>>(
  {
    x: whole,
    y: whole,
    width: whole,
    height: whole,
    rotated: boolean,
    upsideDown: boolean,
    trimOffset: struct({ x: whole, y: whole }),
    originalSize: nullable(struct({ width: whole, height: whole })),
    pivot: nullable(shapes.point),
    borders: nullable(shapes.insets),
  },
  { rotated: false, upsideDown: false, trimOffset: { x: 0, y: 0 } },
);
const grid = options<GridLayout>(
  { frameWidth: whole, frameHeight: whole, margin: whole, spacing: whole },
  { margin: 0, spacing: 0 },
);

/** @internal The number of a destroyed texture or animation, which names nothing in the core. */
export const RELEASED = -1;

const wrappers = new Map<number, WeakRef<Texture>>();
const registry = new FinalizationRegistry((id: number) => {
  // The number may have a newer wrapper by now.
  if (!wrappers.get(id)?.deref()) release(id);
});

function release(id: number): void {
  wrappers.delete(id);
  core.release_texture(id);
}

/** The number of the browser's image behind each source of pixels that was made from one. */
const imageOfSource = new Map<number, number>();

/**
 * A picture that nodes can show: a whole image, or one frame of a sheet. It belongs to no renderer.
 * Its room on the GPU is reclaimed once no node, animation or variable holds it.
 */
export class Texture {
  /** @internal */
  _id: number;

  /** The width of the untrimmed art in units, which is the width of a sprite that shows it. */
  declare readonly width: number;
  /** The height of the untrimmed art in units. */
  declare readonly height: number;
  /** The width of the untrimmed art in pixels. */
  declare readonly pixelWidth: number;
  /** The height of the untrimmed art in pixels. */
  declare readonly pixelHeight: number;
  /** Pixels to a unit: 2 for art made at twice its size. 1 by default. */
  declare readonly resolution: number;
  /** How it looks when enlarged. `linear` by default. */
  declare readonly sampling: Sampling;
  /** Where it lies in its source image. */
  declare readonly layout: Required<FrameLayout>;

  static {
    const sizes = {
      width: number,
      height: number,
      pixelWidth: whole,
      pixelHeight: whole,
      resolution: number,
    };
    forward(this.prototype, 'texture_property', {}, { ...sizes, sampling, layout });
  }

  private constructor(id: number) {
    this._id = id;
    wrappers.set(id, new WeakRef(this));
    registry.register(this, id);
  }

  /** Copies raw pixels. `premultiplied` says that their colour is already multiplied by their alpha. */
  static fromPixels(pixels: Pixels, options: TextureOptions & { premultiplied?: boolean } = {}): Texture {
    const { premultiplied = false, ...style } = checkObject(options, 'options');
    const id = core.texture_from_pixels(...unpack(pixels), checkBoolean(premultiplied, 'premultiplied'));
    return Texture.#styled(id, style);
  }

  /**
   * Shows a canvas, a bitmap or a loaded `<img>`, which it keeps and does not copy: leave its size
   * alone, do not close it, and call {@link refresh} after drawing on it.
   */
  static fromImage(image: images.BrowserImage, options: TextureOptions = {}): Texture {
    const kinds = /^\[object (HTMLCanvasElement|OffscreenCanvas|ImageBitmap|HTMLImageElement)]$/;
    if (!kinds.test(Object.prototype.toString.call(image)))
      refuse('image', 'a canvas, bitmap or <img>', image);
    return Texture._hold({ lasting: image, isBorrowed: true }, options);
  }

  /** A clear texture of this many pixels, for a camera to draw into. */
  static renderTarget(width: number, height: number, options: TextureOptions = {}): Texture {
    return Texture.#styled(
      core.render_target(checkWhole(width, 'width'), checkWhole(height, 'height')),
      options,
    );
  }

  /** @internal */
  static _hold(image: images.HeldImage, options: TextureOptions): Texture {
    const imageId = images.holdImage(image);
    try {
      const texture = Texture.#styled(
        core.texture_from_image(...images.sizeOf(image.lasting), imageId),
        options,
      );
      imageOfSource.set(texture.#source(), imageId);
      return texture;
    } catch (error) {
      images.releaseImage(imageId);
      throw error;
    }
  }

  /** @internal The one wrapper of a texture that the core holds under `id`. */
  static _wrap(id: number): Texture {
    return wrappers.get(id)?.deref() ?? new Texture(id);
  }

  static #styled(id: number, options: TextureOptions): Texture {
    try {
      return restyle(id, options, { sampling: 'linear', resolution: 1 });
    } finally {
      core.release_texture(id);
    }
  }

  /** Whether {@link destroy} was called. */
  get destroyed(): boolean {
    return this._id === RELEASED;
  }

  /** The same pixels with another sampling or resolution. Frames cut from the result share them. */
  with(options: TextureOptions): Texture {
    return restyle(this._id, options, { sampling: this.sampling, resolution: this.resolution });
  }

  /** Cuts out a frame, which needs no padding. Lengths are pixels. */
  frame(frame: FrameLayout): Texture {
    send(layout.write(frame, 'frame'));
    return Texture._wrap(core.cut_frame(this._id));
  }

  /** Cuts it into equal frames, row by row. */
  grid(options: GridOptions): Texture[] {
    send(grid.write(options, 'grid'));
    return Array.from(core.cut_grid(this._id), Texture._wrap);
  }

  /** Replaces pixels in place, from `x`, `y` of this frame. Every frame that shares them changes. */
  update(pixels: Pixels, x = 0, y = 0): void {
    const [width, height, bytes] = unpack(pixels);
    const image = images.heldImage(imageOfSource.get(this.#source()));
    if (!image)
      return core.update_texture(this._id, checkWhole(x, 'x'), checkWhole(y, 'y'), width, height, bytes);

    // The browser holds these pixels, so the core only says where the region lies.
    if (image.isBorrowed)
      throw new QuadrilleError('invalid', 'draw on the canvas itself, then call refresh()');
    if (bytes.length !== width * height * 4)
      refuse('pixels.data.length', `${width * height * 4}`, bytes.length);
    const part = this.frame({ x, y, width, height });
    const [region, source] = [part.layout, part.#source()];
    part.destroy();
    if (
      region.rotated ||
      region.upsideDown ||
      region.width !== width ||
      region.height !== height ||
      source !== this.#source()
    ) {
      throw new QuadrilleError('invalid', 'a rotated or trimmed frame is updated through its sheet');
    }
    images.drawOver(image, new ImageData(new Uint8ClampedArray(bytes), width, height), region.x, region.y);
    this.refresh();
  }

  /** Has the pixels uploaded again, after the canvas behind it was drawn on. */
  refresh(): void {
    const image = images.heldImage(imageOfSource.get(this.#source()));
    const size = image && images.sizeOf(image.lasting).join('x');
    if (size !== image?.size) refuse('the size of the image', image!.size!, size);
    core.refresh_texture(this._id);
  }

  /** Lets go of it now, not when it is garbage. Nodes, animations and frames that use it keep its pixels. */
  destroy(): void {
    release(this._id);
    this._id = RELEASED;
  }

  #source(): number {
    return ask('texture_property', this, 'source', whole);
  }
}

function restyle(id: number, given: TextureOptions, defaults: TextureOptions): Texture {
  send(options<TextureOptions>({ sampling, resolution: number }, defaults).write(given, 'options'));
  return Texture._wrap(core.restyle_texture(id));
}

function unpack(pixels: Pixels): [width: number, height: number, bytes: Uint8Array] {
  const { width, height, data } = checkObject(pixels, 'pixels');
  if (!(data instanceof Uint8Array || data instanceof Uint8ClampedArray))
    refuse('pixels.data', 'bytes', data);
  return [checkWhole(width, 'width'), checkWhole(height, 'height'), data as Uint8Array];
}

/** @internal */
export function textureId(texture: Texture): number {
  return texture instanceof Texture ? texture._id : refuse('texture', 'a Texture', texture);
}

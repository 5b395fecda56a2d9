/** A canvas's size: in units, in device pixels, and on the page. */

import { QuadrilleError } from '../error.ts';
import type { Point, Size } from '../types.ts';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export class Surface {
  readonly canvas: Canvas;
  /** In units. */
  size: Size;
  /** `undefined` follows the device's. */
  fixedRatio: number | undefined;
  #observer: ResizeObserver | undefined;

  /** With no `size`, it follows the canvas's size on the page. */
  constructor(canvas: Canvas, size: Size | undefined, fixedRatio: number | undefined) {
    this.canvas = canvas;
    this.fixedRatio = fixedRatio;
    this.size = size ?? { width: canvas.width, height: canvas.height };
    this.#pinNaturalSize();
    if (size || !('style' in canvas)) return;

    const follow = ({ width, height }: Size) => {
      if (width > 0 && height > 0) this.size = { width, height };
    };
    follow(contentBox(canvas));
    this.#observer = new ResizeObserver(([entry]) => follow(entry.contentRect));
    this.#observer.observe(canvas);
  }

  get screenRatio(): number {
    return 'style' in this.canvas ? devicePixelRatio : 1;
  }

  get pixelRatio(): number {
    return this.fixedRatio ?? this.screenRatio;
  }

  fix(size: Size): void {
    this.#observer?.disconnect();
    this.size = size;
    this.#pinNaturalSize();
  }

  /** From the coordinates of a pointer event to units. */
  locate(clientX: number, clientY: number): Point {
    const { canvas, size } = this;
    if (!('style' in canvas))
      throw new QuadrilleError('invalid', 'an OffscreenCanvas has no place on the page');
    const [outer, content] = [canvas.getBoundingClientRect(), contentBox(canvas)];
    const x = ((clientX - outer.x) * canvas.offsetWidth) / outer.width - content.x;
    const y = ((clientY - outer.y) * canvas.offsetHeight) / outer.height - content.y;
    return { x: (x * size.width) / content.width, y: (y * size.height) / content.height };
  }

  /** Leaves the canvas sized in units, as the next renderer expects to find it. */
  release(): void {
    this.#observer?.disconnect();
    Object.assign(this.canvas, this.size);
  }

  /**
   * An unstyled canvas is as large on the page as it has pixels, so it would grow with the pixel
   * ratio. This makes it as large as it has units, and still lets any CSS size win.
   */
  #pinNaturalSize(): void {
    const { canvas, size } = this;
    if (!('style' in canvas)) return;
    canvas.style.contain = 'size';
    canvas.style.containIntrinsicSize = `${size.width}px ${size.height}px`;
    if (/^(auto|$)/.test(getComputedStyle(canvas).aspectRatio)) {
      canvas.style.aspectRatio = `auto ${size.width} / ${size.height}`;
    }
  }
}

/** Where the picture lies within the element's border box, before any CSS transform. */
function contentBox(canvas: HTMLCanvasElement): DOMRect {
  const style = getComputedStyle(canvas);
  const [left, top, right, bottom] = (['Left', 'Top', 'Right', 'Bottom'] as const).map(
    (side) => parseFloat(style[`padding${side}`]) || 0,
  );
  const [width, height] = [canvas.clientWidth - left - right, canvas.clientHeight - top - bottom];
  return new DOMRect(canvas.clientLeft + left, canvas.clientTop + top, width, height);
}

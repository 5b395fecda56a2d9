import type { Curve } from './mirrored.ts';

/** `0xRRGGBB` or any CSS colour. It reads back as a number if opaque, and as `#rrggbbaa` if not. */
export type Color = number | string;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** An upright rectangle, from its top left corner. */
export interface Rect extends Point, Size {}

/** Takes `x`, `y` to `a * x + c * y + e`, `b * x + d * y + f`, as a `DOMMatrix` does. */
export type Matrix = Readonly<Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f', number>>;

/** Top left, top right, bottom left, bottom right. */
export type Corners<T> = readonly [T, T, T, T];

/** How progress is spread over a duration. `steps-4` takes four equal jumps, the last at the very end. */
export type Ease = 'linear' | `${Curve}-${'in' | 'out' | 'in-out'}` | `steps-${number}`;

/** RGBA bytes with straight alpha, in rows from the top. An `ImageData` is one. */
export interface Pixels extends Size {
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** A way to the GPU. */
export type Backend = 'webgl2' | 'webgpu';

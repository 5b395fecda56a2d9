/** Types that mirror the Rust types of the same names. */

import type { FurtherBlendMode } from './effects/blend.ts';

/**
 * How a node's colour meets what is already drawn. `add` batches with `normal`. The first five apply to each
 * thing that a container holds, in turn. The rest, which are Canvas 2D's and those that PixiJS adds, treat the
 * node as one picture.
 */
export type BlendMode = 'normal' | 'add' | 'multiply' | 'screen' | 'erase' | FurtherBlendMode;

/**
 * How a picture's tint changes its colours. `fill` is a flat silhouette, `multiply-two` gives darks the
 * second tint, and `multiply-add` adds it.
 */
export type TintMode =
  'multiply' | 'fill' | 'add' | 'screen' | 'overlay' | 'hard-light' | 'multiply-two' | 'multiply-add';

/**
 * How a texture looks when enlarged. `pixel-art` keeps texels square and even at any scale or angle. `point` is
 * `nearest` even when shrunk, as map editors export a still picture.
 */
export type Sampling = 'linear' | 'nearest' | 'pixel-art' | 'point';

/** A timed change to a camera. */
export type CameraEffect = 'fade' | 'flash' | 'shake' | 'pan' | 'zoom' | 'rotate';

/** The shape of an ease. */
export type Curve =
  | 'quad'
  | 'cubic'
  | 'quart'
  | 'quint'
  | 'sine'
  | 'expo'
  | 'circ'
  | 'back'
  | 'bounce'
  | 'elastic'
  | 'smoothstep';

/** A distance inwards from each side. */
export type Insets = Record<'left' | 'top' | 'right' | 'bottom', number>;

export interface GridLayout {
  frameWidth: number;
  frameHeight: number;
  /** Unused pixels above and to the left of the first frame. */
  margin: number;
  /** Unused pixels between frames. */
  spacing: number;
}

export interface Playback {
  /** How many more times it plays. `Infinity` loops. */
  repeat: number;
  /** Plays to the last frame and back to the first each time. */
  yoyo: boolean;
  /** Plays from the last frame to the first. */
  reverse: boolean;
  /** Seconds for which the first frame waits. */
  delay: number;
  /** Seconds between one time and the next. */
  repeatDelay: number;
  /** Multiplies the frame rate, but not the delays. */
  speed: number;
  /** How many frames to skip the first time. */
  startFrame: number;
}

/** The work in one frame. The numbers are exact. */
export interface FrameStats {
  draws: number;
  passes: number;
  /** Passes that return to a target which the frame had already left. */
  reentries: number;
  /** Quads drawn, counting those in the margin around each view. */
  quads: number;
  uploadBytes: number;
  /** Buffers and textures created. */
  created: number;
  /** Bytes of buffers and textures that the device holds after the frame. */
  gpuBytes: number;
}

/** What a device can hold: a texture's side in pixels, an array's layers, and a buffer's bytes. */
export type Limits = Record<'textureSize' | 'textureLayers' | 'bufferSize', number>;

export interface AtlasData {
  pages: {
    image: string | null;
    normalMap: string | null;
    premultiplied: boolean;
    resolution: number;
    frames: FrameData[];
  }[];
  animations: Record<string, string[]>;
  slices: Record<string, { firstFrame: number; part: FrameData | null }[]>;
  related: string[];
}

export interface FrameData {
  name: string;
  region: [x: number, y: number, width: number, height: number];
  rotated: boolean;
  upsideDown: boolean;
  trimOffset: [x: number, y: number];
  originalSize: [width: number, height: number];
  pivot: [x: number, y: number] | null;
  borders: [left: number, top: number, right: number, bottom: number] | null;
  duration: number | null;
}

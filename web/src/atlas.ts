import type { Animation } from './animation.ts';
import { refuse } from './internal/check.ts';
import { naturalOrder, notFound } from './internal/names.ts';
import type { AtlasData, FrameData } from './mirrored.ts';
import type { FrameLayout, Texture, TextureOptions } from './texture.ts';

/** How to load an atlas. Its file gives the resolution. */
export interface AtlasOptions extends Pick<TextureOptions, 'sampling'> {
  /** A texture for each page, in place of the images that the file names. */
  pages?: readonly Texture[];
}

/** The seconds for which an animation shows a frame whose file does not say. */
const DEFAULT_DURATION = 1 / 24;

/** Named textures, cut from one or more pages. Get one from `renderer.load.atlas`. */
export class Atlas {
  /** The name of every frame, in natural order: `run2` before `run10`. */
  readonly frameNames: readonly string[];
  /** The name of every animation that the file lists. */
  readonly animationNames: readonly string[];
  /** The name of every one of Aseprite's slices. */
  readonly sliceNames: readonly string[];
  readonly #frames: Map<string, Texture>;
  readonly #durations: Map<string, number>;
  readonly #animations: Map<string, string[]>;
  readonly #slices: Map<string, AtlasData['slices'][string]>;
  readonly #Animation: typeof Animation;

  /** @internal */
  constructor(frames: Map<string, Texture>, data: AtlasData, animationClass: typeof Animation) {
    this.#frames = frames;
    const all = data.pages.flatMap((page) => page.frames);
    this.#durations = new Map(all.map(({ name, duration }) => [name, duration ?? DEFAULT_DURATION]));
    this.#animations = new Map(Object.entries(data.animations));
    this.#slices = new Map(Object.entries(data.slices));
    this.#Animation = animationClass;
    this.frameNames = Object.freeze([...frames.keys()].sort(naturalOrder));
    this.animationNames = Object.freeze([...this.#animations.keys()]);
    this.sliceNames = Object.freeze([...this.#slices.keys()]);
  }

  /** The frame with exactly this name. */
  frame(name: string): Texture {
    return this.#frames.get(name) ?? notFound('atlas', 'frame', name, this.frameNames);
  }

  /** The frames whose names begin with `prefix`, in natural order. It is an error if there are none. */
  framesWithPrefix(prefix: string): Texture[] {
    if (typeof prefix !== 'string') refuse('prefix', 'a string', prefix);
    const names = this.frameNames.filter((name) => name.startsWith(prefix));
    if (names.length === 0) notFound('atlas', 'frame', `${prefix}*`, this.frameNames);
    return names.map((name) => this.frame(name));
  }

  /** The frames of an animation that the file lists. */
  animationFrames(name: string): Texture[] {
    return this.#steps(name).map((frame) => this.frame(frame));
  }

  /** An animation that the file lists, with its durations, or at 24 frames a second if it gives none. */
  animation(name: string): Animation {
    const durations = this.#steps(name).map((frame) => this.#durations.get(frame)!);
    return new this.#Animation(this.animationFrames(name), { durations });
  }

  /** One of Aseprite's slices, with its pivot and borders, cut from the frame of this number. It is `null` where it is hidden. */
  slice(name: string, frame = 0): Texture | null {
    const keys = this.#slices.get(name) ?? notFound('atlas', 'slice', name, this.sliceNames);
    const [part, whole] = [
      keys.findLast((key) => key.firstFrame <= frame)?.part,
      [...this.#frames.values()][frame],
    ];
    return part && whole ? whole.frame(layoutOf(part)) : null;
  }

  /** Destroys every frame. Nodes and animations that use one keep its pixels. */
  destroy(): void {
    for (const frame of this.#frames.values()) frame.destroy();
  }

  #steps(animation: string): string[] {
    return this.#animations.get(animation) ?? notFound('atlas', 'animation', animation, this.animationNames);
  }
}

/** @internal */
export function layoutOf(frame: FrameData): FrameLayout {
  const { region, rotated, upsideDown, trimOffset, originalSize, pivot, borders } = frame;
  const [x, y, width, height] = region;
  return {
    x,
    y,
    width,
    height,
    rotated,
    upsideDown,
    trimOffset: { x: trimOffset[0], y: trimOffset[1] },
    originalSize: { width: originalSize[0], height: originalSize[1] },
    pivot: pivot && { x: pivot[0], y: pivot[1] },
    borders: borders && { left: borders[0], top: borders[1], right: borders[2], bottom: borders[3] },
  };
}

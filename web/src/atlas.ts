import { QuadrilleError } from './error.ts';
import { refuse } from './internal/check.ts';
import type { Texture, TextureOptions } from './texture.ts';

/** How to load an atlas. Its file gives the resolution. */
export interface AtlasOptions extends Pick<TextureOptions, 'sampling'> {
  /** A texture for each page, in place of the images that the file names. */
  pages?: readonly Texture[];
}

const LISTED_NAMES = 8;
const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;

/** Named textures, cut from one or more pages. Get one from `renderer.load.atlas`. */
export class Atlas {
  /** The name of every frame, in natural order: `run2` before `run10`. */
  readonly frameNames: readonly string[];
  /** The name of every animation that the file lists. */
  readonly animationNames: readonly string[];
  readonly #frames: Map<string, Texture>;
  readonly #animations: Map<string, string[]>;

  /** @internal */
  constructor(frames: Map<string, Texture>, animations: Map<string, string[]>) {
    this.#frames = frames;
    this.#animations = animations;
    this.frameNames = Object.freeze([...frames.keys()].sort(naturalOrder));
    this.animationNames = Object.freeze([...animations.keys()]);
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
    const names = this.#animations.get(name) ?? notFound('atlas', 'animation', name, this.animationNames);
    return names.map((frame) => this.frame(frame));
  }

  /** Destroys every frame. Nodes and animations that use one keep its pixels. */
  destroy(): void {
    for (const frame of this.#frames.values()) frame.destroy();
  }
}

/** @internal Lists the names that sort next to the missing one, which catches most slips. */
export function notFound(holder: string, what: string, name: string, known: readonly string[]): never {
  const wanted = String(name);
  const place = known.filter((other) => naturalOrder(other, wanted) < 0).length;
  const near = known.slice(Math.max(0, place - LISTED_NAMES / 2)).slice(0, LISTED_NAMES);
  const hint = near.length > 0 ? `the nearest are ${JSON.stringify(near)}` : 'it has none at all';
  throw new QuadrilleError(
    'not-found',
    `the ${holder} has no ${what} named ${JSON.stringify(wanted)}; ${hint}`,
  );
}

import { checkArray, checkOptions } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { loadError, type FileSource } from '../internal/files.ts';
import type { Sampling } from '../mirrored.ts';
import { textureId, type Texture } from '../texture.ts';
import { checkCoreHasText } from './core.ts';
import { checkString } from './style.ts';

export interface GridFontOptions {
  /** A CSS list of families for the characters that it lacks. */
  fallback?: string;
}

export interface BitmapFontOptions extends GridFontOptions {
  /** What its pages hold, if its file does not say or is wrong. */
  kind?: 'plain' | 'sdf' | 'msdf';
  /** The texels that a distance field spans, likewise. */
  range?: number;
  /** Its images, in place of those that its file names. */
  pages?: FileSource[];
  /** By default `pixel-art` if the font was made without smoothing, and otherwise `linear`. */
  sampling?: Sampling;
}

const GONE = 2 ** 32 - 1;
const registry = new FinalizationRegistry((id: number) => core.release_font(id));

/** A font whose glyphs are pictures or distance fields. */
export class BitmapFont {
  /** The size that it was made at, which a text in it has by default. */
  readonly size: number;
  /** @internal */
  _id: number;

  /** A font of equal cells, such as `Texture.grid` cuts, which show `characters` in turn. */
  static fromGrid(frames: readonly Texture[], characters: string, options: GridFontOptions = {}): BitmapFont {
    const size = checkArray(frames, 'frames')[0]?.pixelHeight ?? 1;
    return new BitmapFont(
      size,
      frames,
      checkString(characters, 'characters'),
      [],
      checkOptions(options, ['fallback']),
    );
  }

  /** @internal */
  constructor(
    size: number,
    frames: readonly Texture[],
    characters: string,
    measures: number[],
    options: GridFontOptions,
  ) {
    checkCoreHasText();
    const fallback = checkString(options.fallback ?? 'sans-serif', 'fallback');
    this.size = size;
    this._id = core.create_bitmap_font(
      Uint32Array.from(frames, textureId),
      characters,
      fallback,
      new Float64Array(measures),
    );
    registry.register(this, this._id, this);
  }

  /** Frees it once no text shows it. A text that has it can still be given other words, but not another style. */
  destroy(): void {
    if (registry.unregister(this)) core.release_font(this._id);
    this._id = GONE;
  }
}

/** BMFont as text, XML, binary or JSON, or msdf-atlas-gen's JSON, with its pages. */
export async function loadBitmapFont(
  source: FileSource,
  options: BitmapFontOptions = {},
): Promise<BitmapFont> {
  checkOptions(options, ['kind', 'range', 'pages', 'sampling', 'fallback']);
  checkCoreHasText();
  const { fontOf } = await import('./bitmap-font-pages.ts').catch((cause: unknown) => {
    throw loadError('fetch', 'the bitmap font reader', cause);
  });
  return fontOf(source, options, BitmapFont);
}

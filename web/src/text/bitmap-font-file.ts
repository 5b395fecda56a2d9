/** Follows a bitmap font's file to its pages, and gives both as plain data. The reader is fetched on first use. */

import type { FontFile } from '../../wasm/fonts/quadrille_web_fonts.js';
import { beside } from '../internal/beside.ts';
import { checkArray, checkChoice, refuse } from '../internal/check.ts';
import { fetchFile, loadError, nameOf, type FileSource } from '../internal/files.ts';

/** These two mirror their namesakes in `quadrille-assets`. */
export interface BitmapFontData {
  name: string;
  size: number;
  lineHeight: number;
  base: number;
  pages: string[];
  glyphs: BitmapGlyphData[];
  kernings: [first: number, second: number, amount: number][];
  fieldRange: number | null;
  isSmooth: boolean;
}

export interface BitmapGlyphData {
  character: number | null;
  page: number;
  region: [x: number, y: number, width: number, height: number];
  offset: [x: number, y: number];
  advance: number;
}

/** RGBA with straight alpha. */
export interface PagePixels {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface BitmapFontFileOptions {
  kind?: (typeof KINDS)[number];
  range?: number;
  pages?: FileSource[];
}

/** In the order that the reader counts them. */
const KINDS = ['plain', 'sdf', 'msdf'] as const;
/** One more than the reader takes, so that a larger file is refused without being copied whole. */
const MOST_BYTES = 2 ** 25 + 1;
const LONGEST_SIDE = 16_384;

const fetchReader = async () => {
  const reader = await import('../../wasm/fonts/quadrille_web_fonts.js');
  await reader.default();
  return reader;
};
let readerReady: ReturnType<typeof fetchReader> | undefined;

export async function readBitmapFont(
  source: FileSource,
  { kind, range, pages: given }: BitmapFontFileOptions = {},
): Promise<{ data: BitmapFontData; pages: PagePixels[] }> {
  const kindIndex = kind === undefined ? undefined : checkChoice(kind, KINDS, 'kind');
  if (range !== undefined && !(Number.isFinite(range) && range > 0)) refuse('range', 'above zero', range);
  if (given !== undefined) checkArray(given, 'pages');

  readerReady ??= fetchReader().catch((cause: unknown) => {
    readerReady = undefined;
    throw loadError('fetch', 'the bitmap font reader', cause);
  });
  const [file, reader] = await Promise.all([fetchFile(source), readerReady]);
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  const font = decoding(source, () => new reader.FontFile(bytes));
  try {
    const bitmaps = await Promise.all(findPages(source, font.page_names(), given).map(decodePage));
    return decoding(source, () => {
      addPages(font, bitmaps);
      const data: BitmapFontData = JSON.parse(font.prepare(kindIndex, range));
      return { data, pages: data.pages.map((_, index) => preparedPage(font, index)) };
    });
  } finally {
    font.free();
  }
}

function decoding<T>(source: FileSource, step: () => T): T {
  try {
    return step();
  } catch (cause) {
    throw loadError('decode', nameOf(source), cause);
  }
}

function findPages(source: FileSource, names: string[], given?: FileSource[]): FileSource[] {
  if (given?.length === names.length) return given;
  if (given) {
    throw loadError(
      'invalid',
      nameOf(source),
      `it has ${names.length} pages, but ${given.length} were given`,
    );
  }
  if (source instanceof Blob) {
    throw loadError('invalid', nameOf(source), 'a Blob has no files beside it; give the pages option');
  }
  const namesake = String(source).replace(/(\.\w+)?([?#].*)?$/, '.png');
  return names.map((name) => (name ? beside(source, name) : namesake));
}

async function decodePage(source: FileSource): Promise<ImageBitmap> {
  const unaltered = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const bitmap = await createImageBitmap(await fetchFile(source), unaltered).catch(() => {
    throw loadError('decode', nameOf(source), 'it is corrupt, or is not an image');
  });
  if (Math.max(bitmap.width, bitmap.height) <= LONGEST_SIDE) return bitmap;
  const size = `${bitmap.width}x${bitmap.height}`;
  throw loadError('limit', nameOf(source), `${size} pixels is over the limit of ${LONGEST_SIDE} a side`);
}

/** A 2D canvas premultiplies, which ruins channels that hold data of their own, so WebGL is preferred. */
function addPages(font: FontFile, bitmaps: ImageBitmap[]): void {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  try {
    for (const bitmap of bitmaps) {
      font.add_page(bitmap.width, bitmap.height, (gl && readExactly(gl, bitmap)) ?? readFromCanvas(bitmap));
      bitmap.close();
    }
  } finally {
    // A page may have few contexts at once.
    gl?.getExtension('WEBGL_lose_context')?.loseContext();
  }
}

function readExactly(gl: WebGL2RenderingContext, bitmap: ImageBitmap): Uint8Array | undefined {
  const [texture, pixels] = [gl.createTexture(), new Uint8Array(bitmap.width * bitmap.height * 4)];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.deleteTexture(texture);
  return gl.getError() === gl.NO_ERROR && !gl.isContextLost() ? pixels : undefined;
}

function readFromCanvas(bitmap: ImageBitmap): Uint8Array {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
}

function preparedPage(font: FontFile, index: number): PagePixels {
  const [data, width] = [font.page_pixels(index), font.page_width(index)];
  return { width, height: data.length / width / 4, data };
}

/** Follows a map to its files and images. It is fetched, with its reader, on first use. */

import initReader, { Reader, parse_csv, type Draft } from '../../wasm/maps/quadrille_web_maps.js';
import { QuadrilleError } from '../error.ts';
import { beside } from '../internal/beside.ts';
import { decodeImage, fetchFile, loadError, nameOf, type FileSource } from '../internal/files.ts';
import type { Sampling } from '../mirrored.ts';
import type { Renderer } from '../renderer.ts';
import { Texture } from '../texture.ts';
import type { MapData, MapImage } from './map-data.ts';

export interface MapFiles {
  data: MapData;
  /** For each tileset, its tiles by number. */
  textures: Map<number, Texture>[];
  cells: Uint32Array;
}

/** One more than the reader takes, so that a larger file is refused without being copied whole. */
const MOST_BYTES = 2 ** 28 + 1;
const CUTOUT_NUMBERS = 8;

let readerReady: Promise<unknown> | undefined;

export async function readMap(
  renderer: Renderer,
  source: FileSource,
  sampling?: Sampling,
  siblings?: readonly string[],
): Promise<MapFiles> {
  const [first] = await Promise.all([bytesOf(source), loadReader()]);
  let draft: Draft | undefined;
  let sheets: (Texture | Error)[] = [];
  /** What the reader refuses after a file failed to arrive is that failure. */
  let code: 'decode' | 'fetch' = 'decode';
  const reader = new Reader(
    nameOf(source)
      .replace(/[?#].*/s, '')
      .split('/')
      .at(-1)!,
    siblings && [...siblings],
  );
  try {
    reader.provide(reader.wanted()[0], first);
    for (let paths; (paths = reader.wanted()).length > 0;) {
      const files = await Promise.all(paths.map((path) => attempt(() => bytesOf(beside(source, path)))));
      for (const [index, file] of files.entries()) {
        if (file instanceof Error) code = 'fetch';
        reader.provide(
          paths[index],
          file instanceof Error ? new Uint8Array() : file,
          file instanceof Error ? file.message : undefined,
        );
      }
    }
    draft = reader.finish();
    const images: MapImage[] = JSON.parse(draft.images());
    sheets = await Promise.all(
      images.map((image) => attempt(() => loadImage(renderer, image, source, sampling))),
    );
    if (sheets.some((sheet) => sheet instanceof QuadrilleError && sheet.code === 'fetch')) code = 'fetch';
    const sizes = sheets.flatMap((sheet) =>
      sheet instanceof Error ? [0, 0] : [sheet.pixelWidth, sheet.pixelHeight],
    );
    const failures = sheets.map((sheet) => (sheet instanceof Error ? sheet.message : ''));
    const data: MapData = JSON.parse(draft.resolve(Uint32Array.from(sizes), failures));
    const textures = data.tilesets.map((_, index) => cut(draft!.cutouts(index), sheets as Texture[]));
    return { data, textures, cells: draft.take_cells() };
  } catch (cause) {
    throw loadError(code, nameOf(source), cause);
  } finally {
    reader.free();
    draft?.free();
    for (const sheet of sheets) if (sheet instanceof Texture) sheet.destroy();
  }
}

export async function readCsv(source: FileSource): Promise<Uint32Array[]> {
  const [bytes] = await Promise.all([bytesOf(source), loadReader()]);
  try {
    const numbers = parse_csv(bytes);
    const [width, tiles] = [numbers[0], numbers.subarray(1)];
    return Array.from({ length: tiles.length / width }, (_, y) => tiles.subarray(y * width, (y + 1) * width));
  } catch (cause) {
    throw loadError('decode', nameOf(source), cause);
  }
}

function loadReader(): Promise<unknown> {
  return (readerReady ??= initReader().catch((cause: unknown) => {
    readerReady = undefined;
    throw loadError('fetch', 'the map reader', cause);
  }));
}

async function bytesOf(source: FileSource): Promise<Uint8Array> {
  return new Uint8Array(await (await fetchFile(source)).slice(0, MOST_BYTES).arrayBuffer());
}

async function attempt<T>(task: () => Promise<T>): Promise<T | Error> {
  try {
    return await task();
  } catch (error) {
    return error as Error;
  }
}

async function loadImage(
  renderer: Renderer,
  image: MapImage,
  map: FileSource,
  sampling?: Sampling,
): Promise<Texture> {
  if (image.kind === 'swatches') {
    const data = Uint8Array.from(image.colors.flatMap(channelsOf));
    return Texture.fromPixels({ width: image.colors.length, height: 1, data }, { sampling: 'nearest' });
  }
  const source = image.kind === 'file' ? beside(map, image.path) : new Blob([Uint8Array.from(image.bytes)]);
  if (image.colorKey === null) return renderer.load.texture(source, { sampling });

  const { lasting, decoded = lasting as ImageBitmap } = await decodeImage(
    await fetchFile(source),
    nameOf(source),
    renderer.limits.textureSize,
  );
  const context = new OffscreenCanvas(decoded.width, decoded.height).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.drawImage(decoded, 0, 0);
  const pixels = context.getImageData(0, 0, decoded.width, decoded.height);
  decoded.close();
  const words = new Uint32Array(pixels.data.buffer);
  const [key] = new Uint32Array(Uint8Array.from(channelsOf(image.colorKey).with(3, 255)).buffer);
  for (let at = 0; at < words.length; at++) if (words[at] === key) words[at] = 0;
  return Texture.fromPixels(pixels, { sampling });
}

/** From `#rrggbbaa`. */
function channelsOf(color: string): number[] {
  return [1, 3, 5, 7].map((at) => parseInt(color.slice(at, at + 2), 16));
}

function cut(cutouts: Uint32Array, sheets: Texture[]): Map<number, Texture> {
  const textures = new Map<number, Texture>();
  for (let at = 0; at < cutouts.length; at += CUTOUT_NUMBERS) {
    const [number, image, x, y, width, height, fullWidth, fullHeight] = cutouts.subarray(
      at,
      at + CUTOUT_NUMBERS,
    );
    textures.set(
      number,
      sheets[image].frame({ x, y, width, height, originalSize: { width: fullWidth, height: fullHeight } }),
    );
  }
  return textures;
}

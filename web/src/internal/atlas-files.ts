/**
 * Follows an atlas file to its images and related files. It is fetched, with its parser, on first use. Bundlers
 * move whatever it imports into a file apart, which compresses worse, so the loader lends it most of what it needs.
 */

import initParser, { isFlipbook, parse } from '../../wasm/atlas/quadrille_web_atlas.js';
import type { Animation } from '../animation.ts';
import { Atlas, layoutOf, type AtlasOptions } from '../atlas.ts';
import type { Loader } from '../loader.ts';
import type { AtlasData } from '../mirrored.ts';
import type { Texture } from '../texture.ts';
import type { Pixels } from '../types.ts';
import { beside } from './beside.ts';
import { fetchFile, loadError, nameOf, type FileSource } from './files.ts';
import type { suppliers } from './supplies.ts';

type Lent = [
  loader: Loader,
  textures: typeof Texture,
  animations: typeof Animation,
  supplied: typeof suppliers,
];
type Page = AtlasData['pages'][number];

/** For each page, the file that names its image, or the pixels that the atlas itself holds. */
interface Contents {
  data: AtlasData;
  origins: ({ file: FileSource } | Pixels)[];
}

/** One more than any decoder takes, so that a larger file is refused without being copied whole. */
const MOST_BYTES = 2 ** 26 + 1;

const parser = once('the atlas parser', async () => ({ default: initParser }));
const flipbooks = once('the animation decoder', () => import('../../wasm/flipbooks/quadrille_web_pixels.js'));
const images = once('the image decoder', () => import('../../wasm/images/quadrille_web_pixels.js'));

export async function loadAtlas(source: FileSource, options: AtlasOptions, ...lent: Lent): Promise<Atlas> {
  const [{ sampling, pages: given }, [loader, textures, animations, { lighting }]] = [options, lent];
  const { data, origins } = await readFiles(source);
  if (given && given.length !== data.pages.length) {
    throw loadError(
      'invalid',
      nameOf(source),
      `it has ${data.pages.length} pages, but ${given.length} were given`,
    );
  }

  async function loadPage(
    { image, normalMap, premultiplied, resolution }: Page,
    index: number,
  ): Promise<Texture> {
    const [origin, style] = [origins[index], { sampling, resolution }];
    if (given) return given[index].with(style);
    if (!('file' in origin)) return textures.fromPixels(origin, style);
    if (image === null) throw loadError('decode', nameOf(source), 'it names no image; give the pages option');
    if (premultiplied)
      return textures.fromPixels(await storedPixels(beside(origin.file, image)), { ...style, premultiplied });

    const load = (path: string) => loader.texture(beside(origin.file, path), style);
    const [sheet, normal] = await Promise.all([load(image), lighting && normalMap ? load(normalMap) : null]);
    if (normal) naming(`the normal map of ${nameOf(source)}`, () => lighting?.().setMaps(sheet, { normal }));
    normal?.destroy();
    return sheet;
  }

  const [sheets, frames] = [await Promise.all(data.pages.map(loadPage)), new Map<string, Texture>()];
  data.pages.forEach((page, index) => {
    for (const frame of page.frames) {
      naming(`frame ${JSON.stringify(frame.name)} of ${nameOf(source)}`, () => {
        if (frames.has(frame.name)) throw new Error('another frame has the same name');
        frames.set(frame.name, sheets[index].frame(layoutOf(frame)));
      });
    }
    sheets[index].destroy();
  });
  return new Atlas(frames, data, animations);
}

async function readFiles(source: FileSource): Promise<Contents> {
  const [first] = await Promise.all([fetchFile(source).then(bytesOf), parser()]);
  if (isFlipbook(first.subarray(0, 8))) {
    const { decode } = await flipbooks();
    const [json, ...pages] = naming(nameOf(source), () => decode(first));
    return { data: JSON.parse(json), origins: pages.map(pixelsOf) };
  }

  const origins: Contents['origins'] = [];
  let json: string | undefined;
  const append = (file: FileSource, bytes: Uint8Array): AtlasData => {
    json = naming(nameOf(file), () => parse(bytes, json));
    const data: AtlasData = JSON.parse(json);
    while (origins.length < data.pages.length) origins.push({ file });
    return data;
  };
  let data = append(source, first);
  // Each file of a set lists all the others, so one list is enough.
  const related = data.related.map((path) => beside(source, path));
  for (const [index, bytes] of (
    await Promise.all(related.map((file) => fetchFile(file).then(bytesOf)))
  ).entries()) {
    data = append(related[index], bytes);
  }
  return { data, origins };
}

async function storedPixels(file: URL): Promise<Pixels> {
  const [bytes, { decodeImage }] = await Promise.all([
    fetchFile(file).then((blob) => blob.arrayBuffer()),
    images(),
  ]);
  return pixelsOf(naming(nameOf(file), () => decodeImage(new Uint8Array(bytes))));
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
}

function pixelsOf([width, data]: [number, Uint8Array]): Pixels {
  return { width, height: data.length / 4 / width, data };
}

/** Says what could not be decoded, if `work` throws. */
function naming<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw loadError('decode', name, cause);
  }
}

/** Fetches and starts a module at the first call, and again after a failure. */
function once<M extends { default(): Promise<unknown> }>(
  name: string,
  fetch: () => Promise<M>,
): () => Promise<M> {
  let ready: Promise<M> | undefined;
  const start = async () => {
    try {
      const module = await fetch();
      await module.default();
      return module;
    } catch (cause) {
      ready = undefined;
      throw loadError('fetch', name, cause);
    }
  };
  return () => (ready ??= start());
}

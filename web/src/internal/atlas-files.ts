/**
 * Follows an atlas file to its images and related files. It is fetched, with its parser, on first use. Bundlers
 * move whatever it imports into a file apart, which compresses worse, so it takes only types from `texture.ts`.
 */

import initParser, { parse } from '../../wasm/atlas/quadrille_web_atlas.js';
import { Atlas, type AtlasOptions } from '../atlas.ts';
import { QuadrilleError } from '../error.ts';
import type { AtlasData, FrameData } from '../mirrored.ts';
import type { Loader } from '../loader.ts';
import type { FrameLayout, Texture } from '../texture.ts';
import { beside } from './beside.ts';
import { fetchFile, loadError, nameOf, type FileSource } from './files.ts';
import type { suppliers } from './supplies.ts';

let parserReady: Promise<unknown> | undefined;

export async function loadAtlas(
  loader: Loader,
  source: FileSource,
  options: AtlasOptions,
  { lighting }: typeof suppliers,
): Promise<Atlas> {
  const { sampling, pages: given } = options;
  const { data, fileOfPage } = await readFiles(source);
  if (given && given.length !== data.pages.length) {
    throw loadError(
      'invalid',
      nameOf(source),
      `it has ${data.pages.length} pages, but ${given.length} were given`,
    );
  }

  const sheets = await Promise.all(
    data.pages.map(async ({ image, normalMap, resolution }, page) => {
      if (given) return given[page].with({ sampling, resolution });
      if (image === null)
        throw loadError('decode', nameOf(source), 'it names no image; give the pages option');
      const load = (path: string) => loader.texture(beside(fileOfPage[page], path), { sampling, resolution });
      const [sheet, normal] = await Promise.all([
        load(image),
        lighting && normalMap ? load(normalMap) : null,
      ]);
      try {
        if (normal) lighting?.().setMaps(sheet, { normal });
      } catch (cause) {
        throw loadError('decode', `the normal map of ${nameOf(source)}`, cause);
      } finally {
        normal?.destroy();
      }
      return sheet;
    }),
  );

  const frames = new Map<string, Texture>();
  data.pages.forEach((page, index) => {
    for (const frame of page.frames) {
      try {
        if (frames.has(frame.name)) throw new QuadrilleError('decode', 'another frame has the same name');
        frames.set(frame.name, sheets[index].frame(layoutOf(frame)));
      } catch (cause) {
        throw loadError('decode', `frame ${JSON.stringify(frame.name)} of ${nameOf(source)}`, cause);
      }
    }
    sheets[index].destroy();
  });
  return new Atlas(frames, new Map(Object.entries(data.animations)));
}

async function readFiles(source: FileSource): Promise<{ data: AtlasData; fileOfPage: FileSource[] }> {
  const fileOfPage: FileSource[] = [];
  let json: string | undefined;
  const append = async (file: FileSource, contents: Blob): Promise<AtlasData> => {
    const bytes = new Uint8Array(await contents.arrayBuffer());
    try {
      json = parse(bytes, json);
    } catch (cause) {
      throw loadError('decode', nameOf(file), cause);
    }
    const data: AtlasData = JSON.parse(json);
    while (fileOfPage.length < data.pages.length) fileOfPage.push(file);
    return data;
  };

  const [first] = await Promise.all([fetchFile(source), loadParser()]);
  let data = await append(source, first);
  // Each file of a set lists all the others, so one list is enough.
  const related = data.related.map((path) => beside(source, path));
  for (const [index, contents] of (await Promise.all(related.map(fetchFile))).entries()) {
    data = await append(related[index], contents);
  }
  return { data, fileOfPage };
}

function loadParser(): Promise<unknown> {
  return (parserReady ??= initParser().catch((cause: unknown) => {
    parserReady = undefined;
    throw loadError('fetch', 'the atlas parser', cause);
  }));
}

function layoutOf({ region, rotated, trimOffset, originalSize, pivot, borders }: FrameData): FrameLayout {
  const [x, y, width, height] = region;
  return {
    x,
    y,
    width,
    height,
    rotated,
    trimOffset: { x: trimOffset[0], y: trimOffset[1] },
    originalSize: { width: originalSize[0], height: originalSize[1] },
    pivot: pivot && { x: pivot[0], y: pivot[1] },
    borders: borders && { left: borders[0], top: borders[1], right: borders[2], bottom: borders[3] },
  };
}

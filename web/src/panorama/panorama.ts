import { QuadrilleError } from '../error.ts';
import { checkObject, checkWhole, refuse } from '../internal/check.ts';
import { decodeImage, fetchFile, loadError, nameOf, type FileSource } from '../internal/files.ts';
import { Texture } from '../texture.ts';
import type { Size } from '../types.ts';

/** Linear radiance, in which white is 1, in rows from the top. A fourth float to a pixel is passed over. */
export interface FloatPixels extends Size {
  readonly data: Float32Array;
}

/** One more than the reader takes, so that a larger file is refused without being copied whole. */
const MOST_BYTES = 2 ** 28 + 1;
/** Of any texture. */
const LONGEST_SIDE = 16_384;

const fetchReader = async () => {
  const reader = await import('../../wasm/panorama/quadrille_web_panorama.js');
  await reader.default();
  return reader;
};
let readerReady: ReturnType<typeof fetchReader> | undefined;

function loadReader(): ReturnType<typeof fetchReader> {
  return (readerReady ??= fetchReader().catch((cause: unknown) => {
    readerReady = undefined;
    throw loadError('fetch', 'the panorama reader', cause);
  }));
}

/**
 * Loads a Radiance `.hdr` file, as a texture whose sRGB-encoded colour is `rgb / a` and may be above 1. Any image
 * that the browser decodes loads as an ordinary texture.
 */
export async function loadPanorama(source: FileSource): Promise<Texture> {
  const [file, name] = [await fetchFile(source), nameOf(source)];
  const [hash, question] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (String.fromCharCode(hash, question) !== '#?') {
    return Texture._hold(await decodeImage(file, name, LONGEST_SIDE), {});
  }
  const [reader, bytes] = await Promise.all([loadReader(), file.slice(0, MOST_BYTES).arrayBuffer()]);
  let decoded: Uint8Array;
  try {
    decoded = reader.decode(new Uint8Array(bytes));
  } catch (cause) {
    throw loadError(cause instanceof RangeError ? 'limit' : 'decode', name, cause);
  }
  const data = decoded.subarray(0, -4);
  return textureOf(data, new DataView(decoded.buffer).getUint32(data.length, true));
}

/** Makes a panorama as {@link loadPanorama} does, from three or four floats to a pixel. */
export async function panoramaFromFloats(pixels: FloatPixels): Promise<Texture> {
  const { width, height, data } = checkObject(pixels, 'pixels');
  if (!(data instanceof Float32Array)) refuse('pixels.data', 'a Float32Array', data);
  const size = [checkWhole(width, 'width'), checkWhole(height, 'height')] as const;
  const reader = await loadReader();
  let packed: Uint8Array;
  try {
    packed = reader.pack(...size, data);
  } catch (cause) {
    throw new QuadrilleError(cause instanceof RangeError ? 'limit' : 'invalid', (cause as Error).message);
  }
  return textureOf(packed, width);
}

function textureOf(data: Uint8Array, width: number): Texture {
  return Texture.fromPixels({ data, width, height: data.length / 4 / width }, { premultiplied: true });
}

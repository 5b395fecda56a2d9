/** Fetching files and decoding images, with errors that name the file. */

import { QuadrilleError, type ErrorCode } from '../error.ts';
import { refuse } from './check.ts';
import type { HeldImage } from './images.ts';

/** A file's address, or the file itself. */
export type FileSource = string | URL | Blob;

/** How PNG, JPEG and WebP name what describes their colours, which comes before their pixels. */
const COLOR_CHUNKS = /gAMA|cHRM|cICP|[iI]CCP|ICC_PROFILE/;
const HEADER_BYTES = 1 << 18;

export function nameOf(source: FileSource): string {
  if (source instanceof Blob) return source instanceof File ? source.name : 'a Blob';
  return String(source).replace(/^(data:.{40}).+/s, '$1…');
}

export function loadError(code: ErrorCode, name: string, cause: unknown): QuadrilleError {
  const isError = cause instanceof Error;
  return new QuadrilleError(
    code,
    `cannot load ${name}: ${isError ? cause.message : cause}`,
    isError ? { cause } : {},
  );
}

export async function fetchFile(source: FileSource): Promise<Blob> {
  if (source instanceof Blob) return source;
  if (typeof source !== 'string' && !(source instanceof URL)) refuse('source', 'a URL or a Blob', source);
  try {
    const response = await fetch(source);
    if (!response.ok) throw new Error(`HTTP ${response.status} ${response.statusText}`.trim());
    return await response.blob();
  } catch (cause) {
    throw loadError('fetch', nameOf(source), cause);
  }
}

export async function decodeImage(file: Blob, name: string, limit: number): Promise<HeldImage> {
  const checkSize = ({ width, height }: HTMLImageElement | ImageBitmap) => {
    if (Math.max(width, height) <= limit) return;
    throw loadError(
      'limit',
      name,
      `${width}x${height} pixels is over this device's limit of ${limit} a side`,
    );
  };
  // The header alone gives the size, so an oversized image is refused before it is decoded.
  const encoded = await holdEncoded(file);
  if (encoded) checkSize(encoded);
  const decoded = await createImageBitmap(file, {
    premultiplyAlpha: 'premultiply',
    colorSpaceConversion: 'none',
  }).catch((cause: unknown) => {
    const kind = file.type ? `this ${file.type} file` : 'it';
    throw Object.assign(loadError('decode', name, `${kind} is corrupt, or is not an image`), { cause });
  });
  checkSize(decoded);
  // Some ways of reading an `<img>` apply its colour profile, so a file that has one stays decoded.
  const hasProfile = COLOR_CHUNKS.test(await file.slice(0, HEADER_BYTES).text());
  return encoded && !hasProfile
    ? { lasting: encoded, decoded, isBorrowed: false }
    : { lasting: decoded, isBorrowed: false };
}

/**
 * An `<img>` keeps a file encoded, yet can be uploaded at once when a lost device is replaced. There
 * is none in a worker, or where the page's policy forbids `blob:` images.
 */
async function holdEncoded(file: Blob): Promise<HTMLImageElement | undefined> {
  if (typeof Image === 'undefined') return undefined;
  const image = new Image();
  await new Promise((settle) => {
    image.onload = image.onerror = settle;
    image.src = URL.createObjectURL(file);
  });
  URL.revokeObjectURL(image.src);
  return image.naturalWidth > 0 ? image : undefined;
}

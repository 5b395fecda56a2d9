/** What every browser test uses: a renderer on the back end under test, flat art, and pictures as text. */

import { QuadrilleError, Renderer, Texture } from 'quadrille';
import type { Backend, ErrorCode, Pixels, RendererOptions, Scene } from 'quadrille';
import { expect, inject, onTestFinished, vi } from 'vitest';

declare module 'vitest' {
  interface ProvidedContext {
    backend: Backend;
  }
}

export const backend = inject('backend');

const PALETTE: Record<string, number[]> = {
  '.': [0, 0, 0, 255],
  ' ': [0, 0, 0, 0],
  R: [255, 0, 0, 255],
  G: [0, 255, 0, 255],
  B: [0, 0, 255, 255],
  Y: [255, 255, 0, 255],
  W: [255, 255, 255, 255],
};

/** A renderer that lasts until the test ends. */
export async function open(width = 4, height = 2, options?: RendererOptions): Promise<Renderer> {
  const renderer = await Renderer.create({ backend, width, height, pixelRatio: 1, ...options });
  onTestFinished(() => renderer.destroy());
  return renderer;
}

/** Pixels from letters of the palette, with a slash between rows. */
export function pixels(art: string): ImageData {
  const rows = art.split('/');
  const bytes = [...rows.join('')].flatMap((letter) => PALETTE[letter]);
  return new ImageData(new Uint8ClampedArray(bytes), rows[0].length);
}

export function texture(art: string): Texture {
  return Texture.fromPixels(pixels(art), { sampling: 'nearest' });
}

export function canvasOf(art: string): OffscreenCanvas {
  const image = pixels(art);
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas;
}

export function file(art: string, type = 'image/png'): Promise<Blob> {
  return canvasOf(art).convertToBlob({ type, quality: 1 });
}

/** The reverse of {@link pixels}. A colour that is not in the palette is a question mark. */
export function letters({ data, width, height }: Pixels): string {
  const letterAt = (at: number) =>
    Object.keys(PALETTE).find((letter) =>
      PALETTE[letter].every((value, channel) => Math.abs(value - data[at * 4 + channel]) <= 3),
    );
  const row = (y: number) => Array.from({ length: width }, (_, x) => letterAt(y * width + x) ?? '?').join('');
  return Array.from({ length: height }, (_, y) => row(y)).join('/');
}

export async function picture(renderer: Renderer, source?: Scene | Texture): Promise<string> {
  return letters(await renderer.readPixels(source));
}

export async function expectPixel(renderer: Renderer, rgba: number[], x = 0): Promise<void> {
  const { data } = await renderer.readPixels();
  const near = rgba.map((value, channel) =>
    Math.abs(value - data[x * 4 + channel]) <= 2 ? value : data[x * 4 + channel],
  );
  expect(near).toEqual(rgba);
}

/** Expects a call to throw or reject with this code, and a message that has all of `parts`. */
export async function expectError(call: () => unknown, code: ErrorCode, ...parts: string[]): Promise<void> {
  const error = await (async () => void (await call()))().catch((thrown: unknown) => thrown);
  expect(error, String(call)).toBeInstanceOf(QuadrilleError);
  expect((error as QuadrilleError).code, `${call}: ${error}`).toBe(code);
  for (const part of parts) expect((error as QuadrilleError).message).toContain(part);
}

export function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** Collects garbage until `isDone`. The test's own time limit ends a wait that never is. */
export async function collectUntil(isDone: () => boolean): Promise<void> {
  do {
    await nextFrame();
    gc!();
    await nextFrame();
  } while (!isDone());
}

/** Answers the page's requests for paths that end with these names, and for any other with a 404. */
export function serve(files: Record<string, Blob | string | object>): void {
  const realFetch = fetch;
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async (url) => {
    const path = decodeURIComponent(new URL(String(url), location.href).pathname);
    if (path.endsWith('.wasm')) return realFetch(url);
    const body = Object.entries(files).find(([name]) => path.endsWith(`/${name}`))?.[1];
    if (!body) return new Response(null, { status: 404 });
    return body instanceof Blob || typeof body === 'string' ? new Response(body) : Response.json(body);
  });
  onTestFinished(() => spy.mockRestore());
}

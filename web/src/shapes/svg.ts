/** SVG files, as geometry or as textures. Animations and scripts do not run, and links are not followed. */

import { checkNumber, checkOptions, checkWhole } from '../internal/check.ts';
import { fetchFile, loadError, nameOf, type FileSource } from '../internal/files.ts';
import { Texture, type TextureOptions } from '../texture.ts';
import type { Graphics } from './graphics.ts';
import { readSvg } from './svg-file.ts';

/** A drawing from an SVG file. */
export interface Svg {
  /** Draws it with its top left at the origin. Others can {@link Graphics.copyFrom | share} its geometry. */
  readonly graphics: Graphics;
  /** Its own size. */
  readonly width: number;
  readonly height: number;
  /** The features for which parts of it are pictures, and not geometry. */
  readonly rasterised: readonly string[];
}

export interface SvgOptions {
  /** Pixels to a unit in the parts that are rasterised. 2 by default. */
  resolution?: number;
}

/** Given only one side, the drawing keeps its proportions. Given neither, it has its own size. */
export interface SvgTextureOptions extends TextureOptions {
  width?: number;
  height?: number;
}

const SVG = 'image/svg+xml';
/** No browser draws on a wider canvas everywhere. */
const LONGEST_SIDE = 16384;

/**
 * Loads an SVG or SVGZ file as geometry, which is sharp at any zoom. Filters, masks, patterns, images, blend modes
 * and faded groups are rasterised, each in its place. Text is refused.
 */
export async function loadSvg(source: FileSource, options: SvgOptions = {}): Promise<Svg> {
  const { resolution } = checkOptions(options, ['resolution']);
  if (resolution !== undefined) checkNumber(resolution, 'resolution');
  return readSvg(source, resolution);
}

/** Has the browser draw an SVG file into a texture of so many pixels. It needs a document, so not a worker. */
export async function loadSvgTexture(source: FileSource, options: SvgTextureOptions = {}): Promise<Texture> {
  const { width, height, ...style } = checkOptions(options, ['width', 'height', 'sampling', 'resolution']);
  const image = await decode(await fetchFile(source)).catch((cause: unknown) => {
    throw loadError('decode', nameOf(source), cause);
  });
  const scale = width ? width / image.width : height ? height / image.height : 1;
  const across = checkWhole(width ?? Math.ceil(image.width * scale - 1e-6), 'width');
  const down = checkWhole(height ?? Math.ceil(image.height * scale - 1e-6), 'height');
  if (Math.min(across, down) < 1 || Math.max(across, down) > LONGEST_SIDE) {
    throw loadError(
      'limit',
      nameOf(source),
      `${across}x${down} pixels is outside 1 to ${LONGEST_SIDE} a side`,
    );
  }
  const canvas = new OffscreenCanvas(across, down);
  const context = canvas.getContext('2d')!;
  context.scale(across / image.width, down / image.height);
  context.drawImage(image, 0, 0, image.width, image.height);
  return Texture.fromImage(canvas, style);
}

/** Its size is that of the drawing, which a browser would not take from a `viewBox` alone. */
async function decode(file: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  const show = async (parts: BlobPart) => {
    image.src = URL.createObjectURL(new Blob([parts], { type: SVG }));
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
  };
  const root = new DOMParser().parseFromString(await file.text(), SVG).documentElement;
  const box = root instanceof SVGSVGElement ? root.viewBox.baseVal : undefined;
  const unsized = ['width', 'height'].every((side) => (root.getAttribute(side) ?? '%').endsWith('%'));
  if (box?.width && unsized) {
    root.setAttribute('width', `${box.width}`);
    root.setAttribute('height', `${box.height}`);
    await show(new XMLSerializer().serializeToString(root));
  } else {
    await show(file);
  }
  return image;
}

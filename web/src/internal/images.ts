/** The images that the browser holds for textures, under the numbers by which the core asks for them. */

/** What a texture can be made from, besides raw pixels. */
export type BrowserImage = HTMLCanvasElement | OffscreenCanvas | ImageBitmap | HTMLImageElement;

export interface HeldImage {
  /** Gives the pixels whenever a device needs them. A file's `<img>` keeps only the encoded form. */
  lasting: BrowserImage;
  /** The same pixels, decoded off the main thread, for the first upload alone. */
  decoded?: ImageBitmap;
  /** Whether it is the caller's, and so not the package's to draw over. */
  isBorrowed: boolean;
  /** As it was when it was first held, which is the size of its textures. */
  size?: string;
}

const held = new Map<number, HeldImage>();
let lastId = 0;

export function holdImage(image: HeldImage): number {
  held.set(++lastId, { ...image, size: sizeOf(image.lasting).join('x') });
  return lastId;
}

export function heldImage(id: number | undefined): HeldImage | undefined {
  return held.get(id!);
}

export function imageToUpload(id: number): BrowserImage | undefined {
  const image = held.get(id);
  if (image?.decoded) queueMicrotask(() => dropDecoded(image));
  return image?.decoded ?? image?.lasting;
}

export function releaseImage(id: number): void {
  const image = held.get(id);
  if (image) dropDecoded(image);
  held.delete(id);
}

export function sizeOf(image: BrowserImage): [width: number, height: number] {
  return 'naturalWidth' in image ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
}

/** Replaces some pixels of a loaded file, which from then on lives in a canvas. */
export function drawOver(image: HeldImage, pixels: ImageData, x: number, y: number): void {
  if (!(image.lasting instanceof OffscreenCanvas)) {
    const canvas = new OffscreenCanvas(...sizeOf(image.lasting));
    canvas.getContext('2d')!.drawImage(image.decoded ?? image.lasting, 0, 0);
    dropDecoded(image);
    image.lasting = canvas;
  }
  image.lasting.getContext('2d')!.putImageData(pixels, x, y);
}

function dropDecoded(image: HeldImage): void {
  image.decoded?.close();
  image.decoded = undefined;
}

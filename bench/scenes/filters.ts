/** The scenes of one filter over the whole screen. Those with no sprites show the scrolling picture. */

import type { Sheet } from './art.ts';

export interface FilterUse {
  /** The name of Quadrille's class. */
  type: string;
  /** Its options. A texture is `picture` or `table`. The peers are set up to match, by the scene's name. */
  options: Record<string, unknown>;
  /** Whether the peer's has another formula or other random numbers, so that its picture cannot be compared. */
  ownLook?: boolean;
}

export const TABLE = { x: 0, y: 100, width: 256, height: 16 };

/** A strip of the picture, to serve as a colour lookup table. */
export function cutTable(picture: Sheet): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: TABLE.width,
    height: TABLE.height,
  });
  canvas.getContext('2d')!.drawImage(picture.canvas, -TABLE.x, -TABLE.y);
  return canvas;
}

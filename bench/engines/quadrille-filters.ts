/** One filter of Quadrille's library. Only these scenes import it, as that changes the core that a page fetches. */

import { Texture, type Renderer } from 'quadrille';
import * as library from 'quadrille/filters';
import type { Sheet } from '../scenes/art.ts';
import { HEIGHT, WIDTH, type Scene } from '../scenes/catalog.ts';
import { cutTable, type FilterUse } from '../scenes/filters.ts';

let classes: object = library;

/** A gradient map is in an entry that takes the full core. */
export async function importFilter({ type }: FilterUse): Promise<void> {
  if (!(type in library)) classes = await import('quadrille/procedural');
}

export function addFilter({ scene: world }: Renderer, { filter, count }: Scene, picture: Sheet): void {
  const { type, options } = filter!;
  const resolved = Object.entries(options).map(([name, value]) => {
    if (value === 'picture') return [name, Texture.fromImage(picture.canvas)];
    return [name, value === 'table' ? Texture.fromImage(cutTable(picture)) : value];
  });
  const Type: typeof library.Twist = Reflect.get(classes, type);
  // A camera's picture has the background in it, which would leave sprites no silhouette.
  if (count > 0) world.filterArea = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
  (count > 0 ? world : world.camera).filters.push(new Type(Object.fromEntries(resolved)));
}

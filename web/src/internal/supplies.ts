/** Nodes and cameras declare properties whose code an entry point supplies, if a page imports it. */

import { QuadrilleError } from '../error.ts';
import type { BlendMode } from '../mirrored.ts';
import type { Texture } from '../texture.ts';
import type { Shape } from './shapes.ts';

/** By entry point. The `this` of an accessor is a node or a camera. */
interface Supplies {
  effects: { accessors: object; blendMode: Shape<BlendMode> };
  lighting: { accessors: object; setMaps(texture: Texture, maps: { normal: Texture }): void };
  painting: { accessors: object };
  shaders: { accessors: object; warmUp(device: object, options: object): void };
}

type Entry = keyof Supplies;

export const suppliers: { [E in Entry]?: () => Supplies[E] } = {};

export function supply<E extends Entry>(entry: E, supplier: (typeof suppliers)[E]): void {
  suppliers[entry] = supplier;
}

export function suppliedBy<E extends Entry>(entry: E, use: string): Supplies[E] {
  const supplier = suppliers[entry];
  if (supplier) return supplier();
  throw new QuadrilleError('not-ready', `import 'quadrille/${entry}' before Renderer.create() to use ${use}`);
}

/** Gives a class the accessors that it has declared. */
export function forwardTo<T extends object>(
  entry: Entry,
  prototype: T,
  ...names: (keyof T & string)[]
): void {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      get() {
        return Reflect.get(suppliedBy(entry, name).accessors, name, this);
      },
      set(value) {
        Reflect.set(suppliedBy(entry, name).accessors, name, value, this);
      },
      configurable: true,
    });
  }
}

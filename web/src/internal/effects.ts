/** Nodes and cameras declare their effects, and `quadrille/effects` supplies the code if a page imports it. */

import { QuadrilleError } from '../error.ts';
import type { BlendMode } from '../mirrored.ts';
import type { Shape } from './shapes.ts';

export interface Effects {
  /** Their `this` is a node or a camera. */
  accessors: object;
  blendMode: Shape<BlendMode>;
}

let supplier: (() => Effects) | undefined;

export function supplyEffects(supply: () => Effects): void {
  supplier = supply;
}

export function effectsFor(use: string): Effects {
  if (supplier) return supplier();
  throw new QuadrilleError('not-ready', `import 'quadrille/effects' before Renderer.create() to use ${use}`);
}

/** Gives a class the accessors that it has declared. */
export function forwardToEffects<T extends object>(prototype: T, ...names: (keyof T & string)[]): void {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      get() {
        return Reflect.get(effectsFor(name).accessors, name, this);
      },
      set(value) {
        Reflect.set(effectsFor(name).accessors, name, value, this);
      },
      configurable: true,
    });
  }
}

/** Shapes that only filters' fields have. */

import { checkArray, refuse } from '../internal/check.ts';
import { nullable, number, pair, type Shape } from '../internal/shapes.ts';
import { Texture, textureId } from '../texture.ts';
import type { Point } from '../types.ts';

export function tuple<T, All extends readonly T[] = readonly T[]>(
  shape: Shape<T>,
  length: number,
): Shape<All> {
  return {
    write: (values, name) =>
      checkArray(values, name).length === length
        ? [...values].flatMap((value, at) => shape.write(value, `${name}[${at}]`))
        : refuse(`${name}.length`, `${length}`, values.length),
    read: (next) => Object.freeze(Array.from({ length }, () => shape.read(next))) as All,
  };
}

/** Multipliers of red, green, blue and alpha. */
export type Gains = readonly [red: number, green: number, blue: number, alpha: number];

export const gains = tuple<number, Gains>(number, 4);

/** A point, which is one number wherever both axes agree. */
export const evenPair: Shape<number | Point> = {
  write: pair.write,
  read(next) {
    const point = pair.read(next);
    return point.x === point.y ? point.x : point;
  },
};

const texture: Shape<Texture> = {
  write(value) {
    const id = textureId(value);
    void value.width; // Throws if it was destroyed.
    return [id];
  },
  read: (next) => Texture._wrap(next()),
};

export const optionalTexture = nullable(texture);

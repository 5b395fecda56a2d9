/** Shapes that only the fields of generators have. */

import { optionalTexture, tuple } from '../effects/fields.ts';
import { defineShaded } from '../effects/shaded.ts';
import { refuse } from '../internal/check.ts';
import { number, type Shape } from '../internal/shapes.ts';
import { ColorRamp } from './ramp.ts';

/** A number for each of three axes, or one for all. */
export type Axes3 = number | readonly [x: number, y: number, z: number];
/** A number for each of four axes, or one for all. */
export type Axes4 = number | readonly [x: number, y: number, z: number, w: number];

function axes<All extends readonly number[]>(count: number): Shape<number | All> {
  const each = tuple<number>(number, count);
  return {
    write: (value, name) => each.write(typeof value === 'number' ? Array(count).fill(value) : value, name),
    read(next) {
      const all = each.read(next) as All;
      return all.every((one) => one === all[0]) ? all[0] : all;
    },
  };
}

export const axes3: Shape<Axes3> = axes<Exclude<Axes3, number>>(3);
export const axes4: Shape<Axes4> = axes<Exclude<Axes4, number>>(4);

let greys: ColorRamp | undefined;

/** The core holds only a ramp's table. With none, a shader runs from black to white. */
export const colorRamp: Shape<ColorRamp> = {
  write: (ramp, name) =>
    ramp instanceof ColorRamp
      ? optionalTexture.write(ramp._table(), name)
      : refuse(name, 'a ColorRamp', ramp),
  read: () => (greys ??= new ColorRamp()),
};

/** @internal As `defineShaded`, with each filter keeping the ramps that it is given. */
export const defineWithRamps: typeof defineShaded = (prototype, program, fields) => {
  defineShaded(prototype, program, fields);
  for (const [name, [shape]] of Object.entries<[unknown, number[]]>(fields as never)) {
    if (shape !== colorRamp) continue;
    const { get, set } = Object.getOwnPropertyDescriptor(prototype, name)!;
    const ramps = new WeakMap<object, ColorRamp>();
    Object.defineProperty(prototype, name, {
      get() {
        return ramps.get(this) ?? get!.call(this);
      },
      set(ramp: ColorRamp) {
        set!.call(this, ramp);
        ramps.set(this, ramp);
      },
    });
  }
};

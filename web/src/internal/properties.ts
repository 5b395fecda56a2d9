/** Properties that live in the core and are reached by a call, and options that set properties. */

import { checkObject, refuseOption } from './check.ts';
import { core, type Core } from './core.ts';
import { decode, type Shape } from './shapes.ts';

/** A function of the core that reads or writes the properties of one kind of thing. */
export type Channel = Extract<keyof Core, `${string}_property`>;

export interface Handle {
  _id: number;
}

const NOTHING = new Float64Array();

/** Reads a property, or the answer to a question that takes `given`. */
export function ask<T>(
  channel: Channel,
  { _id }: Handle,
  name: string,
  shape: Shape<T, never>,
  given?: number[],
): T {
  return decode(shape, core[channel](_id, name, given ? new Float64Array(given) : NOTHING));
}

export function tell(channel: Channel, { _id }: Handle, name: string, numbers: number[]): void {
  core[channel](_id, name, new Float64Array(numbers));
}

type Shapes<T> = { [Name in keyof T]?: Shape<T[Name]> };

/** Gives a class the accessors that it has declared. */
export function forward<T extends Handle>(
  prototype: T,
  channel: Channel,
  writable: Shapes<T>,
  readonly?: Shapes<T>,
) {
  for (const [name, shape] of Object.entries({ ...writable, ...readonly }) as [string, Shape<unknown>][]) {
    function get(this: T) {
      return ask(channel, this, name, shape);
    }
    function set(this: T, value: unknown) {
      tell(channel, this, name, shape.write(value, name));
    }
    Object.defineProperty(prototype, name, {
      get,
      set: name in writable ? set : undefined,
      configurable: true,
    });
  }
}

const settersOf = new WeakMap<object, Set<string>>();

function setters(prototype: object): Set<string> {
  let names = settersOf.get(prototype);
  if (!names) {
    const parent = Object.getPrototypeOf(prototype);
    settersOf.set(prototype, (names = new Set(parent === Object.prototype ? [] : setters(parent))));
    for (const [name, { set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (set) names.add(name);
    }
  }
  return names;
}

/** Sets a new object's properties from options. If one is refused, the object is destroyed. */
export function configure(target: { destroy(): void }, options: object | undefined): void {
  if (options === undefined) return;
  const known = setters(Object.getPrototypeOf(target));
  try {
    for (const key in checkObject(options, 'options')) {
      const value = options[key as never];
      if (!known.has(key)) refuseOption(key, known);
      if (value !== undefined) target[key as never] = value;
    }
  } catch (error) {
    target.destroy();
    throw error;
  }
}

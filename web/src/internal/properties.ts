/** Properties that live in the core and are reached by a call, and options that set properties. */

import { checkObject, refuseOption } from './check.ts';
import { core, type Core } from './core.ts';
import { decode, send, type Shape } from './shapes.ts';

/** A function of the core that reads or writes the properties of one kind of thing. */
export type Channel = Extract<keyof Core, `${string}_property`>;

type NameIn<C extends Channel> = Parameters<Core[C]>[1];

export interface Handle {
  _id: number;
}

/** Reads a property, or the answer to a question that takes `given`. */
export function ask<C extends Channel, T>(
  channel: C,
  { _id }: Handle,
  name: NameIn<C>,
  shape: Shape<T, never>,
  given?: number[],
): T {
  if (given) send(given);
  core[channel](_id, name as never, 'read');
  return decode(shape);
}

export function tell<C extends Channel>(channel: C, handle: Handle, name: NameIn<C>, value: number[]): void {
  send(value);
  core[channel](handle._id, name as never, 'write');
}

type Shapes<T, C extends Channel> = { [Name in keyof T & NameIn<C>]?: Shape<T[Name]> };

/** Gives a class the accessors that it has declared. */
export function forward<T extends Handle, C extends Channel>(
  prototype: T,
  channel: C,
  writable: Shapes<T, C>,
  readonly?: Shapes<T, C>,
) {
  const shapes = Object.entries({ ...writable, ...readonly }) as [NameIn<C>, Shape<unknown>][];
  for (const [name, shape] of shapes) {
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

type Setters = Map<string, (value: unknown) => void>;

const settersOf = new WeakMap<object, Setters>();

function setters(prototype: object): Setters {
  let names = settersOf.get(prototype);
  if (!names) {
    const parent = Object.getPrototypeOf(prototype);
    settersOf.set(prototype, (names = new Map(parent === Object.prototype ? [] : setters(parent))));
    for (const [name, { set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (set) names.set(name, set);
    }
  }
  return names;
}

/** Sets a new object's properties from options. If one is refused, the object is destroyed. */
export function configure(target: Handle & { destroy?(): void }, options: object | undefined): void {
  if (options === undefined) return;
  const known = setters(Object.getPrototypeOf(target));
  try {
    for (const key in checkObject(options, 'options')) {
      const value = options[key as never];
      // Calling a setter is several times quicker than assigning by a key that varies.
      const set = known.get(key) ?? refuseOption(key, known.keys());
      if (value !== undefined) set.call(target, value);
    }
  } catch (error) {
    target.destroy?.();
    throw error;
  }
}

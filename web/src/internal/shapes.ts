/**
 * A shape checks a value and flattens it into numbers for the core, and builds one from the core's
 * numbers. `wire.rs` in `quadrille-web` is the other end: fields and choices keep its order.
 */

import type { Insets } from '../mirrored.ts';
import type { Color, Corners, Point, Rect, Size } from '../types.ts';
import * as check from './check.ts';
import { packColor, unpackColor } from './color.ts';
import { numbers } from './columns.ts';

export interface Shape<T, Given = T> {
  write(value: Given, name: string): number[];
  read(next: () => number): T;
}

type Fields<T> = { [Key in keyof T]-?: Shape<T[Key]> };

/** Gives the next call to the core these numbers. Nothing that could call it may run in between. */
export function send(values: readonly number[]): void {
  for (let at = 0; at < values.length; at++) numbers[at] = values[at];
}

/** By default, reads the core's answer to the last call. */
export function decode<T>(shape: Shape<T, never>, values: ArrayLike<number> = numbers): T {
  let at = 0;
  return shape.read(() => values[at++]);
}

export const number: Shape<number> = {
  write: (value, name) => [check.checkNumber(value, name)],
  read: (next) => next(),
};

export const whole: Shape<number> = { ...number, write: (value, name) => [check.checkWhole(value, name)] };

export const boolean: Shape<boolean> = {
  write: (value, name) => [Number(check.checkBoolean(value, name))],
  read: (next) => next() !== 0,
};

export const color: Shape<Color> = {
  write: (value, name) => [packColor(value, name) >>> 0],
  read: (next) => unpackColor(next()),
};

export function choice<const T extends string>(...names: T[]): Shape<T> {
  return {
    write: (value, name) => [check.checkChoice(value, names, name)],
    read: (next) => names[next()],
  };
}

export function nullable<T>(shape: Shape<T>): Shape<T | null> {
  return {
    write: (value, name) => (value == null ? [0] : [1, ...shape.write(value, name)]),
    read: (next) => (next() ? shape.read(next) : null),
  };
}

export function corners<T>(shape: Shape<T>): Shape<Corners<T>> {
  return {
    write: (values, name) =>
      check.checkArray(values, name).length === 4
        ? [...values].flatMap((value) => shape.write(value, name))
        : check.refuse(`${name}.length`, '4', values.length),
    read: (next) => Object.freeze([shape.read(next), shape.read(next), shape.read(next), shape.read(next)]),
  };
}

/** Any object with these fields. What is read is frozen, since editing a copy would do nothing. */
export function struct<T>(fields: Fields<T>): Shape<T> {
  const keys = Object.keys(fields) as (keyof T & string)[];
  return {
    write(value, name) {
      check.checkObject(value, name);
      return keys.flatMap((key) => fields[key].write(value[key], `${name}.${key}`));
    },
    read: (next) => Object.freeze(Object.fromEntries(keys.map((key) => [key, fields[key].read(next)]))) as T,
  };
}

/** An object with no other fields than these, of which those with `defaults` can be left out. */
export function options<T extends object>(fields: Fields<T>, defaults: Partial<T>): Shape<T, Partial<T>> {
  const { write, read } = struct(fields);
  const keys = Object.keys(fields);
  return {
    write(given, name) {
      const chosen = Object.entries(check.checkOptions(given, keys)).filter(
        ([, value]) => value !== undefined,
      );
      return write({ ...defaults, ...Object.fromEntries(chosen) } as T, name);
    },
    read,
  };
}

export const TINT_MODES = [
  'multiply',
  'fill',
  'add',
  'screen',
  'overlay',
  'hard-light',
  'multiply-two',
  'multiply-add',
] as const;
export const tintMode = choice(...TINT_MODES);

export const point = struct<Point>({ x: number, y: number });
export const size = struct<Size>({ width: number, height: number });
export const rect = struct<Rect>({ x: number, y: number, width: number, height: number });
export const insets = struct<Insets>({ left: number, top: number, right: number, bottom: number });

/** A point, or one number for both axes. */
export const pair: Shape<Point, Point | number> = {
  write: (value, name) => (typeof value === 'number' ? [value, value] : point.write(value, name)),
  read: point.read,
};

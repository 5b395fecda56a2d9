/**
 * Writers check nested plain data, flatten it for the core, and return a frozen copy that holds only what
 * JSON can.
 */

import { QuadrilleError } from '../error.ts';
import { checkArray, checkObject, refuseOption } from '../internal/check.ts';
import { numbers } from '../internal/columns.ts';
import { writeEase } from '../internal/ease.ts';
import * as shapes from '../internal/shapes.ts';
import type { Color, Ease } from '../types.ts';

export type Writer<T> = (value: T, name: string, out: number[]) => T;

export function simple<T>(shape: Pick<shapes.Shape<T>, 'write'>): Writer<T> {
  return (value, name, out) => {
    out.push(...shape.write(value, name));
    return value;
  };
}

export const number = simple(shapes.number);
export const whole = simple(shapes.whole);
export const boolean = simple(shapes.boolean);
export const ease = simple<Ease>({ write: writeEase });

export const color: Writer<Color> = (value, name, out) => {
  const packed = shapes.color.write(value, name);
  out.push(...packed);
  return shapes.decode(shapes.color, packed);
};

export function list<T>(item: Writer<T>): Writer<readonly T[]> {
  return (values, name, out) => {
    out.push(checkArray(values, name).length);
    return Object.freeze(Array.from(values, (value, at) => item(value, `${name}[${at}]`, out)));
  };
}

/** Tells the core whether it is there. */
export function optional<T>(writer: Writer<T>): Writer<T | null | undefined> {
  return (value, name, out) => {
    out.push(Number(value != null));
    return value == null ? undefined : writer(value, name, out);
  };
}

export function withDefault<T>(writer: Writer<T>, fallback: T): Writer<T | undefined> {
  return (value, name, out) => {
    const copy = writer(value === undefined ? fallback : value, name, out);
    return value === undefined ? undefined : copy;
  };
}

/** An object with no other fields than these. They are written in this order. */
export function record<T extends object>(fields: { [Key in keyof Required<T>]: Writer<T[Key]> }): Writer<
  NoInfer<T>
> {
  const keys = Object.keys(fields) as (keyof T & string)[];
  return (value, name, out) => {
    for (const key in checkObject(value, name))
      if (!Object.hasOwn(fields, key)) refuseOption(`${name}.${key}`, keys);
    const copies = keys.map((key) => [key, fields[key](value[key], `${name}.${key}`, out)] as const);
    return Object.freeze(Object.fromEntries(copies.filter(([, copy]) => copy !== undefined))) as T;
  };
}

/** One of several forms, after the index that `formOf` gives it. */
export function oneOf<T>(
  formOf: (value: T, name: string) => number,
  ...forms: ((value: never, name: string, out: number[]) => unknown)[]
): Writer<T> {
  return (value, name, out) => {
    const form = formOf(value, name);
    out.push(form);
    return forms[form](value as never, name, out) as T;
  };
}

/** Gives the next call to the core these numbers, if it has room for them. */
export function sendAll(out: readonly number[], name: string): void {
  if (out.length > numbers.length) {
    throw new QuadrilleError(
      'limit',
      `${name} takes ${out.length} numbers, and the limit is ${numbers.length}`,
    );
  }
  numbers.set(out);
}

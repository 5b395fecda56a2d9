/** Checks of what callers pass, who may have no compiler to do it for them. */

import { QuadrilleError } from '../error.ts';

export function refuse(name: string, expected: string, value: unknown): never {
  const given =
    typeof value === 'string'
      ? JSON.stringify(value)
      : Object(value) === value
        ? `this ${(value as object).constructor?.name ?? 'object'}`
        : String(value);
  throw new QuadrilleError('invalid', `${name} must be ${expected}, not ${given}`);
}

export function checkNumber(value: number, name: string): number {
  return typeof value === 'number' ? value : refuse(name, 'a number', value);
}

/** An index, a count or a length in pixels. */
export function checkWhole(value: number, name: string): number {
  const fits = typeof value === 'number' && value >>> 0 === value;
  return fits ? value : refuse(name, 'a whole number from 0 to 4294967295', value);
}

export function checkBoolean(value: boolean, name: string): boolean {
  return typeof value === 'boolean' ? value : refuse(name, 'true or false', value);
}

export function checkFunction<T>(value: T, name: string): T {
  return typeof value === 'function' ? value : refuse(name, 'a function', value);
}

export function checkObject<T>(value: T, name: string): T {
  return typeof value === 'object' && value ? value : refuse(name, 'an object', value);
}

export function checkArray<T>(value: readonly T[], name: string): readonly T[] {
  return Array.isArray(value) ? value : refuse(name, 'an array', value);
}

/** Returns the place of `value` among `choices`. */
export function checkChoice<T>(value: T, choices: readonly T[], name: string): number {
  const index = choices.indexOf(value);
  return index >= 0 ? index : refuse(name, `one of ${choices.join(', ')}`, value);
}

export function refuseOption(key: string, known: Iterable<string>): never {
  throw new QuadrilleError('invalid', `there is no option ${key}; the options are ${[...known].join(', ')}`);
}

export function checkOptions<T extends object>(options: T, known: readonly string[]): T {
  for (const key in checkObject(options, 'options')) if (!known.includes(key)) refuseOption(key, known);
  return options;
}

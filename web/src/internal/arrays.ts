/** Long lists of numbers that callers hand to the core. */

import { checkArray, checkNumber, refuse } from './check.ts';

/**
 * Returns numbers that can be copied without running any of the caller's code, which must not happen while the
 * core has lent its memory. There must be `each` of them for every item.
 */
export function checkNumbers(
  values: ArrayLike<number>,
  name: string,
  each: number,
  check = checkNumber,
): ArrayLike<number> {
  if (!ArrayBuffer.isView(values)) {
    values = Array.from(checkArray(values as number[], name), (value) => check(value, name));
  }
  if (values instanceof BigInt64Array || values instanceof BigUint64Array) refuse(name, 'numbers', values);
  if (values.length % each !== 0) refuse(`${name}.length`, `a multiple of ${each}`, values.length);
  return values;
}

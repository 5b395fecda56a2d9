/** Turns the lists that `GpuLayer.addMany` is given into numbers for the core. */

import { checkArray, checkNumber, checkObject, checkOptions, refuse } from '../internal/check.ts';
import { fieldOf, type Choices, type Field, type MemberColumns, type MemberOptions } from './member.ts';

export interface Column {
  readonly field: number;
  /** Fills `band` for the members from `start` on. */
  copy(start: number, band: Float64Array): void;
}

/** Shared values that a column of another field would set too, and so must be given again after it. */
const OVERRIDDEN = [
  ['scaleX', 'scale'],
  ['scaleY', 'scale'],
  ['scrollFactorX', 'scrollFactor'],
  ['scrollFactorY', 'scrollFactor'],
  ['alpha', 'tint'],
  ['originX', 'originY'],
  ['originY', 'originX'],
];

/** What all members share has the first one's texture, if that is a column. */
export function partColumns(count: number, members: MemberColumns): [Partial<MemberOptions>, Column[]] {
  const [shared, columns]: [Record<string, unknown>, Column[]] = [{}, []];
  for (const [name, value] of Object.entries(checkObject(members, 'members')) as [string, never][]) {
    if (name !== 'corners' && isList(value)) {
      columns.push(listColumn(fieldOf(name), checkLength(value, name, count)));
      if (name === 'texture') shared.texture = value[0];
    } else if ('among' in Object(value)) {
      const { among, at } = checkOptions<Choices<never>>(value, ['among', 'at']);
      columns.push(
        choiceColumn(fieldOf(name), checkArray(among, `${name}.among`), checkLength(at, `${name}.at`, count)),
      );
      if (name === 'texture') shared.texture = among[0];
    } else {
      shared[name] = value;
    }
  }
  for (const [name, overrider] of OVERRIDDEN) {
    if (shared[name] === undefined || columns.every(({ field }) => field !== fieldOf(overrider).index))
      continue;
    const code = fieldOf(name).convert(shared[name] as never, name);
    columns.push({ field: fieldOf(name).index, copy: (_, band) => void band.fill(code) });
  }
  return [shared, columns.toSorted((one, other) => one.field - other.field)];
}

function isList(value: unknown): boolean {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function checkLength<T>(values: ArrayLike<T>, name: string, count: number): ArrayLike<T> {
  return values?.length === count
    ? values
    : refuse(`${name}.length`, `${count}, one for each member`, values?.length);
}

function listColumn({ index, name, convert }: Field, values: ArrayLike<never>): Column {
  const isNumbers = convert === checkNumber && ArrayBuffer.isView(values) && typeof values[0] === 'number';
  return {
    field: index,
    copy(start, band) {
      if (isNumbers)
        return band.set((values as unknown as Float64Array).subarray(start, start + band.length));
      for (let row = 0; row < band.length; row++) band[row] = convert(values[start + row], name);
    },
  };
}

function choiceColumn(
  { index, name, convert }: Field,
  among: readonly never[],
  at: ArrayLike<number>,
): Column {
  const codes = Float64Array.from(among, (choice) => convert(choice, name));
  return {
    field: index,
    copy(start, band) {
      for (let row = 0; row < band.length; row++) {
        band[row] =
          codes[at[start + row]] ??
          refuse(`${name}.at[${start + row}]`, `a place among ${codes.length}`, at[start + row]);
      }
    },
  };
}

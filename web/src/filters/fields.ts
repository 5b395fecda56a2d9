/** Shapes that only the fields of the library's filters have. */

import { ColorMatrix, colorRows, type ColorRows } from '../effects/color-matrix.ts';
import { gains, tuple } from '../effects/fields.ts';
import { packColor, unpackColor } from '../internal/color.ts';
import { boolean, number, type Shape } from '../internal/shapes.ts';
import type { Color } from '../types.ts';

/** A number for each of four channels, or one for all. */
export type Channels = number | readonly [number, number, number, number];
/** A switch for each of red, green, blue and alpha, or one for the first three. */
export type Switches = boolean | readonly [red: boolean, green: boolean, blue: boolean, alpha: boolean];
export type Triple = readonly [number, number, number];
/** Three rows of three. */
export type Matrix3 = readonly [Triple, Triple, Triple];
/** A `ColorMatrix` is copied as it is at the time, and reads back as rows. */
export type ColorGrade = ColorMatrix | ColorRows;

const SHIFTS = [0, 8, 16, 24];

/** A colour as four numbers from 0 to 1. */
export const rgba: Shape<Color> = {
  write(value, name) {
    const packed = packColor(value, name);
    return SHIFTS.map((shift) => ((packed >>> shift) & 255) / 255);
  },
  read: (next) =>
    unpackColor(SHIFTS.reduce((packed, shift) => packed + Math.round(next() * 255) * 2 ** shift, 0)),
};

export const channels: Shape<Channels> = {
  write: (value, name) => gains.write(typeof value === 'number' ? [value, value, value, value] : value, name),
  read(next) {
    const all = gains.read(next);
    return all.every((one) => one === all[0]) ? all[0] : all;
  },
};

const fourSwitches = tuple<boolean, Exclude<Switches, boolean>>(boolean, 4);

export const switches: Shape<Switches> = {
  write: (value, name) =>
    fourSwitches.write(typeof value === 'boolean' ? [value, value, value, false] : value, name),
  read(next) {
    const all = fourSwitches.read(next);
    return all[0] === all[1] && all[1] === all[2] && !all[3] ? all[0] : all;
  },
};

export const triple = tuple<number, Triple>(number, 3);
export const matrix3 = tuple<Triple, Matrix3>(triple, 3);

export const colorGrade: Shape<ColorGrade> = {
  write(value, name) {
    if (!(value instanceof ColorMatrix)) return colorRows.write(value, name);
    const { matrix, amount } = value;
    return matrix.map((weight, at) => weight * amount + (at % 6 === 0 ? 1 - amount : 0));
  },
  read: colorRows.read,
};

import { checkNumber } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { decode, number, send } from '../internal/shapes.ts';
import { Filter, defineFilter } from './filter.ts';
import { tuple } from './fields.ts';

/** Four rows of five: for red, green, blue and alpha, the weights of the four and a constant. */
export type ColorRows = readonly (readonly number[])[];

/** Both lists are in the order of `filter.rs`. These take a number. */
const GRADED = ['brightness', 'contrast', 'saturate', 'grayscale', 'hue', 'night'] as const;
const FIXED = [
  'desaturate',
  'black',
  'negative',
  'blackWhite',
  'desaturateLuminance',
  'sepia',
  'lsd',
  'brown',
  'vintagePinhole',
  'kodachrome',
  'technicolor',
  'polaroid',
  'shiftToBgr',
  'alphaToBrightness',
  'alphaToBrightnessInverse',
  'brightnessToAlpha',
  'brightnessToAlphaInverse',
  'reset',
] as const;
const MULTIPLY = GRADED.length + FIXED.length;

/** @internal */
export const colorRows = tuple(tuple(number, 5), 4);
const flat = tuple(number, 20);

/**
 * Makes each channel a weighted sum of all four, plus a constant. Colour is straight, from 0 to 1.
 *
 * The presets stack, each applying to the result of those before it: `matrix.reset().sepia().contrast(0.2)`.
 */
export class ColorMatrix extends Filter<ColorMatrix> {
  declare rows: ColorRows;
  /** How much of the change is made, from 0 to 1. */
  declare amount: number;

  /** Has it change nothing. Its {@link amount} stays. */
  declare reset: () => this;
  /** Multiplies colour: 0 is black, and 1 changes nothing. */
  declare brightness: (factor: number) => this;
  /** Stretches colour about middle grey: -1 is all grey, and 0 changes nothing. */
  declare contrast: (amount: number) => this;
  /** Moves colour away from grey: -1 is grey, and 0 changes nothing. */
  declare saturate: (amount: number) => this;
  /** Goes this share of the way to {@link desaturate}. */
  declare grayscale: (share: number) => this;
  /** Turns hues, as CSS's `hue-rotate()` does. */
  declare hue: (radians: number) => this;
  /** A dim blue, which is stronger at a greater intensity. Phaser's is 0.1. */
  declare night: (intensity: number) => this;
  /** Turns colour to the mean of its channels. */
  declare desaturate: () => this;
  /** Leaves a black silhouette. */
  declare black: () => this;
  /** Inverts colour. */
  declare negative: () => this;
  /** Grey, by how bright each channel looks. */
  declare blackWhite: () => this;
  /** Grey, with more contrast. */
  declare desaturateLuminance: () => this;
  /** An old brown photograph, as CSS's `sepia()`. */
  declare sepia: () => this;
  /** Garish. */
  declare lsd: () => this;
  /** Warm and dark. */
  declare brown: () => this;
  /** Faded and yellowed. */
  declare vintagePinhole: () => this;
  /** Like the slide film. */
  declare kodachrome: () => this;
  /** Like the cinema process. */
  declare technicolor: () => this;
  /** Like the instant film. */
  declare polaroid: () => this;
  /** Swaps red and blue. */
  declare shiftToBgr: () => this;
  /** Fills the frame: white where the picture is opaque, and black where it is clear. */
  declare alphaToBrightness: () => this;
  /** The negative of {@link alphaToBrightness}. */
  declare alphaToBrightnessInverse: () => this;
  /** Makes what is dark clear. */
  declare brightnessToAlpha: () => this;
  /** Makes what is light clear. */
  declare brightnessToAlphaInverse: () => this;

  static {
    defineFilter(this.prototype, 'ColorMatrix', { rows: colorRows, amount: number });
    [...GRADED, ...FIXED].forEach((name, index) => {
      const isGraded = index < GRADED.length;
      const argument = `the argument of ${name}`;
      this.prototype[name] = function (this: ColorMatrix, amount?: number) {
        core.apply_preset(this._id, index, isGraded ? checkNumber(amount!, argument) : 0);
        return this;
      };
    });
  }

  /** The twenty numbers of its {@link rows}, one row after another. */
  get matrix(): readonly number[] {
    return Object.freeze(this.rows.flat());
  }
  set matrix(matrix: readonly number[]) {
    this.rows = decode(colorRows, flat.write(matrix, 'matrix'));
  }

  /** Follows it with another matrix, given as rows or as twenty numbers. */
  multiply(next: ColorRows | readonly number[]): this {
    send((Array.isArray(next?.[0]) ? colorRows : flat).write(next as never, 'matrix'));
    core.apply_preset(this._id, MULTIPLY, 0);
    return this;
  }
}

import { BASIC_BLEND_MODES } from '../internal/blend-mode.ts';
import { boolean, choice, corners, options, type Shape } from '../internal/shapes.ts';
import type { BlendMode } from '../mirrored.ts';

/** In the order of Rust's `BlendMode`, after the basic ones. */
const FURTHER_MODES = [
  'lighter',
  'destination-over',
  'source-atop',
  'xor',
  'source-in',
  'source-out',
  'destination-in',
  'destination-atop',
  'copy',
  'replace',
  'min',
  'max',
  'overlay',
  'darken',
  'lighten',
  'color-dodge',
  'color-burn',
  'hard-light',
  'soft-light',
  'difference',
  'exclusion',
  'hue',
  'saturation',
  'color',
  'luminosity',
  'divide',
  'subtract',
  'negation',
  'linear-burn',
  'linear-dodge',
  'linear-light',
  'vivid-light',
  'pin-light',
  'hard-mix',
] as const;

/** The blend modes that need `quadrille/effects`. The last two read back as `normal` and `erase`. */
export type FurtherBlendMode = (typeof FURTHER_MODES)[number] | 'source-over' | 'destination-out';

const modes = choice<BlendMode>(...BASIC_BLEND_MODES, ...FURTHER_MODES);

/** @internal */
export const blendMode: Shape<BlendMode> = {
  write: (mode, name) =>
    modes.write(mode === 'source-over' ? 'normal' : mode === 'destination-out' ? 'erase' : mode, name),
  read: modes.read,
};

const FACTORS = [
  'zero',
  'one',
  'src',
  'one-minus-src',
  'src-alpha',
  'one-minus-src-alpha',
  'dst',
  'one-minus-dst',
  'dst-alpha',
  'one-minus-dst-alpha',
] as const;
const OPERATIONS = ['add', 'subtract', 'reverse-subtract', 'min', 'max'] as const;

/** A multiplier in a {@link BlendEquation}. The source is what is drawn, and the destination what was there. */
export type BlendFactor = (typeof FACTORS)[number];

/** `subtract` takes the destination from the source. For `min` and `max`, both factors must be `one`. */
export type BlendOperation = (typeof OPERATIONS)[number];

/** What blending hardware does to premultiplied colour, or to alpha. */
export interface BlendEquation {
  /** Weighs what is drawn. */
  readonly src: BlendFactor;
  /** Weighs what was there. */
  readonly dst: BlendFactor;
  /** Combines them. `add` by default. */
  readonly operation?: BlendOperation;
}

/** A setting of the blending hardware. What is left out is as in normal blending. */
export interface CustomBlend {
  readonly color?: BlendEquation;
  readonly alpha?: BlendEquation;
  readonly writeMask?: readonly [red: boolean, green: boolean, blue: boolean, alpha: boolean];
}

const OVER: BlendEquation = { src: 'one', dst: 'one-minus-src-alpha' };
const factor = choice(...FACTORS);
const equation: Shape<BlendEquation> = options<BlendEquation>(
  { src: factor, dst: factor, operation: choice(...OPERATIONS) },
  { operation: 'add' },
);

/** @internal */
export const customBlend = options<CustomBlend>(
  { color: equation, alpha: equation, writeMask: corners(boolean) },
  { color: OVER, alpha: OVER, writeMask: [true, true, true, true] },
);

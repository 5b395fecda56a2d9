/** How text looks and is set, and those as numbers. `text.rs` in `quadrille-web` is the other end. */

import { checkChoice, checkNumber, checkOptions, checkWhole, refuse } from '../internal/check.ts';
import { packColor } from '../internal/color.ts';
import { boolean, insets, pair } from '../internal/shapes.ts';
import type { Insets } from '../mirrored.ts';
import type { Gradient } from '../shapes/paints.ts';
import type { Color, Point } from '../types.ts';
import type { BitmapFont } from './bitmap-font.ts';

/** A border around glyphs. By default it is black, and reaches one unit outside them. */
export interface TextOutline {
  color?: Color;
  width?: number;
}

/** A shadow behind glyphs. By default it is half black and sharp, one unit right and down. */
export interface TextShadow {
  color?: Color;
  x?: number;
  y?: number;
  /** As in CSS: twice the standard deviation. */
  blur?: number;
}

/** How characters look. Lengths are units. */
export interface TextStyle {
  /** A CSS list of families, whose names need no quotes, or a bitmap font. The default is `sans-serif`. */
  font: string | BitmapFont;
  /** Units to an em. `null`, the default, is 16, or the size that a bitmap font was made at. */
  size: number | null;
  /** As in CSS: from 1 to 1000, where 400 is regular and 700 is bold. */
  weight: number;
  italic: boolean;
  /** White by default. A gradient's coordinates are fractions of the text's box. Emoji keep their own colours. */
  fill: Color | Gradient;
  outline: TextOutline | null;
  shadow: TextShadow | null;
  underline: boolean;
  strikethrough: boolean;
  /** Fills the height of the line behind these characters. */
  highlight: Color | null;
  /** Added after each character, except in scripts whose letters join. */
  letterSpacing: number;
}

/** A piece of a text. It has the text's style, apart from what it says itself. It is never read as markup. */
export interface Span extends Partial<TextStyle> {
  text: string;
}

/** How a text is set in lines, and the box around them. Lengths are units. */
export interface Paragraph {
  /** Lines break to fit this width: between words if they can, and otherwise between characters. */
  wrapWidth: number | null;
  /** Lines are aligned within this width, or within that of the widest if that is more. */
  minWidth: number;
  /** The default is `start`, the side that a paragraph is read from. */
  align: (typeof ALIGNS)[number];
  /** By default, each paragraph runs as its first letter does. */
  direction: (typeof DIRECTIONS)[number];
  /** The height of every line, in place of what its fonts ask for. */
  lineHeight: number | null;
  /** Added between lines. */
  lineSpacing: number;
  /** What does not fit in this many lines is left out. */
  maxLines: number | null;
  /** Ends the last line if anything was left out. `null` is `…`, or three stops in a bitmap font. */
  ellipsis: string | null;
  /** Between the lines and the sides of the box. */
  padding: number | Insets;
  /** Fills the box. */
  background: Color | null;
  /** The point of the box that lies at the node's position, in fractions of it from the top left. */
  origin: number | Point;
}

const ALIGNS = ['start', 'end', 'left', 'center', 'right', 'justify'] as const;
const DIRECTIONS = ['auto', 'ltr', 'rtl'] as const;

export const STYLE: TextStyle = {
  font: 'sans-serif',
  size: null,
  weight: 400,
  italic: false,
  fill: 0xffffff,
  outline: null,
  shadow: null,
  underline: false,
  strikethrough: false,
  highlight: null,
  letterSpacing: 0,
};

export const PARAGRAPH: Paragraph = {
  wrapWidth: null,
  minWidth: 0,
  align: 'start',
  direction: 'auto',
  lineHeight: null,
  lineSpacing: 0,
  maxLines: null,
  ellipsis: null,
  padding: 0,
  background: null,
  origin: 0,
};

export function checkString(value: string, name: string): string {
  return typeof value === 'string' ? value : refuse(name, 'a string', value);
}

const colorOrNone = (color: Color | null, name: string) => (color === null ? 0 : packColor(color, name));

export function styleNumbers(style: TextStyle): Float64Array {
  const { font, fill, outline, shadow } = style;
  const bitmap =
    typeof font === 'string' ? null : font?.size ? font : refuse('font', 'a string or a bitmap font', font);
  const { color: border = 0, width = 1 } = checkOptions(outline ?? {}, ['color', 'width']);
  const {
    color: shade = '#0008',
    x = 1,
    y = 1,
    blur = 0,
  } = checkOptions(shadow ?? {}, ['color', 'x', 'y', 'blur']);
  const [kind, subject, rest] = (fill as Gradient)?._numbers ?? [0, packColor(fill as Color, 'fill'), []];
  if (!Array.isArray(rest)) refuse('fill', 'a colour or a gradient', fill);
  return new Float64Array([
    bitmap?._id ?? -1,
    checkNumber(style.size ?? bitmap?.size ?? 16, 'size'),
    checkNumber(style.weight, 'weight'),
    ...(['italic', 'underline', 'strikethrough'] as const).flatMap((name) =>
      boolean.write(style[name], name),
    ),
    colorOrNone(style.highlight, 'highlight'),
    checkNumber(style.letterSpacing, 'letterSpacing'),
    colorOrNone(outline && border, 'outline.color'),
    checkNumber(width, 'outline.width'),
    colorOrNone(shadow && shade, 'shadow.color'),
    checkNumber(x, 'shadow.x'),
    checkNumber(y, 'shadow.y'),
    checkNumber(blur, 'shadow.blur'),
    kind,
    1,
    subject,
    ...rest,
  ]);
}

export function paragraphNumbers(paragraph: Paragraph): Float64Array {
  const { maxLines, padding } = paragraph;
  return new Float64Array([
    checkNumber(paragraph.wrapWidth ?? Infinity, 'wrapWidth'),
    checkNumber(paragraph.minWidth, 'minWidth'),
    checkChoice(paragraph.align, ALIGNS, 'align'),
    checkChoice(paragraph.direction, DIRECTIONS, 'direction'),
    checkNumber(paragraph.lineHeight ?? Infinity, 'lineHeight'),
    checkNumber(paragraph.lineSpacing, 'lineSpacing'),
    maxLines === null ? Infinity : checkWhole(maxLines, 'maxLines'),
    colorOrNone(paragraph.background, 'background'),
    ...(typeof padding === 'number'
      ? [padding, padding, padding, padding]
      : insets.write(padding, 'padding')),
    ...pair.write(paragraph.origin, 'origin'),
  ]);
}

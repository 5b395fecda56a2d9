/** How paths are filled and stroked. */

import {
  checkArray,
  checkBoolean,
  checkChoice,
  checkNumber,
  checkOptions,
  refuse,
} from '../internal/check.ts';
import { isPaint, writePaint, type Paint } from './paints.ts';
import { LONGEST_LIST } from './script.ts';

const RULES = ['nonzero', 'evenodd'] as const;
const CAPS = ['butt', 'round', 'square'] as const;
const JOINS = ['miter', 'round', 'bevel'] as const;
const ALIGNS = ['center', 'inside', 'outside'] as const;

/** By `nonzero`, a hole must run the other way from its outline. By `evenodd`, any outline inside another is one. */
export type FillRule = (typeof RULES)[number];

export interface PaintStyle {
  /** A colour or any other paint. White by default. */
  color?: Paint;
  /** Multiplies the paint's alpha. */
  alpha?: number;
}

export interface FillStyle extends PaintStyle {
  /** `nonzero` by default. */
  rule?: FillRule;
}

/** A translucent stroke has one alpha throughout, even where it crosses itself. */
export interface StrokeStyle extends PaintStyle {
  /** 1 by default. Nothing is drawn unless it is positive and finite. */
  width?: number;
  /** The shape of its ends and of each dash's. `butt` by default. */
  cap?: (typeof CAPS)[number];
  /** The shape of its corners. `miter` by default. */
  join?: (typeof JOINS)[number];
  /** The longest point of a corner, in widths. 10 by default. */
  miterLimit?: number;
  /** The lengths of dashes and gaps in turn; an odd number of them is taken twice. */
  dashes?: readonly number[];
  /** How far into the dashes each contour starts. */
  dashOffset?: number;
  /** Which side of a closed path it lies on. That of an open one is always centred. */
  align?: (typeof ALIGNS)[number];
  /** Makes it one pixel of the device wide at any zoom, in place of its width and alignment. */
  hairline?: boolean;
}

const WHITE = 0xffffff;
const FILL_KEYS = ['color', 'alpha', 'rule'];
const STROKE_KEYS = [
  'color',
  'width',
  'alpha',
  'cap',
  'join',
  'miterLimit',
  'dashes',
  'dashOffset',
  'align',
  'hairline',
];

/** @internal */
export function ruleOf(rule: FillRule = 'nonzero'): number {
  return checkChoice(rule, RULES, 'rule');
}

/** @internal Its rule, and its paint's numbers. */
export function fillOf(style: Paint | FillStyle): [number[], number[]] {
  if (isPaint(style)) return [[0], writePaint([], style, 1)];
  const { color = WHITE, alpha = 1, rule } = checkOptions(style, FILL_KEYS);
  return [[ruleOf(rule)], writePaint([], color, alpha)];
}

/** @internal */
export function strokeOf(style: Paint | StrokeStyle): number[] {
  const given: StrokeStyle = isPaint(style) ? { color: style } : checkOptions(style, STROKE_KEYS);
  const {
    color = WHITE,
    alpha = 1,
    width = 1,
    cap,
    join,
    miterLimit = 10,
    dashes,
    dashOffset = 0,
    align,
  } = given;
  const list = [
    checkNumber(width, 'width'),
    cap === undefined ? 0 : checkChoice(cap, CAPS, 'cap'),
    join === undefined ? 0 : checkChoice(join, JOINS, 'join'),
    checkNumber(miterLimit, 'miterLimit'),
    checkNumber(dashOffset, 'dashOffset'),
    align === undefined ? 0 : checkChoice(align, ALIGNS, 'align'),
    Number(checkBoolean(given.hairline ?? false, 'hairline')),
    0,
  ];
  if (dashes !== undefined) {
    if (checkArray(dashes, 'dashes').length > LONGEST_LIST) {
      refuse('dashes.length', `at most ${LONGEST_LIST}`, dashes.length);
    }
    list[7] = dashes.length;
    for (const length of dashes) list.push(checkNumber(length, 'each dash'));
  }
  return writePaint(list, color, alpha);
}

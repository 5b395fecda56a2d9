/** How paths are filled and stroked. */

import {
  checkArray,
  checkBoolean,
  checkChoice,
  checkNumber,
  checkObject,
  checkOptions,
  refuse,
} from '../internal/check.ts';
import type { SceneNode } from '../node.ts';
import { isPaint, writePaint, type Paint } from './paints.ts';
import { FILL, LONGEST_LIST, STROKE, begin, numbers, put } from './script.ts';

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
const SOLID: number[] = [];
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

/** @internal Writes a fill into the script, and returns where it ends. */
export function writeFill(style: Paint | FillStyle, node: SceneNode): number {
  const {
    color = WHITE,
    alpha = 1,
    rule,
  }: FillStyle = isPaint(style) ? { color: style } : checkKeys(style, false);
  const at = begin(node, FILL, 1);
  numbers[at] = rule === undefined ? 0 : ruleOf(rule);
  return writePaint(at + 1, color, alpha);
}

/** @internal Reads a stroke, and then writes it into the script where `start` says, or as a call. Returns where it ends. */
export function writeStroke(style: Paint | StrokeStyle, node: SceneNode, start?: () => number): number {
  const given: StrokeStyle = isPaint(style) ? { color: style } : checkKeys(style, true);
  const { color = WHITE, alpha = 1, width = 1, miterLimit = 10, dashOffset = 0, hairline = false } = given;
  const { cap, join, align, dashes } = given;
  const lengths = dashes === undefined ? SOLID : checkDashes(dashes);
  const at = start ? start() : begin(node, STROKE, 0);
  numbers[at] = checkNumber(width, 'width');
  numbers[at + 1] = cap === undefined ? 0 : checkChoice(cap, CAPS, 'cap');
  numbers[at + 2] = join === undefined ? 0 : checkChoice(join, JOINS, 'join');
  numbers[at + 3] = checkNumber(miterLimit, 'miterLimit');
  numbers[at + 4] = checkNumber(dashOffset, 'dashOffset');
  numbers[at + 5] = align === undefined ? 0 : checkChoice(align, ALIGNS, 'align');
  numbers[at + 6] = Number(checkBoolean(hairline, 'hairline'));
  numbers[at + 7] = lengths.length;
  return writePaint(put(at + 8, lengths), color, alpha);
}

/** The usual keys are known without a search. */
function checkKeys<T extends object>(style: T, isStroke: boolean): T {
  for (const key in checkObject(style, 'the style')) {
    if (key !== 'color' && key !== 'alpha' && !(isStroke && key === 'width')) {
      return checkOptions(style, isStroke ? STROKE_KEYS : FILL_KEYS);
    }
  }
  return style;
}

function checkDashes(dashes: readonly number[]): number[] {
  if (checkArray(dashes, 'dashes').length > LONGEST_LIST)
    refuse('dashes.length', `at most ${LONGEST_LIST}`, dashes.length);
  return Array.from(dashes, (length) => checkNumber(length, 'each dash'));
}

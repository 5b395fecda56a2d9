import { checkArray, checkNumber, checkOptions, checkWhole } from '../internal/check.ts';
import { packColor } from '../internal/color.ts';
import { core } from '../internal/core.ts';
import { configure } from '../internal/properties.ts';
import { point } from '../internal/shapes.ts';
import { SceneNode, type NodeOptions } from '../node.ts';
import type { Color, Point, Rect } from '../types.ts';
import { checkCoreHasText } from './core.ts';
import { PARAGRAPH, STYLE, checkString, paragraphNumbers, styleNumbers } from './style.ts';
import type { Paragraph, Span, TextStyle } from './style.ts';
import { setWords } from './wording.ts';

type Values = TextStyle & Paragraph;

/** Starting values for a text's properties. */
export interface TextOptions extends NodeOptions, Partial<Values> {
  visibleCharacters?: number | null;
}

/** A line, a word or a character, in its node's coordinates. */
export interface TextPart {
  /** It is empty for an ellipsis. */
  text: string;
  /** The index of its first character, and how many it has. */
  index: number;
  count: number;
  /** As wide as it moves the pen, and as tall as its line. */
  bounds: Rect;
  baseline: number;
}

/** What is done to one character, about its middle, with no effect on the layout. */
export interface GlyphPose {
  x?: number;
  y?: number;
  rotation?: number;
  scale?: number;
  scaleX?: number;
  scaleY?: number;
  /** Multiplies its fill. */
  tint?: Color;
  alpha?: number;
}

const DEFAULTS: Values = { ...STYLE, ...PARAGRAPH };
const SPAN_KEYS = ['text', ...Object.keys(STYLE)];
const POSE_KEYS = ['x', 'y', 'rotation', 'scale', 'scaleX', 'scaleY', 'tint', 'alpha'];
const [WIDTH, HEIGHT, COUNT, TRUNCATED, AT] = [0, 1, 2, 3, 4];

/** What has all the properties of a style and of a paragraph. */
const Styled = SceneNode as abstract new (slot: number) => SceneNode & Values;

/**
 * A node that shows text. It has the properties of a {@link TextStyle} and a {@link Paragraph}; editing an object that
 * one of those holds changes nothing. A *character* here is what a reader would call one: a grapheme cluster.
 */
export class Text extends Styled {
  #values = DEFAULTS;
  #text = '';
  #spans: readonly Span[] | null = null;
  #shown: number | null = null;
  #isReady = false;

  static {
    for (const name of Object.keys(DEFAULTS) as (keyof Values)[]) {
      Object.defineProperty(this.prototype, name, {
        get(this: Text) {
          return this.#values[name];
        },
        set(this: Text, value: unknown) {
          if (value !== this.#values[name] || typeof value === 'object')
            this.#set({ ...this.#values, [name]: value });
        },
      });
    }
  }

  constructor(text: string | readonly Span[] = '', options?: TextOptions) {
    checkCoreHasText();
    super(core.create_text());
    configure(this, options);
    this.#isReady = true;
    configure(this, {
      spans: typeof text === 'string' ? null : text,
      text: typeof text === 'string' ? text : undefined,
    });
  }

  /** What it says. Setting this costs only its layout, and drops its spans. */
  get text(): string {
    return this.#text;
  }
  set text(text: string) {
    checkString(text, 'text');
    if (this.#spans) this.#set(this.#values, null, text);
    else setWords(this._id, text);
    this.#text = text;
  }

  /** The pieces that it was given in place of one string, each in a style of its own. */
  get spans(): readonly Span[] | null {
    return this.#spans;
  }
  set spans(spans: readonly Span[] | null) {
    const copies =
      spans === null
        ? null
        : Array.from(checkArray(spans, 'spans'), (span) =>
            Object.freeze({ ...checkOptions(span, SPAN_KEYS) }),
          );
    this.#set(this.#values, copies && Object.freeze(copies), copies?.map((span) => span.text).join(''));
  }

  /** Draws only this many of its first characters, as if they were being typed. `null` is all of them. */
  get visibleCharacters(): number | null {
    return this.#shown;
  }
  set visibleCharacters(count: number | null) {
    core.show_characters(this._id, checkNumber(count ?? Infinity, 'visibleCharacters'));
    this.#shown = count;
  }

  /** The width of its box, before scaling. */
  get width(): number {
    return core.measure_text(this._id, WIDTH, 0, 0);
  }

  /** The height of its box, before scaling. */
  get height(): number {
    return core.measure_text(this._id, HEIGHT, 0, 0);
  }

  /** How many characters it has laid out. Spaces, the ends of lines and an ellipsis count. */
  get characterCount(): number {
    return core.measure_text(this._id, COUNT, 0, 0);
  }

  /** Whether anything was left out for `maxLines`. */
  get truncated(): boolean {
    return core.measure_text(this._id, TRUNCATED, 0, 0) !== 0;
  }

  /** Its lines. Each has the spaces at which it was wrapped, though its bounds do not. */
  lines(): TextPart[] {
    return this.#parts(0);
  }

  /** What lies between its spaces and the other places where a line could break. */
  words(): TextPart[] {
    return this.#parts(1);
  }

  /** Its characters, in the order of reading. */
  characters(): TextPart[] {
    return this.#parts(2);
  }

  /** The index of the character at a point of its own coordinates. */
  characterAt(local: Point): number | null {
    const [x, y] = point.write(local, 'point');
    const index = core.measure_text(this._id, AT, x, y);
    return index < 0 ? null : index;
  }

  /** Moves, turns, scales or colours one character. The pose stays with its index when the text changes. */
  setPose(index: number, pose: GlyphPose): void {
    const {
      x = 0,
      y = 0,
      rotation = 0,
      scale = 1,
      tint = 0xffffff,
      alpha = 1,
    } = checkOptions(pose, POSE_KEYS);
    const color = packColor(tint, 'tint');
    const opacity = Math.round((color >>> 24) * Math.min(Math.max(checkNumber(alpha, 'alpha'), 0), 1));
    core.set_pose(
      this._id,
      checkWhole(index, 'index'),
      checkNumber(x, 'x'),
      checkNumber(y, 'y'),
      checkNumber(rotation, 'rotation'),
      checkNumber(pose.scaleX ?? scale, 'scaleX'),
      checkNumber(pose.scaleY ?? scale, 'scaleY'),
      (color & 0xffffff) | (opacity << 24),
    );
  }

  /** Puts every character back at rest. */
  clearPoses(): void {
    core.clear_poses(this._id);
  }

  /** A value that is refused changes nothing. */
  #set(values: Values, spans = this.#spans, text = this.#text): void {
    if (this.#isReady) {
      for (const [index, span] of (spans?.length ? spans : [{ text }]).entries()) {
        const style = spans ? { ...values } : values;
        for (const [key, value] of spans ? Object.entries(span) : [])
          if (value !== undefined) style[key as never] = value as never;
        const families = typeof style.font === 'string' ? style.font : '';
        core.add_span(index, checkString(span.text, 'text'), families, styleNumbers(style));
      }
      const ellipsis = values.ellipsis === null ? undefined : checkString(values.ellipsis, 'ellipsis');
      core.set_spans(this._id, ellipsis, paragraphNumbers(values));
    }
    [this.#values, this.#spans, this.#text] = [values, spans, text];
  }

  #parts(grain: number): TextPart[] {
    const [numbers, parts] = [core.text_parts(this._id, grain), [] as TextPart[]];
    // The core has the halves of a pair that lie in two spans as two characters.
    const pieces = this.#spans?.map((span) => span.text.toWellFormed()).join('') ?? this.#text;
    const [bytes, decoder] = [
      new TextEncoder().encode(pieces),
      new TextDecoder('utf-8', { ignoreBOM: true }),
    ];
    for (let at = 0; at < numbers.length; at += 9) {
      const [start, end, index, count, baseline, x, y, width, height] = numbers.subarray(at, at + 9);
      parts.push({
        text: decoder.decode(bytes.subarray(start, end)),
        index,
        count,
        bounds: { x, y, width, height },
        baseline,
      });
    }
    return parts;
  }
}

/** Writes and rewrites the text scenes, once for all engines. The native benchmark's `TextWorld` is its twin. */

import { HEIGHT, WIDTH, type Scene } from './catalog.ts';
import { Random, type Point } from './motion.ts';
import { paintPixelFont, type PixelFont } from './pixel-font.ts';

export const TEXT_COLOR = '#f4e6c4';
export const OUTLINE_COLOR = '#5b3d9f';
/** From a label's position down to its baseline. Each engine has its own idea of a line's top, and makes up for it. */
export const BASELINE = 15;
export const PAGE = { left: 40, width: 1200, lineHeight: 20 };

const LABEL_COLUMNS = 11;
const NAMES = 4000;
const [CONSONANTS, VOWELS] = ['bdfghklmnprstvz', 'aeiou'];
const PARAGRAPH_WORDS = 100;
/** Pixels in a frame. */
const PAGE_SPEED = 3;
/** The lines show a stretch of a ring of characters. Its length is prime, so that a line is slow to recur. */
const HAN = { first: 0x4e00, step: 5, ring: 3511, perLine: 50 };
/** How many frames the camera takes to zoom in and out again. */
const ZOOM_FRAMES = 240;

export interface Writing {
  /**
   * - `scores`: labels with numbers of six digits, none of which recurs within 900,000.
   * - `names`: labels of two made-up names.
   * - `chinese`: lines in which no character is on screen twice.
   * - `page`: `count` words in wrapped paragraphs, under a scrolling camera.
   */
  kind: 'scores' | 'names' | 'chinese' | 'page';
  /** Whether it is in the pixel font. */
  bitmap?: boolean;
  /** How far an outline reaches outside the glyphs. */
  outline?: number;
  /** How many labels are given other words in each frame, if not all. */
  rewritten?: number;
  /** Whether the camera's zoom swings between 1 and 4. */
  zooming?: boolean;
}

export interface LabelSeed extends Point {
  text: string;
  rotation: number;
  scale: number;
}

export interface TextWorld {
  writing: Writing;
  family: string;
  size: number;
  pixelFont?: PixelFont;
  labels: LabelSeed[];
  paragraphs: string[];
  /** What the label that is written after so many others says. */
  phrase(serial: number): string;
}

export interface TextStage {
  /** Returns the engine's own object. */
  addLabel(seed: LabelSeed): { text: string };
  /** Sets them as `PAGE` says, with an empty line after each. Returns what scrolls the page down to a `y`. */
  addPage(paragraphs: string[]): (y: number) => void;
  /** About the middle of the screen. The peers have none, as their text blurs. */
  zoom?(zoom: number): void;
}

export function seedText({ text, count, size, spinning }: Scene): TextWorld {
  const [writing, random] = [text!, new Random()];
  const words = Array.from({ length: NAMES }, () => makeUpWord(random));
  const names = words.map(capitalise);
  const phrase = {
    scores: (serial: number) => `Score ${100_000 + (((serial % 900_000) * 7919) % 900_000)}`,
    names: () => `${names[random.below(NAMES)]} ${names[random.below(NAMES)]}`,
    chinese: chineseLine,
    page: () =>
      `${capitalise(Array.from({ length: PARAGRAPH_WORDS }, () => words[random.below(NAMES)]).join(' '))}.`,
  }[writing.kind];

  const [isPage, isChinese] = [writing.kind === 'page', writing.kind === 'chinese'];
  const columns = isChinese ? 1 : LABEL_COLUMNS;
  const pitch = { x: Math.floor(WIDTH / columns), y: Math.floor(HEIGHT / Math.ceil(count / columns)) };
  const label = (index: number) => ({
    text: phrase(index),
    x: (index % columns) * pitch.x + 2,
    y: Math.floor(index / columns) * pitch.y,
    rotation: spinning ? random.fraction() * 2 * Math.PI : 0,
    scale: spinning ? 0.75 + random.fraction() / 2 : 1,
  });
  return {
    writing,
    family: isChinese ? 'WenQuanYi Micro Hei' : 'DejaVu Sans',
    size,
    pixelFont: writing.bitmap ? paintPixelFont() : undefined,
    labels: Array.from({ length: isPage ? 0 : count }, (_, index) => label(index)),
    paragraphs: Array.from({ length: isPage ? count / PARAGRAPH_WORDS : 0 }, (_, index) => phrase(index)),
    phrase,
  };
}

/** Fills the stage, and returns the function that moves it on by one frame. */
export function buildText({ writing, labels, paragraphs, phrase }: TextWorld, stage: TextStage): () => void {
  const nodes = labels.map((seed) => stage.addLabel(seed));
  const scroll = paragraphs.length > 0 ? stage.addPage(paragraphs) : undefined;
  // No paragraph takes up fewer than five lines, so the screen is always full.
  const travel = paragraphs.length * 5 * PAGE.lineHeight - HEIGHT;
  const rewritten = writing.rewritten ?? nodes.length;
  let [frame, serial] = [0, nodes.length];
  return () => {
    frame++;
    for (let i = 0; i < rewritten; i++, serial++) nodes[serial % nodes.length].text = phrase(serial);
    scroll?.((frame * PAGE_SPEED) % travel);
    if (writing.zooming) stage.zoom!(2 ** (1 + Math.sin((frame / ZOOM_FRAMES) * 2 * Math.PI)));
  };
}

/**
 * A page of one object to a paragraph, for engines that paint a text into one texture, which could not be so tall.
 * Returns the function that hides those out of view, given the `y` at the top of the screen.
 */
export function stackParagraphs(
  paragraphs: string[],
  add: (text: string, y: number) => { visible: boolean; height: number },
): (y: number) => void {
  let next = 0;
  const placed = paragraphs.map((text) => {
    const [top, node] = [next, add(text, next)];
    next += (Math.round(node.height / PAGE.lineHeight) + 1) * PAGE.lineHeight;
    return { node, top, bottom: next };
  });
  return (y) => {
    for (const { node, top, bottom } of placed) node.visible = bottom > y && top < y + HEIGHT;
  };
}

/** From four to seven letters. */
function makeUpWord(random: Random): string {
  const letter = (letters: string) => letters[random.below(letters.length)];
  return Array.from({ length: 4 + random.below(4) }, (_, at) => letter(at % 2 ? VOWELS : CONSONANTS)).join(
    '',
  );
}

function capitalise(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

function chineseLine(serial: number): string {
  const { first, step, ring, perLine } = HAN;
  return String.fromCharCode(
    ...Array.from({ length: perLine }, (_, at) => first + step * ((serial * perLine + at) % ring)),
  );
}

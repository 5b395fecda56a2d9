/**
 * Text, in the page's fonts, font files and bitmap fonts.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw it.
 *
 * @packageDocumentation
 */

import './core.ts';

export { BitmapFont, loadBitmapFont, type BitmapFontOptions, type GridFontOptions } from './bitmap-font.ts';
export { loadFont, type FontOptions } from './font.ts';
export type { Paragraph, Span, TextOutline, TextShadow, TextStyle } from './style.ts';
export { Text, type GlyphPose, type TextOptions, type TextPart } from './text.ts';

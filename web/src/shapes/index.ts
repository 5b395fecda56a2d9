/**
 * Vector graphics: paths, shapes and SVG files.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './core.ts';

export * from './figures.ts';
export { Graphics } from './graphics.ts';
export { ConicGradient, Gradient, LinearGradient, Pattern, RadialGradient } from './paints.ts';
export type {
  ConicGradientOptions,
  GradientOptions,
  LinearGradientOptions,
  Paint,
  PatternOptions,
  RadialGradientOptions,
  Stop,
} from './paints.ts';
export type { Points } from './script.ts';
export { Shape, type ShapeOptions } from './shape.ts';
export type { FillRule, FillStyle, PaintStyle, StrokeStyle } from './styles.ts';
export { VectorNode } from './vector-node.ts';
export { loadSvg, loadSvgTexture, type Svg, type SvgOptions, type SvgTextureOptions } from './svg.ts';

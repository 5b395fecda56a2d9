/**
 * Gradients and noise, the gradient map, and textures and nodes that a shader fills. A bundler leaves out each
 * generator that is not imported.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './core.ts';

export * from '../generated/procedural.ts';
export type { BandCurve, BandSpace, ColorBand, ColorBandOptions } from './band.ts';
export type { Axes3, Axes4 } from './fields.ts';
export { ImageGenerator, Probe } from './generator.ts';
export { Procedural } from './node.ts';
export { ColorRamp } from './ramp.ts';
export { ShaderTexture } from './shader-texture.ts';

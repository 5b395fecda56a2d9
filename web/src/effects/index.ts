/**
 * Filters and painted textures. It also brings to life the masks, clips and further blend modes of nodes
 * and cameras.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './accessors.ts';

export type { BlendEquation, BlendFactor, BlendOperation, CustomBlend } from './blend.ts';
export { CaptureFrame } from './capture-frame.ts';
export { ColorMatrix, type ColorRows } from './color-matrix.ts';
export { DynamicTexture, type PaintView } from './dynamic-texture.ts';
export { Filter, type FilterOptions } from './filter.ts';
export * from './filters.ts';
export type { Mask, MaskOptions } from './mask.ts';
export { Parallel } from './parallel.ts';
export type { CaptureOptions, Placing, RepeatOptions, StampOptions } from './placing.ts';
export { RenderTexture, type RenderMode, type RenderTextureOptions } from './render-texture.ts';

/**
 * Filters. It also brings to life the masks, clips and further blend modes of nodes and cameras.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './accessors.ts';

export type { BlendEquation, BlendFactor, BlendOperation, CustomBlend } from './blend.ts';
export { ColorMatrix, type ColorRows } from './color-matrix.ts';
export { Filter, type FilterOptions } from './filter.ts';
export type { Gains } from './fields.ts';
export * from '../generated/effects.ts';
export type { Mask, MaskOptions } from './mask.ts';
export { Parallel } from './parallel.ts';

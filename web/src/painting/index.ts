/**
 * Painted textures, captured frames and samplers. It also brings to life a container's `cached`.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './accessors.ts';

export { CaptureFrame } from './capture-frame.ts';
export { DynamicTexture, type PaintView } from './dynamic-texture.ts';
export type { CaptureOptions, Placing, RepeatOptions, StampOptions } from './placing.ts';
export { RenderTexture, type RenderMode, type RenderTextureOptions } from './render-texture.ts';
export { Sampler, type Sample, type SamplerOptions } from './sampler.ts';

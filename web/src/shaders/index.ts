/**
 * Shaders of your own, in WGSL or GLSL: as filters, as sprites' materials, and as nodes.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them. The translator
 * is fetched when the first shader is made.
 *
 * @packageDocumentation
 */

import './accessors.ts';

export { ShaderFilter, type ShaderFilterOptions } from './filter.ts';
export { Material, type MaterialOptions } from './material.ts';
export { ShaderNode, type ShaderNodeOptions } from './shader-node.ts';
export { Shader } from './shader.ts';
export { ShaderError, type UniformInfo } from './translator.ts';
export type { UniformValue, Uniforms } from './uniforms.ts';
export type { WarmUpOptions } from './warm-up.ts';

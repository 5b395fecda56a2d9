/**
 * Nodes that a program's own WebGL2 or WebGPU code draws.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './core.ts';

export { Extern, type ExternOptions } from './extern.ts';
export type { ExternCode, ExternFrame, ExternFrameBase, WebGl2Frame, WebGpuFrame } from './frame.ts';

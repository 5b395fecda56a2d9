/**
 * GPU layers and particle emitters.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './core.ts';

export type * from './config.ts';
export { Emitter, type EmitterEvents, type EmitterOptions } from './emitter.ts';
export { GpuLayer, type Pose } from './gpu-layer.ts';
export type { Choices, Member, MemberColumns, MemberOptions } from './member.ts';
export { Motion, type Flight, type MotionOptions, type Track } from './motion.ts';
export type { DeadParticle, Particle } from './particle.ts';
export type { Reel } from './reel.ts';

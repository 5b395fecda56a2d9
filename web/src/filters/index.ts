/**
 * Every filter. It has all that `quadrille/effects` has, and the library too. A bundler leaves out each filter of the
 * library that is not imported.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './core.ts';

export * from '../effects/index.ts';
export * from '../generated/filters.ts';
export type { Channels, ColorGrade, Matrix3, Switches, Triple } from './fields.ts';

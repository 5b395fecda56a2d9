/**
 * Ways to see what a renderer does.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core with every feature.
 *
 * @packageDocumentation
 */

import { refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { checkCore } from '../internal/larger-core.ts';
import '../particles/core.ts';
import { Renderer } from '../renderer.ts';

/** The GPU work of a renderer's last frame, with a line for each upload, pass and draw. */
export function describeFrame(renderer: Renderer): string {
  if (!(renderer instanceof Renderer)) refuse('renderer', 'a Renderer', renderer);
  checkCore('inspector', 'describe_frame');
  return core.describe_frame(renderer._device);
}

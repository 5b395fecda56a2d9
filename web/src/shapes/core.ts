/** Has the page fetch a WebGL2 core with vector graphics, which is the one with effects. */

import '../effects/core.ts';
import { core } from '../internal/core.ts';
import { checkCore } from '../internal/larger-core.ts';

export function createGraphics(): number {
  checkCore('shapes', 'create_graphics');
  return core.create_graphics();
}

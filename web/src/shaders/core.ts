/** Has the page fetch a WebGL2 core with users' shaders, which is the one with every feature. */

import '../effects/accessors.ts';
import { checkCore } from '../internal/larger-core.ts';
import '../particles/core.ts';

export function checkCoreHasShaders(): void {
  checkCore('shaders', 'define_shader');
}

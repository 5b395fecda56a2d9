/** Has the page fetch a WebGL2 core with procedural images, which is the one with every feature. */

import '../effects/accessors.ts';
import { checkCore } from '../internal/larger-core.ts';
import '../particles/core.ts';

export function checkCoreHasProcedural(): void {
  checkCore('procedural', 'create_procedural');
}

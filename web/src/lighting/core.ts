/** Has the page fetch a WebGL2 core with lighting, which is the one with every feature. */

import { checkCore } from '../internal/larger-core.ts';
import '../particles/core.ts';

export function checkCoreHasLighting(): void {
  checkCore('lighting', 'create_light');
}

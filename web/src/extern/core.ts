/** Has the page fetch a WebGL2 core with externs, which is the one with every feature. */

import { checkCore } from '../internal/larger-core.ts';
import '../particles/core.ts';

export function checkCoreHasExterns(): void {
  checkCore('extern', 'create_extern');
}

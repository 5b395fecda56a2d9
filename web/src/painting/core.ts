/** Has the page fetch a WebGL2 core with painting, which is the one with every feature. */

import { checkCore } from '../internal/larger-core.ts';
import '../particles/core.ts';

export function checkCoreHasPainting(): void {
  checkCore('painting', 'paint_area');
}

/** Has the page fetch a WebGL2 core with meshes, which is the one with effects. */

import '../effects/core.ts';
import { checkCore } from '../internal/larger-core.ts';

export function checkCoreHasShapes(): void {
  checkCore('shapes', 'create_mesh');
}

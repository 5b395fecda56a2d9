/** Has the page fetch a WebGL2 core with meshes, which is the one with every feature. */

import { checkCore } from '../internal/larger-core.ts';
import '../particles/core.ts';

export function checkCoreHasMeshes(): void {
  checkCore('meshes', 'create_mesh');
}

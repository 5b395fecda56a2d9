/** Has the page fetch a WebGL2 core with tile layers. */

import { askForCore, checkCore } from '../internal/larger-core.ts';

askForCore(1, () => [
  import('../../wasm/tiles/quadrille_web.js'),
  new URL('../../wasm/tiles/quadrille_web_bg.wasm', import.meta.url),
]);

export function checkCoreHasTiles(): void {
  checkCore('tiles', 'create_tile_layer');
}

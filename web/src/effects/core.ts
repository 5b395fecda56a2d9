/** Has the page fetch a WebGL2 core with effects and shapes. */

import { askForCore, checkCore } from '../internal/larger-core.ts';

askForCore(2, () => [
  import('../../wasm/effects/quadrille_web.js'),
  new URL('../../wasm/effects/quadrille_web_bg.wasm', import.meta.url),
]);

export function checkCoreHasEffects(): void {
  checkCore('effects', 'create_filter');
}

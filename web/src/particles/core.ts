/** Has the page fetch a WebGL2 core with every feature. */

import { askForCore, checkCore } from '../internal/larger-core.ts';

askForCore(4, () => [
  import('../../wasm/webgl2/quadrille_web.js'),
  new URL('../../wasm/webgl2/quadrille_web_bg.wasm', import.meta.url),
]);

export function checkCoreHasParticles(): void {
  checkCore('particles', 'create_emitter');
}

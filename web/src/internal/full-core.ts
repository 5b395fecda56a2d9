/** Has the page fetch the WebGL2 core with every feature, in place of the one that draws only sprites. */

import { QuadrilleError } from '../error.ts';
import { MODULES, core } from './core.ts';

MODULES.webgl2 = () => [
  import('../../wasm/webgl2/quadrille_web.js'),
  new URL('../../wasm/webgl2/quadrille_web_bg.wasm', import.meta.url),
];

export function checkFullCore(): void {
  if (core.create_tile_layer !== undefined) return;
  throw new QuadrilleError(
    'not-ready',
    "this page fetched a core that draws only sprites; import 'quadrille/tiles' before Renderer.create()",
  );
}

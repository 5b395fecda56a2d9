/** Has the page fetch a WebGL2 core that can draw the library's filters. */

import '../effects/accessors.ts';
import { askForCore } from '../internal/larger-core.ts';

askForCore(3, () => [
  import('../../wasm/filters/quadrille_web.js'),
  new URL('../../wasm/filters/quadrille_web_bg.wasm', import.meta.url),
]);

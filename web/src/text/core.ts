/** Has the page fetch a WebGL2 core with text, which is the one with effects. */

import '../effects/core.ts';
import { core } from '../internal/core.ts';
import { checkCore } from '../internal/larger-core.ts';

let isListening = false;

/** Those of the page, or of the worker. */
export function pageFonts(): FontFaceSet {
  return (globalThis.document ?? globalThis).fonts;
}

export function checkCoreHasText(): void {
  checkCore('text', 'create_text');
  // A text may ask for one of the page's fonts before that has arrived.
  if (!isListening) pageFonts().addEventListener('loadingdone', fontsChanged);
  isListening = true;
}

export function fontsChanged(): void {
  if (isListening) core.reload_fonts();
}

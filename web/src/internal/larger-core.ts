/** Lets an entry point have the page fetch a larger WebGL2 core than the one that draws only sprites. */

import { QuadrilleError } from '../error.ts';
import { MODULES, core, type Core } from './core.ts';

let chosenRank = 0;

/** A core of higher `rank` has all that those below it have, so the highest that is asked for is fetched. */
export function askForCore(rank: number, module: typeof MODULES.webgl2): void {
  if (rank > chosenRank) [chosenRank, MODULES.webgl2] = [rank, module];
}

/** Refuses to go on if the page's core lacks a function of this entry point's. */
export function checkCore(entry: string, needed: keyof Core): void {
  if (core[needed] !== undefined) return;
  throw new QuadrilleError(
    'not-ready',
    `this page fetched a core without ${entry}; import 'quadrille/${entry}' before Renderer.create()`,
  );
}

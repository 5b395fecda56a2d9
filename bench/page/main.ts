/** The page's entry: opens the engine and the scene that its address names. */

import { CONTENDERS, idOf } from '../engines/index.ts';
import { findScene } from '../scenes/catalog.ts';
import { Session } from './session.ts';

declare global {
  interface Window {
    opened: ReturnType<typeof Session.open>;
  }
}

const query = new URLSearchParams(location.search);
const contender = CONTENDERS.find((candidate) => idOf(candidate) === query.get('engine'))!;
window.opened = Session.open(contender, findScene(query.get('scene')!));

/**
 * New words for labels wait in the core's memory, and it takes them all before it next does anything else. The first
 * number says where they end; then come each label's slot, its length and its characters.
 */

import { DEAD_SLOT } from '../internal/columns.ts';
import { core, memory } from '../internal/core.ts';

const ROOM = 4096;
const LONGEST = 64;

let numbers = new Uint32Array();

export function setWords(slot: number, text: string): void {
  const { length } = text;
  // Growing the memory empties every view of it, and any call has the core take what is waiting.
  if (!(numbers[0] < ROOM - LONGEST)) {
    const address = core.wording_address();
    numbers = new Uint32Array(memory.buffer, address, ROOM);
  }
  const list = numbers;
  const start = list[0] + 1;
  let at = start + 2;
  let bits = 0;
  for (let index = 0; index < length && index < LONGEST - 3; index++)
    bits |= list[at++] = text.charCodeAt(index);
  if (bits > 127 || at - start - 2 < length || slot === DEAD_SLOT) return core.set_text(slot, text);
  list[start] = slot;
  list[start + 1] = length;
  list[0] = at - 1;
}

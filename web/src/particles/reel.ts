import { Animation } from '../animation.ts';
import { refuse } from '../internal/check.ts';
import { Texture } from '../texture.ts';

/** What a member of a GPU layer or a particle shows. */
export type Reel = Texture | Animation;

/** A texture goes to the core as its id, and an animation as minus one less its id. */
export function reelCode(reel: Reel, name: string): number {
  if (reel instanceof Texture) return reel._id >>> 0;
  return reel instanceof Animation ? -1 - (reel._id >>> 0) : refuse(name, 'a Texture or an Animation', reel);
}

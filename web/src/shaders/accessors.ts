/** What sprites and renderers forward to this entry point. */

import { supply } from '../internal/supplies.ts';
import type { Sprite } from '../sprite.ts';
import { checkCoreHasShaders } from './core.ts';
import { materialOf, setMaterial } from './material.ts';
import { warmUp } from './warm-up.ts';

const accessors = {
  get material() {
    return materialOf(this as Sprite);
  },
  set material(material) {
    setMaterial(this as Sprite, material);
  },
} as Pick<Sprite, 'material'>;

const shaders = { accessors, warmUp };

supply('shaders', () => {
  checkCoreHasShaders();
  return shaders;
});

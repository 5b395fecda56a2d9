/** The blend modes that every core has. The rest follow them, in `quadrille/effects`. */

import type { BlendMode } from '../mirrored.ts';
import { checkChoice } from './check.ts';
import { suppliedBy } from './supplies.ts';
import type { Shape } from './shapes.ts';

export const BASIC_BLEND_MODES: readonly BlendMode[] = ['normal', 'add', 'multiply', 'screen', 'erase'];

export const blendMode: Shape<BlendMode> = {
  write: (mode, name) =>
    typeof mode !== 'string' || BASIC_BLEND_MODES.includes(mode)
      ? [checkChoice(mode, BASIC_BLEND_MODES, name)]
      : suppliedBy('effects', `a ${name} other than ${BASIC_BLEND_MODES.join(', ')}`).blendMode.write(
          mode,
          name,
        ),
  read(next) {
    const index = next();
    return BASIC_BLEND_MODES[index] ?? suppliedBy('effects', 'blendMode').blendMode.read(() => index);
  },
};

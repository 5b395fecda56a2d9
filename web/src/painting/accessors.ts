/** The property that containers forward to this entry point. */

import type { Container } from '../container.ts';
import { checkBoolean } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { supply } from '../internal/supplies.ts';
import { checkCoreHasPainting } from './core.ts';

const accessors = {
  get cached() {
    return core.is_cached(this._id);
  },
  set cached(value) {
    core.set_cached(this._id, checkBoolean(value, 'cached'));
  },
} as Pick<Container, '_id' | 'cached'>;

const painting = { accessors };

supply('painting', () => {
  checkCoreHasPainting();
  return painting;
});

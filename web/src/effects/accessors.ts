/** The properties that nodes and cameras forward to this entry point. */

import { Camera } from '../camera.ts';
import type { Container } from '../container.ts';
import { supply } from '../internal/supplies.ts';
import { forward } from '../internal/properties.ts';
import { boolean, nullable, rect } from '../internal/shapes.ts';
import type { SceneNode } from '../node.ts';
import { blendMode, customBlend } from './blend.ts';
import { checkCoreHasEffects } from './core.ts';
import { FilterList } from './filter-list.ts';
import type { Filter } from './filter.ts';
import { maskOf, setMask } from './mask.ts';

type Owner = SceneNode | Camera;

const accessors = {} as Container;

forward(accessors, 'effects_property', {
  clip: nullable(rect),
  filterArea: nullable(rect),
  isolated: boolean,
  customBlend: nullable(customBlend),
});

function define<T>(name: string, get: (owner: Owner) => T, set: (owner: Owner, value: T) => void): void {
  Object.defineProperty(accessors, name, {
    get() {
      return get(this);
    },
    set(value) {
      set(this, value);
    },
  });
}

define('mask', maskOf, setMask);

for (const name of ['filters', 'screenFilters'] as const) {
  const lists = new WeakMap<Owner, FilterList>();
  const listOf = (owner: Owner) => {
    if (!lists.has(owner))
      lists.set(owner, new FilterList(owner instanceof Camera ? 'camera' : 'node', owner, name));
    return lists.get(owner)!;
  };
  define<Filter[]>(
    name,
    (owner) => listOf(owner).array,
    (owner, filters) => listOf(owner).replace(filters),
  );
}

const effects = { accessors, blendMode };

supply('effects', () => {
  checkCoreHasEffects();
  return effects;
});

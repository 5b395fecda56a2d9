import { Filter } from '../effects/filter.ts';
import { checkArray, checkBoolean, checkOptions, refuse } from '../internal/check.ts';
import type { Core } from '../internal/core.ts';
import { materialId, type Material } from './material.ts';

/** What `Renderer.warmUp` compiles, besides the built-in shaders. */
export interface WarmUpOptions {
  /** The materials, filters, masks and blend modes of every node and camera there is, in view or not, on or off. */
  scenes?: boolean;
  /** Lists of filters, each for a camera and for a node with no mask, in the normal blend mode. */
  filters?: readonly (readonly Filter[])[];
  /** Materials, in every blend mode. */
  materials?: readonly Material<object>[];
}

/** @internal */
export function warmUp(device: Core['Renderer']['prototype'], options: WarmUpOptions): void {
  const {
    scenes = false,
    filters = [],
    materials = [],
  } = checkOptions(options, ['scenes', 'filters', 'materials']);
  const idOf = (filter: Filter) =>
    filter instanceof Filter ? filter._id : refuse('filters', 'lists of filters', filter);
  const lists = checkArray(filters, 'filters').map((list) =>
    Uint32Array.from(checkArray(list, 'each of filters'), idOf),
  );
  const ids = checkArray(materials, 'materials').map(materialId);
  if (checkBoolean(scenes, 'scenes')) device.warm_up_scenes();
  for (const list of lists) device.warm_up_list(list);
  for (const id of ids) device.warm_up_material(id);
}

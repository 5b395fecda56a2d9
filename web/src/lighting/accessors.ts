/** The properties that nodes and scenes forward to this entry point. */

import { refuse } from '../internal/check.ts';
import { forward } from '../internal/properties.ts';
import { boolean, color, nullable, number, options, whole, type Shape } from '../internal/shapes.ts';
import { supply } from '../internal/supplies.ts';
import type { Scene } from '../scene.ts';
import { checkCoreHasLighting } from './core.ts';
import { setMaps } from './maps.ts';

/** Treats the dark parts of a texture as hollows, which light that comes in low does not reach. */
export interface SelfShadow {
  /** The brightness from which a texel counts as level, from 0 to 1. A third by default. */
  threshold: number;
  /** How gradually a hollow darkens, from 0 to 1. A half by default. */
  penumbra: number;
}

const settings = options<SelfShadow>(
  { threshold: number, penumbra: number },
  { threshold: 1 / 3, penumbra: 0.5 },
);

const selfShadow: Shape<Partial<SelfShadow> | boolean> = {
  write: (value, name) =>
    settings.write(typeof value === 'boolean' ? { threshold: value ? undefined : 0 } : value, name),
  read(next) {
    const read = settings.read(next);
    return read.threshold > 0 && read;
  },
};

const layers: Shape<number> = {
  ...whole,
  write: (value, name) =>
    value > 0xffff ? refuse(name, 'at most 16 bits', value) : whole.write(value, name),
};

const accessors = {} as Pick<Scene, '_id' | 'lit' | 'lightLayers' | 'selfShadow' | 'ambientLight'>;

forward(accessors, 'exposure_property', {
  lit: nullable(boolean),
  lightLayers: nullable(layers),
  selfShadow: nullable(selfShadow),
  ambientLight: color,
});

const lighting = { accessors, setMaps };

supply('lighting', () => {
  checkCoreHasLighting();
  return lighting;
});

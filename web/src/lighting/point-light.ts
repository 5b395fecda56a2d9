import { core } from '../internal/core.ts';
import { configure, forward } from '../internal/properties.ts';
import { color, number } from '../internal/shapes.ts';
import { SceneNode, type NodeOptions } from '../node.ts';
import type { Color } from '../types.ts';
import { checkCoreHasLighting } from './core.ts';

/** Starting values for a glow's properties. */
export interface PointLightOptions
  extends NodeOptions, Partial<Pick<PointLight, 'color' | 'radius' | 'intensity' | 'attenuation'>> {}

/**
 * A round glow that is added to what lies behind it, as Phaser's node of this name is. Unlike a `Light` it lights nothing,
 * and needs no node to be lit.
 */
export class PointLight extends SceneNode {
  /** White by default. */
  declare color: Color;
  /** 128 by default. */
  declare radius: number;
  /** 1 by default, at which its middle is seven times as bright as can be shown. */
  declare intensity: number;
  /** 0.1 by default. More makes it brighter, and from 1 on flat in the middle. */
  declare attenuation: number;

  static {
    forward(this.prototype, 'point_light_property', {
      color,
      radius: number,
      intensity: number,
      attenuation: number,
    });
  }

  constructor(options?: PointLightOptions) {
    checkCoreHasLighting();
    super(core.create_point_light());
    configure(this, options);
  }
}

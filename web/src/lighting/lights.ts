import { core } from '../internal/core.ts';
import { configure, forward } from '../internal/properties.ts';
import { boolean, color, nullable, number } from '../internal/shapes.ts';
import { SceneNode, type NodeOptions } from '../node.ts';
import type { Color } from '../types.ts';
import { checkCoreHasLighting } from './core.ts';

/** Starting values for a light's properties. */
export interface LightOptions
  extends
    NodeOptions,
    Partial<Pick<Light, 'color' | 'intensity' | 'radius' | 'height' | 'shadows' | 'softness'>> {}

/** Starting values for a cone's properties. */
export interface ConeLightOptions
  extends LightOptions, Partial<Pick<ConeLight, 'innerAngle' | 'outerAngle'>> {}

const [POINT, CONE, DIRECTIONAL] = [0, 1, 2];

/**
 * A node that shines all round, on the {@link SceneNode.lit | lit} nodes that share one of its light layers. Its tint and
 * alpha multiply its colour, and the lesser of its scales multiplies its lengths.
 */
export class Light extends SceneNode {
  /** White by default. */
  declare color: Color;
  /** Multiplies its colour. Above 1 it can make art brighter than it was drawn, and below 0 it darkens. */
  declare intensity: number;
  /** The distance at which it has faded to nothing. 128 by default. */
  declare radius: number;
  /** How far it is above the art; a low one brings out more relief. `null`, the default, is a quarter of its radius. */
  declare height: number | null;
  /** Whether casters and solid tiles block it. Off by default. */
  declare shadows: boolean;
  /** The radius of the lamp itself, which gives shadows a soft edge. 0 by default. */
  declare softness: number;

  static {
    const lengths = { radius: number, height: nullable(number), softness: number };
    forward(this.prototype, 'light_property', { color, intensity: number, shadows: boolean, ...lengths });
  }

  constructor(options?: LightOptions);
  /** @internal */
  constructor(options: LightOptions | undefined, kind: number);
  constructor(options?: LightOptions, kind = POINT) {
    checkCoreHasLighting();
    super(core.create_light(kind));
    configure(this, options);
  }
}

/** A light that shines in a beam along its `x` axis. */
export class ConeLight extends Light {
  /** The whole width that is at full strength, in radians. An eighth of a turn by default. */
  declare innerAngle: number;
  /** The whole width that has any light. Its edge is hard unless this is the wider. Zero, the default, stands for `innerAngle`. */
  declare outerAngle: number;

  static {
    forward(this.prototype, 'light_property', { innerAngle: number, outerAngle: number });
  }

  constructor(options?: ConeLightOptions) {
    super(options, CONE);
  }
}

/**
 * A light that shines along its `x` axis, evenly everywhere, as the sun does. Its `radius` is the length of its shadows, and
 * it comes in as steeply as its `height` is to that: by default at 45°.
 */
export class DirectionalLight extends Light {
  constructor(options?: LightOptions) {
    super(options, DIRECTIONAL);
  }
}

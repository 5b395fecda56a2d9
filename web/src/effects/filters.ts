/** The filters that are no more than their fields. Their defaults are those of the Rust types. */

import { boolean, choice, color, nullable, number, point } from '../internal/shapes.ts';
import type { BlendMode } from '../mirrored.ts';
import type { Texture } from '../texture.ts';
import type { Color, Point } from '../types.ts';
import { blendMode } from './blend.ts';
import { Filter, defineFilter } from './filter.ts';
import { evenPair, gains, texture, type Gains } from './shapes.ts';

/**
 * What a blur does at the sides of its frame: spread past them and take in what lies there, or stay within
 * them as if the outermost pixels went on for ever.
 */
export type Edges = 'extend' | 'clamp';

const edges = choice('extend', 'clamp');

/** A Gaussian blur, whose cost hardly grows with its radius. */
export class Blur extends Filter<Blur> {
  /** The standard deviation, as CSS's `blur()` has it. It reads back as a point only if its axes differ. */
  declare sigma: number | Point;
  declare edges: Edges;

  static {
    defineFilter(this.prototype, 'Blur', { sigma: evenPair, edges });
  }
}

/** A blur that leaves a band sharp, so that the scene looks like a miniature. */
export class TiltShift extends Filter<TiltShift> {
  /** The standard deviation far from the band. */
  declare sigma: number;
  /** A place on the middle line of the band. */
  declare center: Point;
  /** Turns the band clockwise from level. */
  declare angle: number;
  /** The width of the band, in heights of the frame. */
  declare band: number;
  /** How far from the band the blur reaches its full strength, in heights of the frame. */
  declare falloff: number;
  declare edges: Edges;

  static {
    defineFilter(this.prototype, 'TiltShift', {
      sigma: number,
      center: point,
      angle: number,
      band: number,
      falloff: number,
      edges,
    });
  }
}

/** A halo outside the silhouette, inside it, or both. */
export class Glow extends Filter<Glow> {
  declare color: Color;
  /** How far it reaches. */
  declare distance: number;
  /** At 2 the halo is just opaque along a straight edge. */
  declare outerStrength: number;
  /** The same, inside the silhouette. */
  declare innerStrength: number;
  /** Leaves only the halo. */
  declare knockout: boolean;

  static {
    defineFilter(this.prototype, 'Glow', {
      color,
      distance: number,
      outerStrength: number,
      innerStrength: number,
      knockout: boolean,
    });
  }
}

/** A copy of the silhouette, behind it. */
export class DropShadow extends Filter<DropShadow> {
  /** How far it lies from what casts it. */
  declare offset: Point;
  /** The standard deviation of its blur. */
  declare sigma: number;
  declare color: Color;
  /** Leaves out what casts it. */
  declare shadowOnly: boolean;

  static {
    defineFilter(this.prototype, 'DropShadow', { offset: point, sigma: number, color, shadowOnly: boolean });
  }
}

/** Bulges or pinches the ellipse that fits the frame. */
export class Barrel extends Filter<Barrel> {
  /** The power that each distance from the middle is raised to. Above 1 bulges, and below 1 pinches. */
  declare amount: number;

  static {
    defineFilter(this.prototype, 'Barrel', { amount: number });
  }
}

/** Fades the picture to a colour, outward from a place. It keeps the picture's alpha. */
export class Vignette extends Filter<Vignette> {
  /** Where it is clearest. */
  declare center: Point;
  /** The distance at which it begins, in fractions of the frame. */
  declare innerRadius: number;
  /** The distance at which it reaches its full strength. */
  declare radius: number;
  /** How much of the colour there is then, from 0 to 1. */
  declare strength: number;
  /** What it fades to. */
  declare color: Color;
  /** How that colour meets the picture. */
  declare mode: 'normal' | 'add' | 'multiply' | 'screen';

  static {
    const mode = choice('normal', 'add', 'multiply', 'screen');
    defineFilter(this.prototype, 'Vignette', {
      center: point,
      innerRadius: number,
      radius: number,
      strength: number,
      color,
      mode,
    });
  }
}

/** Smooths jagged edges, by fast approximate antialiasing. */
export class Fxaa extends Filter<Fxaa> {
  /** The least step in brightness that counts as an edge, from 0 to 1. */
  declare threshold: number;

  static {
    defineFilter(this.prototype, 'Fxaa', { threshold: number });
  }
}

/** Lays a texture over the picture, stretched over the frame. */
export class Blend extends Filter<Blend> {
  /** `null` is plain white. */
  declare texture: Texture | null;
  /** How it meets the picture. */
  declare mode: BlendMode;
  /** How much of the change is made. Beyond 0 to 1 it is overdriven. */
  declare amount: number;
  /** Multiplies the texture's red, green, blue and alpha, and may also lie beyond 0 to 1. */
  declare color: Gains;

  static {
    defineFilter(this.prototype, 'Blend', {
      texture: nullable(texture),
      mode: blendMode,
      amount: number,
      color: gains,
    });
  }
}

/** Frosted glass: blurs what is behind the picture, wherever that is not clear. */
export class BackdropBlur extends Filter<BackdropBlur> {
  /** The standard deviation. */
  declare sigma: number;
  /** The picture's alpha from which the blur is whole. Below it the blur fades, which keeps edges smooth. */
  declare solidAlpha: number;

  static {
    defineFilter(this.prototype, 'BackdropBlur', { sigma: number, solidAlpha: number });
  }
}

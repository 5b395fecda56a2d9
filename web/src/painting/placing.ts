import type { Camera } from '../camera.ts';
import { checkNumber, checkOptions } from '../internal/check.ts';
import { color, nullable, pair, point, type Shape } from '../internal/shapes.ts';
import type { BlendMode } from '../mirrored.ts';
import type { Color, Point } from '../types.ts';
import { blendMode } from '../effects/blend.ts';

/** Where and how something is painted. For a node, these apply on top of its own. */
export interface Placing {
  x?: number;
  y?: number;
  rotation?: number;
  scale?: number | Point;
  alpha?: number;
  tint?: Color;
  /** How it meets what the texture holds. By default a node keeps its own mode. */
  blendMode?: BlendMode | null;
}

/** Where and how a texture is painted. */
export interface StampOptions extends Placing {
  /** In fractions of its box. By default a stamp's pivot or middle, and a repeat's top left. */
  origin?: number | Point;
}

/** A rectangle of copies of a texture, as in a `TileSprite`. */
export interface RepeatOptions extends StampOptions {
  /** By default that of the texture being painted. */
  width?: number;
  height?: number;
  /** The point of the art at the rectangle's top left. */
  tilePosition?: Point;
  tileScale?: number | Point;
  tileRotation?: number;
}

/** How a node is captured. */
export interface CaptureOptions extends Placing {
  /** Paints it where this camera shows it in its viewport, in place of the texture's own view. */
  camera?: Camera | null;
}

const ERASE = ['x', 'y', 'rotation', 'scale', 'alpha'];
const DRAW = [...ERASE, 'tint', 'blendMode'];

/** @internal The options of each command. */
export const OPTIONS = {
  erase: ERASE,
  draw: DRAW,
  capture: [...DRAW, 'camera'],
  stamp: [...DRAW, 'origin'],
  repeat: [...DRAW, 'origin', 'width', 'height', 'tilePosition', 'tileScale', 'tileRotation'],
};

const optionalOrigin = nullable(pair as Shape<number | Point>);
const optionalMode = nullable(blendMode);

/** @internal */
export function writePlacing(placing: StampOptions, known: readonly string[], mode?: BlendMode): number[] {
  const {
    x = 0,
    y = 0,
    rotation = 0,
    scale = 1,
    origin = null,
    alpha = 1,
    tint = 0xffffff,
  } = checkOptions(placing, known);
  return [
    checkNumber(x, 'x'),
    checkNumber(y, 'y'),
    checkNumber(rotation, 'rotation'),
    ...pair.write(scale, 'scale'),
    ...optionalOrigin.write(origin, 'origin'),
    checkNumber(alpha, 'alpha'),
    ...color.write(tint, 'tint'),
    ...optionalMode.write(mode ?? placing.blendMode ?? null, 'blendMode'),
  ];
}

/** @internal */
export function writeTiling({
  tilePosition = { x: 0, y: 0 },
  tileScale = 1,
  tileRotation = 0,
}: RepeatOptions): number[] {
  return [
    ...point.write(tilePosition, 'tilePosition'),
    ...pair.write(tileScale, 'tileScale'),
    checkNumber(tileRotation, 'tileRotation'),
  ];
}

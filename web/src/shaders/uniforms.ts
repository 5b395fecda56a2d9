/** The object through which a shader's uniforms are set by name. */

import { optionalTexture } from '../effects/fields.ts';
import { QuadrilleError } from '../error.ts';
import { checkNumber, checkObject, refuse } from '../internal/check.ts';
import { packColor } from '../internal/color.ts';
import { core } from '../internal/core.ts';
import { boolean, point, send } from '../internal/shapes.ts';
import type { Texture } from '../texture.ts';
import type { Color, Point } from '../types.ts';
import type { Shader } from './shader.ts';
import type { UniformInfo } from './translator.ts';

/**
 * A number, a boolean, a list of either, or a texture. A matrix is its columns in turn, and an array its items. A point
 * fills a `vec2f`, and a colour, which is straight, a `vec3f` or a `vec4f`.
 */
export type UniformValue =
  number | boolean | ArrayLike<number> | readonly boolean[] | Point | Color | Texture | null;

/** The uniforms of a shader that was given no type. */
export type Uniforms = Record<string, UniformValue>;

/** @internal Each reads as it was last set. `owner` is the filter or the material, which this keeps alive. */
export function uniformsOf<U extends object>(
  shader: Shader<U>,
  owner: { _id: number },
  isMaterial: boolean,
): U {
  const values: Uniforms = Object.create(null);
  for (const uniform of shader.uniforms) values[uniform.name] = zeroOf(uniform);
  const places = new Map<PropertyKey, number>(shader.uniforms.map(({ name }, index) => [name, index]));
  const set = (_: Uniforms, name: string | symbol, value: UniformValue) => {
    const index = places.get(name);
    if (index === undefined) {
      const known = [...places.keys()].join(', ') || 'none';
      throw new QuadrilleError('invalid', `the shader has no uniform ${String(name)}; it has ${known}`);
    }
    const uniform = shader.uniforms[index];
    send(numbersOf(value, uniform));
    core.set_uniform(owner._id, isMaterial, shader._id, index);
    values[uniform.name] = frozenCopy(value, uniform);
    return true;
  };
  return new Proxy(values, { set, deleteProperty: () => false, defineProperty: () => false }) as U;
}

/** @internal */
export function assignUniforms<U extends object>(uniforms: U, given: Partial<U> | undefined): void {
  if (given !== undefined) Object.assign(uniforms, checkObject(given, 'uniforms'));
}

function isList(value: unknown): value is ArrayLike<never> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function zeroOf({ type, width }: UniformInfo): UniformValue {
  const zero = type.includes('bool') ? false : 0;
  return width === 0
    ? null
    : width === 1 && !type.includes('<')
      ? zero
      : Object.freeze(Array(width).fill(zero));
}

/** Editing what is read would do nothing, so it cannot be edited. */
function frozenCopy(value: UniformValue, { width }: UniformInfo): UniformValue {
  if (isList(value)) return Object.freeze(Array.from(value));
  return width > 0 && typeof value === 'object'
    ? Object.freeze({ x: (value as Point).x, y: (value as Point).y })
    : value;
}

function numbersOf(value: UniformValue, { name, type, width }: UniformInfo): number[] {
  if (width === 0) return optionalTexture.write(value as Texture, name);
  const one = (item: unknown) =>
    type.includes('bool') ? boolean.write(item as boolean, name)[0] : checkNumber(item as number, name);
  if (!type.includes('<')) return [one(value)];
  if (isList(value)) {
    return value.length === width
      ? Array.from(value, one)
      : refuse(`${name}.length`, `${width}`, value.length);
  }
  if (type === 'vec2<f32>') return point.write(value as Point, name);
  if (type !== 'vec3<f32>' && type !== 'vec4<f32>') refuse(name, `a list of ${width} for its ${type}`, value);
  const packed = packColor(value as Color, name);
  return Array.from({ length: width }, (_, channel) => ((packed >>> (8 * channel)) & 255) / 255);
}

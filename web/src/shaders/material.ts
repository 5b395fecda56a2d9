import { Filter } from '../effects/filter.ts';
import { checkNumber, checkOptions, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import type { SceneNode } from '../node.ts';
import { checkCoreHasShaders } from './core.ts';
import { shaderId, type Shader } from './shader.ts';
import { assignUniforms, uniformsOf, type Uniforms } from './uniforms.ts';

/** How to set up a {@link Material}. */
export interface MaterialOptions<U> {
  /** The most that the shader's `vertex` moves a corner along each axis, in units. It is held to that. */
  reach?: number;
  /** Starting values. */
  uniforms?: Partial<U>;
}

const registry = new FinalizationRegistry((id: number) => core.release_material(id));
const materials = new WeakMap<SceneNode, Material<object> | null>();

/**
 * A shader that sprites are drawn with. Unlike a filter it costs no pass, and neighbours that share one are one draw.
 * An edit reaches every sprite that has it.
 */
export class Material<U extends object = Uniforms> {
  /** @internal */
  readonly _id: number;
  /** What it was made from. */
  readonly source: Shader<U> | Filter;
  /** They start as zero, and textures as clear. A wrong name or value throws, and changes nothing. */
  readonly uniforms: U;

  /** One that a shader draws. */
  constructor(shader: Shader<U>, options?: MaterialOptions<U>);
  /**
   * One that draws as a filter of one pass from `quadrille/filters` does, within the sprite's box. It has no uniforms,
   * and follows edits to that filter's parameters.
   */
  constructor(filter: Filter);
  constructor(source: Shader<U> | Filter, options: MaterialOptions<U> = {}) {
    checkCoreHasShaders();
    const { reach = 0, uniforms } = checkOptions(
      options,
      source instanceof Filter ? [] : ['reach', 'uniforms'],
    );
    this.source = source;
    if (source instanceof Filter) {
      this._id = core.create_material_from(source._id);
      this.uniforms = Object.freeze({}) as U;
    } else {
      this._id = core.create_material(shaderId(source), checkNumber(reach, 'reach'));
      this.uniforms = uniformsOf(source, this, true);
    }
    registry.register(this, this._id);
    assignUniforms(this.uniforms, uniforms);
  }
}

/** @internal */
export function materialId(material: Material<object>): number {
  return material instanceof Material ? material._id : refuse('material', 'a Material', material);
}

/** @internal */
export function materialOf(node: SceneNode): Material<object> | null {
  return materials.get(node) ?? null;
}

/** @internal */
export function setMaterial(node: SceneNode, material: Material<object> | null): void {
  core.set_material(node._id, material === null ? undefined : materialId(material));
  materials.set(node, material);
}

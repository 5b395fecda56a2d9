import { defineSnippet } from '../effects/shaded.ts';
import { refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { fetchFile, nameOf, type FileSource } from '../internal/files.ts';
import { checkCoreHasShaders } from './core.ts';
import { translate, type ShaderData, type UniformInfo } from './translator.ts';
import type { Uniforms } from './uniforms.ts';

/** The core's number for each that it has been given. */
const ids = new WeakMap<ShaderData, number>();

/**
 * Your own WGSL or GLSL, for a `ShaderFilter` or a `Material`. `U` is the type of their `uniforms`.
 *
 * ```ts
 * const shader = await Shader.wgsl<{ amount: number }>(`
 *   var<uniform> amount: f32;
 *   fn shade(color: vec4f, point: vec2f) -> vec4f { return mix(color, color.gbra, amount); }
 * `);
 * ```
 */
export class Shader<U extends object = Uniforms> {
  /** What can be set by name. */
  readonly uniforms: readonly UniformInfo[];
  /** Only carries the type. */
  declare protected readonly values?: U;
  readonly #data: ShaderData;

  /** Translates WGSL that has a `shade`, a `warp` or a `vertex`. A mistake rejects with a `ShaderError`. */
  static async wgsl<U extends object = Uniforms>(source: string): Promise<Shader<U>> {
    return new Shader(await translate(checkSource(source), false, 'shader'));
  }

  /** Translates a GLSL fragment shader that has a `main`, or a `mainImage` as on Shadertoy. */
  static async glsl<U extends object = Uniforms>(source: string): Promise<Shader<U>> {
    return new Shader(await translate(checkSource(source), true, 'shader'));
  }

  /** Fetches a `.wgsl` file, or a `.glsl`, `.frag` or `.fs` one. */
  static async load<U extends object = Uniforms>(source: FileSource): Promise<Shader<U>> {
    const name = nameOf(source);
    const extension = /\.(wgsl|glsl|frag|fs)([?#]|$)/.exec(name)?.[1];
    if (!extension) refuse("a shader's file", 'named .wgsl, .glsl, .frag or .fs', name);
    return new Shader(await translate(await (await fetchFile(source)).text(), extension !== 'wgsl', name));
  }

  private constructor(data: ShaderData) {
    this.#data = data;
    this.uniforms = Object.freeze(data.uniforms.map((uniform) => Object.freeze(uniform)));
  }

  /** Whether the browser would not compile it. What has it is then drawn without it. */
  get refused(): boolean {
    return ids.has(this.#data) && core.is_shader_refused(this._id);
  }

  /** @internal */
  get _id(): number {
    if (!ids.has(this.#data)) ids.set(this.#data, define(this.#data));
    return ids.get(this.#data)!;
  }
}

/** @internal */
export function shaderId<U extends object>(shader: Shader<U>): number {
  return shader instanceof Shader ? shader._id : refuse('shader', 'a Shader', shader);
}

function checkSource(source: string): string {
  return typeof source === 'string' ? source : refuse('source', 'a string', source);
}

function define({ uniforms, parts }: ShaderData): number {
  checkCoreHasShaders();
  for (const { name, type, width } of uniforms) core.define_uniform(name, type, width);
  for (const { snippet, members } of parts) {
    for (const { name, width } of members) core.define_member(name, width);
    core.define_part(defineSnippet(snippet));
  }
  return core.define_shader();
}

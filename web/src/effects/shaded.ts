/** Filters that are data: the text of their shaders, and code for their numbers. `shading.rs` is the other end. */

import { checkNumber } from '../internal/check.ts';
import { numbers } from '../internal/columns.ts';
import { core } from '../internal/core.ts';
import { checkCore } from '../internal/larger-core.ts';
import { decode, number, send, type Shape } from '../internal/shapes.ts';
import { Filter } from './filter.ts';

/** @internal Rust's `Snippet`. */
export interface SnippetData {
  name: string;
  reads: number;
  shades: boolean;
  commutes: boolean;
  usesPoint: boolean;
  usesOther: boolean;
  looksUp: boolean;
  parameters: number;
  wgsl: string;
  glsl: string;
}

/** @internal Rust's `Program`. */
export interface ProgramData {
  footprint: number[];
  stages: { snippet: SnippetData | null; texel: number[]; parameters: number[] }[];
}

/** The core's number for each snippet and program that it has been given. */
const ids = new WeakMap<SnippetData | ProgramData, number>();

function idOf<T extends SnippetData | ProgramData>(data: T, define: (data: T) => number): number {
  if (!ids.has(data)) ids.set(data, define(data));
  return ids.get(data)!;
}

/** @internal */
export function defineSnippet(it: SnippetData): number {
  send([it.reads, it.shades, it.commutes, it.usesPoint, it.usesOther, it.looksUp, it.parameters].map(Number));
  return core.define_snippet(it.name, it.wgsl, it.glsl);
}

function defineProgram({ footprint, stages }: ProgramData): number {
  for (const { snippet, texel, parameters } of stages) {
    const id = snippet ? idOf(snippet, defineSnippet) : -1;
    core.define_stage(id, new Float64Array(texel), new Float64Array(parameters));
  }
  return core.define_program(new Float64Array(footprint));
}

/** A filter whose shaders come with its class, so that a page fetches them only if it imports that. */
export abstract class ShadedFilter<Self = unknown> extends Filter<Self> {
  /** @internal Its program, the numbers of its defaults, and how many textures it has. */
  declare _shading: [ProgramData, Float64Array, number];

  /** @internal */
  override _create(): number {
    checkCore('filters', 'create_shaded');
    const [program, defaults, textures] = this._shading;
    return core.create_shaded(idOf(program, defineProgram), defaults, textures);
  }
}

/** @internal Gives a class its fields, each with the numbers of its default. One that has none is a texture. */
export function defineShaded<F extends ShadedFilter>(
  prototype: F,
  program: ProgramData,
  fields: { [Name in keyof F]?: [Shape<F[Name]>, number[]] },
): void {
  const defaults: number[] = [];
  let textures = 0;
  for (const [name, [shape, own]] of Object.entries<[Shape<unknown>, number[]]>(fields as never)) {
    const [first, count] = [own.length > 0 ? defaults.length : textures++, own.length];
    defaults.push(...own);
    Object.defineProperty(prototype, name, {
      get(this: Filter) {
        core.access_shaded(this._id, first, count, false);
        return decode(shape);
      },
      set(this: Filter, value: number) {
        if (shape === number) numbers[0] = checkNumber(value, name);
        else send(shape.write(value, name));
        core.access_shaded(this._id, first, count, true);
      },
      configurable: true,
    });
  }
  prototype._shading = [program, new Float64Array(defaults), textures];
}

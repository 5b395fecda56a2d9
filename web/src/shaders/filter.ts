import { Filter } from '../effects/filter.ts';
import { checkBoolean, checkNumber, checkOptions } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { configure } from '../internal/properties.ts';
import { shaderId, type Shader } from './shader.ts';
import { assignUniforms, uniformsOf, type Uniforms } from './uniforms.ts';

/** Starting values for the properties of a {@link ShaderFilter}. */
export interface ShaderFilterOptions<U> extends Partial<Pick<ShaderFilter, 'enabled' | 'reach' | 'fills'>> {
  uniforms?: Partial<U>;
}

/** `Filter`'s constructor asks for the core's filter before this class can have any field. */
let nextShader = 0;

/**
 * A filter that a {@link Shader} draws. One that reads only its own pixel, or one other by way of a `warp`, is joined
 * to its neighbours in a list as the library's are.
 */
export class ShaderFilter<U extends object = Uniforms> extends Filter {
  /** What draws it. */
  readonly shader: Shader<U>;
  /** They start as zero, and textures as clear. A wrong name or value throws, and changes nothing. */
  readonly uniforms: U;
  #reach = 0;
  #fills = true;

  constructor(shader: Shader<U>, options: ShaderFilterOptions<U> = {}) {
    const { uniforms, ...rest } = checkOptions(options, ['enabled', 'reach', 'fills', 'uniforms']);
    nextShader = shaderId(shader);
    super();
    this.shader = shader;
    this.uniforms = uniformsOf(shader, this, false);
    assignUniforms(this.uniforms, uniforms);
    configure(this, rest);
  }

  /** How far past its frame it draws and reads, in units. By default 0. */
  get reach(): number {
    return this.#reach;
  }
  set reach(reach: number) {
    core.set_footprint(this._id, checkNumber(reach, 'reach'), this.#fills);
    this.#reach = reach;
  }

  /**
   * Whether it may draw over nothing, as it does by default. If it leaves clear pixels clear, turning this off spares it
   * the empty parts of a frame.
   */
  get fills(): boolean {
    return this.#fills;
  }
  set fills(fills: boolean) {
    core.set_footprint(this._id, this.#reach, checkBoolean(fills, 'fills'));
    this.#fills = fills;
  }

  /** @internal */
  override _create(): number {
    return core.create_shader_filter(nextShader);
  }
}

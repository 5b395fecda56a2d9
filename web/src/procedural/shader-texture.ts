import { Filter } from '../effects/filter.ts';
import { checkWhole, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { Texture } from '../texture.ts';
import { checkCoreHasProcedural } from './core.ts';

/**
 * A texture that a shader fills: a generator, or any other filter that has one, applied to white.
 *
 * Any node or filter can use it. A frame that does so paints it first, if the shader's parameters or their textures
 * have changed, if it follows the clock and that has moved, or if the device was lost.
 */
export class ShaderTexture<Shader extends Filter = Filter> {
  /** What fills it. An edit shows in the next frame. */
  readonly shader: Shader;
  /** The texture. It lasts, and follows edits, for as long as anything holds it. */
  readonly texture: Texture;

  /** One of this many pixels, which are also the shader's units. */
  constructor(width: number, height: number, shader: Shader) {
    const size = [checkWhole(width, 'width'), checkWhole(height, 'height')] as const;
    const filter = shaderId(shader);
    this.texture = Texture._wrap(core.create_shader_texture(filter, ...size));
    this.shader = shader;
  }
}

/** @internal */
export function shaderId(shader: Filter): number {
  checkCoreHasProcedural();
  return shader instanceof Filter ? shader._id : refuse('shader', 'a generator or a shaded filter', shader);
}

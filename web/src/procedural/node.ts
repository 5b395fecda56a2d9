import type { Filter } from '../effects/filter.ts';
import { checkNumber } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { configure } from '../internal/properties.ts';
import { Picture, type PictureOptions } from '../picture.ts';
import { shaderId } from './shader-texture.ts';

/**
 * A rectangle that a shader fills: a generator, or any other filter that has one, applied to white.
 *
 * It is a sprite in every way. Its picture has as many pixels as the cameras see, and is kept for as
 * long as that of a `ShaderTexture`, however the node moves, turns or fades.
 */
export class Procedural<Shader extends Filter = Filter> extends Picture {
  /** What fills it. An edit shows in the next frame. */
  readonly shader: Shader;

  /** One of this size in units. */
  constructor(width: number, height: number, shader: Shader, options?: PictureOptions) {
    const filter = shaderId(shader);
    super(core.create_procedural(filter, checkNumber(width, 'width'), checkNumber(height, 'height')));
    this.shader = shader;
    configure(this, options);
  }

  /** Gives it another size in units. */
  resize(width: number, height: number): this {
    core.resize_procedural(this._id, checkNumber(width, 'width'), checkNumber(height, 'height'));
    return this;
  }
}

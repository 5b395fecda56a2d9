import { core } from './internal/core.ts';
import { configure } from './internal/properties.ts';
import { forwardTo } from './internal/supplies.ts';
import { Picture, type PictureOptions } from './picture.ts';
import type { Material } from './shaders/material.ts';
import { textureId, type Texture } from './texture.ts';

/** Starting values for the properties of a sprite or a stamp. */
export interface SpriteOptions extends PictureOptions, Partial<Pick<Sprite, 'material'>> {}

abstract class PictureWithMaterial extends Picture {
  /** What it is drawn with, after its tint and before its alpha. This needs `quadrille/shaders`. */
  declare material: Material<object> | null;

  static {
    forwardTo('shaders', this.prototype, 'material');
  }
}

/** A node that shows one texture, at the texture's size. */
export class Sprite extends PictureWithMaterial {
  constructor(texture: Texture, options?: SpriteOptions) {
    super(core.create_sprite(textureId(texture)));
    configure(this, options);
  }
}

/** A sprite placed from the top left of each camera's viewport, whatever its scroll, zoom and rotation. */
export class Stamp extends PictureWithMaterial {
  constructor(texture: Texture, options?: SpriteOptions) {
    super(core.create_stamp(textureId(texture)));
    configure(this, options);
  }
}

import { core } from './internal/core.ts';
import { configure } from './internal/properties.ts';
import { Picture, type PictureOptions } from './picture.ts';
import { textureId, type Texture } from './texture.ts';

/** A node that shows one texture, at the texture's size. */
export class Sprite extends Picture {
  constructor(texture: Texture, options?: PictureOptions) {
    super(core.create_sprite(textureId(texture)));
    configure(this, options);
  }
}

/** A sprite placed from the top left of each camera's viewport, whatever its scroll, zoom and rotation. */
export class Stamp extends Picture {
  constructor(texture: Texture, options?: PictureOptions) {
    super(core.create_stamp(textureId(texture)));
    configure(this, options);
  }
}

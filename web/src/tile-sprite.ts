import { core } from './internal/core.ts';
import { configure, forward } from './internal/properties.ts';
import { number } from './internal/shapes.ts';
import { Picture, type PictureOptions } from './picture.ts';
import { textureId, type Texture } from './texture.ts';

type Tiling = `tile${'Position' | 'Scale'}${'X' | 'Y'}` | 'tileRotation';

/** Starting values for a tile sprite's properties. */
export interface TileSpriteOptions
  extends PictureOptions, Partial<Pick<TileSprite, 'width' | 'height' | Tiling>> {}

/** A rectangle filled by repeating a texture, which may be any frame of an atlas. */
export class TileSprite extends Picture {
  /** The rectangle's width. It starts as the texture's. */
  declare width: number;
  /** The rectangle's height. It starts as the texture's. */
  declare height: number;
  /** The point of the art at the rectangle's left. Raising it scrolls the art to the left. */
  declare tilePositionX: number;
  /** The point of the art at the rectangle's top. Raising it scrolls the art up. */
  declare tilePositionY: number;
  /** Multiplies the width of each copy. */
  declare tileScaleX: number;
  /** Multiplies the height of each copy. */
  declare tileScaleY: number;
  /** Turns the pattern clockwise about the rectangle's top left. */
  declare tileRotation: number;

  static {
    forward(this.prototype, 'tile_sprite_property', {
      width: number,
      height: number,
      tilePositionX: number,
      tilePositionY: number,
      tileScaleX: number,
      tileScaleY: number,
      tileRotation: number,
    });
  }

  constructor(texture: Texture, options?: TileSpriteOptions) {
    super(core.create_tile_sprite(textureId(texture)));
    configure(this, options);
  }
}

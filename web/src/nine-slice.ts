import type { Insets } from './mirrored.ts';
import { core } from './internal/core.ts';
import { configure, forward } from './internal/properties.ts';
import { boolean, insets, nullable, number } from './internal/shapes.ts';
import { Picture, type PictureOptions } from './picture.ts';
import { textureId, type Texture } from './texture.ts';

/** Starting values for a nine-slice's properties. */
export interface NineSliceOptions
  extends PictureOptions, Partial<Pick<NineSlice, 'width' | 'height' | 'borders' | 'tileX' | 'tileY'>> {}

/**
 * A panel of any size whose corners keep theirs. With no top and bottom borders, or no left and
 * right ones, it is a three-slice. Borders that do not fit shrink in proportion.
 */
export class NineSlice extends Picture {
  /** The panel's width. It starts as the texture's. */
  declare width: number;
  /** The panel's height. It starts as the texture's. */
  declare height: number;
  /** The parts that do not stretch. `null` takes the texture's own, or else a third from each side. */
  declare borders: Readonly<Insets> | null;
  /** Fills the width with a whole number of slightly stretched copies, not with one. */
  declare tileX: boolean;
  /** The same for the height. */
  declare tileY: boolean;

  static {
    const slices = {
      width: number,
      height: number,
      borders: nullable(insets),
      tileX: boolean,
      tileY: boolean,
    };
    forward(this.prototype, 'nine_slice_property', slices);
  }

  constructor(texture: Texture, options?: NineSliceOptions) {
    super(core.create_nine_slice(textureId(texture)));
    configure(this, options);
  }
}

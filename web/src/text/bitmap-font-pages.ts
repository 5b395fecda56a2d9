/** Hands a bitmap font's file to the core. */

import { core } from '../internal/core.ts';
import type { FileSource } from '../internal/files.ts';
import { Texture } from '../texture.ts';
import { readBitmapFont } from './bitmap-font-file.ts';
import type { BitmapFont, BitmapFontOptions } from './bitmap-font.ts';

/** The class is passed in, so that bundlers need not give it a chunk of its own. */
export async function fontOf(
  source: FileSource,
  options: BitmapFontOptions,
  Font: typeof BitmapFont,
): Promise<BitmapFont> {
  const { data, pages } = await readBitmapFont(source, options);
  const glyphs = data.glyphs.flatMap(({ character, page, region, offset, advance }) =>
    character === null ? [] : [character, page, ...region, ...offset, advance],
  );
  const kernings = data.kernings.flat();
  const measures = [
    data.size,
    data.lineHeight,
    data.base,
    data.fieldRange ?? 0,
    glyphs.length,
    glyphs,
    kernings.length,
    kernings,
  ];
  const sampling = options.sampling ?? (data.isSmooth ? 'linear' : 'pixel-art');
  const textures: Texture[] = [];
  try {
    for (const [index, page] of pages.entries()) {
      if (data.fieldRange) core.add_field_page(index, page.width, page.height, page.data);
      else textures.push(Texture.fromPixels(page, { sampling }));
    }
    return new Font(data.size, textures, '', measures.flat(), options);
  } finally {
    for (const texture of textures) texture.destroy();
  }
}

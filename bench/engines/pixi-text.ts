/** PixiJS's text, in which all the labels share one style. */

import { BitmapFont, bitmapFontXMLStringParser, BitmapText, Cache, CanvasTextMetrics } from 'pixi.js';
import { Text, TextStyle, Texture, type Container } from 'pixi.js';
import { PIXEL_FONT, type PixelFont } from '../scenes/pixel-font.ts';
import { BASELINE, OUTLINE_COLOR, PAGE, stackParagraphs, TEXT_COLOR } from '../scenes/text.ts';
import type { TextStage, TextWorld } from '../scenes/text.ts';

export function textStage(world: Container, scroll: (y: number) => void, text: TextWorld): TextStage {
  const { writing, family, size, pixelFont } = text;
  const { outline = 0 } = writing;
  const style = new TextStyle({
    fontFamily: pixelFont ? addFont(pixelFont) : family,
    fontSize: size,
    fill: pixelFont ? 'white' : TEXT_COLOR,
    // Half of a stroke lies under the fill.
    stroke: outline ? { color: OUTLINE_COLOR, width: 2 * outline, join: 'round' } : undefined,
  });
  const { ascent, fontSize } = CanvasTextMetrics.measureText('0', style).fontProperties;
  // It lowers a bitmap font's glyphs by the depth of the line below the baseline.
  const pivot = pixelFont
    ? { x: 0, y: PIXEL_FONT.lineHeight - PIXEL_FONT.base }
    : { x: outline, y: outline + ascent - BASELINE };

  return {
    addLabel: (seed) => world.addChild(new (pixelFont ? BitmapText : Text)({ ...seed, style, pivot })),
    addPage(paragraphs) {
      const { left: x, width: wordWrapWidth, lineHeight } = PAGE;
      Object.assign(style, { wordWrap: true, wordWrapWidth, lineHeight });
      pivot.y += Math.round((lineHeight - fontSize) / 2);
      const cull = stackParagraphs(paragraphs, (paragraph, y) =>
        world.addChild(new Text({ text: paragraph, style, x, y, pivot })),
      );
      return (y) => {
        scroll(y);
        cull(y);
      };
    },
  };
}

/** As the loader does, once it has the two files. Returns the font's name. */
function addFont({ xml, page }: PixelFont): string {
  const font = new BitmapFont({ data: bitmapFontXMLStringParser.parse(xml), textures: [Texture.from(page)] });
  Cache.set(`${font.fontFamily}-bitmap`, font);
  return font.fontFamily;
}

/** Phaser's text. It is given its font's metrics, so that it need not measure them for each object. */

import * as Phaser from 'phaser';
import { PIXEL_FONT, type PixelFont } from '../scenes/pixel-font.ts';
import { BASELINE, OUTLINE_COLOR, PAGE, stackParagraphs, TEXT_COLOR } from '../scenes/text.ts';
import type { TextStage, TextWorld } from '../scenes/text.ts';

const DESCENT = 4;
/** Phaser counts the space after a line's last word as part of the line. */
const SPACE_WIDTH = 5.086;

export function textStage(host: Phaser.Scene, { writing, family, size, pixelFont }: TextWorld): TextStage {
  if (pixelFont) addFont(host, pixelFont);
  const { outline = 0 } = writing;
  const metrics = { ascent: BASELINE, descent: DESCENT, fontSize: BASELINE + DESCENT };
  const style = {
    fontFamily: `"${family}"`,
    fontSize: size,
    color: TEXT_COLOR,
    stroke: OUTLINE_COLOR,
    // Half of a stroke lies under the fill.
    strokeThickness: 2 * outline,
    metrics,
  };

  return {
    addLabel({ text, x, y, rotation, scale }) {
      const label = pixelFont
        ? host.add.bitmapText(x, y, PIXEL_FONT.name, text)
        : host.add.text(x - outline, y - outline, text, style);
      return label.setRotation(rotation).setScale(scale);
    },
    addPage(paragraphs) {
      const setting = {
        wordWrap: { width: PAGE.width + SPACE_WIDTH },
        lineSpacing: PAGE.lineHeight - metrics.fontSize,
      };
      const cull = stackParagraphs(paragraphs, (text, y) =>
        host.add.text(PAGE.left, y, text, { ...style, ...setting }),
      );
      return (y) => cull((host.cameras.main.scrollY = y));
    },
  };
}

/** As the loader does, once it has the two files. */
function addFont(host: Phaser.Scene, { xml, page }: PixelFont): void {
  const { name } = PIXEL_FONT;
  const texture = host.textures.addCanvas(name, page)!;
  const file = new DOMParser().parseFromString(xml, 'text/xml');
  const data = Phaser.GameObjects.BitmapText.ParseXMLBitmapFont(file, texture.get());
  host.cache.bitmapFont.add(name, { data, texture: name, frame: null });
}

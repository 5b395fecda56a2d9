/** Quadrille's text scenes. Only they import text, as that changes the core that a page fetches. */

import type { Renderer } from 'quadrille';
import { loadBitmapFont, Text } from 'quadrille/text';
import { BASELINE, OUTLINE_COLOR, PAGE, TEXT_COLOR, type TextStage, type TextWorld } from '../scenes/text.ts';

export async function textStage({ scene }: Renderer, world: TextWorld): Promise<TextStage> {
  const { writing, family, size, pixelFont } = world;
  const style = pixelFont
    ? { font: await loadBitmapFont(new Blob([pixelFont.xml]), { pages: [pixelFont.png] }) }
    : {
        font: family,
        size,
        fill: TEXT_COLOR,
        outline: writing.outline ? { color: OUTLINE_COLOR, width: writing.outline } : null,
      };
  const lineHeight = writing.kind === 'page' ? PAGE.lineHeight : null;
  const probe = new Text('0', { ...style, lineHeight });
  const drop = BASELINE - probe.lines()[0].baseline;
  probe.destroy();

  return {
    addLabel: ({ text, x, y, rotation, scale }) =>
      scene.add(new Text(text, { ...style, x, y: y + drop, rotation, scale })),
    addPage(paragraphs) {
      const setting = { x: PAGE.left, y: drop, wrapWidth: PAGE.width, lineHeight };
      scene.add(new Text(paragraphs.join('\n\n'), { ...style, ...setting }));
      return (y) => void (scene.camera.scrollY = y);
    },
    zoom: (zoom) => void (scene.camera.zoom = zoom),
  };
}

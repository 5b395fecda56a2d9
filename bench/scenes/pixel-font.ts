/** The bitmap font of the text scenes, which has only the characters of a score. `pixel_font.rs` is its twin. */

/** Seven rows of four dots, a hexadecimal digit to a row. */
const PATTERNS = {
  0: '69bd996',
  1: '2622227',
  2: '691248f',
  3: 'e11611e',
  4: '999f111',
  5: 'f8e1196',
  6: '688e996',
  7: 'f112444',
  8: '6996996',
  9: '6997116',
  S: '788611e',
  c: '0078887',
  e: '0069f87',
  o: '0069996',
  r: '00bc888',
};
/** Each of these is a pixel closer. */
const KERNED = ['Sc', 're', '11', '17', '21', '41', '71', '74'];
/** A dot is two texels a side, and a glyph has one clear texel all round. */
const [DOT, CELL_WIDTH, CELL_HEIGHT] = [2, 10, 16];
const SPACE_ADVANCE = 4;

export const PIXEL_FONT = { name: 'Dots', size: 16, lineHeight: 20, base: 15 };

export interface PixelFont {
  /** BMFont's XML, which every engine reads. */
  xml: string;
  page: HTMLCanvasElement;
  /** The page again. */
  png: Blob;
}

export function paintPixelFont(): PixelFont {
  const patterns = Object.entries(PATTERNS);
  const [width, height] = [patterns.length * CELL_WIDTH, CELL_HEIGHT];
  const page = Object.assign(document.createElement('canvas'), { width, height });
  const context = page.getContext('2d', { willReadFrequently: true })!;
  context.fillStyle = 'white';
  const glyphs = patterns.map(([character, pattern], index) => {
    const x = index * CELL_WIDTH;
    for (let row = 0; row < pattern.length; row++) {
      for (let column = 0; column < 4; column++) {
        if (parseInt(pattern[row], 16) & (8 >> column))
          context.fillRect(x + 1 + column * DOT, 1 + row * DOT, DOT, DOT);
      }
    }
    return glyph(character, { x, width: CELL_WIDTH, height, xadvance: CELL_WIDTH });
  });
  const kernings = KERNED.map((pair) =>
    element('kerning', { first: pair.charCodeAt(0), second: pair.charCodeAt(1), amount: -1 }),
  );
  const { name, size, lineHeight, base } = PIXEL_FONT;
  const xml = `<font>
    ${element('info', { face: name, size, smooth: 1 })}
    ${element('common', { lineHeight, base, scaleW: width, scaleH: height, pages: 1 })}
    <pages>${element('page', { id: 0, file: 'dots.png' })}</pages>
    <chars>${glyph(' ', { x: 0, width: 0, height: 0, xadvance: SPACE_ADVANCE })}${glyphs.join('')}</chars>
    <kernings>${kernings.join('')}</kernings>
  </font>`;
  const png = new Blob([Uint8Array.from(atob(page.toDataURL().split(',')[1]), (byte) => byte.charCodeAt(0))]);
  return { xml, page, png };
}

function glyph(character: string, measures: Record<string, number>): string {
  return element('char', { id: character.charCodeAt(0), y: 0, xoffset: 0, yoffset: 0, page: 0, ...measures });
}

function element(tag: string, attributes: Record<string, string | number>): string {
  const pairs = Object.entries(attributes).map(([key, value]) => `${key}="${value}"`);
  return `<${tag} ${pairs.join(' ')}/>`;
}

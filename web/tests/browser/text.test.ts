import { LinearGradient, Pattern } from 'quadrille/shapes';
import { BitmapFont, Text, loadBitmapFont, loadFont } from 'quadrille/text';
import { expect, inject, onTestFinished, test } from 'vitest';
import { commands } from 'vitest/browser';
import { expectError, file, open, picture, serve, texture } from './harness.ts';

/** `a` is a white pixel over a clear one, and `b` the other way up. */
function cells(): BitmapFont {
  return BitmapFont.fromGrid(texture('W / W').grid({ frameWidth: 1, frameHeight: 2 }), 'ab');
}

async function fontFile(path: string): Promise<Blob> {
  return new Blob([
    Uint8Array.from(atob(await commands.readFile(`/usr/share/fonts/${path}`, 'base64')), (byte) =>
      byte.charCodeAt(0),
    ),
  ]);
}

test('text looks as Canvas 2D draws it, with no font file', async () => {
  const renderer = await open(240, 48);
  for (const words of ['Waffle Tower 1174', 'مرحبا بالعالم', 'नमस्ते दुनिया', '你好，世界', 'שלום (עולם)']) {
    const text = renderer.scene.add(new Text(words, { x: 4, y: 4, size: 24, direction: 'ltr' }));
    const context = new OffscreenCanvas(240, 48).getContext('2d')!;
    Object.assign(context, {
      font: '24px sans-serif',
      fillStyle: '#fff',
      textRendering: 'geometricPrecision',
    });
    context.fillText(words, 4, 4 + Math.round(text.lines()[0].baseline));
    const [{ data }, expected] = [await renderer.readPixels(), context.getImageData(0, 0, 240, 48).data];
    let [ink, error] = [0, 0];
    for (let at = 0; at < data.length; at += 4)
      [ink, error] = [ink + expected[at + 3], error + Math.abs(data[at] - expected[at + 3])];
    expect(ink).toBeGreaterThan(20_000);
    expect.soft(error / ink, words).toBeLessThan(0.1);
    text.destroy();
  }
});

test('each property changes the picture', async () => {
  const renderer = await open(4, 4);
  const text = renderer.scene.add(new Text('ab a', { font: cells() }));
  const shows = async (art: string) => expect(await picture(renderer)).toBe(art);
  await shows('W..W/.W../..../....');
  Object.assign(text, { wrapWidth: 2, align: 'right', fill: 'red' });
  await shows('R.../.R../.R../....');
  Object.assign(text, { maxLines: 1, ellipsis: 'a', background: 'blue', padding: 1 });
  await shows('BBBB/BRRB/BBBB/BBBB');
  expect(text.truncated).toBe(true);
  Object.assign(text, {
    maxLines: null,
    wrapWidth: null,
    background: null,
    padding: 0,
    letterSpacing: 1,
    text: 'aa',
  });
  text.shadow = { color: 'lime', x: 0, y: 2 };
  await shows('R.R./..../G.G./....');
  Object.assign(text, { shadow: null, visibleCharacters: 1, outline: { color: 'yellow' }, x: 1, y: 1 });
  await shows('YYY./YRY./YYY./....');
  Object.assign(text, {
    outline: null,
    visibleCharacters: null,
    x: 4,
    y: 4,
    origin: 1,
    letterSpacing: 0,
    size: 4,
  });
  text.fill = new LinearGradient({ from: { x: 0.49, y: 0 }, to: { x: 0.51, y: 0 }, stops: ['red', 'blue'] });
  await shows('RRBB/RRBB/..../....');
});

test('spans and poses are data, and text stays text', async () => {
  const renderer = await open(4, 2);
  const text = renderer.scene.add(
    new Text([{ text: 'a' }, { text: 'bb', fill: 'red', highlight: 'blue' }], {
      font: cells(),
      fill: 'lime',
    }),
  );
  expect(await picture(renderer)).toBe('GBB./.RR.');
  text.setPose(0, { y: 1 });
  text.setPose(2, { alpha: 0 });
  expect(await picture(renderer)).toBe('.BB./GRB.');
  text.clearPoses();
  text.text = 'bb';
  expect([await picture(renderer), text.spans]).toEqual(['..../GG..', null]);

  const hostile = '\ufeff<b>[red]&amp;</b>\u0000 \ud83d👩‍👩‍👧';
  const plain = new Text(hostile);
  expect([
    plain.text,
    plain
      .characters()
      .map((part) => part.text)
      .join(''),
  ]).toEqual([hostile, hostile.toWellFormed()]);
});

test('lines, words and characters have bounds', async () => {
  await open();
  const text = new Text('ab ba\nb', { font: cells(), size: 20, lineSpacing: 5 });
  expect([text.width, text.height, text.characterCount]).toEqual([50, 45, 7]);
  expect(text.lines().map((line) => line.text)).toEqual(['ab ba\n', 'b']);
  expect(text.words()[1]).toEqual({
    text: 'ba',
    index: 3,
    count: 2,
    baseline: 10,
    bounds: { x: 30, y: 0, width: 20, height: 20 },
  });
  expect(text.characters()[6].bounds).toEqual({ x: 0, y: 25, width: 10, height: 20 });
  expect([text.characterAt({ x: 35, y: 5 }), text.characterAt({ x: 35, y: 30 })]).toEqual([3, null]);
  expect(text.localBounds).toEqual({ x: 0, y: 0, width: 50, height: 45 });
});

test('font files load, with their variations', async () => {
  await open();
  const inter = await fontFile('truetype/inter-vf/Inter.var.ttf');
  const width = (font: string, weight = 400) => new Text('Hamburg', { font, weight, size: 100 }).width;
  const [free, fixed] = [await loadFont(inter), await loadFont(inter, { variations: { wght: 800 } })];
  expect(width(free, 550)).toBeGreaterThan(width(free) + 5);
  expect(width(free, 800)).toBeGreaterThan(width(free, 550) + 5);
  expect(width(fixed)).toBeCloseTo(width(free, 800), 1);
  await expectError(
    () => loadFont(new File([inter.slice(0, 9000)], 'cut.ttf')),
    'decode',
    'cut.ttf',
    'damaged',
  );
});

test('a text follows a font of the page that arrives late', async () => {
  await open();
  const url = URL.createObjectURL(await fontFile('truetype/dejavu/DejaVuSansMono.ttf'));
  const sheet = document.head.appendChild(document.createElement('style'));
  sheet.textContent = `@font-face { font-family: "Late 2P ${inject('backend')}"; src: url(${url}) }`;
  onTestFinished(() => sheet.remove());
  await document.fonts.ready;
  const text = new Text('iiii', { font: `Late 2P ${inject('backend')}`, size: 100 });
  await expect.poll(() => text.width, { timeout: 60_000 }).toBeCloseTo(240.8, 0);
});

test('a bitmap font loads with its pages, and falls back', async () => {
  const renderer = await open(4, 1);
  const lines = [
    'info face="Dots" size=1 smooth=0 aa=1',
    'common lineHeight=1 base=1 pages=2',
    'page id=0 file="one.png"',
    'page id=1 file="two.png"',
    'char id=97 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=3 page=0',
    'char id=98 x=1 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=1',
    'kerning first=97 second=98 amount=-1',
  ];
  serve({
    'dots.fnt': lines.join('\r\n'),
    'one.png': await file('R '),
    'two.png': await file(' G'),
    'cut.fnt': lines[0],
  });
  const font = await loadBitmapFont('fonts/dots.fnt', { fallback: 'monospace' });
  const text = renderer.scene.add(new Text('abb', { font }));
  expect(await picture(renderer)).toBe('R.GG');
  expect(new Text('i', { font, size: 100 }).width).toBe(
    new Text('i', { font: 'monospace', size: 100 }).width,
  );

  font.destroy();
  text.text = 'b';
  expect(await picture(renderer)).toBe('G...');
  await expectError(() => new Text('a', { font }), 'destroyed', 'font');
  await expectError(() => loadBitmapFont('cut.fnt'), 'decode', 'cut.fnt');
});

test('a value that is refused changes nothing', async () => {
  const renderer = await open(2, 2);
  const text = renderer.scene.add(new Text('ab', { font: cells() }));
  const refused: [object, string][] = [
    [{ size: NaN }, 'sizes'],
    [{ weight: 700 }, 'bitmap font'],
    [{ align: 'middle' }, 'align'],
    [{ fill: new Pattern(texture('W')) }, 'fill'],
    [{ fill: texture('W') }, 'fill'],
    [{ font: 12 }, 'font'],
    [{ outline: { thickness: 2 } }, 'thickness'],
    [{ text: 5 }, 'text'],
    [{ spans: [{ text: 'a', color: 'red' }] }, 'color'],
    [{ spans: [{ text: 'a' }, { text: 'b', size: -1 }] }, 'sizes'],
    [{ maxLines: 0 }, 'line'],
  ];
  for (const [values, part] of refused) await expectError(() => Object.assign(text, values), 'invalid', part);
  await expectError(() => (text.text = 'a'.repeat(2 ** 22 + 1)), 'limit', 'bytes');
  await expectError(() => text.setPose(2, {}), 'out-of-range');
  await expectError(() => new Text('a', { fontSize: 3 } as never), 'invalid', 'fontSize');
  expect([await picture(renderer), text.text, text.size]).toEqual(['W./.W', 'ab', null]);
  text.destroy();
  await expectError(() => text.width, 'destroyed');
});

test('new words take effect in order, however many wait', async () => {
  const renderer = await open(4, 2);
  const font = cells();
  const labels = Array.from({ length: 2000 }, () => new Text('', { font }));
  for (const [index, label] of labels.entries()) label.text = 'a'.repeat(index % 90);
  expect(labels.map((label) => label.characterCount)).toEqual(labels.map((_, index) => index % 90));

  labels[0].text = 'bb';
  labels[0].destroy();
  const label = renderer.scene.add(new Text('a', { font }));
  expect(await picture(renderer)).toBe('W.../....');
  label.text = 'ab';
  label.text = 'é';
  expect(label.characterCount).toBe(1);
  await expectError(() => (labels[0].text = 'a'), 'destroyed');
});

/** Text in both languages, beside Chromium's own layout of the same font files. */

import { execFileSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser, serveFolder, type Site } from '../../../tools/browser.ts';

const ROOT = join(import.meta.dirname, '../../..');
const CORPUS = process.env.QUADRILLE_CORPUS;
const font = (path: string) => `/usr/share/fonts/${path}`;
const noto = (name: string) => font(`truetype/noto/Noto${name}.ttf`);
const DEJAVU = font('woff2/dejavu/DejaVuSans.woff2');

const LATIN =
  'AVAST! The office staff, baffled by Tony’s well-worn waffle iron (model WA-7411), offered 1,117.50 € — “To you, Yvette?” ' +
  'See example.org/a/b?c=d; naïve café-goers say Pneumonoultramicroscopicsilicovolcanoconiosis.';
const SAMPLES: [name: string, text: string, files: string[], letterSpacing?: number][] = [
  ['latin', LATIN, [DEJAVU]],
  ['latin-otf', LATIN, [font('opentype/cantarell/Cantarell-Regular.otf')]],
  ['latin-noto', LATIN, [noto('Serif-Italic')]],
  ['latin-spaced', LATIN, [DEJAVU], 1.5],
  [
    'arabic',
    'في الليلة الأولى وصل المسافر إلى القلعة، وسأل الحارسَ: «هل عندكم ٢٥ مصباحًا؟» فقال لا، لكنّ القمر (الكامل) يكفي لـ 300 ضيف.',
    [noto('SansArabic-Regular'), DEJAVU],
  ],
  [
    'hebrew',
    'בלילה הראשון הגיע הנוסע אל Lantern Keep (המצודה), ושאל: "יש לכם 25 פנסים?" שָׁלוֹם עֲלֵיכֶם, ענה השומר.',
    [noto('SansHebrew-Regular'), DEJAVU],
  ],
  ['hebrew-spaced', 'Player שלום עולם won 3 games, משחק טוב מאוד, at last.', [DEJAVU], 2],
  [
    'devanagari',
    'पहली रात यात्री क़िले में पहुँचा और द्वारपाल से पूछा, क्या आपके पास दृष्टि के लिए २५ दीपक हैं? उत्तर मिला कि पूर्णिमा का चाँद पर्याप्त है।',
    [noto('SansDevanagari-Regular'), DEJAVU],
  ],
  [
    'chinese',
    '第一夜，旅人来到城堡，问守卫：“你们有25盏灯吗？”守卫说（很小声）：没有，但是满月就够了……《Lantern Keep》的故事、从此开始。ちょっと待ってください、ゲーム！',
    [font('truetype/wqy/wqy-microhei.ttc')],
  ],
  [
    'emoji',
    'Family 👨‍👩‍👧‍👦 waves 👋🏽 at flags 🇫🇷🇯🇵🇧🇷 and 🏳️‍🌈, then 🙂🙂🙂🙂🙂🙂🙂🙂🙂🙂 go.',
    [noto('Sans-Regular'), noto('ColorEmoji')],
  ],
];
const WIDTHS = [97, 131, 163, 208, 254, 301, 380];

type Line = { text: string; width: number };

let browser: Browser;
let site: Site;
let page: Page;
let measure: string;

beforeAll(async () => {
  const build = [
    'build',
    '--workspace',
    '--exclude',
    'xtask*',
    '--example',
    'measure',
    '--message-format',
    'json',
  ];
  const report = execFileSync('cargo', build, { cwd: ROOT, encoding: 'utf8', maxBuffer: 1 << 26 });
  measure = report.match(/"executable":"([^"]*measure)"/)![1];
  [browser, site] = await Promise.all([launchBrowser('webgl2'), serveFolder(join(ROOT, 'web'))]);
  page = await browser.newPage({ viewport: { width: 800, height: 450 } });
  await page.route('**/files/**', (route) =>
    route.fulfill({
      path: route
        .request()
        .url()
        .replace(/^.*?\/files/, ''),
    }),
  );
  await page.goto(`${site.url}tests/pages/text.html`);
}, 900_000);
afterAll(() => Promise.all([browser.close(), site.close()]));

function expectLines(actual: Line[], expected: Line[], note: string): void {
  const near = (line: Line, at: number) =>
    Math.abs(line.width - expected[at]?.width) <= 0.5 ? { ...line, width: expected[at].width } : line;
  expect.soft(actual.map(near), note).toEqual(expected);
}

test.each(SAMPLES)(
  '%s text breaks where Chromium breaks it, at the same widths',
  async (name, text, files, spacing = 0) => {
    for (const size of [13, 21]) {
      const given = JSON.stringify([text, size, spacing, WIDTHS, files]);
      const found = await page.evaluate<{ own: Line[]; expected: Line[] }[]>(`wrap(...${given})`);
      const rows = execFileSync(measure, [text, `${size}`, `${spacing}`, WIDTHS.join(), ...files], {
        encoding: 'utf8',
      });
      const native = Object.groupBy(
        rows.split('\n').map((row) => row.split('\t')),
        ([width]) => width,
      );
      for (const [at, { own, expected }] of found.entries()) {
        const rust = native[WIDTHS[at]]!.map(([, width, line]) => ({ text: line, width: Number(width) }));
        expectLines(own, expected, `TypeScript at ${size} in ${WIDTHS[at]}`);
        expectLines(rust, expected, `Rust at ${size} in ${WIDTHS[at]}`);
      }
    }
    await page.screenshot({ path: join(ROOT, `target/examples/text-${name}.png`) });
  },
);

test('every bitmap font of the corpus draws solid letters', async ({ skip }) => {
  skip(!CORPUS, 'QUADRILLE_CORPUS is not set');
  const files = globSync(`${CORPUS}/fonts/*/*.{fnt,json}`);
  expect(files).toHaveLength(7);
  for (const file of files) {
    const [bright, dim] = await page.evaluate<number[]>(`inkOf(${JSON.stringify(file)})`);
    await page.screenshot({ path: join(ROOT, `target/examples/font-${basename(file)}.png`) });
    expect.soft(bright, file).toBeGreaterThan(0.06);
    expect.soft(bright, file).toBeLessThan(0.5);
    expect.soft(dim, file).toBeLessThan(bright * 0.7);
  }
});

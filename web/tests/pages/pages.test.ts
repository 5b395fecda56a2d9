/** The built package as users meet it: bundled by Vite, and from a plain module script. */

import { existsSync, globSync, readFileSync, readdirSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Page, Response } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, serveFolder } from '../../../tools/browser.ts';
import { EXAMPLES } from '../../examples/vite.config.ts';
import { compare } from '../browser/canvas-oracle.ts';

const PACKAGE = join(import.meta.dirname, '../..');
const SPRITE_PAGE_BYTES = 120_000;
const FULL_PAGE_BYTES = 300_000;
const CORPUS = process.env.QUADRILLE_CORPUS;

let browser: Browser;
beforeAll(async () => void (browser = await launchBrowser('webgl2')));
afterAll(() => browser.close());

async function visit(folder: string, path = ''): Promise<{ page: Page; responses: Response[] }> {
  const site = await serveFolder(folder);
  const page = await browser.newPage({ viewport: { width: 800, height: 450 } });
  const [responses, errors]: [Response[], Error[]] = [[], []];
  page.on('response', (response) => responses.push(response)).on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await Promise.all([page.close(), site.close()]);
    expect(errors).toEqual([]);
  });
  await page.goto(site.url + path);
  return { page, responses };
}

/** Builds one page by itself, and waits until its picture is too detailed to be blank. */
async function showPage(folder: string): Promise<Response[]> {
  const outDir = await mkdtemp(join(tmpdir(), 'quadrille-'));
  onTestFinished(() => rm(outDir, { recursive: true }));
  await build({
    root: join(PACKAGE, folder),
    configFile: false,
    logLevel: 'warn',
    build: { outDir, emptyOutDir: true },
  });
  const { page, responses } = await visit(outDir);
  const path = join(PACKAGE, '../target/examples', `${basename(folder)}.png`);
  await expect
    .poll(async () => (await page.screenshot({ path })).length, { timeout: 60_000 })
    .toBeGreaterThan(4000);
  return responses;
}

test.each([
  ['examples/first', SPRITE_PAGE_BYTES],
  ['examples/tiles', FULL_PAGE_BYTES],
  ['tests/pages/tiles-and-effects', FULL_PAGE_BYTES],
  ['tests/pages/library', FULL_PAGE_BYTES],
])('the %s page fetches one core, within its budget', async (folder, budget) => {
  const code = (await showPage(folder)).filter((response) => /\.(js|wasm)$/.test(response.url()));
  const bodies = await Promise.all(code.map((response) => response.body()));
  const sizes = bodies.map((body) => gzipSync(body, { level: 9 }).length);
  console.info(code.map((response, at) => `${sizes[at]} ${response.url().split('/').at(-1)}`).join('\n'));

  expect(code.filter((response) => response.url().endsWith('.wasm'))).toHaveLength(1);
  expect(
    bodies.some((body) => body.includes('createRenderPipeline') || body.includes('not a valid atlas')),
  ).toBe(false);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(budget);
});

test.each(EXAMPLES.filter((name) => !['first', 'tiles'].includes(name)))(
  'the %s example draws',
  async (name) => {
    await showPage(`examples/${name}`);
  },
);

test('a plain module script needs no bundler', async () => {
  const { page } = await visit(PACKAGE, 'tests/pages/plain.html');
  await expect.poll(() => page.title(), { timeout: 60_000 }).toBe('255,215,0,255');
});

test('importing tiles after the core was chosen says what to do', async () => {
  const { page } = await visit(PACKAGE, 'tests/pages/late.html');
  await expect.poll(() => page.title(), { timeout: 60_000 }).toContain("import 'quadrille/tiles' before");
});

test('effects, painting and lighting say what to import, when it is missing and when it comes too late', async () => {
  const { page } = await visit(PACKAGE, 'tests/pages/without-effects.html');
  const advice = (entry: string) => expect.stringMatching(`^not-ready: .*import 'quadrille/${entry}' before`);
  await expect
    .poll(() => page.evaluate('window.outcomes'), { timeout: 60_000 })
    .toEqual({
      effects: Array(9).fill(advice('effects')),
      painting: Array(3).fill(advice('painting')),
      lighting: Array(3).fill(advice('lighting')),
    });
});

test('real maps load, and look as Tiled draws them', async ({ skip }) => {
  skip(!CORPUS, 'QUADRILLE_CORPUS is not set');
  const folder = join(CORPUS!, 'maps');
  const { page } = await visit(PACKAGE, 'tests/pages/maps.html');
  await page.route('**/corpus/**', (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname).replace('/corpus/', '');
    return route.fulfill({ path: join(folder, path) });
  });
  const hasPicture = (path: string) => existsSync(join(folder, `${path}.expected.png`));
  const maps = (readdirSync(folder, { recursive: true }) as string[]).filter(
    (path) => /\.(tmx|ldtk)$/.test(path) || hasPicture(path),
  );
  expect(maps.length).toBeGreaterThanOrEqual(35);

  for (const path of maps) {
    // Tiled 1.8 frames an infinite isometric map off centre.
    const origin = path.endsWith('infinite_diamond.tmx') ? [-3712, -1760] : undefined;
    const given = [`/corpus/${path}`, hasPicture(path) && `/corpus/${path}.expected.png`, origin];
    const count = await page.evaluate<number>(`check(...${JSON.stringify(given)})`);
    // The edges of turned and scaled texels may differ.
    if (hasPicture(path)) expect.soft(count, path).toBeLessThanOrEqual(100);
    else expect.soft(count, path).toBeGreaterThan(1000);
  }
}, 300_000);

test('real normal maps of either green are brightest on the side of the sun', async ({ skip }) => {
  skip(!CORPUS, 'QUADRILLE_CORPUS is not set');
  const { page } = await visit(PACKAGE, 'tests/pages/lighting.html');
  await page.route('**/corpus/**', (route) =>
    route.fulfill({ path: join(CORPUS!, 'lighting', route.request().url().split('/corpus/')[1]) }),
  );
  for (const [art, normals, green] of [
    ['pixi-lights/block.png', 'pixi-lights/blockNormalMap.png', 'up'],
    ['godot-demos/godot.png', 'godot-demos/godot_normal.png', 'down'],
  ]) {
    const sums = await page.evaluate<number[][]>(`shine('/corpus/${art}', '/corpus/${normals}', '${green}')`);
    const bestSunFor = (quarter: number) =>
      sums.findIndex((own) => sums.every((other) => own[quarter] >= other[quarter]));
    expect([0, 1, 2, 3].map(bestSunFor), art).toEqual([0, 1, 2, 3]);
  }
});

/** Compares a drawing as geometry with Chromium's rendering of it, each this many pixels across. */
async function svgDifference(page: Page, text: string, side: number) {
  const drawn = await page.evaluate<{
    width: number;
    height: number;
    pictures: string[];
    rasterised: string[];
  }>(`draw(${JSON.stringify(text)}, ${side}, 2)`);
  const [actual, expected] = drawn.pictures.map((bytes) => ({
    ...drawn,
    data: new Uint8ClampedArray(Buffer.from(bytes, 'base64')),
  }));
  expect(new Set(expected.data).size).toBeGreaterThan(10);
  return { ...compare(actual, expected), rasterised: drawn.rasterised };
}

const svgOf = (body: string, size = 'viewBox="0 0 100 50"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${body}</svg>`;

test('an SVG file looks as Chromium draws it, or says why it cannot', async () => {
  const { page } = await visit(PACKAGE, 'tests/pages/svg.html');
  const body = `
    <linearGradient id="l" x2=".3" spreadMethod="reflect"><stop stop-color="gold"/><stop offset="1" stop-color="teal" stop-opacity=".5"/></linearGradient>
    <radialGradient id="r" fx=".3" gradientTransform="skewX(9)"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></radialGradient>
    <clipPath id="c"><circle cx="20" cy="25" r="18"/></clipPath>
    <filter id="f"><feGaussianBlur stdDeviation="1"/></filter>
    <g clip-path="url(#c)"><rect width="40" height="35" fill="url(#l)" transform="rotate(9)"/></g>
    <ellipse cx="55" cy="15" rx="14" ry="9" fill="url(#r)" stroke="white" stroke-width="3" stroke-dasharray="5 4" paint-order="stroke"/>
    <path d="M45 45l10-12 10 12" fill="none" stroke="lime" stroke-width="4" stroke-linecap="round" stroke-linejoin="bevel"/>
    <circle cx="85" cy="35" r="8" fill="pink" filter="url(#f)"/>`;
  const { worst, mean, rasterised } = await svgDifference(page, svgOf(body), 200);
  expect([worst < 24, mean < 1, rasterised], `${worst} ${mean}`).toEqual([true, true, ['filters']]);

  const refusal = (text: string, loader: string) =>
    page.evaluate(`refusal(...${JSON.stringify([text, loader])})`);
  expect(await refusal(svgOf('<text>Hi</text>'), 'loadSvg')).toMatch(/^decode: .*a\.svg.*text.*as a texture/);
  expect(await refusal('<html/>', 'loadSvg')).toMatch(/^decode: .*<html>/);
  expect(await refusal('<svg', 'loadSvgTexture')).toMatch(/^decode: .*a\.svg/);
  const size = (text: string, options: object) =>
    page.evaluate(`textureSize(...${JSON.stringify([text, options])})`);
  expect(await size(svgOf(''), {})).toEqual([100, 50]);
  expect(await size(svgOf('', 'width="30" height="10"'), { height: 40 })).toEqual([120, 40]);
});

test('real drawings look as Chromium draws them', async ({ skip }) => {
  skip(!CORPUS, 'QUADRILLE_CORPUS is not set');
  const { page } = await visit(PACKAGE, 'tests/pages/svg.html');
  const files = globSync(join(CORPUS!, 'svg/*/*.svg'));
  expect(files.length).toBeGreaterThanOrEqual(7);
  for (const file of files) {
    const { worst, mean } = await svgDifference(page, readFileSync(file, 'utf8'), 900);
    expect.soft(mean, file).toBeLessThan(1);
    // The tiger has hairs that are thinner than a pixel and lie on one another.
    expect.soft(worst, file).toBeLessThan(100);
  }
});

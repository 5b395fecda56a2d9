/**
 * Runs the picture tests of `crates/quadrille-pictures` in Chromium, on WebGL2 and on WebGPU.
 *
 * Usage: `node tools/pictures.ts MODULE_FOLDER [FILTER...]`, where each filter is part of a name such
 * as `webgpu seams::tiles_leave_no_seams`, and a test runs if it matches them all.
 */

import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser, serveFolder, type Backend } from './browser.ts';

interface Failure {
  message: string;
  /** The expected picture, the actual one and their difference. */
  png?: Uint8Array;
}

declare const tests: {
  names(): string[];
  run(name: string, webgpu: boolean): Promise<Failure | undefined>;
};

/** Far longer than any test takes. It only keeps a stuck one from holding up the rest. */
const PATIENCE_MS = 180_000;

const PAGE = `<script type="module">
  import start, * as tests from './quadrille_pictures.js';
  await start();
  globalThis.tests = tests;
</script>`;

const [folder, ...filters] = process.argv.slice(2);
await writeFile(join(folder, 'index.html'), PAGE);
const site = await serveFolder(folder);

async function openPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForFunction(() => 'tests' in globalThis);
  return page;
}

/** A panic leaves the test's promise pending, and shows only as an uncaught error. */
function runTest(page: Page, name: string, backend: Backend): Promise<Failure | undefined> {
  const panic = page.waitForEvent('pageerror', { timeout: PATIENCE_MS });
  const outcome = page.evaluate(
    async ([test, webgpu]) => {
      const failure = await tests.run(test, webgpu);
      return failure && { message: failure.message, png: failure.png };
    },
    [name, backend === 'webgpu'] as const,
  );
  return Promise.race([outcome, panic]).catch((error: Error) => error);
}

async function report(title: string, { message, png }: Failure): Promise<void> {
  console.error(`FAIL ${title}\n  ${message}`);
  if (!png) return;
  const file = join(dirname(folder), `${title.replace(/\W+/g, '-')}.png`);
  await writeFile(file, png);
  console.error(`  Expected, actual and difference: ${file}`);
}

/** Returns how many tests passed and how many failed. */
async function runSuite(backend: Backend): Promise<{ passed: number; failed: number }> {
  const browser = await launchBrowser(backend);
  const tally = { passed: 0, failed: 0 };
  try {
    let page = await openPage(browser);
    for (const name of await page.evaluate(() => tests.names())) {
      const title = `${backend} ${name}`;
      if (!filters.every((filter) => title.includes(filter))) continue;
      const failure = await runTest(page, name, backend);
      tally[failure ? 'failed' : 'passed']++;
      if (!failure) continue;
      await report(title, failure);
      // A panic leaves the module in no state to go on.
      await page.close();
      page = await openPage(browser);
    }
  } finally {
    await browser.close();
  }
  console.log(`${backend}: ${tally.passed} passed, ${tally.failed} failed`);
  return tally;
}

try {
  const tallies = await Promise.all([runSuite('webgl2'), runSuite('webgpu')]);
  if (tallies.some(({ failed }) => failed) || !tallies.some(({ passed }) => passed)) process.exitCode = 1;
} finally {
  await site.close();
}

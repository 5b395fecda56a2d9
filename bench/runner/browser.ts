/** Measures the engines that run in Chromium. Each has a process of its own, and they take turns. */

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium, type Browser, type Page } from 'playwright-core';
import { build } from 'vite';
import { launchOptions, serveFolder, type Backend, type Site } from '../../tools/browser.ts';
import { CONTENDERS, idOf, type Contender } from '../engines/index.ts';
import type { Opening, Sample } from '../page/session.ts';
import type { Scene } from '../scenes/catalog.ts';
import { EAGER_MEASUREMENT_FLAG, memoryBytes } from './memory.ts';
import { OUTPUT, ROOT, type Options } from './options.ts';
import { picturePath } from './pictures.ts';
import type { Row } from './row.ts';

const COLD_STARTS = 5;

/** The tests' flags choose a software adapter, which would hide a real one. */
const HARDWARE_WEBGPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--ignore-gpu-blocklist',
  ...(process.platform === 'linux' ? ['--use-angle=vulkan', '--enable-features=Vulkan'] : []),
];
const HAS_GPU = process.platform !== 'linux' || ['/dev/dri/renderD128', '/dev/nvidiactl'].some(existsSync);

interface Entry {
  contender: Contender;
  page: Page;
  opening: Opening;
  samples: Sample[];
}

export async function measureInBrowser({ scenes, engines, rounds }: Options): Promise<Row[]> {
  const contenders = CONTENDERS.filter((contender) => matches(contender, engines));
  if (contenders.length === 0) return [];
  const arena = new Arena(await serveFolder(await buildSite(contenders)));
  try {
    const rows = [];
    for (const scene of scenes) {
      console.error(`Measuring ${scene.name} in Chromium`);
      // Growth compares an engine with itself, and the peers take minutes to build its scenes.
      const peersSitOut = scene.suite === 'growth' && engines.length === 0;
      const entrants = contenders.filter(
        ({ engine }) => engine === 'quadrille' || (!peersSitOut && (scene.peers?.includes(engine) ?? true)),
      );
      rows.push(...(await arena.measure(scene, entrants, rounds)));
    }
    return rows;
  } finally {
    await arena.close();
  }
}

function matches(contender: Contender, filters: string[]): boolean {
  const words = idOf(contender).split('-');
  return (
    filters.length === 0 || filters.some((filter) => filter.split('-').every((word) => words.includes(word)))
  );
}

/** Bundles the page as a game would be shipped, from an up-to-date build of Quadrille. */
async function buildSite(contenders: Contender[]): Promise<string> {
  const hasQuadrille = contenders.some(({ engine }) => engine === 'quadrille');
  if (hasQuadrille) {
    execFileSync('cargo', ['xtask', 'wasm'], { cwd: ROOT, stdio: 'inherit' });
    execFileSync('npm', ['run', 'build', '--workspace', 'web'], { cwd: ROOT, stdio: 'inherit' });
  }
  const outDir = join(OUTPUT, 'site');
  // The peers alone need no build of Quadrille.
  const rolldownOptions = { external: hasQuadrille ? [] : [/^quadrille(\/|$)/] };
  await build({
    root: join(ROOT, 'bench'),
    logLevel: 'error',
    build: { outDir, emptyOutDir: true, rolldownOptions },
  });
  return outDir;
}

class Arena {
  /** The back ends need different drivers, so each has a browser. */
  private readonly browsers = new Map<Backend, Browser>();
  private readonly site: Site;

  constructor(site: Site) {
    this.site = site;
  }

  async measure(scene: Scene, contenders: Contender[], rounds: number): Promise<Row[]> {
    const { firstFrame, build: buildTarget } = scene.targets;
    const coldStarts = firstFrame || buildTarget ? await this.timeColdStarts(scene, contenders) : [];
    const entries = [];
    for (const contender of contenders) {
      const entry = await this.open(scene, contender);
      const picture = await entry.page.evaluate(async () => (await window.opened).session.picture());
      await writeFile(picturePath(scene.name, idOf(contender)), picture, 'base64');
      await timeRun(entry.page); // Warms up.
      entries.push(entry);
    }
    for (let round = 0; round < rounds; round++) {
      for (const { page, samples } of entries) samples.push(...(await timeRun(page)));
    }
    const rows = [];
    for (const [index, entry] of entries.entries()) {
      const opening = coldStarts[index] ?? entry.opening;
      const row = await summarise(scene, { ...entry, opening });
      rows.push({ ...row, first_frame_ms: firstFrame ? opening.firstFrameMs : undefined });
      await entry.page.close();
    }
    return rows;
  }

  async close(): Promise<void> {
    for (const browser of this.browsers.values()) await browser.close();
    await this.site.close();
  }

  /** Each contender's medians, with no other page open. */
  private async timeColdStarts(scene: Scene, contenders: Contender[]): Promise<Opening[]> {
    const openings = contenders.map((): Opening[] => []);
    for (let start = 0; start < COLD_STARTS; start++) {
      for (const [index, contender] of contenders.entries()) {
        const { page, opening } = await this.open(scene, contender);
        openings[index].push(opening);
        await page.close();
      }
    }
    return openings.map((all) => ({
      buildMs: median(all, 'buildMs'),
      firstFrameMs: median(all, 'firstFrameMs'),
    }));
  }

  /** Playwright gives each new page a context, and so a cache and a process, of its own. */
  private async open(scene: Scene, contender: Contender): Promise<Entry> {
    const page = await (await this.browser(contender.backend)).newPage();
    page.on('pageerror', (error) => console.error(`${idOf(contender)}: ${error.message}`));
    await page.goto(`${this.site.url}?scene=${scene.name}&engine=${idOf(contender)}`, { timeout: 0 });
    const opening = await page.evaluate(async () => (await window.opened).opening);
    return { contender, page, opening, samples: [] };
  }

  private async browser(backend: Backend): Promise<Browser> {
    const options = launchOptions(backend);
    if (backend === 'webgpu' && HAS_GPU) options.args = [...HARDWARE_WEBGPU_FLAGS];
    options.args?.push(EAGER_MEASUREMENT_FLAG);
    const browser = this.browsers.get(backend) ?? (await chromium.launch(options));
    this.browsers.set(backend, browser);
    return browser;
  }
}

function timeRun(page: Page): Promise<Sample[]> {
  return page.evaluate(async () => (await window.opened).session.timeRun());
}

async function summarise(scene: Scene, { contender, page, opening, samples }: Entry): Promise<Row> {
  const counts = await page.evaluate(async () => (await window.opened).session.count());
  const cpuTimes = samples.map((sample) => sample.cpuMs);
  const frameTimes = samples.map((sample) => sample.frameMs);
  return {
    scene: scene.name,
    engine: contender.engine,
    interface: 'ts',
    backend: contender.backend,
    cpu_ms: percentile(cpuTimes, 50),
    cpu_p95_ms: percentile(cpuTimes, 95),
    frame_ms: percentile(frameTimes, 50),
    build_ms: opening.buildMs,
    ...(counts ?? { draws: null, passes: null, reentries: null, upload_bytes: null }),
    memory_bytes: await memoryBytes(page),
  };
}

function median(openings: Opening[], time: keyof Opening): number {
  return percentile(
    openings.map((opening) => opening[time]),
    50,
  );
}

/** By nearest rank. */
function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
}

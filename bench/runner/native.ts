/** Builds and runs the native benchmark, and reads its rows. */

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OUTPUT, PICTURES, ROOT, type Options } from './options.ts';
import type { Row } from './row.ts';

/** A filter with one of these words cannot match a native engine, so the build can be skipped. */
const BROWSER_ONLY = /\b(ts|webgl2|webgpu|phaser|pixi)\b/;

export function measureNatively({ scenes, engines, rounds }: Options): Row[] {
  if (engines.length > 0 && engines.every((filter) => BROWSER_ONLY.test(filter))) return [];
  console.error('Measuring natively');
  const json = join(OUTPUT, 'native.json');
  const args = [
    ...scenes.map((scene) => scene.name),
    ...engines.map((filter) => `--engine=${filter}`),
    `--rounds=${rounds}`,
    `--json=${json}`,
    `--pictures=${PICTURES}`,
  ];
  const cargoRun = ['run', '--release', '--package', 'quadrille-bench', '--'];
  execFileSync('cargo', [...cargoRun, ...args], { cwd: ROOT, stdio: 'inherit' });
  return JSON.parse(readFileSync(json, 'utf8')) as Row[];
}

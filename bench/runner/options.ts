/** The command line, and where the benchmark keeps its files. */

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { SCENES, selectScenes, type Scene } from '../scenes/catalog.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const OUTPUT = join(ROOT, 'target/bench');
export const PICTURES = join(OUTPUT, 'pictures');

export interface Options {
  scenes: Scene[];
  /** Each is some words of an id such as `quadrille-ts-webgl2`. None means all. */
  engines: string[];
  rounds: number;
  json?: string;
}

export function parseOptions(): Options {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      engine: { type: 'string', multiple: true },
      rounds: { type: 'string', default: '3' },
      json: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) {
    console.log(usage());
    process.exit(0);
  }
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number from 1 up.');
  return {
    scenes: selectScenes(positionals.length > 0 ? positionals : ['main']),
    engines: (values.engine ?? []).flatMap((list) => list.split(',')),
    rounds,
    json: values.json,
  };
}

function usage(): string {
  const suites = [...new Set(SCENES.map((scene) => scene.suite))].map((suite) => {
    const names = SCENES.filter((scene) => scene.suite === suite).map((scene) => scene.name);
    return `  ${suite}: ${names.join(', ')}`;
  });
  return `Usage: cargo xtask bench [SCENE or SUITE...] [OPTION...]

  --engine LIST   Only these engines, interfaces or back ends, such as pixi,quadrille-webgl2 or rust
  --rounds N      How many turns each engine takes at each scene (3)
  --json FILE     Also write the rows to this file

Suites, of which main runs by default:
${suites.join('\n')}`;
}

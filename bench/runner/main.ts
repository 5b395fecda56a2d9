/** `cargo xtask bench`. It fails when pictures differ, but not for a missed target: times are too noisy. */

import { mkdirSync, writeFileSync } from 'node:fs';
import { measureInBrowser } from './browser.ts';
import { measureNatively } from './native.ts';
import { parseOptions, PICTURES } from './options.ts';
import { pictureFaults } from './pictures.ts';
import { printReport } from './report.ts';

async function main(): Promise<void> {
  const options = parseOptions();
  mkdirSync(PICTURES, { recursive: true });
  const rows = [...(await measureInBrowser(options)), ...measureNatively(options)];
  if (rows.length === 0)
    throw new Error('No engine took part. Check --engine; peers sit out growth unless it names them.');

  printReport(options.scenes, rows);
  if (options.json) writeFileSync(options.json, `${JSON.stringify(rows, null, 2)}\n`);

  const faults = [...new Set(rows.map((row) => row.scene))].flatMap((scene) =>
    pictureFaults(rows.filter((row) => row.scene === scene)).map((fault) => `${scene}: ${fault}`),
  );
  if (faults.length > 0) throw new Error(`The pictures in ${PICTURES} differ.\n${faults.join('\n')}`);
  console.log(`The pictures agree. They are in ${PICTURES}`);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});

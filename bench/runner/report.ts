/** Prints the measurements, and then Quadrille's ratios beside their targets. */

import Table from 'cli-table3';
import type { Scene } from '../scenes/catalog.ts';
import { rowId, type Row } from './row.ts';
import { judge } from './targets.ts';

const COLUMNS: Record<string, (row: Row) => number | null | undefined> = {
  'cpu ms': (row) => row.cpu_ms,
  'p95 ms': (row) => row.cpu_p95_ms,
  'frame ms': (row) => row.frame_ms,
  'build ms': (row) => row.build_ms,
  'first ms': (row) => row.first_frame_ms,
  draws: (row) => row.draws,
  passes: (row) => row.passes,
  're-entries': (row) => row.reentries,
  'upload B': (row) => row.upload_bytes,
  'memory MB': (row) => row.memory_bytes / 1e6,
};

export function printReport(scenes: Scene[], rows: Row[]): void {
  const measurements = table(['scene', 'engine', ...Object.keys(COLUMNS)], 2);
  const verdicts = table(['scene', 'engine', 'measure', 'result', 'target', ''], 3);
  for (const scene of scenes) {
    for (const row of rows.filter((candidate) => candidate.scene === scene.name)) {
      measurements.push([scene.name, rowId(row), ...Object.values(COLUMNS).map((read) => format(read(row)))]);
      for (const { measure, value, bound, target, met } of judge(row, scene, rows)) {
        verdicts.push([
          scene.name,
          rowId(row),
          measure,
          format(value),
          `${bound} ${format(target)}`,
          met ? 'met' : 'MISSED',
        ]);
      }
    }
  }
  console.log(measurements.toString());
  if (verdicts.length > 0) console.log(verdicts.toString());
}

function table(head: string[], textColumns: number): Table.Table {
  const colAligns = head.map((_, column) => (column < textColumns ? 'left' : 'right'));
  return new Table({ head, colAligns, style: { compact: true, head: [], border: [] } });
}

function format(value: number | null | undefined): string {
  return value?.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : value < 100 ? 1 : 0 }) ?? '';
}

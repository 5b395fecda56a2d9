import { expect, test } from 'vitest';
import { findScene } from '../scenes/catalog.ts';
import type { Row } from './row.ts';
import { judge } from './targets.ts';

function row(fields: Partial<Row>): Row {
  const times = { cpu_ms: 1, cpu_p95_ms: 1, frame_ms: 100, build_ms: 1 };
  const counts = { draws: 1, passes: 1, reentries: 0, upload_bytes: 0, memory_bytes: 1000 };
  return {
    scene: 'moving',
    engine: 'quadrille',
    interface: 'ts',
    backend: 'webgl2',
    ...times,
    ...counts,
    ...fields,
  };
}

function verdict(measure: string, judged: Row, ...others: Row[]) {
  return judge(judged, findScene(judged.scene), [judged, ...others]).find(
    (entry) => entry.measure === measure,
  );
}

test('each ratio is to the peer that is best at that measure', () => {
  const peers = [
    row({ engine: 'phaser', cpu_ms: 20, frame_ms: 120 }),
    row({ engine: 'pixi', cpu_ms: 6, frame_ms: 900 }),
    row({ engine: 'macroquad', interface: 'rust', backend: 'gl', cpu_ms: 2, frame_ms: 50 }),
  ];
  expect(verdict('cpu ×', row({}), ...peers)).toMatchObject({ value: 6, target: 5, met: true });
  expect(verdict('frame ×', row({}), ...peers)).toMatchObject({ value: 1.2, target: 1.3, met: false });
});

test('a target whose rival was not measured is left out', () => {
  expect(verdict('cpu ×', row({}))).toBeUndefined();
});

test('a target of 1 allows ten percent', () => {
  const peer = row({ scene: 'bulk', engine: 'pixi' });
  expect(verdict('frame ×', row({ scene: 'bulk', frame_ms: 109 }), peer)?.met).toBe(true);
  expect(verdict('frame ×', row({ scene: 'bulk', frame_ms: 111 }), peer)?.met).toBe(false);
});

test('a limit of no re-entries is judged', () => {
  expect(verdict('re-entries', row({ scene: 'glow' }))?.met).toBe(true);
  expect(verdict('re-entries', row({ scene: 'glow', reentries: 1 }))?.met).toBe(false);
});

test('Rust is judged against macroquad and against TypeScript', () => {
  const rust = row({ interface: 'rust', backend: 'gl', cpu_ms: 1.5 });
  const macroquad = row({ engine: 'macroquad', interface: 'rust', backend: 'gl', cpu_ms: 4.5 });
  expect(verdict('cpu ×', rust, macroquad)).toMatchObject({ value: 3, target: 2, met: true });
  expect(verdict('cpu ms, against TypeScript', rust, row({}))?.met).toBe(false);
});

test("WebGPU's allowance grows with passes and uploads", () => {
  const webgpu = row({ backend: 'webgpu', passes: 2, upload_bytes: 2e6 });
  expect(verdict('cpu ms over WebGL2', webgpu, row({}))?.target).toBeCloseTo(1.5);
});

test('growth is judged against the scene of a tenth the size', () => {
  const large = row({ scene: 'moving-x10', cpu_ms: 14, memory_bytes: 12_000 });
  expect(verdict('cpu growth', large, row({}))?.met).toBe(true);
  expect(verdict('memory growth', large, row({}))?.met).toBe(false);
});

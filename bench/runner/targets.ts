/** Judges Quadrille's rows against a scene's targets. A target whose rival was not measured is left out. */

import type { Scene } from '../scenes/catalog.ts';
import type { Row } from './row.ts';

/** At ten times the size. */
const GROWTH_LIMITS = { cpu_ms: 15, memory_bytes: 11 };

/** How much more cpu time WebGPU may take than WebGL2. */
const WEBGPU_ALLOWANCE_MS = { base: 0.3, perPass: 0.1, perMegabyte: 0.5 };

export interface Verdict {
  measure: string;
  value: number;
  bound: '≥' | '≤';
  target: number;
  met: boolean;
}

type Time = 'cpu_ms' | 'cpu_p95_ms' | 'frame_ms' | 'first_frame_ms' | 'build_ms';

/** `rows` holds the whole run, because growth is judged against another scene. */
export function judge(row: Row, scene: Scene, rows: Row[]): Verdict[] {
  if (row.engine !== 'quadrille') return [];
  const { targets } = scene;
  const sameScene = rows.filter((other) => other.scene === scene.name);
  const peers = sameScene.filter((other) => other.engine !== 'quadrille' && other.backend === row.backend);
  const webgl2 = sameScene.find((other) => other.engine === 'quadrille' && other.backend === 'webgl2');
  const baseline = rows.find(
    (other) => other.scene === scene.like && other.engine === 'quadrille' && other.backend === row.backend,
  );

  const verdicts = [
    atMost('cpu ms', row.cpu_ms, targets.cpuMs),
    atMost('draws', row.draws, targets.draws && targets.draws * scene.cameras),
    atMost('passes', row.passes, targets.passes),
    atMost('re-entries', row.reentries, targets.reentries),
    atMost('bytes uploaded', row.upload_bytes, targets.uploadBytes),
  ];
  if (row.interface === 'ts') {
    verdicts.push(
      faster('cpu ×', 'cpu_ms', row, peers, targets.cpu),
      faster('frame ×', 'frame_ms', row, peers, targets.frame),
      atLeast('p95 ×', targets.cpu && speedUp('cpu_p95_ms', row, peers), 1),
      atLeast('build ×', speedUp('build_ms', row, peers), targets.build),
      atLeast('first frame ×', speedUp('first_frame_ms', row, peers.filter(isPixi)), targets.firstFrame),
    );
  } else {
    verdicts.push(
      faster('cpu ×', 'cpu_ms', row, peers, targets.nativeCpu),
      faster('frame ×', 'frame_ms', row, peers, targets.nativeFrame),
      atMost('cpu ms, against TypeScript', row.cpu_ms, webgl2?.cpu_ms),
    );
  }
  if (row.backend === 'webgpu' && webgl2) {
    const { base, perPass, perMegabyte } = WEBGPU_ALLOWANCE_MS;
    const allowance = base + perPass * (row.passes ?? 0) + (perMegabyte * (row.upload_bytes ?? 0)) / 1e6;
    verdicts.push(atMost('cpu ms over WebGL2', row.cpu_ms - webgl2.cpu_ms, allowance));
  }
  if (targets.growth && baseline) {
    verdicts.push(
      atMost('cpu growth', row.cpu_ms / baseline.cpu_ms, GROWTH_LIMITS.cpu_ms),
      atMost('memory growth', row.memory_bytes / baseline.memory_bytes, GROWTH_LIMITS.memory_bytes),
    );
  }
  return verdicts.filter((verdict) => verdict !== undefined);
}

function isPixi(row: Row): boolean {
  return row.engine === 'pixi';
}

/** How many times faster the row is than the best of the peers at this measure. */
function speedUp(time: Time, row: Row, peers: Row[]): number | undefined {
  const ratio = Math.min(...peers.map((peer) => peer[time] ?? Infinity)) / (row[time] ?? NaN);
  return peers.length === 0 || Number.isNaN(ratio) ? undefined : ratio;
}

/** A target of 1 stands where the peer is at the floor, and means within 10% or 0.1 ms. */
function faster(measure: string, time: 'cpu_ms' | 'frame_ms', row: Row, peers: Row[], target?: number) {
  const verdict = atLeast(measure, speedUp(time, row, peers), target);
  if (verdict && target === 1) {
    const best = Math.min(...peers.map((peer) => peer[time]));
    verdict.met = row[time] <= best + Math.max(0.1 * best, 0.1);
  }
  return verdict;
}

function atLeast(measure: string, value?: number, target?: number): Verdict | undefined {
  if (value === undefined || target === undefined) return undefined;
  return { measure, value, bound: '≥', target, met: value >= target };
}

function atMost(measure: string, value: number | null, target?: number): Verdict | undefined {
  if (value === null || target === undefined) return undefined;
  return { measure, value, bound: '≤', target, met: value <= target };
}

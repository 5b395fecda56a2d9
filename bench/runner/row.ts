/** The result of one engine at one scene. */

export interface Row {
  scene: string;
  engine: 'quadrille' | 'phaser' | 'pixi' | 'macroquad';
  interface: 'ts' | 'rust';
  backend: 'webgl2' | 'webgpu' | 'vulkan' | 'gl';
  /** In Rust, the time before submission. */
  cpu_ms: number;
  cpu_p95_ms: number;
  frame_ms: number;
  build_ms: number;
  /** The counts are null for an engine that cannot be watched and does not tell. */
  draws: number | null;
  passes: number | null;
  reentries: number | null;
  upload_bytes: number | null;
  /** The page's memory, or natively what the scene added to the process. */
  memory_bytes: number;
  /** From navigation, with a cold cache. Only where the scene has a target for it. */
  first_frame_ms?: number;
}

export function rowId(row: Row): string {
  return `${row.engine}-${row.interface}-${row.backend}`;
}

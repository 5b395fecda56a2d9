/** Builds and moves the procedural scenes, once for all engines. Each is one generator over the whole screen. */

/** How many cells the screen has across and down, so that they are square. */
export const CELLS = { x: 32, y: 18 };
/** The colours that a gradient's ramp runs through. */
export const RAMP = [0x102060, 0x2090c0, 0xf0e0a0, 0xe05030, 0x102060];
/** The octaves of warped noise and of its warp. */
export const WARPED = { octaves: 4, warpOctaves: 2 };

export type GeneratorKind =
  'gradient' | 'white' | 'cells-2d' | 'cells-3d' | 'cells-4d' | 'simplex-2d' | 'simplex-3d' | 'warped';

export interface Generated {
  kind: GeneratorKind;
  /** Whether its parameters stay as they are. Otherwise they change in every frame. */
  still?: boolean;
}

/** Adds a generator, and returns the function that sets how far it has slid or evolved. */
export type AddGenerator = (kind: GeneratorKind) => (phase: number) => void;

/** Fills the stage, and returns the function that moves it on by one frame. */
export function buildProcedural({ kind, still }: Generated, add: AddGenerator): () => void {
  const setPhase = add(kind);
  let frame = 0;
  return () => {
    if (!still) setPhase(++frame / 256);
  };
}

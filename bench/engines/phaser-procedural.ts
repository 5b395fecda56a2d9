/** Phaser's procedural quads. Its offsets are fractions of the whole pattern, where Quadrille's are cells. */

import type * as Phaser from 'phaser';
import { HEIGHT, WIDTH } from '../scenes/catalog.ts';
import { CELLS, RAMP, WARPED, type AddGenerator } from '../scenes/procedural.ts';

const BOX = [WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT] as const;
const [RADIAL, SAWTOOTH] = [2, 2];

export function generatorAdder({ add }: Phaser.Scene): AddGenerator {
  const cells = (axes: number) => ({ noiseCells: [CELLS.x, CELLS.y, 32, 32].slice(0, axes) });

  return (kind) => {
    switch (kind) {
      case 'gradient': {
        const size = 1 / (RAMP.length - 1);
        const bands = RAMP.slice(1).map((colorEnd, at) => ({
          colorStart: RAMP[at],
          colorEnd,
          start: at * size,
          size,
        }));
        const place = { start: { x: 0.5, y: 0.5 }, shape: { x: 0.5, y: 0 } };
        const gradient = add.gradient({ bands, shapeMode: RADIAL, repeatMode: SAWTOOTH, ...place }, ...BOX);
        return (phase) => (gradient.offset = phase);
      }
      case 'white': {
        const noise = add.noise({}, ...BOX);
        return (phase) => (noise.noiseOffset[0] = phase);
      }
      case 'cells-2d': {
        const noise = add.noisecell2d(cells(2), ...BOX);
        return (phase) => (noise.noiseOffset[0] = phase / CELLS.x);
      }
      case 'cells-3d': {
        const noise = add.noisecell3d(cells(3), ...BOX);
        return (phase) => (noise.noiseOffset[2] = phase);
      }
      case 'cells-4d': {
        const noise = add.noisecell4d(cells(4), ...BOX);
        return (phase) => (noise.noiseOffset = [0, 0, phase, phase * 0.625]);
      }
      case 'simplex-2d': {
        const noise = add.noisesimplex2d(cells(2), ...BOX);
        return (phase) => (noise.noiseFlow = phase);
      }
      case 'simplex-3d':
      case 'warped': {
        const warp = {
          noiseIterations: WARPED.octaves,
          noiseWarpIterations: WARPED.warpOctaves,
          noiseWarpAmount: 0.5,
        };
        const noise = add.noisesimplex3d({ ...cells(3), ...(kind === 'warped' ? warp : {}) }, ...BOX);
        return (phase) => (noise.noiseFlow = phase);
      }
    }
  };
}

/** Quadrille's procedural scenes. Only they import the generators, as that changes the core that a page fetches. */

import type { Renderer } from 'quadrille';
import * as procedural from 'quadrille/procedural';
import { HEIGHT, WIDTH } from '../scenes/catalog.ts';
import { CELLS as cells, RAMP, WARPED, type AddGenerator } from '../scenes/procedural.ts';

export function generatorAdder({ scene }: Renderer): AddGenerator {
  const show = <Shader extends procedural.ImageGenerator>(shader: Shader) =>
    scene.add(new procedural.Procedural(WIDTH, HEIGHT, shader, { origin: 0 })).shader;

  return (kind) => {
    switch (kind) {
      case 'gradient': {
        const gradient = show(
          new procedural.Gradient({
            ramp: procedural.ColorRamp.through(RAMP),
            shape: 'radial',
            start: { x: 0.5, y: 0.5 },
            vector: { x: 0.5, y: 0 },
            repeat: 'sawtooth',
          }),
        );
        return (phase) => (gradient.offset = phase);
      }
      case 'white': {
        const noise = show(new procedural.WhiteNoise());
        return (phase) => (noise.offset = { x: phase * WIDTH, y: 0 });
      }
      case 'cells-2d': {
        const noise = show(new procedural.CellNoise2d({ cells }));
        return (phase) => (noise.offset = { x: phase, y: 0 });
      }
      case 'cells-3d': {
        // A run crosses several cells, since what can be passed over depends on where in one the slice lies.
        const noise = show(new procedural.CellNoise3d({ cells }));
        return (phase) => (noise.offset = [0, 0, phase * 32]);
      }
      case 'cells-4d': {
        const noise = show(new procedural.CellNoise4d({ cells }));
        return (phase) => (noise.offset = [0, 0, phase * 32, phase * 20]);
      }
      case 'simplex-2d': {
        const noise = show(new procedural.SimplexNoise2d({ cells }));
        return (phase) => (noise.flow = phase);
      }
      case 'simplex-3d':
      case 'warped': {
        const more = kind === 'warped' ? { ...WARPED, warp: 0.5 } : {};
        const noise = show(new procedural.SimplexNoise3d({ cells, ...more }));
        return (phase) => (noise.flow = phase);
      }
    }
  };
}

/** Measures a blur by how far it spreads the hard edges in the effect scenes' picture. */

import { HEIGHT, WIDTH, type Scene } from '../scenes/catalog.ts';
import { BLUR_SIGMA } from '../scenes/effects.ts';
import { EDGES } from '../scenes/picture.ts';

const TOLERANCE = 0.1;
/** Scrolling by a fraction of a pixel spreads an edge a little. */
const SHARP_SIGMA = 1;
/** Lines are averaged, since some blurs dither. */
const LINES = 8;

/** A stretch of the screen that crosses an edge near its middle. */
interface Probe {
  place: string;
  x: number;
  y: number;
  down?: boolean;
  sharp?: boolean;
}

const PROBES: Record<string, Probe[]> = {
  blur: [
    { place: 'across', x: WIDTH / 2, y: HEIGHT / 2 },
    { place: 'down', x: WIDTH / 2 + EDGES.levelX, y: HEIGHT / 2, down: true },
  ],
  'tilt-shift': [
    { place: 'at the top', x: WIDTH / 2, y: 64 },
    { place: 'in the middle', x: WIDTH / 2, y: HEIGHT / 2, sharp: true },
    { place: 'at the bottom', x: WIDTH / 2, y: HEIGHT - 64 },
  ],
};

/** Describes each place where a picture of the screen, in RGBA, is not as blurred as the scene asks. */
export function sigmaFaults({ effect }: Scene, pixels: Uint8Array): string[] {
  return (PROBES[effect ?? ''] ?? []).flatMap((probe) => {
    const sigma = spread(profile(pixels, probe));
    const isMet = probe.sharp ? sigma <= SHARP_SIGMA : Math.abs(sigma / BLUR_SIGMA - 1) <= TOLERANCE;
    const wanted = probe.sharp ? `at most ${SHARP_SIGMA}` : BLUR_SIGMA;
    return isMet ? [] : `has a sigma of ${sigma.toFixed(1)} ${probe.place}, and not ${wanted}`;
  });
}

/** Green along the probe, which stops well short of where the flat grey ends. */
function profile(pixels: Uint8Array, { x, y, down }: Probe): number[] {
  const [along, aside] = down ? [WIDTH, 1] : [1, WIDTH];
  const first = y * WIDTH + x - (along * EDGES.reach) / 2 - (aside * LINES) / 2;
  return Array.from({ length: EDGES.reach }, (_, step) => {
    let sum = 0;
    for (let line = 0; line < LINES; line++) sum += pixels[4 * (first + step * along + line * aside) + 1];
    return sum;
  });
}

/** The slope of a blurred edge is the blur's kernel. This is its standard deviation. */
function spread(values: number[]): number {
  const slopes = values.slice(1).map((value, at) => value - values[at]);
  const moment = (power: number) => slopes.reduce((sum, slope, at) => sum + slope * at ** power, 0);
  return Math.sqrt(Math.max(0, moment(2) / moment(0) - (moment(1) / moment(0)) ** 2));
}

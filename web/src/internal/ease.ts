import type { Curve } from '../mirrored.ts';
import type { Ease } from '../types.ts';
import { checkChoice } from './check.ts';

const CURVES: Curve[] = [
  'quad',
  'cubic',
  'quart',
  'quint',
  'sine',
  'expo',
  'circ',
  'back',
  'bounce',
  'elastic',
  'smoothstep',
];
const EASES = [
  'linear',
  ...['in', 'out', 'in-out'].flatMap((end) => CURVES.map((curve) => `${curve}-${end}`)),
];

/** Which ends are shaped and by which curve, or else how many steps there are. */
export function writeEase(ease: Ease): number[] {
  if (/^steps-[1-9]\d{0,3}$/.test(ease)) return [4, Number(ease.slice(6))];
  const curved = checkChoice(ease, EASES, 'ease') - 1;
  return [Math.floor(curved / CURVES.length) + 1, curved % CURVES.length];
}

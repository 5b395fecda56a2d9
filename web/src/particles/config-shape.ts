/** Writes an emitter's configuration. `emitter_config.rs` reads it, in this order. */

import { checkArray, refuse } from '../internal/check.ts';
import { choice, tintMode } from '../internal/shapes.ts';
import type * as Config from './config.ts';
import {
  boolean,
  color,
  ease,
  list,
  number,
  oneOf,
  optional,
  record,
  simple,
  whole,
  withDefault,
} from './writers.ts';
import type { Writer } from './writers.ts';

const flag = withDefault(boolean, false);
const anyEase = withDefault(ease, 'linear');

/** The place among `keys` of the first that an object has, or -1. */
function keyIn(value: unknown, ...keys: string[]): number {
  return typeof value === 'object' && value ? keys.findIndex((key) => key in value) : -1;
}

function valueForm(value: Config.Value, name: string): number {
  if (typeof value === 'number') return 0;
  if (Array.isArray(value)) return 1;
  const form = [2, 3, 4, 5][keyIn(value, 'min', 'steps', 'start', 'keys')];
  return form ?? refuse(name, 'a number, a list, { min, max }, { start, end } or { keys }', value);
}

const birthForms = [
  number,
  list(number),
  record<Config.RandomValue>({ min: number, max: number, integer: flag }),
  record<Config.SteppedValue>({ start: number, end: number, steps: whole, yoyo: flag }),
];
const birthValue = oneOf<Config.BirthValue>(
  (value, name) => {
    const form = valueForm(value, name);
    return form < birthForms.length ? form : refuse(name, 'a value that does not change over life', value);
  },
  ...birthForms,
);
const value = oneOf<Config.Value>(
  valueForm,
  ...birthForms,
  record<Config.TweenValue>({ start: birthValue, end: birthValue, ease: anyEase }),
  record<Config.KeyedValue>({
    keys: list(number),
    interpolation: withDefault(simple(choice('linear', 'bezier', 'catmull-rom')), 'linear'),
    ease: anyEase,
  }),
);

const tint = oneOf<Config.Tint>(
  (given) => (Array.isArray(given) ? 1 : typeof given === 'object' ? 2 : 0),
  color,
  list(color),
  record({ min: color, max: color }),
);

const corner: Writer<readonly number[]> = (given, name, out) =>
  checkArray(given, name).length === 2
    ? Object.freeze([number(given[0], name, out), number(given[1], name, out)])
    : refuse(`${name}.length`, '2', given.length);

const zone = oneOf<Config.Zone>(
  (given, name) => {
    const form = keyIn(given, 'rect', 'circle', 'ellipse', 'polygon', 'path');
    return form >= 0
      ? form
      : refuse(name, '{ rect }, { circle }, { ellipse }, { polygon } or { path }', given);
  },
  record({ rect: record({ x: number, y: number, width: number, height: number }) }),
  record({ circle: record({ x: number, y: number, radius: number }) }),
  record({ ellipse: record({ x: number, y: number, radiusX: number, radiusY: number }) }),
  record({ polygon: list(corner) }),
  record({ path: list(corner) }),
);

const placement = oneOf<Config.Placement>(
  (given, name) => {
    const form = [
      given === 'inside',
      given === 'edge',
      keyIn(given, 'points') === 0,
      keyIn(given, 'spacing') === 0,
    ].indexOf(true);
    return form >= 0 ? form : refuse(name, 'inside, edge, { points } or { spacing }', given);
  },
  String,
  String,
  record({ points: whole }),
  record({ spacing: number }),
);

const wall = optional(number);

export const writeConfig = record<Config.EmitterConfig>({
  seed: optional(whole),
  rate: optional(number),
  quantity: optional(birthValue),
  duration: optional(number),
  stopAfter: optional(whole),
  maxAlive: optional(whole),
  prewarm: optional(number),
  zones: optional(
    list(
      record<Config.EmitZone>({
        shape: zone,
        placement: withDefault(placement, 'inside'),
        yoyo: flag,
        turn: withDefault(whole, 1),
      }),
    ),
  ),
  lifespan: optional(birthValue),
  delay: optional(birthValue),
  hold: optional(birthValue),
  angle: optional(birthValue),
  speed: optional(birthValue),
  velocityX: optional(birthValue),
  velocityY: optional(birthValue),
  tint: optional(tint),
  reelTurn: optional(whole),
  x: optional(value),
  y: optional(value),
  moveToX: optional(value),
  moveToY: optional(value),
  accelerationX: optional(value),
  accelerationY: optional(value),
  maxVelocityX: optional(value),
  maxVelocityY: optional(value),
  bounce: optional(value),
  rotation: optional(value),
  scale: optional(value),
  scaleX: optional(value),
  scaleY: optional(value),
  alpha: optional(value),
  colors: optional(list(color)),
  colorEase: optional(ease),
  gravityX: optional(number),
  gravityY: optional(number),
  drag: optional(number),
  bounds: optional(record<Config.Bounds>({ left: wall, top: wall, right: wall, bottom: wall })),
  wells: optional(list(record<Config.Well>({ x: number, y: number, strength: number, radius: number }))),
  deathZones: optional(list(record<Config.DeathZone>({ shape: zone, onLeave: flag }))),
  align: optional(boolean),
  playing: optional(simple(choice('loop', 'once', 'life'))),
  order: optional(simple(choice('newest', 'oldest', 'y', 'depth'))),
  tintMode: optional(simple(tintMode)),
});

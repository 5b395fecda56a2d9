/** Seeded random paths, against Chromium's Canvas 2D. */

import { Graphics, type FillRule, type StrokeStyle } from 'quadrille/shapes';
import { expect, test } from 'vitest';
import { FINE, canvas2d, compare, seeded, shrunk } from './canvas-oracle.ts';
import { backend, open } from './harness.ts';

const SIDE = 80;
const PATHS = backend === 'webgl2' ? 1000 : 250;

type Call = [name: string, ...args: (number | boolean | number[])[]];

interface Case {
  calls: Call[];
  rule: FillRule;
  stroke: StrokeStyle & { width: number; alpha: number; dashes: number[] };
  /** Of the node. */
  turn: number;
  scale: [number, number];
}

function randomCase(seed: number, hasCurves: boolean): Case {
  const random = seeded(seed);
  const pick = <T>(...choices: T[]) => choices[Math.floor(random() * choices.length)];
  const ordinary = () => (random() < 0.3 ? Math.round(random() * 8) * 10 - 40 : random() * 90 - 45);
  const points: number[][] = [];
  const point = (): number[] => {
    const [earlier, luck] = [pick(points.at(-1), pick(...points)), random()];
    let next = [ordinary(), ordinary()];
    if (earlier && luck < 0.15) next = earlier;
    else if (luck < 0.18) next[pick(0, 1)] = pick(NaN, Infinity, -Infinity);
    else if (luck < 0.21) next[pick(0, 1)] = pick(1e-30, -1e-9, 5e-324, -0);
    else if (luck < 0.24) next[pick(0, 1)] = pick(-1, 1) * pick(3e3, 1e4, 3e4);
    points.push(next);
    return next;
  };
  const radius = () => (random() < 0.1 ? pick(0, 1e-9, NaN) : 2 + random() * 40);
  const angle = () => (random() < 0.3 ? (Math.floor(random() * 9 - 4) * Math.PI) / 2 : random() * 14 - 7);
  const straight: (() => Call[])[] = [
    ...Array.from({ length: 6 }, () => (): Call[] => [['lineTo', ...point()]]),
    () => [['moveTo', ...point()]],
    () => [['closePath']],
    () => [['rect', ...point(), ordinary(), ordinary()]],
  ];
  const cusp = (x: number, y: number, size: number): Call[] => [
    ['lineTo', x, y],
    ['bezierCurveTo', x + size, y - size, x, y - size, x + size, y],
  ];
  const corners = () => pick<number | number[]>(radius(), [radius(), 0, radius(), radius()]);
  const curved: (() => Call[])[] = [
    () => [['quadraticCurveTo', ...point(), ...point()]],
    () => [['bezierCurveTo', ...point(), ...point(), ...point()]],
    () => cusp(ordinary(), ordinary(), 10 + random() * 40),
    () => [['arc', ...point(), radius(), angle(), angle(), random() < 0.5]],
    () => [['arcTo', ...point(), ...point(), radius()]],
    () => [['ellipticalArc', ...point(), radius(), radius(), angle(), angle(), angle(), random() < 0.5]],
    // Chromium departs from the standard in where a mirrored one starts and ends.
    () => [['roundRect', ...point(), random() * 50, random() * 50, corners()]],
  ];
  const makers = hasCurves ? [...straight.slice(3), ...curved] : straight;
  // It departs from it too in a path that starts with no move, or is one line of no length.
  const start: Call[] = [
    ['moveTo', 900, 900],
    ['lineTo', 901, 900],
    ['moveTo', ordinary(), ordinary()],
  ];
  const calls = start.concat(
    ...Array.from({ length: 1 + Math.floor(random() * 7) }, () => pick(...makers)()),
  );
  const stroke = {
    width: pick(2, 3, 2 + random() * 6, 2 + random() * 20),
    alpha: pick(1, 0.5),
    cap: pick('butt', 'round', 'square'),
    join: pick('miter', 'round', 'bevel'),
    miterLimit: pick(10, 1 + random() * 4),
    dashes: random() < 0.25 ? pick([7.3, 4.1], [5.3], [0.05, 9.7], [11.1, 3.3, 2.3]) : [],
    dashOffset: pick(0, random() * 40 - 20),
  } as const;
  const scale = pick<[number, number]>([1, 1], [1, 1], [1.7, 1.7], [-1.4, 0.8]);
  return { calls, rule: pick('nonzero', 'evenodd'), stroke, turn: pick(0, random() * 6), scale };
}

function start(context: OffscreenCanvasRenderingContext2D, { turn, scale }: Case): void {
  const { width } = context.canvas;
  context.reset();
  context.fillRect(0, 0, width, width);
  context.translate(width / 2, width / 2);
  context.rotate(turn);
  context.scale((scale[0] * width) / SIDE, (scale[1] * width) / SIDE);
}

function call(target: object, [name, ...args]: Call): void {
  const own = name === 'ellipticalArc' && !(target instanceof Graphics) ? 'ellipse' : name;
  (target as Record<string, (...given: unknown[]) => void>)[own](...args);
}

/** The pixels at a fill's edges, even where it looks alike on both sides. */
function edgesOf(path: Case, context: OffscreenCanvasRenderingContext2D): ImageData {
  start(context, path);
  for (const next of path.calls) {
    const begins =
      ['moveTo', 'rect', 'roundRect'].includes(next[0]) && next.flat().slice(1).every(Number.isFinite);
    if (begins) context.closePath();
    call(context, next);
  }
  context.closePath();
  Object.assign(context, { lineWidth: 3, lineJoin: 'round', strokeStyle: 'white' }).stroke();
  return context.getImageData(0, 0, SIDE, SIDE);
}

async function differences(hasCurves: boolean, isStroked: boolean) {
  const renderer = await open(SIDE, SIDE);
  const graphics = renderer.scene.add(new Graphics({ x: SIDE / 2, y: SIDE / 2 }));
  const [context, spare] = [canvas2d(SIDE * FINE, SIDE * FINE), canvas2d(SIDE, SIDE)];
  const found = [];
  for (let index = 0; index < PATHS; index++) {
    const seed = index * 4 + Number(hasCurves) * 2 + Number(isStroked);
    const path = randomCase(seed, hasCurves);
    const { calls, rule, stroke, turn, scale } = path;
    Object.assign(graphics.clear(), { rotation: turn, scaleX: scale[0], scaleY: scale[1] });
    start(context, path);
    calls.forEach((next) => [graphics, context].forEach((target) => call(target, next)));
    const {
      width: lineWidth,
      cap: lineCap,
      join: lineJoin,
      dashOffset: lineDashOffset,
      miterLimit,
      alpha,
    } = stroke;
    const [fillStyle, strokeStyle] = Array(2).fill(`rgb(255 255 255 / ${alpha})`);
    Object.assign(context, {
      lineWidth,
      lineCap,
      lineJoin,
      lineDashOffset,
      miterLimit,
      fillStyle,
      strokeStyle,
    });
    context.setLineDash(stroke.dashes);
    if (isStroked) {
      graphics.stroke(stroke);
      context.stroke();
    } else {
      graphics.fill({ rule, alpha });
      context.fill(rule);
    }
    const excused = isStroked ? undefined : edgesOf(path, spare);
    found.push({ seed, ...compare(await renderer.readPixels(), shrunk(context), excused) });
  }
  expect(found.filter(({ ink }) => ink > 50).length).toBeGreaterThan(PATHS / 2);
  return found;
}

const mean = (found: { mean: number }[]) => found.reduce((sum, it) => sum + it.mean, 0) / found.length;

test.each([false, true])('random fills match Canvas 2D off their edges; curves: %s', async (hasCurves) => {
  const found = await differences(hasCurves, false);
  expect(found.filter(({ worst }) => worst > 1)).toEqual([]);
  expect(mean(found)).toBeLessThan(1);
});

test('random strokes of lines match Canvas 2D', async () => {
  const found = await differences(false, true);
  // Where the soft edges of two parts of an opaque stroke meet, a little shows through.
  expect(found.filter(({ worst }) => worst > 110)).toEqual([]);
  expect(found.filter(({ worst }) => worst > 32).length).toBeLessThan(PATHS / 20);
  expect(mean(found)).toBeLessThan(3);
});

test('random strokes of curves match Canvas 2D, but for some that bend more tightly than the pen', async () => {
  // There Skia leaves holes and cuts corners that the standard does not.
  const found = await differences(true, true);
  expect(found.filter(({ worst }) => worst > 110).length).toBeLessThan(PATHS / 30);
  expect(mean(found)).toBeLessThan(3);
});

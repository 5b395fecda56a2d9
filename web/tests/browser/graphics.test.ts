import { Sprite } from 'quadrille';
import { ColorMatrix } from 'quadrille/effects';
import * as shapes from 'quadrille/shapes';
import {
  ConicGradient,
  Graphics,
  LinearGradient,
  Pattern,
  RadialGradient,
  type Paint,
} from 'quadrille/shapes';
import { expect, test } from 'vitest';
import { canvas2d, compare } from './canvas-oracle.ts';
import { canvasOf, expectError, open, picture, texture } from './harness.ts';

test('each call reaches the picture', async () => {
  const renderer = await open();
  const g = renderer.scene.add(new Graphics());
  const steps: [() => unknown, string][] = [
    [() => g.rect(0, 0, 2, 1).fill('red'), 'RR../....'],
    [() => g.line(1, 1.5, 4, 1.5).stroke({ color: 0x00ff00 }), 'RR../.GGG'],
    [
      () =>
        g
          .clear()
          .polygon(Float32Array.of(0, 0, 1, 0, 1, 2, 0, 2))
          .fill(),
      'W.../W...',
    ],
    [
      () =>
        g
          .polyline([
            { x: 3.5, y: 0 },
            { x: 3.5, y: 1 },
          ])
          .stroke('blue'),
      'W..B/W...',
    ],
    [() => g.clear().path('M0 0h4v2H0zM1 0h2v1H1z').fill({ rule: 'evenodd' }), 'W..W/WWWW'],
    [
      () => g.clear().save().translateTransform(2, 0).scaleTransform(2).rect(0, 0, 1, 0.5).fill().restore(),
      '..WW/....',
    ],
    [
      () =>
        g
          .rotateTransform(Math.PI / 2)
          .rect(1, -1, 1, 1)
          .fill('red'),
      '..WW/R...',
    ],
    [() => g.clear().rect(1, 0, 2, 2).clipToPath().rect(0, 1, 4, 1).fill(), '..../.WW.'],
    [() => g.clear().rect(0, 0, 4, 2).beginPath().rect(0, 0, 4, 1).fill(texture('RGBW')), 'RGBW/....'],
    [
      () =>
        g
          .clear()
          .line(0, 0.5, 4, 0.5)
          .stroke({ dashes: [1], dashOffset: 1 }),
      '.W.W/....',
    ],
    [() => g.clear().rect(1, -5, 2, 12).stroke({ align: 'outside' }), 'W..W/W..W'],
    [() => g.clear().line(1.5, -5, 1.5, 5).stroke({ hairline: true, width: 9 }), '.W../.W..'],
  ];
  for (const [edit, expected] of steps) {
    edit();
    expect(await picture(renderer), String(edit)).toBe(expected);
  }
});

test('paths that are built in turns, and long ones, stay whole', async () => {
  const renderer = await open();
  const [first, second, gone] = [0, 1, 2].map(() => renderer.scene.add(new Graphics()));
  const top = Array.from({ length: 30_000 }, (_, at) => (at % 2 ? 0 : at / 15_000));
  first.polyline(top);
  second.moveTo(3, 0).lineTo(4, 0);
  gone.circle(0, 0, 9).destroy();
  first.lineTo(2, 0).lineTo(2, 1).lineTo(0, 1).fill('red');
  for (let step = 0; step <= 5000; step++) second.lineTo(4, step / 2500);
  second.lineTo(3, 2).fill('blue');
  expect(await picture(renderer)).toBe('RR.B/...B');
  await expectError(() => gone.fill(), 'destroyed');
});

test('a drawing is shared, measured, picked, masked and filtered', async () => {
  const renderer = await open();
  const original = new Graphics().rect(0, 0, 3, 1).fill('red');
  const copy = renderer.scene.add(new Graphics({ x: 1, y: 1 }).copyFrom(original));
  original.clear().rect(0, 0, 3, 2).fill();
  expect(copy.bounds).toEqual({ x: 1, y: 1, width: 3, height: 1 });
  expect([copy.contains({ x: 2.5, y: 0.5 }), copy.contains({ x: 2.5, y: 1.5 })]).toEqual([true, false]);
  expect([renderer.scene.pick({ x: 2, y: 1.5 }), renderer.scene.pick({ x: 2, y: 0.5 })]).toEqual([
    copy,
    null,
  ]);
  renderer.scene.add(new Sprite(texture('B'), { origin: 0 }));
  expect([await picture(renderer), renderer.stats.draws]).toEqual(['B.../.RRR', 1]);
  copy.mask = { source: renderer.scene.add(original) };
  copy.filters.push(
    new ColorMatrix({ matrix: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0] }),
  );
  expect(await picture(renderer)).toBe('B.../.GG.');
});

test('gradients and patterns match Canvas 2D', async () => {
  const renderer = await open(64, 64);
  const [g, context] = [renderer.scene.add(new Graphics()), canvas2d(64, 64)];
  const stops = [
    { offset: 0.1, color: 'gold' },
    { offset: 0.5, color: '#0040ff40' },
    { offset: 0.5, color: 'red' },
    { offset: 1, color: 'white' },
  ];
  const [from, to] = [
    { x: 20, y: 14 },
    { x: 40, y: 36 },
  ];
  const transform = { a: 9, b: 3, c: -3, d: 9, e: 5, f: 0 };
  const pattern = context.createPattern(canvasOf('RG/BW'), 'repeat')!;
  pattern.setTransform(transform);
  const cases: [Paint, CanvasGradient | CanvasPattern][] = [
    [new LinearGradient({ from, to, stops }), context.createLinearGradient(20, 14, 40, 36)],
    [
      new RadialGradient({ center: to, radius: 25, stops }),
      context.createRadialGradient(40, 36, 0, 40, 36, 25),
    ],
    [
      new RadialGradient({ innerCenter: from, innerRadius: 4, center: to, radius: 14, stops }),
      context.createRadialGradient(20, 14, 4, 40, 36, 14),
    ],
    [new ConicGradient({ center: to, angle: 1, stops }), context.createConicGradient(1, 40, 36)],
    [new Pattern(texture('RG/BW').with({ sampling: 'linear' }), { transform }), pattern],
  ];
  for (const [index, [paint, style]] of cases.entries()) {
    if (style instanceof CanvasGradient)
      stops.forEach(({ offset, color }) => style.addColorStop(offset, color));
    context.reset();
    context.fillRect(0, 0, 64, 64);
    context.rotate(0.1);
    context.roundRect(12, 4, 46, 46, 9);
    Object.assign(context, { fillStyle: style, strokeStyle: style, lineWidth: 8, globalAlpha: 0.8 }).fill();
    context.stroke();
    g.clear().rotateTransform(0.1).roundRect(12, 4, 46, 46, 9);
    g.fill({ color: paint, alpha: 0.8 }).stroke({ color: paint, alpha: 0.8, width: 8 });
    const { mean, ink } = compare(await renderer.readPixels(), context.getImageData(0, 0, 64, 64));
    expect([index, mean < 4, ink > 800], `mean ${mean}`).toEqual([index, true, true]);
  }
});

test('each shape has its measures, and is drawn again when one is set', async () => {
  const renderer = await open();
  const square = [0, 0, 40, 0, 40, 40, 0, 40];
  const cases: [shapes.Shape, number[], object, number[]][] = [
    [
      new shapes.Rectangle({ width: 8, radius: [1, 2, 3, 4] }),
      [-4, -64, 8, 128],
      { origin: 0 },
      [0, 0, 8, 128],
    ],
    [
      new shapes.Ellipse({ height: 6 }),
      [-64, -3, 128, 6],
      { stroke: { width: 2, align: 'inside' }, width: 4 },
      [-2, -3, 4, 6],
    ],
    [new shapes.Circle({ stroke: { width: 2 } }), [-65, -65, 130, 130], { radius: 1 }, [-2, -2, 4, 4]],
    [
      new shapes.Arc({ endAngle: Math.PI }),
      [-64, 0, 128, 64],
      { counterclockwise: true },
      [-64, -64, 128, 64],
    ],
    [
      new shapes.Line({ stroke: { width: 2 } }),
      [0, -1, 128, 2],
      { endWidth: 10, to: { x: 5, y: 0 } },
      [0, -5, 5, 10],
    ],
    [new shapes.Triangle(), [0, 0, 128, 128], { b: { x: 64, y: 28 } }, [0, 28, 128, 100]],
    [new shapes.Polygon({ points: square }), [0, 0, 40, 40], { points: [0, 0, 9, 0, 0, 5] }, [0, 0, 9, 5]],
    [
      new shapes.Curve({ points: square, closed: true, stroke: { width: 2 } }),
      [-6, -6, 52, 52],
      { points: [0, 0, 9, 0], closed: false },
      [0, -1, 9, 2],
    ],
    [new shapes.Star({ tips: 4 }), [-64, -64, 128, 128], { radius: 50 }, [-50, -50, 100, 100]],
    [new shapes.Grid({ height: 64 }), [-64, -32, 128, 64], { gutter: 4 }, [-62, -30, 124, 60]],
    [new shapes.IsoBox(), [-24, -44, 48, 56], { top: null, left: null }, [0, -32, 24, 44]],
    [new shapes.IsoTriangle(), [-24, -20, 48, 32], { reversed: true }, [-24, -44, 48, 56]],
  ];
  const box = (shape: shapes.Shape) => Object.values(shape.bounds!).map((number) => Math.round(number) + 0);
  for (const [shape, before, changes, after] of cases) {
    expect(box(shape), shape.constructor.name).toEqual(before);
    expect(box(Object.assign(shape, changes)), shape.constructor.name).toEqual(after);
    expect(shape).toMatchObject(changes);
  }
  const board = {
    width: 4,
    height: 2,
    cellWidth: 1,
    cellHeight: 1,
    origin: 0,
    fill: 'red',
    alternate: 'blue',
  };
  const grid = renderer.scene.add(new shapes.Grid(board));
  expect(await picture(renderer)).toBe('RBRB/BRBR');
  await expectError(() => (grid.fill = 'reddish'), 'invalid', 'reddish');
  await expectError(() => (grid.gutter = '1' as never), 'invalid', 'gutter');
  grid.alternate = null;
  expect([await picture(renderer), grid.fill]).toEqual(['RRRR/RRRR', 'red']);
});

test('mistakes are named, and lose nothing', async () => {
  const renderer = await open();
  const g = renderer.scene.add(new Graphics()).rect(0, 0, 1, 1).fill('red').rect(3, 0, 1, 1);
  const [from, to] = [
    { x: 0, y: 0 },
    { x: 1, y: 0 },
  ];
  await expectError(() => g.circle(1, 1, undefined as never), 'invalid', 'third argument');
  await expectError(() => g.polyline([1, 2, 3]), 'invalid', 'even');
  await expectError(() => g.polyline([1, 2, 3, '4' as never]), 'invalid', '"4"');
  await expectError(() => g.path('M0 0 L9'), 'invalid', 'a number at byte 7');
  await expectError(() => g.fill({ colour: 'red' } as never), 'invalid', 'colour');
  await expectError(() => g.fill(null as never), 'invalid', 'null');
  await expectError(() => g.stroke({ cap: 'flat' as never }), 'invalid', 'butt, round, square');
  await expectError(() => g.fill(new LinearGradient({ from, to, stops: [] })), 'invalid', 'one stop');
  await expectError(() => new LinearGradient({ from, stops: ['red'] } as never), 'invalid', 'to');
  await expectError(() => new shapes.Circle({ width: 3 } as never), 'invalid', 'width');
  g.fill('blue');
  expect(await picture(renderer)).toBe('R..B/....');
});

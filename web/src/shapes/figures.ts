/** The kinds of shape. Each one's measures keep the order in which the core reads them. */

import { packColor } from '../internal/color.ts';
import { boolean, corners, nullable, number, point, whole } from '../internal/shapes.ts';
import type { Color, Corners, Point } from '../types.ts';
import type { Points } from './script.ts';
import { POINTS, Shape, type Figure, type ShapeOptions } from './shape.ts';

const NONE = Object.freeze([]);
const at = (x: number, y: number) => Object.freeze({ x, y });
const face = { write: (color: Color | null, name: string) => [color === null ? 0 : packColor(color, name)] };
const radii = {
  write: (radius: number | Corners<number>, name: string) =>
    corners(number).write(typeof radius === 'number' ? [radius, radius, radius, radius] : radius, name),
};

function figure(
  type: Pick<typeof Shape, '_define'>,
  kind: number,
  measures: Figure['measures'],
  isLine = false,
): Figure {
  type._define(Object.keys(measures));
  return { kind, measures, isLine };
}

/** A rectangle, whose corners may be rounded. */
export class Rectangle extends Shape {
  declare width: number;
  declare height: number;
  /** One radius, or one for its top left, top right, bottom right and bottom left corners. */
  declare radius: number | Corners<number>;

  static readonly #figure = figure(this, 0, {
    width: [number, 128],
    height: [number, 128],
    radius: [radii, 0],
  });

  constructor(options?: ShapeOptions<Rectangle, 'width' | 'height' | 'radius'>) {
    super(Rectangle.#figure, options);
  }
}

/** An ellipse. */
export class Ellipse extends Shape {
  declare width: number;
  declare height: number;

  static readonly #figure = figure(this, 1, { width: [number, 128], height: [number, 128] });

  constructor(options?: ShapeOptions<Ellipse, 'width' | 'height'>) {
    super(Ellipse.#figure, options);
  }
}

/** A circle. */
export class Circle extends Shape {
  declare radius: number;

  static readonly #figure = figure(this, 2, { radius: [number, 64] });

  constructor(options?: ShapeOptions<Circle, 'radius'>) {
    super(Circle.#figure, options);
  }
}

/** Part of a circle, which is filled up to its chord. */
export class Arc extends Shape {
  declare radius: number;
  declare startAngle: number;
  declare endAngle: number;
  declare counterclockwise: boolean;
  /** Whether the stroke goes along the chord too. */
  declare closed: boolean;

  static readonly #figure = figure(this, 3, {
    radius: [number, 64],
    startAngle: [number, 0],
    endAngle: [number, Math.PI * 2],
    counterclockwise: [boolean, false],
    closed: [boolean, false],
  });

  constructor(
    options?: ShapeOptions<Arc, 'radius' | 'startAngle' | 'endAngle' | 'counterclockwise' | 'closed'>,
  ) {
    super(Arc.#figure, options);
  }
}

/** A straight line. */
export class Line extends Shape {
  declare from: Point;
  declare to: Point;
  /** Tapers it from its stroke's width to this. It is then solid, with butt ends. */
  declare endWidth: number | null;

  static readonly #figure = figure(
    this,
    4,
    { from: [point, at(0, 0)], to: [point, at(128, 0)], endWidth: [nullable(number), null] },
    true,
  );

  constructor(options?: ShapeOptions<Line, 'from' | 'to' | 'endWidth'>) {
    super(Line.#figure, options);
  }
}

/** A triangle. */
export class Triangle extends Shape {
  declare a: Point;
  declare b: Point;
  declare c: Point;

  static readonly #figure = figure(this, 5, {
    a: [point, at(0, 128)],
    b: [point, at(64, 0)],
    c: [point, at(128, 128)],
  });

  constructor(options?: ShapeOptions<Triangle, 'a' | 'b' | 'c'>) {
    super(Triangle.#figure, options);
  }
}

/** Straight lines through any points. */
export class Polygon extends Shape {
  declare points: Points;
  /** True by default. */
  declare closed: boolean;
  /** Rounds each corner from the middles of its sides. */
  declare smooth: boolean;

  static readonly #figure = figure(this, 6, {
    points: [POINTS, NONE],
    closed: [boolean, true],
    smooth: [boolean, false],
  });

  constructor(options?: ShapeOptions<Polygon, 'points' | 'closed' | 'smooth'>) {
    super(Polygon.#figure, options);
  }
}

/** A smooth line that passes through each point. */
export class Curve extends Shape {
  declare points: Points;
  declare closed: boolean;

  static readonly #figure = figure(this, 7, { points: [POINTS, NONE], closed: [boolean, false] }, true);

  constructor(options?: ShapeOptions<Curve, 'points' | 'closed'>) {
    super(Curve.#figure, options);
  }
}

/** A star with a tip at the top. */
export class Star extends Shape {
  declare tips: number;
  /** How far out its tips lie. */
  declare radius: number;
  /** How far out its notches lie. */
  declare innerRadius: number;

  static readonly #figure = figure(this, 8, {
    tips: [whole, 5],
    radius: [number, 64],
    innerRadius: [number, 32],
  });

  constructor(options?: ShapeOptions<Star, 'tips' | 'radius' | 'innerRadius'>) {
    super(Star.#figure, options);
  }
}

/** Cells, with the stroke between them. The last row and column are cut short to fit. */
export class Grid extends Shape {
  declare width: number;
  declare height: number;
  declare cellWidth: number;
  declare cellHeight: number;
  /** The gap between two cells. */
  declare gutter: number;
  /** Whether the stroke goes around the outside too. */
  declare border: boolean;
  /** The colour of every other cell, as on a chessboard. */
  declare alternate: Color | null;

  static readonly #figure = figure(this, 9, {
    width: [number, 128],
    height: [number, 128],
    cellWidth: [number, 32],
    cellHeight: [number, 32],
    gutter: [number, 0],
    border: [boolean, false],
    alternate: [face, null],
  });

  constructor(
    options?: ShapeOptions<
      Grid,
      'width' | 'height' | 'cellWidth' | 'cellHeight' | 'gutter' | 'border' | 'alternate'
    >,
  ) {
    super(Grid.#figure, options);
  }
}

/** A solid seen from above one corner, which takes no fill. Its origin is the middle of its base. */
export abstract class IsoShape extends Shape {
  /** Across its base. */
  declare width: number;
  /** Up from its base. */
  declare height: number;
  /** The width, over how far the nearest corner lies below the middle of the base. */
  declare projection: number;
  /** The colour of its top. `null` hides a face. */
  declare top: Color | null;
  declare left: Color | null;
  declare right: Color | null;
}

type IsoMeasure = 'width' | 'height' | 'projection' | 'top' | 'left' | 'right';

const ISO: Figure['measures'] = {
  width: [number, 48],
  height: [number, 32],
  projection: [number, 4],
  top: [face, 0xeeeeee],
  left: [face, 0x999999],
  right: [face, 0xcccccc],
};

/** A box. */
export class IsoBox extends IsoShape {
  static readonly #figure = figure(this, 10, ISO);

  constructor(options?: Omit<ShapeOptions<IsoBox, IsoMeasure>, 'fill'>) {
    super(IsoBox.#figure, options);
  }
}

/** A pyramid. */
export class IsoTriangle extends IsoShape {
  /** Stands it on its point. */
  declare reversed: boolean;

  static readonly #figure = figure(this, 11, { ...ISO, reversed: [boolean, false] });

  constructor(options?: Omit<ShapeOptions<IsoTriangle, IsoMeasure | 'reversed'>, 'fill'>) {
    super(IsoTriangle.#figure, options);
  }
}

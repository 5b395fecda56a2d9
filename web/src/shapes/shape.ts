import { checkNumber } from '../internal/check.ts';
import { configure } from '../internal/properties.ts';
import { pair, type Shape as Wire } from '../internal/shapes.ts';
import type { NodeOptions } from '../node.ts';
import type { Point } from '../types.ts';
import { finish, writePaint, type Paint } from './paints.ts';
import {
  FORGET_POINTS,
  SHAPE,
  SHAPE_POINTS,
  add,
  addPoints,
  begin,
  flatten,
  put,
  type Points,
} from './script.ts';
import { writeStroke, type StrokeStyle } from './styles.ts';
import { VectorNode } from './vector-node.ts';

/** Starting values for the properties of a shape of class `T`. */
export type ShapeOptions<T extends Shape, Own extends keyof T> = NodeOptions &
  Partial<Pick<T, Own | 'fill' | 'stroke' | 'origin'>>;

type Values = Record<string, unknown>;

/** @internal A figure's number in the core, and how to write each of its measures, with its default. */
export interface Figure {
  kind: number;
  measures: Record<string, [Pick<Wire<never>, 'write'>, unknown]>;
  /** Whether it is stroked by default, and not filled. */
  isLine?: boolean;
}

/** @internal A measure that is any number of points. */
export const POINTS = { write: (): number[] => [] };

/**
 * A node that is one figure, filled, stroked or both. Those that are given by points lie where those do; the rest
 * are centred on the origin. Setting a property draws it again; editing an object that one holds does not.
 */
export abstract class Shape extends VectorNode {
  /** White by default, unless a stroke is given. Paints are placed in the figure's coordinates. */
  declare fill: Paint | null;
  /** It is drawn over the fill. */
  declare stroke: StrokeStyle | Paint | null;
  /** The point that lies at its position, in fractions of the figure's box. `null` is the figure's origin. */
  declare origin: Point | number | null;

  readonly #figure: Figure;
  #values: Values;
  #isReady = false;

  static {
    this._define(['fill', 'stroke', 'origin']);
  }

  /** @internal */
  static _define(names: string[]): void {
    for (const name of names) {
      Object.defineProperty(this.prototype, name, {
        get(this: Shape) {
          return this.#values[name];
        },
        set(this: Shape, value: unknown) {
          this.#draw({ ...this.#values, [name]: value });
        },
      });
    }
  }

  /** @internal */
  constructor(figure: Figure, options: (NodeOptions & { stroke?: unknown }) | undefined) {
    super();
    const defaults = Object.entries(figure.measures).map(([name, [, value]]) => [name, value]);
    const [fill, stroke] = figure.isLine
      ? [null, 0xffffff]
      : [options?.stroke == null ? 0xffffff : null, null];
    this.#figure = figure;
    this.#values = { ...Object.fromEntries(defaults), fill, stroke, origin: null };
    configure(this, options);
    this.#isReady = true;
    try {
      this.#draw(this.#values);
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** A value that is refused changes nothing. */
  #draw(values: Values): void {
    if (this.#isReady) {
      const { fill, stroke, origin } = values as unknown as Shape;
      const given = [this.#figure.kind];
      let points: number[] = [];
      for (const [name, [wire]] of Object.entries(this.#figure.measures)) {
        if (wire !== POINTS) given.push(...wire.write(values[name] as never, name));
        else points = Array.from(flatten(values[name] as Points), (value) => checkNumber(value, name));
      }
      const placing = origin === null ? [0, 0, 0] : [1, ...pair.write(origin, 'origin')];
      const start = () => {
        addPoints(this, SHAPE_POINTS, SHAPE_POINTS, points);
        const at = put(begin(this, SHAPE, given.length), [
          ...given,
          ...placing,
          +(fill !== null),
          +(stroke !== null),
        ]);
        return fill === null ? at : writePaint(at, fill, 1);
      };
      add(this, FORGET_POINTS, 0);
      finish(stroke === null ? start() : writeStroke(stroke, this, start));
    }
    this.#values = values;
  }
}

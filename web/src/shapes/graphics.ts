import { checkBoolean, checkNumber, checkWhole, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { configure } from '../internal/properties.ts';
import { corners, number } from '../internal/shapes.ts';
import type { NodeOptions } from '../node.ts';
import type { Corners, Matrix } from '../types.ts';
import { matrix, type Paint } from './paints.ts';
import * as script from './script.ts';
import { add, run, type Points } from './script.ts';
import { fillOf, ruleOf, strokeOf, type FillRule, type FillStyle, type StrokeStyle } from './styles.ts';
import { VectorNode } from './vector-node.ts';

/**
 * A node that draws paths, with the calls of Canvas 2D in a chain.
 *
 * Add to a path, then {@link fill} it, {@link stroke} it, or both. Whatever is added after that starts a new path,
 * which is empty. A call with a number that is not finite adds nothing, and a negative radius counts as zero.
 */
export class Graphics extends VectorNode {
  constructor(options?: NodeOptions) {
    super();
    configure(this, options);
  }

  /** Forgets all that was drawn, and the path, the transform and the clip. */
  clear(): this {
    return this.#show(script.CLEAR);
  }

  /** Draws what another does now. They share their geometry, which is built once, until either is changed. */
  copyFrom(other: Graphics): this {
    if (!(other instanceof Graphics)) refuse('other', 'a Graphics', other);
    run();
    core.copy_graphics(other._id, this._id);
    return this;
  }

  /** Fills the path. */
  fill(style: Paint | FillStyle = {}): this {
    const [rule, paint] = fillOf(style);
    return this.#show(script.FILL, rule, paint);
  }

  /** Outlines the path. */
  stroke(style: Paint | StrokeStyle = {}): this {
    return this.#show(script.STROKE, undefined, strokeOf(style));
  }

  /** Confines what is drawn from now on to the inside of the path, and of any earlier clip, until {@link restore}. */
  clipToPath(rule?: FillRule): this {
    return this.#add(script.CLIP, [ruleOf(rule)]);
  }

  /** Drops a path that has not been used. */
  beginPath(): this {
    return this.#add(script.BEGIN);
  }

  /** Starts a contour. */
  moveTo(x: number, y: number): this {
    return this.#add(script.MOVE_TO, [x, y]);
  }

  /** A straight line. In an empty path it only starts a contour. */
  lineTo(x: number, y: number): this {
    return this.#add(script.LINE_TO, [x, y]);
  }

  /** A curve with one control point. */
  quadraticCurveTo(controlX: number, controlY: number, x: number, y: number): this {
    return this.#add(script.QUADRATIC, [controlX, controlY, x, y]);
  }

  /** A curve with two control points. */
  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): this {
    return this.#add(script.BEZIER, [x1, y1, x2, y2, x, y]);
  }

  /** Part of a circle, between two angles. A line leads to it from the current point, if there is one. */
  arc(x: number, y: number, radius: number, start: number, end: number, counterclockwise = false): this {
    return this.ellipticalArc(x, y, radius, radius, 0, start, end, counterclockwise);
  }

  /** As {@link arc}, on an ellipse that is turned by `rotation`. */
  ellipticalArc(
    x: number,
    y: number,
    radiusX: number,
    radiusY: number,
    rotation: number,
    start: number,
    end: number,
    counterclockwise = false,
  ): this {
    const backward = Number(checkBoolean(counterclockwise, 'counterclockwise'));
    return this.#add(script.ARC, [x, y, radiusX, radiusY, rotation, start, end, backward]);
  }

  /** Heads for the first point and turns towards the second along a circle, stopping where that ends. */
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): this {
    return this.#add(script.ARC_TO, [x1, y1, x2, y2, radius]);
  }

  /** Joins the contour to its start, which becomes the current point. */
  closePath(): this {
    return this.#add(script.CLOSE);
  }

  /** A contour of one straight line. */
  line(x1: number, y1: number, x2: number, y2: number): this {
    return this.#add(script.POLYLINE, [x1, y1, x2, y2]);
  }

  /** An open contour through some points. */
  polyline(points: Points): this {
    script.addPolyline(this, points);
    return this;
  }

  /** A closed contour through some points. */
  polygon(points: Points): this {
    return this.polyline(points).closePath();
  }

  /** A rectangle from its top left corner and size. */
  rect(x: number, y: number, width: number, height: number): this {
    return this.#add(script.RECT, [x, y, width, height, 0]);
  }

  /** A rectangle with one radius, or one for its top left, top right, bottom right and bottom left corners. */
  roundRect(x: number, y: number, width: number, height: number, radius: number | Corners<number>): this {
    if (typeof radius === 'number') return this.#add(script.RECT, [x, y, width, height, radius]);
    return this.#add(script.RECT, [x, y, width, height, ...corners(number).write(radius, 'radius')]);
  }

  /** A circle about a point. */
  circle(x: number, y: number, radius: number): this {
    return this.#add(script.ELLIPSE, [x, y, radius, radius]);
  }

  /** An ellipse about a point. */
  ellipse(x: number, y: number, radiusX: number, radiusY: number): this {
    return this.#add(script.ELLIPSE, [x, y, radiusX, radiusY]);
  }

  /** A slice of a circle, from its centre out to the clockwise arc between two angles. */
  slice(x: number, y: number, radius: number, start: number, end: number): this {
    return this.#add(script.SLICE, [x, y, radius, start, end]);
  }

  /** A polygon of equal sides about a point, with a corner at the top. */
  regularPolygon(x: number, y: number, radius: number, sides: number): this {
    return this.#add(script.REGULAR_POLYGON, [x, y, radius, checkWhole(sides, 'sides')]);
  }

  /** A star about a point, with a tip at the top. Its tips lie at `radius`, and its notches at `innerRadius`. */
  star(x: number, y: number, tips: number, radius: number, innerRadius = radius / 2): this {
    return this.#add(script.STAR, [x, y, checkWhole(tips, 'tips'), radius, innerRadius]);
  }

  /** Adds the contours of an SVG path string, such as `M0 0 h10 v10 z`. One with a mistake adds nothing. */
  path(data: string): this {
    if (typeof data !== 'string') refuse('data', 'a string', data);
    run();
    core.add_path_data(this._id, data);
    return this;
  }

  /** Remembers the transform and the clip. */
  save(): this {
    return this.#add(script.SAVE);
  }

  /** Goes back to the last transform and clip that were saved, if any are left. */
  restore(): this {
    return this.#add(script.RESTORE);
  }

  /** Moves what is drawn from now on. */
  translateTransform(x: number, y: number): this {
    return this.#add(script.TRANSFORM, [1, 0, 0, 1, x, y]);
  }

  /** Turns what is drawn from now on, clockwise about the current origin. */
  rotateTransform(radians: number): this {
    return this.#add(script.ROTATE, [checkNumber(radians, 'radians')]);
  }

  /** Stretches what is drawn from now on, with its strokes and paints. */
  scaleTransform(x: number, y = x): this {
    return this.#add(script.TRANSFORM, [x, 0, 0, y, 0, 0]);
  }

  /** Applies any transform to what is drawn from now on, before the current one. */
  transform(transform: Matrix): this {
    return this.#add(script.TRANSFORM, matrix.write(transform, 'transform'));
  }

  #add(call: number, given?: number[]): this {
    add(this, call, given);
    return this;
  }

  #show(call: number, given?: number[], more?: number[]): this {
    add(this, call, given, more);
    run(this);
    return this;
  }
}

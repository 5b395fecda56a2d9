import { checkBoolean, checkWhole, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { configure } from '../internal/properties.ts';
import { corners, number } from '../internal/shapes.ts';
import type { NodeOptions } from '../node.ts';
import type { Corners, Matrix } from '../types.ts';
import { finish, matrix, type Paint } from './paints.ts';
import * as script from './script.ts';
import { add, type Points } from './script.ts';
import { ruleOf, writeFill, writeStroke, type FillRule, type FillStyle, type StrokeStyle } from './styles.ts';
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
    add(this, script.CLEAR, 0);
    return this;
  }

  /** Draws what another does now. They share their geometry, which is built once, until either is changed. */
  copyFrom(other: Graphics): this {
    if (!(other instanceof Graphics)) refuse('other', 'a Graphics', other);
    core.copy_graphics(other._id, this._id);
    return this;
  }

  /** Fills the path. */
  fill(style: Paint | FillStyle = {}): this {
    finish(writeFill(style, this));
    return this;
  }

  /** Outlines the path. */
  stroke(style: Paint | StrokeStyle = {}): this {
    finish(writeStroke(style, this));
    return this;
  }

  /** Confines what is drawn from now on to the inside of the path, and of any earlier clip, until {@link restore}. */
  clipToPath(rule?: FillRule): this {
    add(this, script.CLIP, 1, ruleOf(rule));
    return this;
  }

  /** Drops a path that has not been used. */
  beginPath(): this {
    add(this, script.BEGIN, 0);
    return this;
  }

  /** Starts a contour. */
  moveTo(x: number, y: number): this {
    add(this, script.MOVE_TO, 2, x, y);
    return this;
  }

  /** A straight line. In an empty path it only starts a contour. */
  lineTo(x: number, y: number): this {
    add(this, script.LINE_TO, 2, x, y);
    return this;
  }

  /** A curve with one control point. */
  quadraticCurveTo(controlX: number, controlY: number, x: number, y: number): this {
    add(this, script.QUADRATIC, 4, controlX, controlY, x, y);
    return this;
  }

  /** A curve with two control points. */
  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): this {
    add(this, script.BEZIER, 6, x1, y1, x2, y2, x, y);
    return this;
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
    add(this, script.ARC, 8, x, y, radiusX, radiusY, rotation, start, end, backward);
    return this;
  }

  /** Heads for the first point and turns towards the second along a circle, stopping where that ends. */
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): this {
    add(this, script.ARC_TO, 5, x1, y1, x2, y2, radius);
    return this;
  }

  /** Joins the contour to its start, which becomes the current point. */
  closePath(): this {
    add(this, script.CLOSE, 0);
    return this;
  }

  /** A contour of one straight line. */
  line(x1: number, y1: number, x2: number, y2: number): this {
    add(this, script.POLYLINE, 4, x1, y1, x2, y2);
    return this;
  }

  /** An open contour through some points. */
  polyline(points: Points): this {
    script.addPoints(this, script.POLYLINE, script.LINE_TO, script.flatten(points));
    return this;
  }

  /** A closed contour through some points. */
  polygon(points: Points): this {
    return this.polyline(points).closePath();
  }

  /** A rectangle from its top left corner and size. */
  rect(x: number, y: number, width: number, height: number): this {
    add(this, script.RECT, 5, x, y, width, height, 0);
    return this;
  }

  /** A rectangle with one radius, or one for its top left, top right, bottom right and bottom left corners. */
  roundRect(x: number, y: number, width: number, height: number, radius: number | Corners<number>): this {
    if (typeof radius === 'number') add(this, script.RECT, 5, x, y, width, height, radius);
    else add(this, script.RECT, 8, x, y, width, height, ...corners(number).write(radius, 'radius'));
    return this;
  }

  /** A circle about a point. */
  circle(x: number, y: number, radius: number): this {
    add(this, script.ELLIPSE, 4, x, y, radius, radius);
    return this;
  }

  /** An ellipse about a point. */
  ellipse(x: number, y: number, radiusX: number, radiusY: number): this {
    add(this, script.ELLIPSE, 4, x, y, radiusX, radiusY);
    return this;
  }

  /** A slice of a circle, from its centre out to the clockwise arc between two angles. */
  slice(x: number, y: number, radius: number, start: number, end: number): this {
    add(this, script.SLICE, 5, x, y, radius, start, end);
    return this;
  }

  /** A polygon of equal sides about a point, with a corner at the top. */
  regularPolygon(x: number, y: number, radius: number, sides: number): this {
    add(this, script.REGULAR_POLYGON, 4, x, y, radius, checkWhole(sides, 'sides'));
    return this;
  }

  /** A star about a point, with a tip at the top. Its tips lie at `radius`, and its notches at `innerRadius`. */
  star(x: number, y: number, tips: number, radius: number, innerRadius = radius / 2): this {
    add(this, script.STAR, 5, x, y, checkWhole(tips, 'tips'), radius, innerRadius);
    return this;
  }

  /** Adds the contours of an SVG path string, such as `M0 0 h10 v10 z`. One with a mistake adds nothing. */
  path(data: string): this {
    if (typeof data !== 'string') refuse('data', 'a string', data);
    core.add_path_data(this._id, data);
    return this;
  }

  /** Remembers the transform and the clip. */
  save(): this {
    add(this, script.SAVE, 0);
    return this;
  }

  /** Goes back to the last transform and clip that were saved, if any are left. */
  restore(): this {
    add(this, script.RESTORE, 0);
    return this;
  }

  /** Moves what is drawn from now on. */
  translateTransform(x: number, y: number): this {
    add(this, script.TRANSFORM, 6, 1, 0, 0, 1, x, y);
    return this;
  }

  /** Turns what is drawn from now on, clockwise about the current origin. */
  rotateTransform(radians: number): this {
    add(this, script.ROTATE, 1, radians);
    return this;
  }

  /** Stretches what is drawn from now on, with its strokes and paints. */
  scaleTransform(x: number, y = x): this {
    add(this, script.TRANSFORM, 6, x, 0, 0, y, 0, 0);
    return this;
  }

  /** Applies any transform to what is drawn from now on, before the current one. */
  transform(transform: Matrix): this {
    add(this, script.TRANSFORM, 6, ...matrix.write(transform, 'transform'));
    return this;
  }
}

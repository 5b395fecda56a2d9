/** Draws the vector scenes, once for all engines. The native benchmark's `VectorWorld` is its twin. */

import type { Sheet } from './art.ts';
import { HEIGHT, WIDTH, type Scene } from './catalog.ts';
import { buildSprites, type SceneNode, type SpriteSeed, type SpriteStage } from './sprites.ts';

const COLORS = [0xe4572e, 0xf2c14e, 0x4fb8a8, 0x76b041, 0x5b8def, 0xc86bfa, 0xf4e6c4, 0xff8fa3];
const LINE_WIDTH = 2;
/** How many segments each contour of the static drawing has. */
const CONTOUR = 100;
/** How many frames the camera takes to zoom in and out again. */
const ZOOM_FRAMES = 240;

export interface Vectors {
  /**
   * - `shapes`: circles, rounded rectangles and lines of 8 points, in one object that is redrawn in each frame.
   * - `stars`: the same with filled stars.
   * - `nodes`: the shapes, each drawn once in an object of its own that moves.
   * - `drawing`: contours, half filled and half stroked, drawn once under a zooming camera.
   * - `chart`: one line of `points`, redrawn in each frame.
   */
  kind: 'shapes' | 'stars' | 'nodes' | 'drawing' | 'chart';
  alpha?: number;
  points?: number;
}

/** An engine's graphics object. Points are an `x` and a `y` in turn, and may be overwritten after the call. */
export interface Pen {
  node: SceneNode;
  clear(): void;
  circle(x: number, y: number, radius: number, color: number): void;
  roundRect(x: number, y: number, width: number, height: number, radius: number, color: number): void;
  polygon(points: number[], color: number): void;
  polyline(points: number[], width: number, color: number): void;
}

export interface VectorStage extends SpriteStage {
  addPen(alpha: number): Pen;
  /** About the middle of the screen. */
  zoom(zoom: number): void;
}

/** Stands for a sprite, and is moved as that would be. */
type Place = SceneNode & Pick<SpriteSeed, 'image'>;

const ignore = () => {};

/** Fills the stage, and returns the function that moves it on by one frame. */
export function buildVectors(scene: Scene, sheets: Sheet[], stage: VectorStage): () => void {
  const { kind, alpha = 1, points = 0 } = scene.vectors!;
  const draw = kind === 'stars' ? starDrawer(scene.size) : shapeDrawer(scene.size);
  const places: Place[] = [];
  const addSprite = (seed: SpriteSeed) => {
    const index = places.push({ x: seed.x, y: seed.y, image: seed.image, rotation: 0, destroy: ignore }) - 1;
    if (kind !== 'nodes') return places[index];
    const own = stage.addPen(alpha);
    draw(own, index, 0, 0, COLORS[seed.image]);
    return Object.assign(own.node, { x: seed.x, y: seed.y });
  };
  const move = buildSprites(scene, sheets, { ...stage, addSprite });
  if (kind === 'nodes') return move;

  const pen = stage.addPen(alpha);
  const line = Array.from({ length: 2 * points }, () => 0.5);
  const samples = Array.from({ length: 2 * points }, (_, index) => sample(index));
  let frame = 0;
  if (kind === 'drawing') places.forEach((place, index) => drawContour(pen, index, place, scene.size));
  const update = () => {
    if (kind === 'drawing')
      return stage.zoom(2 ** (0.5 - 1.5 * Math.cos((frame / ZOOM_FRAMES) * 2 * Math.PI)));
    pen.clear();
    for (let index = 0; index < places.length; index++) {
      const place = places[index];
      draw(pen, index, place.x, place.y, COLORS[place.image]);
    }
    if (kind !== 'chart') return;
    for (let index = 0; index < points; index++) {
      line[2 * index] = (index / points) * WIDTH;
      line[2 * index + 1] = samples[index + (frame % points)];
    }
    pen.polyline(line, LINE_WIDTH, COLORS[2]);
  };
  update();
  return () => {
    frame++;
    if (kind !== 'drawing') move();
    update();
  };
}

/** A slow wave with a jitter at every point, so that no point can be left out. */
function sample(index: number): number {
  return HEIGHT / 2 + Math.sin(index / 300) * 200 + Math.sin(index * 1.7) * Math.sin(index / 41) * 12;
}

function shapeDrawer(size: number) {
  const zigzag = Array.from(
    { length: 16 },
    (_, at) => (at % 2 ? (((at >> 1) % 2) - 0.5) / 2 : (at - 7) / 10) * size,
  );
  const moved = [...zigzag];
  return (pen: Pen, index: number, x: number, y: number, color: number) => {
    if (index % 3 === 0) pen.circle(x, y, size / 2, color);
    else if (index % 3 === 1)
      pen.roundRect(x - size / 2, y - size * 0.375, size, size * 0.75, size / 5, color);
    else pen.polyline(shift(zigzag, x, y, moved), LINE_WIDTH, color);
  };
}

function starDrawer(size: number) {
  const star = around(10, (index) => size / (index % 2 ? 4 : 2));
  const moved = [...star];
  return (pen: Pen, _: number, x: number, y: number, color: number) =>
    pen.polygon(shift(star, x, y, moved), color);
}

function drawContour(pen: Pen, index: number, { x, y, image }: Place, size: number): void {
  const lobes = (step: number) => Math.sin((step / CONTOUR) * 2 * Math.PI * (3 + (index % 5)));
  const outline = around(
    CONTOUR,
    (step) => size * (0.4 + 0.1 * lobes(step) + 0.01 * Math.sin(step * 2.3 + index)),
  );
  shift(outline, x, y, outline);
  if (index % 2) pen.polyline([...outline, outline[0], outline[1]], 1, COLORS[image]);
  else pen.polygon(outline, COLORS[image]);
}

function around(count: number, radius: (index: number) => number): number[] {
  return Array.from({ length: 2 * count }, (_, at) => {
    const angle = ((at >> 1) / count) * 2 * Math.PI;
    return radius(at >> 1) * (at % 2 ? Math.sin(angle) : Math.cos(angle));
  });
}

function shift(points: number[], x: number, y: number, out: number[]): number[] {
  for (let at = 0; at < points.length; at += 2) {
    out[at] = points[at] + x;
    out[at + 1] = points[at + 1] + y;
  }
  return out;
}

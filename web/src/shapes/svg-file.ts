/** Turns an SVG file into calls on a node. The reader is fetched on first use. */

import type { Drawing } from '../../wasm/svg/quadrille_web_svg.js';
import { fetchFile, loadError, nameOf, type FileSource } from '../internal/files.ts';
import { Texture } from '../texture.ts';
import type { Matrix } from '../types.ts';
import { Graphics } from './graphics.ts';
import { LinearGradient, RadialGradient, type GradientOptions, type Paint } from './paints.ts';
import type { FillRule, StrokeStyle } from './styles.ts';
import type { Svg } from './svg.ts';

/** These mirror `SvgData` and its parts in `quadrille-assets`. */
type Pair = [number, number];
type Columns = [number, number, number, number, number, number];
type PaintData =
  | string
  | {
      from: Pair;
      to: Pair;
      radii: Pair | null;
      stops: [number, string][];
      spread: GradientOptions['spread'];
      transform: Columns;
    };
type Painted = { path: string; transform: Columns; paint: PaintData };
type Step =
  | { kind: 'clip'; path: string; rule: FillRule }
  | { kind: 'unclip' }
  | ({ kind: 'fill'; rule: FillRule } & Painted)
  | ({ kind: 'stroke' } & Painted & StrokeStyle)
  | { kind: 'picture'; index: number; area: { min: Pair; max: Pair } };

/** One more than the reader takes, so that a larger file is refused without being copied whole. */
const MOST_BYTES = 2 ** 26 + 1;

const fetchReader = async () => {
  const reader = await import('../../wasm/svg/quadrille_web_svg.js');
  await reader.default();
  return reader;
};
let readerReady: ReturnType<typeof fetchReader> | undefined;

export async function readSvg(source: FileSource, resolution?: number): Promise<Svg> {
  readerReady ??= fetchReader().catch((cause: unknown) => {
    readerReady = undefined;
    throw loadError('fetch', 'the SVG reader', cause);
  });
  const [file, reader] = await Promise.all([fetchFile(source), readerReady]);
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  const graphics = new Graphics();
  let drawing: Drawing | undefined;
  try {
    drawing = new reader.Drawing(bytes, resolution);
    const data: { size: Pair; steps: Step[]; rasterised: string[] } = JSON.parse(drawing.json());
    for (const step of data.steps) take(step, graphics, drawing);
    return { graphics, width: data.size[0], height: data.size[1], rasterised: data.rasterised };
  } catch (cause) {
    graphics.destroy();
    throw loadError('decode', nameOf(source), cause);
  } finally {
    drawing?.free();
  }
}

function take(step: Step, graphics: Graphics, drawing: Drawing): void {
  if (step.kind === 'clip') {
    graphics.save().beginPath().path(step.path).clipToPath(step.rule);
  } else if (step.kind === 'unclip') {
    graphics.restore();
  } else if (step.kind === 'picture') {
    const [data, width] = [drawing.picture_pixels(step.index), drawing.picture_width(step.index)];
    const texture = Texture.fromPixels({ data, width, height: data.length / width / 4 });
    const { min, max } = step.area;
    graphics.rect(...min, max[0] - min[0], max[1] - min[1]).fill(texture);
    texture.destroy();
  } else {
    const { kind, path, transform, paint, ...style } = step;
    graphics.save().transform(matrixOf(transform)).path(path);
    graphics[kind]({ ...style, color: paintOf(paint) }).restore();
  }
}

function paintOf(data: PaintData): Paint {
  if (typeof data === 'string') return data;
  const [from, to] = [data.from, data.to].map(([x, y]) => ({ x, y }));
  const stops = data.stops.map(([offset, color]) => ({ offset, color }));
  const shared = { stops, spread: data.spread, transform: matrixOf(data.transform) };
  if (!data.radii) return new LinearGradient({ from, to, ...shared });
  return new RadialGradient({
    innerCenter: from,
    innerRadius: data.radii[0],
    center: to,
    radius: data.radii[1],
    ...shared,
  });
}

function matrixOf([a, b, c, d, e, f]: Columns): Matrix {
  return { a, b, c, d, e, f };
}

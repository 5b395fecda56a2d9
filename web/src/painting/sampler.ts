import { Filter, defineFilter } from '../effects/filter.ts';
import { checkFunction, checkObject } from '../internal/check.ts';
import { core, type Device } from '../internal/core.ts';
import { deviceWatchers } from '../internal/listeners.ts';
import { configure } from '../internal/properties.ts';
import { point, rect, type Shape } from '../internal/shapes.ts';
import { WeakTable } from '../internal/weak-table.ts';
import type { Point, Rect } from '../types.ts';
import { checkCoreHasPainting } from './core.ts';

/** The pixels of a region. Its `x` and `y` say where their top left lies on the camera's canvas or texture. */
export interface Sample extends Point {
  /** They are the target's own pixels, with straight alpha. */
  readonly pixels: ImageData;
}

/** Starting values for a sampler's properties. */
export type SamplerOptions = Partial<Pick<Sampler, 'region' | 'enabled'>>;

type Arrival = [sampler: number, x: number, y: number, width: number, bytes: Uint8Array<ArrayBuffer>];

/** The first number says how many pairs follow. */
const region: Shape<Point | Rect | null> = {
  write(value, name) {
    if (value === null) return [0];
    const isRect = 'width' in checkObject(value, name) || 'height' in value;
    return isRect ? [2, ...rect.write(value as Rect, name)] : [1, ...point.write(value, name)];
  },
  read: (next) => [null, point, rect][next()]?.read(next) ?? null,
};

// Samples come before externs' turns, in which a callback could not draw.
const samplers = new WeakTable<Sampler>(() => deviceWatchers.unshift((_, device) => deliver(device)));

function deliver(device: Device): void {
  device.poll_samples();
  for (let arrival; (arrival = core.take_sample() as Arrival | undefined);) {
    const [sampler, x, y, width, bytes] = arrival;
    try {
      samplers
        .get(sampler)
        ?.callback({ x, y, pixels: new ImageData(new Uint8ClampedArray(bytes.buffer), width) });
    } catch (error) {
      reportError(error);
    }
  }
}

/**
 * A filter that reads the picture as the filters before it leave it, and passes it on unchanged.
 *
 * It reads in each frame that draws it, and no frame waits. While the GPU is several frames behind, frames go unread.
 */
export class Sampler extends Filter<Sampler> {
  /**
   * What it reads, in units from the top left of its frame's box: the pixel that holds a point, the upright
   * rectangle of pixels around a rectangle, or with `null`, the default, all of the box.
   */
  declare region: Point | Rect | null;

  /** Is given each sample in order, just before a later frame. What it throws is reported as uncaught. */
  readonly callback: (sample: Sample) => void;

  static {
    defineFilter(this.prototype, 'Sampler', { region });
  }

  constructor(callback: (sample: Sample) => void, options?: SamplerOptions) {
    checkCoreHasPainting();
    super();
    this.callback = checkFunction(callback, 'callback');
    const id = samplers.issue();
    samplers.set(id, this);
    core.listen_to_sampler(this._id, id);
    configure(this, options);
  }
}

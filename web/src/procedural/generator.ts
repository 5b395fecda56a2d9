import { ShadedFilter } from '../effects/shaded.ts';
import { checkNumber } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { color, decode } from '../internal/shapes.ts';
import type { Color } from '../types.ts';
import { checkCoreHasProcedural } from './core.ts';

const registry = new FinalizationRegistry((id: number) => core.release_probe(id));

/**
 * A filter that multiplies its input by a picture of its own. Over white, as a `Procedural` node or a
 * `ShaderTexture` has it, that is the picture; on any other node it colours what the node draws.
 */
export abstract class ImageGenerator<Self = unknown> extends ShadedFilter<Self> {
  /** Its picture as it is now, in a frame of this size in units. Keep the result to ask it about many points. */
  probe(width: number, height: number): Probe {
    checkCoreHasProcedural();
    return new Probe(core.create_probe(this._id, checkNumber(width, 'width'), checkNumber(height, 'height')));
  }
}

/**
 * A generator's picture, worked out on the CPU, without dithering. Points are in fractions of the frame, and may
 * lie outside it.
 */
export class Probe {
  readonly #id: number;

  /** @internal */
  constructor(id: number) {
    this.#id = id;
    registry.register(this, id);
  }

  /** What chooses the colour, from 0 to 1: a noise's value, or the place along a gradient's ramp. */
  valueAt(x: number, y: number): number {
    return core.probe_value(this.#id, checkNumber(x, 'x'), checkNumber(y, 'y'));
  }

  /** The colour. */
  colorAt(x: number, y: number): Color {
    core.probe_color(this.#id, checkNumber(x, 'x'), checkNumber(y, 'y'));
    return decode(color);
  }
}

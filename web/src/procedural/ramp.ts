import { checkArray, checkBoolean, checkNumber, checkWhole } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { color, decode } from '../internal/shapes.ts';
import { Texture } from '../texture.ts';
import type { Color } from '../types.ts';
import { bandsOfNumbers, numbersOfBands, type ColorBand, type ColorBandOptions } from './band.ts';
import { checkCoreHasProcedural } from './core.ts';

const registry = new FinalizationRegistry((id: number) => core.release_ramp(id));

/**
 * Colours along a line from 0 to 1, in any number of bands. It cannot be edited: give its filter another.
 *
 * Where bands overlap the earlier one counts. Before the first it has that band's first colour, and in a gap or
 * after the last, the colour at which the band before ended.
 */
export class ColorRamp {
  /** Its bands, with every field filled in. */
  readonly bands: readonly ColorBand[];
  readonly #id: number;

  /** By default it runs from black to white. */
  constructor(bands: readonly ColorBandOptions[] = [{ colorEnd: 0xffffff }]) {
    checkCoreHasProcedural();
    const numbers = numbersOfBands(checkArray(bands, 'bands'));
    this.#id = core.create_ramp(numbers);
    registry.register(this, this.#id);
    this.bands = Object.freeze(bandsOfNumbers(numbers));
  }

  /** Even blends through colours that are evenly spaced. */
  static through(colors: readonly Color[]): ColorRamp {
    checkCoreHasProcedural();
    const packed = Array.from(
      checkArray(colors, 'colors'),
      (one, at) => color.write(one, `colors[${at}]`)[0],
    );
    return new ColorRamp(bandsOfNumbers(core.ramp_through(new Float64Array(packed))));
  }

  /** Its colour at a place. */
  colorAt(place: number): Color {
    core.ramp_color(this.#id, checkNumber(place, 'place'));
    return decode(color);
  }

  /**
   * The same with one band cut into `steps` of equal length. They are even blends of its colours, or if they are
   * `flat`, single colours from its first to its last.
   */
  split(index: number, steps: number, flat = false): ColorRamp {
    const how = [checkWhole(index, 'index'), checkWhole(steps, 'steps'), checkBoolean(flat, 'flat')] as const;
    return new ColorRamp(bandsOfNumbers(core.split_ramp(this.#id, ...how)));
  }

  /** The same bands end to end from `start` to `end`, in proportion to their lengths. Those with none are dropped. */
  refit(start = 0, end = 1): ColorRamp {
    const range = [checkNumber(start, 'start'), checkNumber(end, 'end')] as const;
    return new ColorRamp(bandsOfNumbers(core.refit_ramp(this.#id, ...range)));
  }

  /** @internal What shaders look it up in. */
  _table(): Texture {
    return Texture._wrap(core.ramp_table(this.#id));
  }
}

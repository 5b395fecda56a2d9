import { checkBoolean, checkFunction, checkNumber, checkObject, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { configure, forward } from '../internal/properties.ts';
import { nullable, number } from '../internal/shapes.ts';
import type { Sampling } from '../mirrored.ts';
import { Picture, type PictureOptions } from '../picture.ts';
import { sampling } from '../texture.ts';
import { checkCoreHasExterns } from './core.ts';
import type { ExternCode } from './frame.ts';
import { drawers } from './turns.ts';

/** Starting values for an extern's properties. */
export interface ExternOptions extends PictureOptions, Partial<Pick<Extern, 'resolution' | 'sampling'>> {
  /** Gives its target four samples to a pixel. */
  antialias?: boolean;
}

const resolution = nullable({
  ...number,
  write: (value: number, name: string) =>
    Number.isFinite(value) && value > 0
      ? [value]
      : refuse(name, 'a finite number above zero, or null', value),
});

/**
 * A rectangle that the program's own WebGL2 or WebGPU code fills, in each frame in which it is in or near a view.
 * Once it is given another texture it shows that, and the code runs no more.
 */
export class Extern extends Picture {
  /** The rectangle's width. */
  declare width: number;
  /** The rectangle's height. */
  declare height: number;
  /** Pixels to a unit. `null`, the default, is as many as it covers on screen. */
  declare resolution: number | null;
  /** How it looks when enlarged. `linear` by default. */
  declare sampling: Sampling;

  /** Its code. The next frame shows any edits that this makes, and what it throws is reported as uncaught. */
  readonly draw: ExternCode;

  static {
    forward(this.prototype, 'extern_property', { width: number, height: number, resolution, sampling });
  }

  /** One of this many units. */
  constructor(width: number, height: number, draw: ExternCode, options: ExternOptions = {}) {
    checkCoreHasExterns();
    checkFunction(draw, 'draw');
    const { antialias = false, ...rest } = checkObject(options, 'options');
    const size = [checkNumber(width, 'width'), checkNumber(height, 'height')] as const;
    const callback = drawers.issue();
    super(core.create_extern(...size, callback, checkBoolean(antialias, 'antialias')));
    this.draw = draw;
    drawers.set(callback, this);
    configure(this, rest);
  }
}

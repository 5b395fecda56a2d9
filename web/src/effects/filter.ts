import { checkNumber } from '../internal/check.ts';
import { packColor } from '../internal/color.ts';
import { numbers } from '../internal/columns.ts';
import { core } from '../internal/core.ts';
import { configure } from '../internal/properties.ts';
import { boolean, color, decode, number, send, type Shape } from '../internal/shapes.ts';
import { checkCoreHasEffects } from './core.ts';

/** Starting values for the properties of a filter. */
export type FilterOptions<F> = { [Name in keyof F as F[Name] extends Function ? never : Name]?: F[Name] };

const registry = new FinalizationRegistry((id: number) => core.release_filter(id));

/**
 * Changes the picture of a node or a camera. One filter may be in many lists, and an edit reaches them all.
 *
 * A filter works in a *frame*. That of a node's own filters is its box, so lengths are in the node's units and
 * turn and scale with it. That of screen filters is the viewport. Places are fractions of the frame.
 */
export abstract class Filter<Self = unknown> {
  /** @internal */
  readonly _id: number;
  /** @internal The name of its Rust type. */
  declare _kind: string;

  /** One that is off costs nothing, and turning it on compiles nothing. */
  declare enabled: boolean;

  static {
    defineField(this.prototype, 'enabled', boolean, 0);
  }

  constructor(options?: FilterOptions<Self>) {
    this._id = this._create();
    registry.register(this, this._id);
    configure(this, options);
  }

  /** @internal */
  _create(): number {
    checkCoreHasEffects();
    return core.create_filter(this._kind);
  }

  /** @internal Whether it is `filter`, or holds it at any depth. */
  _includes(filter: object): boolean {
    return this === filter;
  }
}

/** @internal Gives a class the fields that it has declared, in the order of its Rust struct. */
export function defineFilter<F extends Filter>(
  prototype: F,
  kind: string,
  fields: { [Name in keyof F]?: Shape<F[Name]> },
): void {
  prototype._kind = kind;
  Object.entries(fields).forEach(([name, shape], at) => defineField(prototype, name, shape, at + 1));
}

function defineField(prototype: object, name: string, shape: Shape<unknown>, index: number): void {
  Object.defineProperty(prototype, name, {
    get(this: Filter) {
      core.read_filter(this._id, index);
      return decode(shape);
    },
    set(this: Filter, value: number) {
      // These two are what programs animate, so they are spared the array.
      if (shape === number) numbers[0] = checkNumber(value, name);
      else if (shape === color) numbers[0] = packColor(value, name) >>> 0;
      else send(shape.write(value, name));
      core.write_filter(this._id, index);
    },
    configurable: true,
  });
}

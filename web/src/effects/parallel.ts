import { configure } from '../internal/properties.ts';
import { number } from '../internal/shapes.ts';
import type { BlendMode } from '../mirrored.ts';
import { blendMode } from './blend.ts';
import { FilterList } from './filter-list.ts';
import { Filter, defineFilter, type FilterOptions } from './filter.ts';
import { gains, type Gains } from './fields.ts';

/** Passes the picture through two lists, and blends one result onto the other. An empty list passes it on. */
export class Parallel extends Filter {
  readonly #top = new FilterList('parallel', this, 'top');
  readonly #bottom = new FilterList('parallel', this, 'bottom');

  /** How they meet. */
  declare mode: BlendMode;
  /** How much of the change is made. Beyond 0 to 1 it is overdriven. */
  declare amount: number;
  /** Multiplies the top's red, green, blue and alpha, and may also lie beyond 0 to 1. */
  declare color: Gains;

  static {
    defineFilter(this.prototype, 'Parallel', { mode: blendMode, amount: number, color: gains });
  }

  constructor(options?: FilterOptions<Parallel>) {
    super();
    configure(this, options);
  }

  /** Gives the picture that is laid over. */
  get top(): Filter[] {
    return this.#top.array;
  }
  set top(filters: readonly Filter[]) {
    this.#top.replace(filters);
  }

  /** Gives the picture beneath. */
  get bottom(): Filter[] {
    return this.#bottom.array;
  }
  set bottom(filters: readonly Filter[]) {
    this.#bottom.replace(filters);
  }

  /** @internal */
  override _includes(filter: object): boolean {
    return this === filter || [...this.top, ...this.bottom].some((inner) => inner._includes(filter));
  }
}

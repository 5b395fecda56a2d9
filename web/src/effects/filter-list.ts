import { QuadrilleError } from '../error.ts';
import { checkArray, refuse } from '../internal/check.ts';
import { core, type Core } from '../internal/core.ts';
import type { Handle } from '../internal/properties.ts';
import { Filter } from './filter.ts';

type OwnerKind = Parameters<Core['set_filters']>[0];
type ListName = 'filters' | 'screenFilters' | 'top' | 'bottom';

/** These pass through states with holes and repeats, so they are run on a copy. */
const MUTATORS: PropertyKey[] = [
  'push',
  'pop',
  'shift',
  'unshift',
  'splice',
  'sort',
  'reverse',
  'fill',
  'copyWithin',
];

const idsOf = (filters: Filter[]) => Uint32Array.from(filters, (filter) => filter._id);

/** An array of filters that tells the core of each change. One that is refused leaves it as it was. */
export class FilterList {
  readonly array: Filter[];
  readonly #filters: Filter[] = [];
  readonly #kind: OwnerKind;
  readonly #owner: Handle;
  readonly #name: ListName;

  constructor(kind: OwnerKind, owner: Handle, name: ListName) {
    [this.#kind, this.#owner, this.#name] = [kind, owner, name];
    this.array = new Proxy(this.#filters, {
      get: (filters, key) => {
        const member = Reflect.get(filters, key);
        if (!MUTATORS.includes(key)) return member;
        return (...given: unknown[]) => this.#edit((copy) => member.apply(copy, given));
      },
      set: (_, key, value) => this.#edit((copy) => Reflect.set(copy, key, value)),
      deleteProperty: (_, key) => this.#edit((copy) => Reflect.deleteProperty(copy, key)),
    });
  }

  replace(given: readonly Filter[]): void {
    const name = this.#name;
    const filters = Array.from(checkArray(given, name), (filter, at) => {
      if (!(filter instanceof Filter)) refuse(`${name}[${at}]`, 'a filter', filter);
      if (filter._includes(this.#owner)) throw new QuadrilleError('cycle', 'a Parallel cannot hold itself');
      return filter;
    });
    const isSecond = name === 'screenFilters' || name === 'bottom';
    core.set_filters(this.#kind, this.#owner._id, isSecond, idsOf(this.#filters), idsOf(filters));
    this.#filters.splice(0, Infinity, ...filters);
  }

  #edit<T>(change: (copy: Filter[]) => T): T {
    const copy = [...this.#filters];
    const outcome = change(copy);
    this.replace(copy);
    return outcome === copy ? (this.array as T) : outcome;
  }
}

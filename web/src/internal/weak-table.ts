/** Numbers by which the core names objects, without keeping them from being collected. None is used twice. */
export class WeakTable<T extends object> {
  readonly #entries = new Map<number, WeakRef<T>>();
  readonly #registry = new FinalizationRegistry((id: number) => this.#entries.delete(id));
  readonly #beforeFirst: () => void;
  #issued = 0;

  constructor(beforeFirst: () => void) {
    this.#beforeFirst = beforeFirst;
  }

  issue(): number {
    if (this.#issued === 0) this.#beforeFirst();
    return ++this.#issued;
  }

  set(id: number, value: T): void {
    this.#entries.set(id, new WeakRef(value));
    this.#registry.register(value, id);
  }

  get(id: number): T | undefined {
    return this.#entries.get(id)?.deref();
  }
}

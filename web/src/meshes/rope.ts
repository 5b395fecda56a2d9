import { checkNumbers } from '../internal/arrays.ts';
import { checkBoolean, checkNumber } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { ask, configure, tell } from '../internal/properties.ts';
import { boolean } from '../internal/shapes.ts';
import { textureId, type Texture } from '../texture.ts';
import { checkCoreHasMeshes } from './core.ts';
import { Triangles, type TrianglesOptions } from './triangles.ts';

/** Starting values for a rope's properties. */
export interface RopeOptions
  extends TrianglesOptions, Partial<Pick<Rope, 'thickness' | 'vertical' | 'repeats'>> {
  /** An `x` and a `y` for each point. */
  points?: ArrayLike<number>;
}

/** A strip of texture along a line of points, with two vertices at each. */
export class Rope extends Triangles {
  #points = new Float32Array();
  #thickness: number | null = null;
  #vertical = false;

  constructor(texture: Texture, options?: RopeOptions) {
    checkCoreHasMeshes();
    super(core.create_mesh(textureId(texture), 1, 1));
    this.#lay(this.#points);
    configure(this, options);
  }

  /** An `x` and a `y` for each point. Both getting and setting them copy. */
  get points(): Float32Array {
    return this.#points.slice();
  }
  set points(xy: ArrayLike<number>) {
    const points = checkNumbers(xy, 'points', 2);
    this.#lay(points);
    if (points.length !== this.#points.length) this.#points = new Float32Array(points.length);
    this.#points.set(points);
  }

  /** The width of the strip. `null` is the texture's own. */
  get thickness(): number | null {
    return this.#thickness;
  }
  set thickness(thickness: number | null) {
    this.#thickness = thickness === null ? null : checkNumber(thickness, 'thickness');
    this.#lay(this.#points);
  }

  /** Whether the texture runs along it from top to bottom, and not from left to right. */
  get vertical(): boolean {
    return this.#vertical;
  }
  set vertical(vertical: boolean) {
    this.#vertical = checkBoolean(vertical, 'vertical');
    this.#lay(this.#points);
  }

  /** Whether the texture keeps its proportions and repeats. Otherwise each step gets an equal share of it. */
  get repeats(): boolean {
    return ask('mesh_property', this, 'repeats', boolean);
  }
  set repeats(repeats: boolean) {
    tell('mesh_property', this, 'repeats', boolean.write(repeats, 'repeats'));
    this.#lay(this.#points);
  }

  /** @internal */
  override _retextured(): void {
    this.#lay(this.#points);
  }

  #lay(points: ArrayLike<number>): void {
    core.set_rope(this._id, points as Float32Array, this.#thickness, this.#vertical);
  }
}

import { checkNumbers } from '../internal/arrays.ts';
import { checkObject, checkOptions, checkWhole } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { configure, forward } from '../internal/properties.ts';
import { boolean } from '../internal/shapes.ts';
import { textureId, type Texture } from '../texture.ts';
import { checkCoreHasMeshes } from './core.ts';
import { Triangles, type TrianglesOptions } from './triangles.ts';

/** A mesh's vertices and triangles. Typed arrays are the fastest. */
export interface MeshGeometry {
  /** An `x` and a `y` for each vertex. */
  positions: ArrayLike<number>;
  /** A pair for each vertex, from 0 to 1 over the texture's upright, untrimmed art. */
  uvs: ArrayLike<number>;
  /** Three vertices for each triangle. */
  indices: ArrayLike<number>;
}

/** How many cells a mesh starts with. Its vertices run row by row, `columns + 1` to a row. */
export interface PlaneOptions {
  columns?: number;
  rows?: number;
}

/** Starting values for a mesh's properties. */
export interface MeshOptions extends TrianglesOptions, PlaneOptions, Partial<Pick<Mesh, 'repeats'>> {}

/** A texture over any triangles, whose vertices can be moved in every frame. */
export class Mesh extends Triangles {
  /** Whether the texture repeats outside UVs of 0 to 1, where its outermost texels otherwise go on. */
  declare repeats: boolean;

  static {
    forward(this.prototype, 'mesh_property', { repeats: boolean });
  }

  /** It starts as a grid that shows `texture` as a sprite does. */
  constructor(texture: Texture, options: MeshOptions = {}) {
    checkCoreHasMeshes();
    const { columns = 1, rows = 1, ...rest } = checkObject(options, 'options');
    super(core.create_mesh(textureId(texture), checkWhole(columns, 'columns'), checkWhole(rows, 'rows')));
    configure(this, rest);
  }

  /**
   * Replaces its vertices and triangles. Vertices keep their colours, and new ones are white. While the
   * triangles stay the same, only an array that differs is uploaded.
   */
  setGeometry(geometry: MeshGeometry): this {
    const { positions, uvs, indices } = checkOptions(geometry, ['positions', 'uvs', 'indices']);
    const isUnsigned = indices instanceof Uint16Array || indices instanceof Uint32Array;
    const listed = !isUnsigned && ArrayBuffer.isView(indices) ? Array.from(indices) : indices;
    // The bindings copy from any list of numbers.
    const arrays = [
      checkNumbers(positions, 'positions', 2) as Float32Array,
      checkNumbers(uvs, 'uvs', 2) as Float32Array,
      checkNumbers(listed, 'indices', 3, checkWhole) as Uint32Array,
    ] as const;
    core.set_triangles(this._id, ...arrays);
    return this;
  }

  /** An `x` and a `y` for each vertex from `start` on. */
  setPositions(xy: ArrayLike<number>, start = 0): void {
    this._copy('positions', xy, start);
  }

  /** A point of the texture for each vertex from `start` on. */
  setUvs(uv: ArrayLike<number>, start = 0): void {
    this._copy('uvs', uv, start);
  }
}

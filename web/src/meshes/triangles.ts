import { checkNumbers } from '../internal/arrays.ts';
import { checkWhole } from '../internal/check.ts';
import { core, memory } from '../internal/core.ts';
import { ask, forward } from '../internal/properties.ts';
import { boolean, nullable, point, whole } from '../internal/shapes.ts';
import { SceneNode, type NodeOptions } from '../node.ts';
import { Texture, textureId } from '../texture.ts';
import type { Point } from '../types.ts';

/** Starting values for the properties of a mesh, a rope or a quad in perspective. */
export interface TrianglesOptions extends NodeOptions, Partial<Pick<Triangles, 'softEdges'>> {}

/** How the core stores each array, and how many numbers a vertex has in it. */
const ARRAYS = {
  positions: [Float32Array, 2],
  uvs: [Float32Array, 2],
  colors: [Uint8ClampedArray, 4],
} as const;

/**
 * A node that stretches a texture over triangles. They are drawn in order, whichever way they face, and one with a
 * number that is not finite is left out.
 */
export abstract class Triangles extends SceneNode {
  /**
   * Whether its outline is antialiased, as it is by default. That takes two more triangles for each of its edges,
   * so turn it off where the outline runs through clear texels, as a skeleton's attachments' do.
   */
  declare softEdges: boolean;
  declare readonly vertexCount: number;

  static {
    forward(this.prototype, 'mesh_property', { softEdges: boolean }, { vertexCount: whole });
  }

  /** What it shows. */
  get texture(): Texture {
    return Texture._wrap(core.mesh_texture(this._id));
  }
  set texture(texture: Texture) {
    core.set_mesh_texture(this._id, textureId(texture));
    this._retextured();
  }

  /** A copy of each vertex's `x` and `y`. */
  getPositions(): Float32Array {
    return core.mesh_positions(this._id);
  }

  /** Red, green, blue and alpha from 0 to 255 for each vertex from `start` on. They multiply the texture's. */
  setColors(rgba: ArrayLike<number>, start = 0): void {
    this._copy('colors', rgba, start);
  }

  /** The index of the topmost triangle over a point in its own coordinates. */
  triangleAt(local: Point): number | null {
    return ask('mesh_property', this, 'triangleAt', nullable(whole), point.write(local, 'point'));
  }

  /** @internal */
  _retextured(): void {}

  /** @internal */
  _copy(name: keyof typeof ARRAYS, given: ArrayLike<number>, start: number): void {
    const [View, each] = ARRAYS[name];
    const values = checkNumbers(given, name, each);
    const address = core.lend_vertices(this._id, name, checkWhole(start, 'start'), values.length / each);
    new View(memory.buffer, address >>> 0, values.length).set(values);
  }
}

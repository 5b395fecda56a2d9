import { checkNumber } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { configure, forward } from '../internal/properties.ts';
import { number } from '../internal/shapes.ts';
import { Picture, type PictureOptions } from '../picture.ts';
import { materialId, materialOf, setMaterial, type Material } from './material.ts';

/** Starting values for a shader node's properties. */
export type ShaderNodeOptions = PictureOptions;

/** A rectangle that a material draws over white, at the target's own pixels. Its tint comes after the material. */
export class ShaderNode extends Picture {
  /** The rectangle's width. */
  declare width: number;
  /** The rectangle's height. */
  declare height: number;

  static {
    forward(this.prototype, 'shader_node_property', { width: number, height: number });
  }

  constructor(material: Material<object>, width: number, height: number, options?: ShaderNodeOptions) {
    super(
      core.create_shader_node(
        materialId(material),
        checkNumber(width, 'width'),
        checkNumber(height, 'height'),
      ),
    );
    this.material = material;
    configure(this, options);
  }

  /** What draws it. */
  get material(): Material<object> {
    return materialOf(this)!;
  }
  set material(material: Material<object>) {
    // Unlike a sprite, it cannot be without one.
    materialId(material);
    setMaterial(this, material);
  }
}

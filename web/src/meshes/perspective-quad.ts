import { core } from '../internal/core.ts';
import { configure } from '../internal/properties.ts';
import { corners, decode, point } from '../internal/shapes.ts';
import { textureId, type Texture } from '../texture.ts';
import type { Corners, Point } from '../types.ts';
import { checkCoreHasMeshes } from './core.ts';
import { Triangles, type TrianglesOptions } from './triangles.ts';

/** Starting values for the properties of a quad in perspective. */
export interface PerspectiveQuadOptions extends TrianglesOptions, Partial<Pick<PerspectiveQuad, 'corners'>> {}

const fourPoints = corners(point);

/** A texture on four corners, foreshortened as a flat card would be. */
export class PerspectiveQuad extends Triangles {
  /** It starts by showing `texture` as a sprite does. */
  constructor(texture: Texture, options?: PerspectiveQuadOptions) {
    checkCoreHasMeshes();
    super(core.create_perspective_quad(textureId(texture)));
    configure(this, options);
  }

  /**
   * Where the texture's top left, top right, bottom left and bottom right lie. No card looks concave, so such
   * corners give two flat triangles.
   */
  get corners(): Corners<Point> {
    return decode(fourPoints, this.getPositions());
  }
  set corners(corners: Corners<Point>) {
    this._copy('positions', fourPoints.write(corners, 'corners'), 0);
  }
}

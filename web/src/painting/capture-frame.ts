import { core } from '../internal/core.ts';
import { configure } from '../internal/properties.ts';
import { SceneNode, type NodeOptions } from '../node.ts';
import { textureId, type Texture } from '../texture.ts';
import { checkCoreHasPainting } from './core.ts';

/**
 * A node that shows nothing, and copies all that is drawn before it into a texture. Nodes after it can show
 * that in the same frame. Inside an isolated node it sees only what that has drawn.
 */
export class CaptureFrame extends SceneNode {
  /** The {@link Texture.renderTarget} that the camera's viewport is stretched over. */
  readonly texture: Texture;

  constructor(target: Texture, options?: NodeOptions) {
    checkCoreHasPainting();
    super(core.create_capture_frame(textureId(target)));
    this.texture = target;
    configure(this, options);
  }
}

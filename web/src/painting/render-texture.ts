import { QuadrilleError } from '../error.ts';
import { checkChoice, checkObject } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { frameWatchers } from '../internal/listeners.ts';
import { configure } from '../internal/properties.ts';
import type { SceneNode } from '../node.ts';
import type { PictureOptions } from '../picture.ts';
import { Sprite } from '../sprite.ts';
import type { TextureOptions } from '../texture.ts';
import { DynamicTexture } from './dynamic-texture.ts';

const MODES = ['render', 'redraw', 'all'] as const;

/** What a {@link RenderTexture} does in each frame: show its texture, run its queue, or both. */
export type RenderMode = (typeof MODES)[number];

/** Starting values for a render texture's properties, and how its texture is drawn. */
export interface RenderTextureOptions extends PictureOptions, TextureOptions {
  renderMode?: RenderMode;
}

/** Those that run their queues in each frame. They are held weakly, as one in no container is garbage. */
const redrawn = new Set<WeakRef<RenderTexture>>();

frameWatchers.push((scene) => {
  for (const reference of redrawn) {
    const node = reference.deref();
    if (!node) redrawn.delete(reference);
    else if (core.is_drawn(scene._id, node._id)) node.dynamic._run().forEach(reportUnlessDestroyed);
  }
});

function reportUnlessDestroyed(failure: unknown): void {
  if (!(failure instanceof QuadrilleError && failure.code === 'destroyed')) reportError(failure);
}

/** A sprite that shows a {@link DynamicTexture} of its own. */
export class RenderTexture extends Sprite {
  /** What to paint. It is destroyed with the node. */
  readonly dynamic: DynamicTexture;
  readonly #reference = new WeakRef(this);
  #mode: RenderMode = 'render';

  /** A clear one of this many pixels. */
  constructor(width: number, height: number, options: RenderTextureOptions = {}) {
    const { sampling, resolution, ...rest } = checkObject(options, 'options');
    const dynamic = new DynamicTexture(width, height, { sampling, resolution });
    super(dynamic.texture);
    this.dynamic = dynamic;
    configure(this, rest);
  }

  /**
   * With `redraw` or `all`, its queue runs before each frame in which it is visible in the scene. Commands
   * that name destroyed nodes are then passed over, and other failures are reported as uncaught.
   */
  get renderMode(): RenderMode {
    return this.#mode;
  }
  set renderMode(mode: RenderMode) {
    checkChoice(mode, MODES, 'renderMode');
    core.withhold_sprite(this._id, mode === 'redraw');
    this.#mode = mode;
    if (mode === 'render') redrawn.delete(this.#reference);
    else redrawn.add(this.#reference);
  }

  /** @internal */
  override _bury(pending: SceneNode[]): void {
    redrawn.delete(this.#reference);
    this.dynamic.destroy();
    super._bury(pending);
  }
}

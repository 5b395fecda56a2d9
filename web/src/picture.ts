import { animationId, type Animation } from './animation.ts';
import type { Playback, TintMode } from './mirrored.ts';
import { checkWhole } from './internal/check.ts';
import { core } from './internal/core.ts';
import { ANIMATION_EVENTS, listen, listenedSlots } from './internal/listeners.ts';
import { ask, forward, tell } from './internal/properties.ts';
import * as shapes from './internal/shapes.ts';
import { SceneNode, type NodeOptions } from './node.ts';
import { Texture, textureId } from './texture.ts';
import type { Color, Corners, Point, Rect, Size } from './types.ts';

type Tinting = 'tintMode' | 'cornerTints' | 'cornerAlphas' | 'secondTint' | 'secondTints';

/** Starting values for the properties of a node that shows a texture. */
export interface PictureOptions
  extends NodeOptions, Partial<Pick<Picture, 'flipX' | 'flipY' | 'crop' | 'animationSpeed' | Tinting>> {
  origin?: number | Point;
}

/** How to play an animation. By default it plays once, and stays on its last frame. */
export type PlayOptions = Partial<Playback>;

/** What a picture reports when its scene's clock moves, and what each listener is given. */
export interface AnimationEvents {
  /** Its delay is over. */
  animationstart: void;
  /** It shows the frame with this index. Frames that the clock stepped over are not reported. */
  animationframe: number;
  /** It began again. */
  animationrepeat: void;
  /** It played to its end. The next in its chain, if any, follows. */
  animationcomplete: void;
}

const { boolean, color, corners, nullable, number, rect, whole } = shapes;

const playback = shapes.options<Playback>(
  {
    repeat: { ...number, write: (times, name) => [times === Infinity ? times : checkWhole(times, name)] },
    yoyo: boolean,
    reverse: boolean,
    delay: number,
    repeatDelay: number,
    speed: number,
    startFrame: whole,
  },
  { repeat: 0, yoyo: false, reverse: false, delay: 0, repeatDelay: 0, speed: 1, startFrame: 0 },
);

/** The animations of each picture's chain. */
const chains = new WeakMap<Picture, Set<Animation>>();

/** A node that shows one texture in a box. */
export abstract class Picture extends SceneNode {
  /** Mirrors it left to right within its box, which stays where it is. */
  declare flipX: boolean;
  /** Mirrors it top to bottom within its box. */
  declare flipY: boolean;
  /** Shows only this part, measured from the top left of the unflipped box. Nothing moves. */
  declare crop: Rect | null;
  /** How its tint changes its colours. */
  declare tintMode: TintMode;
  /** Varies its tint across its box. These multiply {@link tint}, and flip with the picture. */
  declare cornerTints: Corners<Color>;
  /** Varies its alpha across its box. These multiply {@link alpha}. */
  declare cornerAlphas: Corners<number>;
  /** The second colour of the `multiply-two` and `multiply-add` tint modes. */
  declare secondTint: Color;
  /** The second colour for each corner. */
  declare secondTints: Corners<Color>;
  /** The size of its box, before scaling. */
  declare readonly size: Size;

  /** Holds the animation that is playing. {@link play} starts unpaused. */
  declare animationPaused: boolean;
  /** Multiplies the pace of the animation that is playing, without a jump, and of later ones. */
  declare animationSpeed: number;
  /** The index of the frame that its animation shows. */
  declare readonly animationFrame: number | null;
  /** Whether it has an animation that is neither paused nor at the end of its chain. */
  declare readonly playing: boolean;

  static {
    const look = {
      flipX: boolean,
      flipY: boolean,
      crop: nullable(rect),
      tintMode: shapes.tintMode,
      cornerTints: corners(color),
      cornerAlphas: corners(number),
      secondTint: color,
      secondTints: corners(color),
    };
    forward(this.prototype, 'picture_property', look, { size: shapes.size });
    const pace = { animationPaused: boolean, animationSpeed: number };
    forward(this.prototype, 'player_property', pace, { animationFrame: nullable(whole), playing: boolean });
  }

  /** What it shows. A running animation replaces it at its next frame. */
  get texture(): Texture {
    return Texture._wrap(core.texture_of(this._id));
  }
  set texture(texture: Texture) {
    core.set_texture(this._id, textureId(texture));
  }

  /**
   * The point that its position, rotation and scale refer to, in fractions of its box. Until it is
   * set, it is the texture's pivot, or the centre.
   */
  get origin(): Point {
    return ask('picture_property', this, 'origin', shapes.pair);
  }
  set origin(origin: number | Point) {
    tell('picture_property', this, 'origin', shapes.pair.write(origin, 'origin'));
  }

  /** The animation that it has reached in its chain. */
  get animation(): Animation | null {
    const isCurrent = (animation: Animation) =>
      !animation.destroyed && core.is_current_animation(this._id, animation._id);
    return [...(chains.get(this) ?? [])].find(isCurrent) ?? null;
  }

  /** Plays an animation from its start, in place of any other. Its first frame shows at once. */
  play(animation: Animation, options?: PlayOptions): this {
    return startAnimation(this, 'play', animation, options);
  }

  /** As {@link play}, unless that animation is playing already. It suits a call made each frame. */
  keepPlaying(animation: Animation, options?: PlayOptions): this {
    return startAnimation(this, 'keepPlaying', animation, options);
  }

  /**
   * Plays an animation after those already playing or chained, or now if there are none. An endless
   * one first finishes the cycle that it is in.
   */
  chain(animation: Animation, options?: PlayOptions): this {
    return startAnimation(this, 'chain', animation, options);
  }

  /** Ends its animation and any chained to it, staying on the frame that is showing. */
  stop(): this {
    core.stop_animation(this._id);
    chains.delete(this);
    return this;
  }

  /** Listens to its animations. Returns a function that stops listening. */
  on<Name extends keyof AnimationEvents>(
    event: Name,
    listener: (detail: AnimationEvents[Name]) => void,
  ): () => void {
    void this.playing; // Throws if it was destroyed.
    listenedSlots.add(this._id);
    return listen(this, ANIMATION_EVENTS, event, listener);
  }

  /** @internal */
  override _bury(pending: SceneNode[]): void {
    listenedSlots.delete(this._id);
    super._bury(pending);
  }
}

function startAnimation<T extends Picture>(
  picture: T,
  how: 'play' | 'keepPlaying' | 'chain',
  animation: Animation,
  options: PlayOptions = {},
): T {
  const id = animationId(animation);
  shapes.send(playback.write(options, 'options'));
  core.play(picture._id, how, id);
  const chain = chains.get(picture);
  const carriesOn = chain && (how === 'chain' || (how === 'keepPlaying' && chain.has(animation)));
  chains.set(picture, (carriesOn ? chain : new Set<Animation>()).add(animation));
  return picture;
}

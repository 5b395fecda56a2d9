import { Camera } from '../camera.ts';
import { checkOptions, refuse } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { boolean, choice, send } from '../internal/shapes.ts';
import { SceneNode } from '../node.ts';
import { Texture } from '../texture.ts';

/** A mask, and how it is read. */
export interface MaskOptions {
  /**
   * A node masks where it stands, with all that it holds. It must be in the scene, and is not itself drawn
   * while it serves. A texture is stretched over the box of what is masked.
   */
  readonly source: SceneNode | Texture;
  /** Whether it shows where it is opaque, which is the default, or where it is white. */
  readonly channel?: 'alpha' | 'luminance';
  /** Shows what it would hide, and hides what it would show. */
  readonly invert?: boolean;
}

/** Shows a node or a camera only where something else is. */
export type Mask = SceneNode | Texture | MaskOptions;

const maskChannel = choice('alpha', 'luminance');
const masks = new WeakMap<SceneNode | Camera, Mask | null>();

function isSource(mask: unknown): mask is SceneNode | Texture {
  return mask instanceof SceneNode || mask instanceof Texture;
}

/** @internal */
export function maskOf(owner: SceneNode | Camera): Mask | null {
  const mask = masks.get(owner) ?? null;
  const source = isSource(mask) ? mask : mask?.source;
  return source instanceof SceneNode && source.destroyed ? null : mask;
}

/** @internal */
export function setMask(owner: SceneNode | Camera, mask: Mask | null): void {
  if (typeof mask !== 'object') refuse('mask', 'a node, a texture, their options or null', mask);
  const isBare = mask === null || isSource(mask);
  const given = isBare ? { source: mask } : checkOptions(mask, ['source', 'channel', 'invert']);
  const { source, channel = 'alpha', invert = false } = given as MaskOptions;
  if (!isBare && !isSource(source)) refuse('mask.source', 'a node or a texture', source);
  send([...maskChannel.write(channel, 'mask.channel'), ...boolean.write(invert, 'mask.invert')]);
  const idIfA = (kind: Function) => (source instanceof kind ? source._id : undefined);
  core.set_mask(owner instanceof Camera, owner._id, idIfA(SceneNode), idIfA(Texture));
  masks.set(owner, isBare ? mask : Object.freeze({ source, channel, invert }));
}

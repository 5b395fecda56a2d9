/**
 * A fast 2D GPU renderer for games. Start with {@link Renderer.create}.
 *
 * Y points down, the origin is the top left, angles are clockwise radians and time is seconds.
 *
 * @packageDocumentation
 */

export { Animation, type AnimationTiming } from './animation.ts';
export type { Atlas, AtlasOptions } from './atlas.ts';
export { Camera, type CameraOptions, type FollowOptions } from './camera.ts';
export { Container, type ContainerOptions } from './container.ts';
export { QuadrilleError, type ErrorCode } from './error.ts';
export type {
  BlendMode,
  CameraEffect,
  Curve,
  FrameStats,
  Insets,
  Limits,
  Sampling,
  TintMode,
} from './mirrored.ts';
export type { FileSource } from './internal/files.ts';
export type { BrowserImage } from './internal/images.ts';
export type { Loader } from './loader.ts';
export { NineSlice, type NineSliceOptions } from './nine-slice.ts';
export { SceneNode, type NodeOptions } from './node.ts';
export { Picture, type AnimationEvents, type PictureOptions, type PlayOptions } from './picture.ts';
export { Renderer, type RendererOptions, type Tick } from './renderer.ts';
export { Scene, type SceneOptions } from './scene.ts';
export { SpriteBatch, type BatchMember, type SpriteBatchOptions } from './sprite-batch.ts';
export { Sprite, Stamp, type SpriteOptions } from './sprite.ts';
export { Texture, type FrameLayout, type GridOptions, type TextureOptions } from './texture.ts';
export { TileSprite, type TileSpriteOptions } from './tile-sprite.ts';
export type * from './types.ts';

import { core } from '../internal/core.ts';
import { choice, nullable, number, options, send, type Shape } from '../internal/shapes.ts';
import { Texture, textureId } from '../texture.ts';
import { checkCoreHasLighting } from './core.ts';

/** What lights need to know of an image beyond its colour. Each map is a whole image of the same size and layout. */
export interface Maps {
  /** Which way each texel faces. Without one, and where it is clear, the art is flat. */
  normal?: Texture | null;
  /** The colour of each texel's highlights. Without one there are none. */
  specular?: Texture | null;
  /** The light that each texel gives off, which shows even in the dark. */
  emissive?: Texture | null;
  /** Which way the normal map's green points: `up`, the default, as in OpenGL, or `down` as in DirectX. */
  green?: 'up' | 'down';
  /** How tight highlights are, from 1 to 1,024. 32 by default. */
  shininess?: number;
}

const map: Shape<Texture | null> = nullable({
  write: (texture) => [textureId(texture)],
  read: (next) => Texture._wrap(next()),
});
const shape = options<Required<Maps>>(
  { normal: map, specular: map, emissive: map, green: choice('up', 'down'), shininess: number },
  { green: 'up', shininess: 32 },
);

/**
 * Gives maps to the whole image that a texture is cut from, and so to every frame of an atlas or tile of a sheet. They take
 * the place of any that it had, and show on lit nodes.
 */
export function setMaps(texture: Texture, maps: Maps): void {
  checkCoreHasLighting();
  const id = textureId(texture);
  send(shape.write(maps, 'maps'));
  core.set_maps(id);
}

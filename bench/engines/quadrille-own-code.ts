/** What a program's own shaders and GPU code add to a scene of sprites. No peer takes part. */

import type { Renderer, Sprite } from 'quadrille';
import { Extern } from 'quadrille/extern';
import { Sampler } from 'quadrille/painting';
import { Material, Shader, ShaderFilter } from 'quadrille/shaders';
import { HEIGHT, WIDTH, type OwnCode } from '../scenes/catalog.ts';

const SWAP = 'fn shade(color: vec4f, point: vec2f) -> vec4f { return mix(color, color.gbra, point.x); }';

/** Returns what is to be done to each sprite. */
export async function addOwnCode({ scene }: Renderer, kind: OwnCode): Promise<(sprite: Sprite) => void> {
  if (kind === 'material') {
    const material = new Material(await Shader.wgsl(SWAP));
    return (sprite) => (sprite.material = material);
  }
  if (kind === 'filter') scene.camera.filters.push(new ShaderFilter(await Shader.wgsl(SWAP)));
  if (kind === 'sampler') scene.camera.filters.push(new Sampler(() => {}, { region: { x: 9, y: 9 } }));
  // It draws nothing, so that what is measured is the target and the change of state.
  if (kind === 'extern') scene.add(new Extern(WIDTH, HEIGHT, () => {}, { origin: 0 }));
  return () => {};
}

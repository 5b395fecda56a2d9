import { Container, Sprite, Texture, type SceneNode } from 'quadrille';
import { ColorMatrix } from 'quadrille/filters';
import { CellNoise2d, Gradient, Procedural } from 'quadrille/procedural';
import { Material, Shader, ShaderFilter, ShaderNode } from 'quadrille/shaders';
import { expect, test } from 'vitest';
import * as library from '../../src/generated/filters.ts';
import { open } from './harness.ts';

test('filters, generators and shaders look the same in a filtered container under a zoomed camera', async () => {
  const renderer = await open(64, 64);
  const data = new Uint8ClampedArray(27 * 27 * 4).map((_, at) =>
    at % 4 === 3 ? 255 : 20 + (at % 4) * 50 + (at % 108),
  );
  const art = Texture.fromPixels(new ImageData(data, 27));
  const shader = await Shader.wgsl(
    'fn shade(color: vec4f, point: vec2f) -> vec4f { return vec4f(point, 0.0, 1.0) * color.a; }',
  );
  const nodes: [string, SceneNode][] = [
    ...Object.entries(library).map(([name, Type]): [string, SceneNode] => [
      name,
      new Sprite(art, { filters: [new Type()] }),
    ]),
    ['gradient', new Procedural(27, 27, new Gradient())],
    ['cells', new Procedural(27, 27, new CellNoise2d())],
    ['own filter', new Sprite(art, { filters: [new ShaderFilter(shader)] })],
    ['material', new Sprite(art, { material: new Material(shader) })],
    ['shader node', new ShaderNode(new Material(shader), 27, 27)],
  ];
  const swap = new ColorMatrix().shiftToBgr();
  const holder = renderer.scene.add(new Container({ x: 32, y: 32, filters: [swap] }));
  renderer.scene.camera.zoom = 1.7;
  for (const [name, node] of nodes) {
    holder.add(node);
    swap.enabled = false;
    const { data: plain } = await renderer.readPixels();
    swap.enabled = true;
    const { data: swapped } = await renderer.readPixels();
    const isOff = (value: number, at: number) => Math.abs(value - plain[at + [2, 0, -2, 0][at % 4]]) > 4;
    expect(plain.filter((value, at) => at % 4 < 3 && value > 16).length, name).toBeGreaterThan(500);
    expect(swapped.filter(isOff).length, name).toBeLessThan(swapped.length / 100);
    node.destroy();
  }
});

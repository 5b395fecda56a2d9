import { Sprite } from 'quadrille';
import { Blur } from 'quadrille/effects';
import { Procedural, ShaderTexture } from 'quadrille/procedural';
import { Shader, ShaderFilter } from 'quadrille/shaders';
import { expect, test } from 'vitest';
import { expectError, open, picture } from './harness.ts';

test("a user's shader fills a texture and a node in the frame that shows them", async () => {
  const renderer = await open(2, 2);
  const shader = await Shader.wgsl<{ green: number }>(`var<uniform> green: f32;
    fn shade(color: vec4f, point: vec2f) -> vec4f { return vec4f(step(0.5, point.x), green, 0.0, 1.0); }`);
  const filter = new ShaderFilter(shader);
  renderer.scene.add(new Sprite(new ShaderTexture(2, 1, filter).texture, { origin: 0 }));
  renderer.scene.add(new Procedural(2, 1, filter, { origin: 0, y: 1 }));
  expect(await picture(renderer)).toBe('.R/.R');
  filter.uniforms.green = 1;
  expect(await picture(renderer)).toBe('GY/GY');
  await expectError(() => new ShaderTexture(2, 1, new Blur()), 'invalid');
});

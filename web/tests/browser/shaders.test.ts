import { Sprite, Stamp } from 'quadrille';
import { Blur, ColorMatrix } from 'quadrille/effects';
import { ColorReplace } from 'quadrille/filters';
import { Material, Shader, ShaderError, ShaderFilter, ShaderNode } from 'quadrille/shaders';
import { expect, onTestFinished, test, vi } from 'vitest';
import { backend, expectError, open, picture, serve, texture } from './harness.ts';

const TINTED = `
  struct Look { tint: vec3f, from_x: f32, is_on: bool }
  var<uniform> look: Look;
  fn shade(color: vec4f, point: vec2f) -> vec4f {
    return select(color, vec4f(look.tint, 1.0), look.is_on && point.x > look.from_x);
  }`;

interface Look {
  tint: string | number[];
  from_x: number;
  is_on: boolean;
}

test('each edit of a filter reaches every list that it is in', async () => {
  const renderer = await open();
  const filter = new ShaderFilter(await Shader.wgsl<Look>(TINTED), {
    uniforms: { tint: 'red', is_on: true },
  });
  for (const y of [0, 1])
    renderer.scene.add(new Sprite(texture('WW'), { x: 1, y, origin: 0, filters: [filter] }));
  expect(await picture(renderer)).toBe('.RR./.RR.');
  const steps: [() => unknown, string][] = [
    [() => (filter.uniforms.from_x = 0.5), '.WR./.WR.'],
    [() => (filter.uniforms.tint = [0, 0, 1]), '.WB./.WB.'],
    [() => (filter.reach = 1), '.WBB/.WBB'],
    [() => (filter.enabled = false), '.WW./.WW.'],
  ];
  for (const [edit, expected] of steps) {
    edit();
    expect(await picture(renderer), String(edit)).toBe(expected);
  }
  expect({ ...filter.uniforms }).toEqual({ tint: [0, 0, 1], from_x: 0.5, is_on: true });
});

test('GLSL reads its input and its textures', async () => {
  const renderer = await open();
  serve({
    'mirror.frag': `
      uniform sampler2D uMainSampler, uOver;
      varying vec2 outTexCoord;
      void main() {
        gl_FragColor = texture2D(uMainSampler, vec2(1.0 - outTexCoord.x, outTexCoord.y)) + texture2D(uOver, outTexCoord);
      }`,
  });
  const uniforms = { uOver: texture('..../GG..') };
  renderer.scene.add(new Sprite(texture('RB../R..R'), { origin: 0 }));
  renderer.scene.camera.filters.push(new ShaderFilter(await Shader.load('mirror.frag'), { uniforms }));
  expect(await picture(renderer)).toBe('..BR/YG.R');
});

test('sprites and nodes that share a material are one draw', async () => {
  const renderer = await open();
  const shader = await Shader.wgsl<Look>(`${TINTED} fn vertex() -> vec2f { return vec2f(1.0, 0.0); }`);
  const material = new Material(shader, { reach: 1, uniforms: { tint: 'lime', from_x: 0.5, is_on: true } });
  const sprite = renderer.scene.add(new Sprite(texture('RR'), { x: -1, origin: 0, material }));
  renderer.scene.add(new Stamp(texture('BB'), { x: 1, origin: 0, material }));
  const node = renderer.scene.add(new ShaderNode(material, 2, 1, { x: -1, y: 1, origin: 0, tint: 'yellow' }));
  expect(await picture(renderer)).toBe('RGBG/YG..');
  expect(renderer.stats).toMatchObject({ draws: 1, passes: 1 });

  [material.uniforms.tint, node.width, sprite.material] = ['red', 4, null];
  expect(await picture(renderer)).toBe('R.BR/YYRR');
  expect([sprite.material, node.material, node.width]).toEqual([null, material, 4]);
});

test('a material follows the filter that it was made from', async () => {
  const renderer = await open(2, 1);
  const filter = new ColorReplace({ original: 'red', replacement: 'blue' });
  renderer.scene.add(new Sprite(texture('RG'), { origin: 0, material: new Material(filter) }));
  expect(await picture(renderer)).toBe('BG');
  filter.replacement = 'white';
  expect(await picture(renderer)).toBe('WG');
  await expectError(() => new Material(new Blur()), 'invalid', 'material');
});

test('a mistake names its line and column', async () => {
  const error = await Shader.wgsl('fn shade() -> vec4f {\n  return nothing;\n}').catch(
    (thrown: unknown) => thrown,
  );
  expect(error).toBeInstanceOf(ShaderError);
  expect(error).toMatchObject({ code: 'invalid', line: 2, column: 10 });
  await expectError(
    () => Shader.glsl('void main() {\n  gl_FragColor = nothing; }'),
    'invalid',
    'shader:2:18',
  );
  await expectError(() => Shader.load('shader.txt'), 'invalid', '.wgsl');
});

test('a wrong name or value is refused, and changes nothing', async () => {
  await open();
  const shader = await Shader.wgsl(`${TINTED} var<uniform> count: u32; var map: Picture;`);
  for (const { uniforms } of [new ShaderFilter(shader), new Material(shader)]) {
    await expectError(() => (uniforms.tnit = 1), 'invalid', 'tnit', 'tint, from_x');
    await expectError(() => (uniforms.tint = [1, 2]), 'invalid', 'tint.length');
    await expectError(() => (uniforms.from_x = NaN), 'invalid', 'from_x');
    await expectError(() => (uniforms.is_on = 1), 'invalid', 'true or false');
    await expectError(() => (uniforms.count = 1.5), 'invalid', 'whole');
    await expectError(() => (uniforms.map = 3), 'invalid', 'Texture');
    expect({ ...uniforms }).toEqual({ tint: [0, 0, 0], from_x: 0, is_on: false, count: 0, map: null });
  }
  await expectError(() => new ShaderFilter(shader, { padding: 1 } as never), 'invalid', 'padding');
  await expectError(() => new Material(TINTED as never), 'invalid', 'a Shader');
});

test('what the browser refuses is left out, and the rest is drawn', async () => {
  const renderer = await open(2, 1);
  const shader = await Shader.wgsl('fn shade() -> vec4f { return vec4f(0.421875); }');
  const spoil = (code: string) => code.replace('0.421875', 'nonsense');
  const { prototype } = backend === 'webgl2' ? WebGL2RenderingContext : GPUDevice;
  const owner = prototype as unknown as Record<string, (...given: unknown[]) => unknown>;
  const method = backend === 'webgl2' ? 'shaderSource' : 'createShaderModule';
  const real = owner[method];
  const spy = vi.spyOn(owner, method).mockImplementation(function (this: unknown, ...given: unknown[]) {
    const [first, code] = given as [{ code: string }, string];
    return backend === 'webgl2'
      ? real.call(this, first, spoil(code))
      : real.call(this, { code: spoil(first.code) });
  });
  onTestFinished(() => spy.mockRestore());

  renderer.scene.add(new Sprite(texture('RG'), { origin: 0 }));
  renderer.scene.camera.filters.push(new ShaderFilter(shader));
  await expectError(async () => {
    for (let frame = 0; frame < 20; frame++) await picture(renderer);
  }, 'device');
  await expect.poll(() => picture(renderer).catch(String), { timeout: 30_000 }).toBe('RG');
  expect(shader.refused).toBe(true);
});

test('nothing is compiled at first use after warming up', async () => {
  const renderer = await open();
  const shader = await Shader.wgsl<Look>(`${TINTED} // warm`);
  const [listed, staged] = [[new ShaderFilter(shader), new ColorMatrix()], [new ShaderFilter(shader)]];
  const material = new Material(shader);
  const far = renderer.scene.add(new Sprite(texture('W'), { x: 1e5, filters: staged, blendMode: 'screen' }));
  renderer.warmUp({ scenes: true, filters: [listed], materials: [material] });

  const spy =
    backend === 'webgl2'
      ? vi.spyOn(WebGL2RenderingContext.prototype, 'linkProgram')
      : vi.spyOn(GPUDevice.prototype, 'createRenderPipeline');
  onTestFinished(() => spy.mockRestore());
  far.x = 1;
  renderer.scene.add(new Sprite(texture('R'), { x: 2, y: 1, material, blendMode: 'multiply' }));
  renderer.scene.camera.filters = listed;
  await picture(renderer);
  expect(spy).not.toHaveBeenCalled();

  renderer.scene.camera.filters.push(new ShaderFilter(shader));
  await picture(renderer);
  expect(spy).toHaveBeenCalled();
}, 120_000);

test('derivatives, the clock and helpers of naga compile in a browser', async () => {
  const renderer = await open(2, 1);
  const shader = await Shader.wgsl(`
    var map: texture_2d<f32>;
    fn shade(point: vec2f) -> vec4f {
      return vec4f(fwidth(point.x) * 2.0, modf(cycle(4.0) * 2.0 + 0.25).whole, sample(map, point).b, 1.0);
    }`);
  const uniforms = { map: texture('.B') };
  const node = renderer.scene.add(new ShaderNode(new Material(shader, { uniforms }), 2, 1, { origin: 0 }));
  renderer.scene.advance(30 * 86400 + 2);
  expect(await picture(renderer)).toBe('YW');
  node.visible = false;
  renderer.scene.camera.filters.push(new ShaderFilter(shader, { uniforms }));
  expect(await picture(renderer)).toBe('YW');
});

/** Nodes that a program's own WebGL2 or WebGPU code draws. */

import { Scene, Sprite, Texture } from 'quadrille';
import { ColorMatrix } from 'quadrille/effects';
import { Extern, type ExternCode, type ExternFrame } from 'quadrille/extern';
import { DynamicTexture } from 'quadrille/painting';
import * as THREE from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import { drawnByThree } from '../../examples/three/three-extern.ts';
import { backend, canvasOf, collectUntil, expectError, open, picture, texture } from './harness.ts';

/** Fills the top half of clip space with red. */
function redTop(frame: ExternFrame): void {
  if (frame.backend === 'webgl2') {
    const { gl, width, height } = frame;
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(0, height / 2, width, height / 2);
    gl.clearColor(1, 0, 0, 1);
    return gl.clear(gl.COLOR_BUFFER_BIT);
  }
  const { device, color, depthStencil } = frame;
  const module = device.createShaderModule({
    code: `
      @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4f(f32(index & 1) * 4 - 1, f32(index >> 1) * 4, 0.5, 1);
      }
      @fragment fn fragment() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }`,
  });
  const encoder = device.createCommandEncoder();
  const pass = frame.beginPass(encoder);
  pass.setPipeline(
    device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format: color.format }] },
      depthStencil: { format: depthStencil.format, depthWriteEnabled: true, depthCompare: 'less' },
      multisample: { count: color.sampleCount },
    }),
  );
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

function redTopAnd(more: ExternCode, x = 0): Extern {
  return new Extern(2, 2, (frame) => (redTop(frame), more(frame)), { origin: 0, x });
}

function watchReports(): unknown[] {
  const reported: unknown[] = [];
  const spy = vi.spyOn(globalThis, 'reportError').mockImplementation((error) => void reported.push(error));
  onTestFinished(() => spy.mockRestore());
  return reported;
}

test.for([false, true])('it is upright, in order and filtered, with antialias %s', async (antialias) => {
  const renderer = await open();
  renderer.scene.add(new Sprite(texture('BBBB/BBBB'), { origin: 0 }));
  const extern = renderer.scene.add(new Extern(3, 2, redTop, { origin: 0, antialias }));
  renderer.scene.add(new Sprite(texture('G'), { origin: 0 }));
  expect(await picture(renderer)).toBe('GRRB/BBBB');
  extern.filters.push(new ColorMatrix().negative());
  extern.tint = 'black';
  expect(await picture(renderer)).toBe('GWWB/BBBB');
});

test('its target follows the pixel ratio, unless it has a resolution', async () => {
  const renderer = await open(4, 2, { pixelRatio: 3 });
  const sizes: number[][] = [];
  const extern = renderer.scene.add(redTopAnd(({ width, height }) => sizes.push([width, height])));
  renderer.render();
  Object.assign(extern, { width: 4, resolution: 2 });
  renderer.render();
  extern.visible = false;
  renderer.render();
  expect(sizes.join(' ')).toBe('6,6 8,4');
  expect([extern.width, extern.height, extern.resolution, extern.sampling]).toEqual([4, 2, 2, 'linear']);
});

test('it can be painted, with no frame', async () => {
  const renderer = await open();
  const [dynamic, extern] = [new DynamicTexture(4, 2), redTopAnd(() => {}, 1)];
  dynamic.draw(extern).render();
  expect(await picture(renderer, dynamic.texture)).toBe(' RR /    ');
  extern.destroy();
});

test('code that throws is reported, and the frame goes on', async () => {
  const [renderer, reported] = [await open(), watchReports()];
  renderer.scene.add(redTopAnd(() => expect.unreachable('oops')));
  renderer.scene.add(redTopAnd(() => {}, 2));
  expect(await picture(renderer)).toBe('RRRR/....');
  expect(String(reported)).toContain('oops');
});

test('code may edit the scene and ask the renderer, but not have it draw', async () => {
  const [renderer, reported] = [await open(), watchReports()];
  const { scene } = renderer;
  const refusals: Promise<void>[] = [];
  const first: Extern = redTopAnd(() => {
    [first, second].forEach((extern) => extern.destroy());
    // Enough to move the columns and grow the memory.
    const green = texture('G');
    for (let count = 0; count < 20_000; count++) scene.add(new Sprite(green, { origin: 0, y: 1 }));
    expect(renderer.stats.passes).toBeGreaterThan(0);
    for (const call of [() => renderer.render(), () => renderer.readPixels(green)]) {
      refusals.push(expectError(call, 'invalid', 'within an extern'));
    }
    expect(() => renderer.resize(1, 1)).toThrow('within an extern');
  });
  const second = redTopAnd(() => expect.unreachable('it was destroyed'), 2);
  [first, second].forEach((extern) => scene.add(extern));
  expect(await picture(renderer)).toBe('RR../....');
  expect(await picture(renderer)).toBe('..../G...');
  await Promise.all(refusals);
  expect([refusals.length, reported]).toEqual([2, []]);
});

test('code may destroy its scene or its renderer', async () => {
  const [renderer, doomed] = [await open(), new Scene()];
  const green = texture('G');
  doomed.add(redTopAnd(() => doomed.destroy()));
  [doomed, renderer.scene].forEach((scene) => scene.add(new Sprite(green, { origin: 0 })));
  await expectError(() => renderer.render(doomed), 'destroyed');
  expect(await picture(renderer)).toBe('G.../....');

  for (const x of [0, 2]) renderer.scene.add(redTopAnd(() => renderer.destroy(), x));
  await expectError(() => renderer.render(), 'destroyed');
});

test('it survives a lost context, even one lost in its turn', async () => {
  const renderer = await open();
  const news: boolean[] = [];
  renderer.scene.add(redTopAnd(({ isNewDevice }) => news.push(isNewDevice) === 2 && renderer.loseContext()));
  renderer.render();
  renderer.render();
  renderer.resize(3, 2);
  expect(await picture(renderer)).toBe('RR./...');
  renderer.render();
  expect(news).toEqual([true, false, true, false]);
});

test('one that is let go of is freed, with its code', async () => {
  const renderer = await open();
  const { nodes } = renderer.usage;
  const code = new WeakRef(redTopAnd(() => {}).draw);
  await collectUntil(() => !code.deref() && renderer.usage.nodes <= nodes);
});

test('mistakes are refused', async () => {
  await open();
  await expectError(() => new Extern(1, 1, null as never), 'invalid', 'draw');
  await expectError(() => new Extern('1' as never, 1, redTop), 'invalid', 'width');
  await expectError(() => new Extern(1, 1, redTop, { resolution: 0 }), 'invalid', 'resolution');
  await expectError(() => new Extern(1, 1, redTop, { antialias: 4 as never }), 'invalid', 'antialias');
  await expectError(() => new Extern(1, 1, redTop, { samples: 4 } as never), 'invalid', 'samples');
});

/** Every parameter that a context has, but for its framebuffer and what follows from that. */
function stateOf(gl: WebGL2RenderingContext): Record<string, unknown> {
  const skipped = /FRAMEBUFFER_BINDING|^(DRAW|READ)_BUFFER|_BITS$|^IMPLEMENTATION_|^STENCIL.*MASK$/;
  const state: Record<string, unknown> = {};
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(WebGL2RenderingContext))) {
    if (typeof value !== 'number' || name === 'length' || skipped.test(name)) continue;
    const parameter = gl.getParameter(value);
    if (gl.getError() === gl.NO_ERROR) state[name] = parameter;
  }
  return state;
}

test.runIf(backend === 'webgl2')(
  'code starts from the state of a new context, and may leave any',
  async () => {
    const renderer = await open();
    const fresh = new OffscreenCanvas(2, 2).getContext('webgl2', { antialias: false })!;
    const states: object[] = [];
    let context = fresh;
    const makeMess = (gl: WebGL2RenderingContext) => {
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 5);
      gl.enable(gl.RASTERIZER_DISCARD);
      gl.blendColor(1, 1, 1, 1);
      gl.frontFace(gl.CW);
      gl.stencilOp(gl.INCR, gl.INCR, gl.INCR);
      gl.bindBuffer(gl.COPY_READ_BUFFER, gl.createBuffer());
      gl.bindTexture(gl.TEXTURE_3D, gl.createTexture());
      gl.bindSampler(0, gl.createSampler());
      gl.bindVertexArray(gl.createVertexArray());
      gl.activeTexture(gl.TEXTURE9);
    };
    const code: ExternCode = (frame) => {
      if (frame.backend !== 'webgl2') return;
      states.push({ error: frame.gl.getError(), ...stateOf(frame.gl) });
      makeMess((context = frame.gl));
    };
    renderer.scene.add(new Sprite(texture('B'), { origin: 0 }));
    for (const x of [0, 2]) renderer.scene.add(new Extern(2, 2, code, { origin: 0, x }));
    renderer.render();

    makeMess(context);
    renderer.scene.add(new Sprite(texture('R/G'), { origin: 0, x: 1 }));
    renderer.scene.add(new Sprite(Texture.fromImage(canvasOf('Y/W')), { origin: 0, x: 2 }));
    expect(await picture(renderer)).toBe('BRY./.GW.');
    expect(Object.keys(states[0]).length).toBeGreaterThan(100);
    expect(states).toEqual(Array(4).fill({ error: 0, ...stateOf(fresh) }));
  },
);

test.runIf(backend === 'webgl2')(
  'three.js draws upright, in its own colours, before and after a loss',
  async () => {
    const renderer = await open(1, 2, { background: 'blue' });
    const plane = new THREE.Mesh(
      new THREE.PlaneGeometry(2, 1),
      new THREE.MeshBasicMaterial({ color: '#ff8040' }),
    );
    plane.position.set(0, 0.5, -1);
    const code = drawnByThree(new THREE.Scene().add(plane), new THREE.OrthographicCamera());
    renderer.scene.add(new Extern(1, 2, code, { origin: 0 }));
    for (const loses of [false, false, true]) {
      if (loses) renderer.loseContext();
      expect([...(await renderer.readPixels()).data]).toEqual([255, 128, 64, 255, 0, 0, 255, 255]);
    }
  },
);

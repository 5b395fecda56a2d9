import { Renderer, Sprite } from 'quadrille';
import { Material, Shader, ShaderFilter, ShaderNode } from 'quadrille/shaders';
import { between, grass, tree } from '../art.ts';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas });
const { scene, width, height } = renderer;

const aurora = await Shader.glsl(`
  void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 place = fragCoord / iResolution.y;
    vec3 color = mix(vec3(0.05, 0.14, 0.22), vec3(0.02, 0.02, 0.1), place.y);
    for (float band = 0.0; band < 3.0; band++) {
      float hem = 0.45 + 0.12 * band + 0.07 * sin(place.x * (3.0 + band) + iTime * 0.4 + band * 2.0);
      float folds = 0.75 + 0.25 * sin(place.x * 40.0 + 4.0 * sin(place.x * 7.0 - iTime + band));
      float light = smoothstep(-0.02, 0.0, place.y - hem) * exp(-7.0 * abs(place.y - hem));
      color += mix(vec3(0.1, 0.7, 0.4), vec3(0.4, 0.15, 0.5), band / 2.0) * light * folds;
    }
    fragColor = vec4(color, 1.0);
  }`);
scene.add(new ShaderNode(new Material(aurora), width, height, { origin: 0 }));

const sway = await Shader.wgsl<{ strength: number; light: string }>(`
  var<uniform> strength: f32;
  var<uniform> light: vec3f;

  fn vertex(point: vec2f) -> vec2f {
    return vec2f((1.0 - point.y) * strength * sin(6.2832 * cycle(3.0)), 0.0);
  }

  fn shade(color: vec4f, point: vec2f) -> vec4f {
    return vec4f(mix(color.rgb, light * color.a, pow(1.0 - point.y, 2.0)), color.a);
  }`);
const material = new Material(sway, { reach: 10, uniforms: { strength: 10, light: '#5fe0a8' } });
const tuft = grass();
for (let count = 0; count < 600; count++) {
  const place = { x: between(0, width), y: height - 20 + count / 15, rotation: between(-0.2, 0.2) };
  scene.add(new Sprite(tuft, { ...place, origin: { x: 0.5, y: 1 }, tint: '#10241e', material }));
}

const outline = await Shader.wgsl<{ thickness: number; ink: string }>(`
  var<uniform> thickness: f32;
  var<uniform> ink: vec4f;

  fn shade(color: vec4f) -> vec4f {
    var near = 0.0;
    for (var angle = 0.0; angle < 6.28; angle += 0.5236) {
      near = max(near, read_near(thickness * vec2f(cos(angle), sin(angle))).a);
    }
    return color + ink * near * (1.0 - color.a);
  }`);
const halo = new ShaderFilter(outline, { reach: 3, uniforms: { ink: 'gold' } });
scene.add(new Sprite(tree(), { x: width * 0.75, y: height - 130, scale: 2, filters: [halo] }));

renderer.warmUp({ scenes: true });
renderer.run(({ time }) => {
  halo.uniforms.thickness = 2 + Math.sin(time * 3);
});

import { Renderer, Sprite, Texture, TileSprite } from 'quadrille';
import { ConeLight, Light, PointLight, ShadowCaster, setMaps } from 'quadrille/lighting';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas });
const { scene } = renderer;

/** A square of one colour, and its normal map. `slopeAt` is asked from -1 to 1, and gives nothing outside the art. */
function relief(
  side: number,
  color: number[],
  slopeAt: (x: number, y: number) => number[] | undefined,
): Texture {
  const [colors, normals] = [new ImageData(side, side), new ImageData(side, side)];
  for (let at = 0; at < side * side; at++) {
    const slope = slopeAt(((at % side) * 2 + 1) / side - 1, (Math.floor(at / side) * 2 + 1) / side - 1);
    if (!slope) continue;
    const normal = [slope[0], -slope[1], 1].map((part) => 127.5 + (127.5 * part) / Math.hypot(...slope, 1));
    colors.data.set([...color, 255], 4 * at);
    normals.data.set([...normal, 255], 4 * at);
  }
  const [texture, normal, specular] = [colors, normals, colors].map((map) =>
    Texture.fromPixels(map, { resolution: 2 }),
  );
  setMaps(texture, { normal, specular, shininess: 64 });
  return texture;
}

const slab = relief(100, [190, 180, 170], (x, y) => [x ** 15 * 2, y ** 15 * 2]);
const dome = relief(80, [220, 220, 230], (x, y) => {
  const height = Math.sqrt(1 - x * x - y * y);
  return height > 0 ? [x / height, y / height] : undefined;
});

Object.assign(scene, { lit: true, ambientLight: '#181c2c' });
scene.add(new TileSprite(slab, { width: 4000, height: 4000, origin: 0 }));
for (let index = 0; index < 12; index++) {
  const place = { x: 130 + (index % 4) * 180, y: 85 + Math.floor(index / 4) * 140 };
  scene.add(new Sprite(dome, place));
  scene.add(new ShadowCaster({ circle: 20 }, place));
}

const lamps = ['#ff9040', '#40a0ff'].map((color) => [
  scene.add(new Light({ color, radius: 380, height: 60, intensity: 2, shadows: true, softness: 8 })),
  scene.add(new PointLight({ color, radius: 24, intensity: 0.4 })),
]);
const beam = {
  color: '#c0ffb0',
  radius: 700,
  intensity: 0.6,
  innerAngle: 0.2,
  outerAngle: 0.5,
  shadows: true,
};
const lighthouse = scene.add(new ConeLight({ x: 400, y: 440, ...beam }));

renderer.run(({ time }) => {
  lamps.forEach((nodes, index) => {
    const place = { x: 400 + 300 * Math.sin(time * 0.4 + 3.6 * index - 0.7), y: 155 + 140 * index };
    for (const node of nodes) Object.assign(node, place);
  });
  lighthouse.rotation = Math.sin(time * 0.5 + 0.5) - Math.PI / 2;
});

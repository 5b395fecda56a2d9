import { Renderer, SpriteBatch } from 'quadrille';
import { spark } from '../art.ts';

const STARS = 100_000;

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, background: '#070914' });
const galaxy = renderer.scene.add(new SpriteBatch([spark()], { length: STARS, blendMode: 'add' }));

const radii = Float32Array.from({ length: STARS }, () => Math.random() ** 1.3);
const angles = radii.map(
  (radius, star) => star * Math.PI + radius * 7 + Math.tan(Math.random() * 2.8 - 1.4) * 0.3,
);
galaxy.setColors(
  [...radii].flatMap((radius) => [255 - 190 * radius, 120, 50 + 205 * radius, 3 + 30 * radius]),
);

const positions = new Float32Array(STARS * 2);
renderer.run(({ time }) => {
  const reach = renderer.width * 0.45;
  for (let star = 0; star < STARS; star++) {
    const angle = angles[star] - time * (0.3 - 0.1 * radii[star]);
    positions[star * 2] = Math.cos(angle) * radii[star] * reach;
    positions[star * 2 + 1] = Math.sin(angle) * radii[star] * reach * 0.55;
  }
  galaxy.setPositions(positions);
  renderer.scene.camera.center = galaxy;
});

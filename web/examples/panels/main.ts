import { NineSlice, Renderer, TileSprite } from 'quadrille';
import { checks, panel } from '../art.ts';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas });
const { scene } = renderer;

const backdrop = scene.add(new TileSprite(checks('#1b2140', '#161a33'), { origin: 0, tileRotation: 0.4 }));
const art = panel();
const stretched = scene.add(new NineSlice(art));
const tiled = scene.add(new NineSlice(art, { tileX: true, tileY: true }));

renderer.run(({ delta, time }) => {
  const { width, height } = renderer;
  Object.assign(backdrop, { width, height });
  backdrop.tilePositionX += 30 * delta;
  [stretched, tiled].forEach((slices, index) => {
    slices.x = width * (0.27 + 0.46 * index);
    slices.y = height / 2;
    slices.width = width * (0.3 + 0.1 * Math.sin(time));
    slices.height = height * (0.5 + 0.2 * Math.cos(time * 0.7));
  });
});

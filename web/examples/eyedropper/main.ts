import { Container, Renderer, Sprite, Texture, TileSprite } from 'quadrille';
import { ColorMatrix } from 'quadrille/effects';
import { Sampler } from 'quadrille/painting';
import { checks, tree } from '../art.ts';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, background: '#10131f' });
const { scene } = renderer;

// A sampler's region is measured from the top left of this box, so here it is in the screen's units.
const park = scene.add(new Container({ filterArea: { x: 0, y: 0, width: 500, height: 450 } }));
park.add(new TileSprite(checks('#9fd8cb', '#2d6a8a'), { origin: 0, width: 500, height: 450 }));
const oak = tree();
for (const x of [90, 250, 410]) park.add(new Sprite(oak, { x, y: 240, scale: 2 }));

// What comes back is shown enlarged, beside the picture.
const SIDE = 24;
const lens = scene.add(new Sprite(oak, { x: 650, y: 225, visible: false }));
const sampler = new Sampler(({ pixels }) => {
  const texture = Texture.fromPixels(pixels, { sampling: 'nearest' });
  Object.assign(lens, { texture, scale: 260 / pixels.width, visible: true });
  texture.destroy();
});
const aim = (x: number, y: number) => {
  sampler.region = { x: x - SIDE / 2, y: y - SIDE / 2, width: SIDE, height: SIDE };
};
aim(240, 290);
canvas.addEventListener('pointermove', (event) => {
  const { x, y } = renderer.pointerToScreen(event);
  aim(x, y);
});

const tone = new ColorMatrix();
park.filters.push(tone, sampler);
renderer.run(({ time }) => tone.reset().hue(time / 2));

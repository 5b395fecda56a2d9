import { Animation, Container, Renderer, Sprite } from 'quadrille';
import { TileLayer, Tileset } from 'quadrille/tiles';
import { hopFrames, paint, tree } from '../art.ts';

const [WATER, WAVE, SAND, GRASS] = [1, 2, 3, 4];
const SIDE = 512;

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, background: '#2b6a9b' });
const { scene } = renderer;

// Rows of whole pixels, so that the diamonds interlock.
const diamonds = ['#2f74a8', '#3a82b8', '#dfc78f', '#5aa45c', '#529b57'].map((color) =>
  paint(64, 32, (pen) => {
    pen.fillStyle = color;
    for (let y = 0; y < 32; y += 0.5) {
      const reach = 32 - Math.abs(2 * y - 31.5);
      pen.fillRect(32 - reach, y, 2 * reach, 0.5);
    }
  }),
);
const grid = { width: 64, height: 32, shape: 'isometric' } as const;
const size = { width: SIDE, height: SIDE };
const ground = scene.add(
  new TileLayer(
    new Tileset(diamonds, {
      animations: {
        1: [
          [1, 0.7],
          [0, 0.7],
        ],
      },
    }),
    { grid, size },
  ),
);
const actors = scene.add(new Container({ sortByY: true }));
const trees = actors.add(
  new TileLayer(new Tileset([tree()], { offset: { x: -8, y: -8 } }), { grid, size, sortRows: true }),
);

for (let y = 0; y < SIDE; y++) {
  for (let x = 0; x < SIDE; x++) {
    const height = Math.cos(x / 5) + Math.cos(y / 4) + Math.sin((x + y) / 7) * 0.6;
    const variant = Math.random() < 0.3 ? 1 : 0;
    ground.put(x, y, height < 0 ? [WATER, WAVE][variant] : height < 0.45 ? SAND : GRASS + variant);
    if (height > 1 && Math.random() < 0.15) trees.put(x, y, 1);
  }
}

const frames = hopFrames();
const hopper = actors.add(new Sprite(frames[0], { origin: { x: 0.5, y: 0.94 }, tint: 'coral', scale: 0.7 }));
hopper.play(new Animation(frames, { rate: 24 }), { repeat: Infinity });
const home = ground.cellCenter(251, 251);
scene.camera.center = home;

canvas.addEventListener('wheel', (event) => (scene.camera.zoom *= 2 ** (-event.deltaY / 400)), {
  passive: true,
});
canvas.addEventListener('pointerdown', (event) => {
  const { x, y } = trees.cellAt(scene.camera.screenToWorld(renderer.pointerToScreen(event)));
  if (ground.get(x, y) >= GRASS) trees.put(x, y, 1 - trees.get(x, y));
});
renderer.run(({ time }) => {
  hopper.x = home.x + Math.sin(time / 2) * 150;
  hopper.y = home.y + Math.cos(time / 2) * 70;
});

import { Animation, Container, Renderer, Sprite, TileSprite } from 'quadrille';
import { checks, hopFrames, tree } from '../art.ts';

const WORLD = { x: 0, y: 0, width: 2400, height: 1600 };
const FEET = { x: 0.5, y: 0.93 };

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas });
const { scene } = renderer;
scene.add(new TileSprite(checks('#5aa862', '#54a05d'), { ...WORLD, origin: 0 }));

const standing = scene.add(new Container({ sortByY: true }));
const treeArt = tree();
for (let count = 0; count < 120; count++) {
  standing.add(
    new Sprite(treeArt, { x: Math.random() * WORLD.width, y: Math.random() * WORLD.height, origin: FEET }),
  );
}
const hop = new Animation(hopFrames(), { rate: 20 });
const hero = standing
  .add(new Sprite(hop.frames[0], { origin: FEET, tint: 'coral' }))
  .play(hop, { repeat: Infinity });

scene.camera.bounds = WORLD;
scene.camera.follow(hero, { lerp: 0.1, deadZone: { width: 120, height: 80 } });
const viewport = { x: 12, y: 12, width: 192, height: 128 };
scene.addCamera({ viewport, zoom: 0.075, background: '#10131f', bounds: WORLD });

// A click fells a tree.
canvas.addEventListener('pointerdown', (event) => {
  const node = scene.pick(renderer.pointerToScreen(event));
  if (!(node instanceof Sprite) || node === hero) return;
  node.destroy();
  scene.camera.shake(0.2, 0.01);
});

renderer.run(({ time }) => {
  hero.x = 1200 + 900 * Math.sin(time / 5);
  hero.y = 800 + 600 * Math.sin(time / 3);
});

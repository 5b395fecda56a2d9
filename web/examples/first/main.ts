import { Renderer, Sprite } from 'quadrille';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, background: '#1b2140' });
const texture = await renderer.load.texture(new URL('star.png?no-inline', import.meta.url));
const star = renderer.scene.add(new Sprite(texture, { x: renderer.width / 2, y: renderer.height / 2 }));

renderer.run(({ delta }) => {
  star.rotation += delta;
});

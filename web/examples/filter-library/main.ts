import { Container, Renderer, Sprite } from 'quadrille';
import { Bloom, Bokeh, Crt, Godrays, Outline, Shine, Shockwave } from 'quadrille/filters';
import { between, gradient, ridge, spark, tree } from '../art.ts';

const [WIDTH, HEIGHT] = [800, 450];

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, width: WIDTH, height: HEIGHT });
const { scene } = renderer;

const sky = gradient(HEIGHT, ['#101840', '#4a3070', '#d06858']);
const rays = new Godrays({ parallel: false, center: { x: 0.7, y: 0.8 }, rays: 16, gain: 0.6 });
// A filter stretches with its node, so this one is on a container.
scene.add(new Container({ filters: [rays] })).add(new Sprite(sky, { origin: 0, scaleX: WIDTH }));
scene.add(new Sprite(ridge(), { origin: 0, y: 300, scaleY: 1.2, tint: '#281848' }));

// One filter can be in many lists.
const [art, star] = [tree(), spark()];
const [outline, shine] = [
  new Outline({ thickness: 3, color: 'gold', threshold: 0.5 }),
  new Shine({ delay: 1, progress: 0.4 }),
];
const lens = new Bokeh({ radius: 9, amount: 30 });
for (let x = 160; x < WIDTH - 100; x += 160) {
  scene.add(new Sprite(art, { x, y: 330, scale: 1.4, filters: [shine, outline] }));
}
for (let count = 0; count < 24; count++) {
  scene.add(new Sprite(star, { x: between(0, WIDTH), y: between(0, 220), filters: [lens] }));
}

// A click sends out a ripple.
const wave = new Shockwave({ wavelength: 90, amplitude: 12, fadeRadius: 700, edges: 'clamp' });
scene.camera.filters.push(new Bloom({ threshold: 0.7, amount: 0.6 }), wave, new Crt({ lineContrast: 0.12 }));
canvas.addEventListener('pointerdown', (event) => {
  const { x, y } = renderer.pointerToScreen(event);
  Object.assign(wave, { center: { x: x / WIDTH, y: y / HEIGHT }, radius: 0 });
});

renderer.run(({ delta }) => {
  wave.radius += delta * 400;
});

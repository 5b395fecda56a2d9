import { Container, Renderer, Sprite } from 'quadrille';
import { BackdropBlur, ColorMatrix, Glow, Vignette } from 'quadrille/effects';
import { DynamicTexture, RenderTexture } from 'quadrille/painting';
import { between, glow, gradient, paint, ridge, spark } from '../art.ts';

const [WIDTH, HEIGHT] = [800, 450];

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, width: WIDTH, height: HEIGHT });
const { scene } = renderer;
scene.camera.filters.push(new Vignette({ strength: 0.5 }));

// The sky is painted once, and is one sprite from then on.
const sky = new DynamicTexture(WIDTH * 2, HEIGHT * 2, { resolution: 2 });
sky.repeat(gradient(HEIGHT, ['#0b0d2b', '#2a1a5e', '#8c2f7b', '#ff8c6b', '#ff8c6b']));
const star = spark();
for (let count = 0; count < 400; count++) {
  const y = between(0, 260);
  sky.stamp(star, { x: between(0, WIDTH), y, scale: between(0.2, 0.6), alpha: 1 - y / 260 });
}
scene.add(new Sprite(sky.render().texture, { origin: 0 }));

// A mask cuts slits in the sun, and the glow of its container follows them.
const disc = paint(220, 220, (pen) => {
  pen.arc(110, 110, 109, 0, 2 * Math.PI);
  pen.fill();
  for (let slit = 0; slit < 7; slit++) pen.clearRect(0, 90 + slit * 19, 220, 2 + slit * 1.4);
});
const halo = new Glow({ color: '#ff4f9a', distance: 60 });
const sun = scene.add(new Container({ x: 500, y: 215, filters: [halo] }));
const fire = gradient(220, ['#fff3a0', '#ffb35c', '#ff4f9a']);
sun.add(new Sprite(fire, { scaleX: 220, mask: sun.add(new Sprite(disc)) }));

['#5b2470', '#351a58', '#150f33'].forEach((tint, row) => {
  scene.add(new Sprite(ridge(), { origin: 0, y: 285 + row * 40, scaleY: 1.2, tint }));
});

// Each frame fades the trail a little, and adds to it.
const hues = new ColorMatrix();
const trail = scene.add(
  new RenderTexture(WIDTH, HEIGHT, { origin: 0, renderMode: 'all', blendMode: 'add', filters: [hues] }),
);
const firefly = new Sprite(glow(14), { tint: '#5ff5ff' });
let flown = 0;

const glass = paint(280, 150, (pen) => {
  Object.assign(pen, { fillStyle: '#ffffff26', strokeStyle: '#ffffff70' });
  pen.roundRect(1, 1, 278, 148, 20);
  pen.fill();
  pen.stroke();
  Object.assign(pen, { fillStyle: '#fff', font: '600 26px sans-serif' });
  pen.fillText('Frosted glass', 24, 48);
  pen.font = '15px sans-serif';
  pen.fillText('Move the pointer', 24, 74);
});
const panel = scene.add(new Sprite(glass, { x: 330, y: 290, filters: [new BackdropBlur({ sigma: 10 })] }));
canvas.addEventListener('pointermove', (event) => Object.assign(panel, renderer.pointerToScreen(event)));

renderer.run(({ time }) => {
  halo.outerStrength = 1.6 + Math.sin(time * 2) * 0.3;
  hues.reset().hue(Math.sin(time / 2));
  trail.dynamic.fill('#00000014');
  for (; flown < time + 2; flown += 1 / 360) {
    trail.dynamic.draw(firefly, {
      x: 400 - Math.cos(flown * 1.1) * 320,
      y: 210 + Math.sin(flown * 2.6) * 120,
    });
  }
});

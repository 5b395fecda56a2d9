import { Animation, Renderer, Sprite } from 'quadrille';
import { hopFrames } from '../art.ts';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, background: '#39476e' });
const { scene } = renderer;
const hop = new Animation(hopFrames(), { rate: 16 });

for (let index = 0; index < 7; index++) {
  const blob = scene.add(new Sprite(hop.frames[0], { x: (index - 3) * 108, scale: 1.5 }));
  let hue = index * 50;
  const recolor = () => (blob.tint = `hsl(${(hue += 25) % 360} 85% 70%)`);
  recolor();
  blob.play(hop, { repeat: Infinity, startFrame: index, repeatDelay: 0.1 });
  blob.on('animationrepeat', recolor);
}

// A click stops and starts the clock.
canvas.addEventListener('click', () => (scene.paused = !scene.paused));
renderer.run(() => (scene.camera.center = { x: 0, y: 0 }));

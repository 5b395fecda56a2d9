import { Renderer } from 'quadrille';
import { Graphics, IsoBox, LinearGradient, Star } from 'quadrille/shapes';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, background: '#27324d' });
const { scene } = renderer;

const dusk = new LinearGradient({
  from: { x: 0, y: -60 },
  to: { x: 0, y: 50 },
  stops: ['#f2c14e', '#e4572e'],
});
const heart = scene.add(new Graphics({ x: 150, y: 130, scale: 1.6 }));
heart.path('M0 42C-70-8-32-62 0-26 32-62 70-8 0 42z').fill(dusk);
heart.stroke({ width: 6, alpha: 0.4, align: 'outside', join: 'round' });

const outline = { width: 5, color: '#f4e6c4', join: 'round' } as const;
const star = scene.add(new Star({ x: 400, y: 120, fill: '#4fb8a8', stroke: outline }));
scene.add(new IsoBox({ x: 650, y: 160, width: 130, height: 75 }));
const chart = scene.add(new Graphics({ x: 40, y: 330 }));

renderer.run(({ time }) => {
  star.innerRadius = 32 + 10 * Math.sin(time * 3);
  const wave = Array.from({ length: 181 }, (_, at) => ({
    x: at * 4,
    y: Math.sin(at / 9 + time * 2) * 45 + Math.sin(at / 3.1 - time) * 14,
  }));
  chart.clear().polyline(wave).stroke({ width: 3, color: '#f2c14e' });
  chart.polyline(wave).lineTo(720, 90).lineTo(0, 90).fill({ color: '#f2c14e', alpha: 0.2 });
  chart.line(0, 0, 720, 0).stroke({ dashes: [8, 6], dashOffset: time * 20, alpha: 0.6 });
});

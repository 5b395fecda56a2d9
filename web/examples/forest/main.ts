import { Animation, Renderer } from 'quadrille';
import { GpuLayer, Motion } from 'quadrille/particles';
import { between, fir, glow, gradient, grass, paint, ridge } from '../art.ts';

/** How far the camera goes each way. */
const TRAVEL = 1200;
const BANKS = 7;
const [WIDTH, HEIGHT] = [1200, 450];

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas });
const { camera } = renderer.scene;
const forest = renderer.scene.add(new GpuLayer());

const light = glow(128);
const sky = gradient(300, ['#3c3c78', '#a8609c', '#ffa078', '#ffd8a0']);
forest.add({ texture: sky, scaleX: WIDTH, originX: 0, originY: 0, scrollFactor: 0 });
for (const scale of [6, 2, 1, 0.6, 0.5]) {
  forest.add({
    texture: light,
    x: 520,
    y: 150,
    scale,
    tint: scale > 2 ? '#ffc080' : '#fff4d8',
    scrollFactor: 0,
  });
}

const ease = 'sine-in-out';
const breeze = new Motion({ sway: { from: -0.012, to: 0.025, duration: 2.2, ease } });
const drift = new Motion({
  x: { to: 60, duration: 4.3, ease },
  y: { to: 25, duration: 2.9, ease },
  alpha: { to: 0.1, duration: 1.1, ease },
});
const [firs, ridges, tufts] = [[0.02, 0.1, 0.3].map(fir), [ridge(), ridge()], [grass(), grass()]];
const mist = gradient(90, ['#fff0', '#fff', '#fff']);

for (let bank = 0; bank < BANKS; bank++) {
  const near = bank / (BANKS - 1);
  const [ground, reach] = [215 + near ** 1.15 * 220, TRAVEL * pace(near) + 200];
  const scatter = (gap: number, add: (x: number) => void) => {
    for (let x = -reach; x < reach + WIDTH; x += gap * between(0.3, 1.7)) add(x);
  };
  scatter(4 + near ** 4 * 130 + near ** 20 * 200, (x) => {
    const scale =
      (0.15 + near * 0.2 + near ** 5 * 1.1) * between(0.6, 1.15) * (1 + Math.sin(x / 90 + bank * 2) * 0.25);
    const tree = { texture: anyOf(firs), x, y: ground + 20, scale, motion: breeze, start: x / 300 };
    forest.add({ ...tree, ...distance(near - between(0, 0.07)) });
  });
  for (let x = -reach; x < reach + WIDTH + 800; x += 798) {
    forest.add({ texture: ridges[bank % 2], x, y: ground + 120, ...distance(near) });
  }
  if (near < 1) {
    const band = { texture: mist, y: ground + 120, scaleX: WIDTH, scaleY: 1.5, originX: 0, alpha: 0.5 };
    forest.add({ ...distance(near), ...band, tint: fog(near * 0.6, 1), ambient: 0, scrollFactorX: 0 });
    continue;
  }
  // Tufts downwind start later, so gusts run through the grass.
  scatter(3, (x) => {
    const tuft = { texture: anyOf(tufts), x, y: ground + between(12, 35), scale: between(0.5, 1.25) };
    forest.add({ ...tuft, ...distance(near), motion: breeze, start: x / 300, strength: 10 });
  });
  scatter(22, (x) => {
    const fly = { texture: light, x, y: ground - between(0, 110), scale: between(0.04, 0.09) };
    forest.add({ ...fly, ...distance(near), tint: '#ffe890', motion: drift, start: between(0, 60) });
  });
}

const wings = [1, 4, 9, 13, 9, 4].map((tip) =>
  paint(24, 16, (pen) => {
    pen.fillStyle = '#fff';
    pen.fill(new Path2D(`M0 ${tip} Q8 1 12 8 Q16 1 24 ${tip} Q16 5 12 11 Q8 5 0 ${tip}`));
  }),
);
const bird = new Animation(wings, { rate: 9 });
const crossing = new Motion({ x: { from: -1000, to: 1000, duration: 60, delay: -30, cycle: 'loop' } });
for (let count = 0; count < 9; count++) {
  const place = { x: between(300, 500), y: between(60, 130), scale: between(0.5, 0.9) };
  forest.add({ texture: bird, ...place, ...distance(0.6), motion: crossing, start: Math.random() });
}

camera.origin = { x: 0, y: 0 };
renderer.run(({ time }) => {
  camera.zoom = Math.max(renderer.height / HEIGHT, renderer.width / WIDTH);
  camera.scrollX = Math.sin(time / 16) * TRAVEL;
});

/** The depth, parallax and colours of a distance. `near` is 0 at the back and 1 at the front. */
function distance(near: number) {
  const haze = Math.min(1 - near, 1) ** 0.8;
  const [tint, ambient] = [rgb([24, 30, 52].map((channel) => channel * (1 - haze))), fog(near, haze)];
  return { originY: 1, originX: 0.5, depth: near + 1, scrollFactorX: pace(near), tint, ambient };
}

function pace(near: number): number {
  return 0.05 + near * near;
}

/** Warm where the sun reaches it, and cool among the nearer trees. */
function fog(near: number, thickness: number): string {
  return rgb([232 - 170 * near, 146 - 85 * near, 140 + 20 * near].map((channel) => channel * thickness));
}

function rgb(channels: number[]): string {
  return `rgb(${channels.map(Math.round).join(' ')})`;
}

function anyOf<T>(choices: T[]): T {
  return choices[Math.floor(between(0, choices.length))];
}

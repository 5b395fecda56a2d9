import { Renderer, Sprite } from 'quadrille';
import { Emitter } from 'quadrille/particles';
import { between, fir, glow, gradient, paint, ridge } from '../art.ts';

const HEARTH = { x: 220, y: 395 };
const SHELLS = ['#ff4868', '#48b0ff', '#ffb848', '#c070ff', '#58f0a0'];
const ADD = { blendMode: 'add' } as const;
const FOOT = { x: 0.5, y: 1 };

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, background: '#04050c' });
const { scene } = renderer;
const light = glow(128);
scene.add(
  new Sprite(gradient(360, ['#04050c', '#0c1230', '#1c2050', '#48386c']), { origin: 0, scaleX: 800 }),
);

// Fireworks: rockets burst where they die, into stars that drag slows.
const rockets = scene.add(
  new Emitter(
    glow(40, 4),
    {
      rate: 1.8,
      lifespan: { min: 1, max: 1.3 },
      zones: [450, 680, 340, 570].map((x) => ({ shape: { circle: { x, y: 350, radius: 15 } } })),
      velocityY: { min: -330, max: -260 },
      gravityY: 200,
      align: true,
      tint: '#ffc880',
    },
    ADD,
  ),
);
const comet = paint(40, 3, (pen) => {
  const fade = pen.createLinearGradient(0, 0, 40, 0);
  fade.addColorStop(0, '#fff0');
  fade.addColorStop(1, '#fff');
  pen.fillStyle = fade;
  pen.fill(new Path2D('M0 1.5 L38 0.5 L40 1.5 L38 2.5'));
});
const stars = scene.add(
  new Emitter(
    comet,
    {
      rate: 0,
      lifespan: { min: 1.4, max: 2.2 },
      // The speeds of a sphere seen from one side, which crowd towards its rim.
      speed: Array.from({ length: 40 }, (_, at) => Math.sqrt(1 - (at / 40) ** 2) * 200),
      drag: 2,
      gravityY: 22,
      align: true,
      scaleX: { keys: [0.1, 0.9, 0.8, 0.6, 0.35, 0.15] },
      alpha: { keys: [0.3, 1, 1, 1, 0.8, 0.4, 0] },
    },
    ADD,
  ),
);
const flashes = scene.add(
  new Emitter(light, { rate: 0, lifespan: 1.6, scale: 2.6, alpha: { start: 0.45, end: 0 } }, ADD),
);
rockets.on('death', ({ number, x, y }) => {
  const tint = SHELLS[number % SHELLS.length];
  stars.burst(200, { x, y }, (star) => (star.tint = tint));
  flashes.burst(1, { x, y }, (flash) => (flash.tint = tint));
});

scene.add(new Sprite(ridge(), { origin: 0, y: 295, tint: '#181836' }));
const tree = fir(0.05);
for (let count = 0; count < 110; count++) {
  const [x, near] = [between(0, 800), count / 110];
  const scale = between(0.1, 0.2) + near * (Math.abs(x - 460) / 460) ** 3 * 0.9;
  scene.add(
    new Sprite(tree, {
      x,
      y: 360 + near * 20,
      scale,
      origin: FOOT,
      tint: near < 0.5 ? '#14162c' : '#090b16',
    }),
  );
}
scene.add(new Sprite(ridge(), { origin: 0, y: 322, tint: '#080911' }));

// Fire: smoke behind, then logs, and flames and embers that add their light.
const bed = [{ shape: { ellipse: { x: 0, y: 0, radiusX: 32, radiusY: 5 } } }];
const shine = scene.add(new Sprite(light, { ...HEARTH, ...ADD, scaleX: 4.5, scaleY: 2.6, tint: '#c85a1c' }));
scene.add(
  new Emitter(
    light,
    {
      rate: 12,
      lifespan: { min: 3, max: 5 },
      zones: bed,
      y: -70,
      velocityY: { min: -75, max: -50 },
      gravityX: -10,
      scale: { start: 0.4, end: { min: 1.2, max: 2 } },
      alpha: { keys: [0, 0.5, 0.35, 0.2, 0] },
      colors: ['#d07838', '#7a6058', '#585a6c', '#485068'],
    },
    HEARTH,
  ),
);
const log = paint(70, 14, (pen) => {
  Object.assign(pen, { strokeStyle: '#2c160c', lineWidth: 13, lineCap: 'round', fillStyle: '#8c5430' });
  pen.stroke(new Path2D('M7 7 H63'));
  pen.fill(new Path2D('M6 1 a5 6 0 1 0 0.1 0 M14 2 L62 3 L14 4 M20 8 L56 8 L20 9'));
});
for (const rotation of [-0.2, Math.PI + 0.2, -0.6, Math.PI + 0.65]) {
  scene.add(new Sprite(log, { ...HEARTH, rotation, scale: 0.85, origin: { x: 0.9, y: 0.5 } }));
}
const tongue = paint(40, 70, (pen) => {
  Object.assign(pen, { fillStyle: '#fff', filter: 'blur(4px)' });
  pen.fill(new Path2D('M22 3 C14 24 40 40 30 58 C24 68 10 66 8 52 C6 36 14 24 22 3'));
});
scene.add(
  new Emitter(
    tongue,
    {
      rate: 100,
      lifespan: { min: 0.5, max: 1 },
      zones: bed,
      y: -8,
      // Drawn towards the middle as they rise, they make a point.
      moveToX: { min: -16, max: 12 },
      velocityY: { min: -50, max: -10 },
      gravityY: -190,
      scaleX: { start: [-0.9, 0.9], end: 0 },
      scaleY: { start: 0.5, end: 0.9 },
      alpha: { keys: [0, 0.35, 0.4, 0.35, 0] },
      colors: ['#ffa048', '#ff7420', '#e84c10', '#a81c08'],
    },
    { ...HEARTH, ...ADD },
  ),
);
scene.add(
  new Emitter(
    glow(9, 4),
    {
      rate: 25,
      lifespan: { min: 1, max: 2.5 },
      zones: bed,
      velocityY: { min: -130, max: -60 },
      accelerationX: { start: { min: -60, max: 60 }, end: { min: -90, max: 50 } },
      align: true,
      alpha: { start: 1, end: 0, ease: 'cubic-in' },
      colors: ['#fff0b0', '#ffb040', '#ff5818'],
    },
    { ...HEARTH, ...ADD },
  ),
);

// Rain: drops die on the ground, and some leave a ripple there.
const rain = scene.add(
  new Emitter(glow(40, 2), {
    rate: 450,
    zones: [{ shape: { rect: { x: 0, y: -40, width: 920, height: 10 } } }],
    angle: 1.8,
    speed: { min: 550, max: 800 },
    align: true,
    tint: '#b4ccf0',
    alpha: { min: 0.2, max: 0.7 },
    deathZones: [{ shape: { rect: { x: -200, y: 410, width: 1200, height: 100 } } }],
  }),
);
const ring = paint(32, 8, (pen) => {
  pen.strokeStyle = '#8ca0d0';
  pen.ellipse(16, 4, 15, 3, 0, 0, 2 * Math.PI);
  pen.stroke();
});
const ripples = scene.add(
  new Emitter(ring, {
    rate: 0,
    lifespan: 0.5,
    y: { min: -20, max: 35 },
    scale: { start: 0.1, end: 0.9 },
    alpha: { start: 0.6, end: 0 },
  }),
);
rain.on('death', ({ number, x, y }) => number % 3 === 0 && ripples.burst(1, { x, y }));

// Start with the show under way.
for (let step = 0; step < 108; step++) scene.advance(1 / 30);

renderer.run(({ time }) => {
  shine.alpha = 0.7 + Math.sin(time * 11) * Math.sin(time * 4.3) * 0.08;
  scene.camera.zoom = Math.max(renderer.width / 800, renderer.height / 450);
  scene.camera.center = { x: 400, y: 225 };
});

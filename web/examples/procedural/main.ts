import { Renderer, TileSprite } from 'quadrille';
import {
  CellNoise3d,
  ColorRamp,
  Gradient,
  GradientMap,
  Procedural,
  ShaderTexture,
  SimplexNoise2d,
} from 'quadrille/procedural';
import { Text } from 'quadrille/text';

const [WIDTH, HEIGHT] = [800, 450];

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, width: WIDTH, height: HEIGHT });
const { scene } = renderer;

// The sea evolves, so it is worked out in each frame.
const sea = new CellNoise3d({ cells: { x: 24, y: 14 }, colorStart: '#062a58', colorEnd: '#1c78b8' });
scene.add(new Procedural(WIDTH, HEIGHT, sea, { origin: 0 }));

// The islands are heights, which a ramp turns into land. Below the shore it is clear.
const heights = new SimplexNoise2d({ cells: { x: 4, y: 2 }, octaves: 5, valueFactor: 0.35, seed: 11 });
const land = new ColorRamp([
  { start: 0.42, end: 0.55, colorStart: '#40e0e000', colorEnd: '#80f0e0c0', curve: 'curve-end' },
  { end: 0.58, colorStart: '#f0e0a8' },
  { end: 0.8, colorStart: '#68b848', colorEnd: '#205830' },
  { end: 0.95, colorStart: '#686050', colorEnd: 'white' },
]).split(2, 4, true);
scene.add(new Procedural(WIDTH, HEIGHT, heights, { origin: 0, filters: [new GradientMap({ ramp: land })] }));

// Clouds are one small texture that tiles.
const mist = { cells: 2, octaves: 4, warp: 0.15, valueAdd: 0.05, colorStart: '#ffffff00' };
const clouds = new ShaderTexture(256, 256, new SimplexNoise2d(mist));
const sky = scene.add(
  new TileSprite(clouds.texture, { width: WIDTH, height: HEIGHT, origin: 0, tileScaleX: 3, tileScaleY: 2 }),
);

// A generator is a filter too.
const gold = new Gradient({ ramp: ColorRamp.through(['white', 'gold', '#e05020']), vector: { x: 0, y: 1 } });
const label = scene.add(new Text('Archipelago', { size: 48, weight: 700, x: 20, y: 12, filters: [gold] }));

// The CPU knows the same heights.
const ground = heights.probe(WIDTH, HEIGHT);
canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  const height = ground.valueAt(offsetX / canvas.clientWidth, offsetY / canvas.clientHeight);
  label.text = height < 0.55 ? 'Sea' : `${Math.round((height - 0.55) * 5000)} m`;
});

renderer.run(({ time }) => {
  sea.offset = [0, 0, time / 2];
  sky.tilePositionX = time * 6;
});

import { Renderer } from 'quadrille';
import { Mesh, PerspectiveQuad, Rope } from 'quadrille/meshes';
import { checks, tree } from '../art.ts';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, background: '#27324d' });
const { scene } = renderer;

const card = scene.add(new PerspectiveQuad(checks('#f4e6c4', '#c8553d'), { x: 150, y: 170 }));
const ribbon = scene.add(new Rope(checks('#9fd8cb', '#2d6a8a'), { y: 370, thickness: 36, repeats: true }));
const oak = scene.add(new Mesh(tree(), { x: 560, y: 170, scale: 2.5, rows: 10 }));
const rest = oak.getPositions();

renderer.run(({ time }) => {
  const corner = (side: number, level: number) => {
    const nearness = 400 / (400 + side * 90 * Math.sin(time + 0.8));
    return { x: side * 90 * Math.cos(time + 0.8) * nearness, y: level * 100 * nearness };
  };
  card.corners = [corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1)];

  const steps = Array.from({ length: 61 }, (_, step) => step);
  ribbon.points = steps.flatMap((step) => [40 + step * 12, 30 * Math.sin(step / 5 - time * 3)]);

  // Each `x` is followed by its `y`, and the last of those is the foot of the trunk.
  const lean = (at: number) => (rest.at(-1)! - rest[at + 1]) ** 2 * 0.002 * Math.cos(time * 2);
  oak.setPositions(rest.map((value, at) => (at % 2 === 0 ? value + lean(at) : value)));
});

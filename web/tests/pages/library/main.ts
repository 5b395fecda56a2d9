/** A page for measuring, with sprites, tiles, shapes, text and some of the library's filters. */

import { Renderer, Sprite } from 'quadrille';
import { Glow, Outline, Shockwave } from 'quadrille/filters';
import { Graphics } from 'quadrille/shapes';
import { Text } from 'quadrille/text';
import { TileLayer, Tileset } from 'quadrille/tiles';
import { tree } from '../../../examples/art.ts';

const renderer = await Renderer.create({ canvas: document.querySelector('canvas')! });
const { scene } = renderer;
const layer = new TileLayer(new Tileset([tree()]), {
  grid: { width: 80, height: 110 },
  size: { width: 1, height: 1 },
});
scene.add(layer).put(0, 0, 1);
layer.filters.push(new Glow({ distance: 40 }));
scene.add(new Sprite(tree(), { x: 300, y: 100, filters: [new Outline({ thickness: 3, color: 'gold' })] }));
scene.add(new Graphics()).circle(400, 200, 50).fill('teal');
scene.add(new Text('Oak', { x: 100, y: 40 }));
scene.camera.filters.push(new Shockwave());
renderer.run();

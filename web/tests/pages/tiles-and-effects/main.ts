/** A page for measuring, which keeps all of four entry points. */

import { Renderer } from 'quadrille';
import * as effects from 'quadrille/effects';
import * as shapes from 'quadrille/shapes';
import * as text from 'quadrille/text';
import * as tiles from 'quadrille/tiles';
import { tree } from '../../../examples/art.ts';

Object.assign(window, { effects, shapes, text, tiles });

const renderer = await Renderer.create({ canvas: document.querySelector('canvas')! });
const [grid, size] = [
  { width: 80, height: 110 },
  { width: 1, height: 1 },
];
const layer = renderer.scene.add(new tiles.TileLayer(new tiles.Tileset([tree()]), { grid, size }));
layer.put(0, 0, 1);
layer.filters.push(new effects.Glow({ distance: 40 }));
renderer.scene.add(new text.Text('Oak', { x: 100, y: 40 }));
renderer.run();

import { Renderer, Sprite, TileSprite } from 'quadrille';
import { ColorMatrix, DropShadow, Glow } from 'quadrille/effects';
import { Extern } from 'quadrille/extern';
import * as THREE from 'three';
import { checks, tree } from '../art.ts';
import { drawnByThree } from './three-extern.ts';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, backend: 'webgl2' });
const { scene } = renderer;

const [world, eye] = [new THREE.Scene(), new THREE.PerspectiveCamera(35, 1, 1, 20)];
const knot = new THREE.Mesh(
  new THREE.TorusKnotGeometry(1, 0.32, 160, 24),
  new THREE.MeshStandardMaterial({ color: '#ff8a3d', roughness: 0.3 }),
);
const sun = new THREE.DirectionalLight('white', 3);
sun.position.set(-2, 4, 3);
eye.position.z = 7;
world.add(knot, sun, new THREE.HemisphereLight('#9fd8ff', '#402030', 1));

// One tree stands behind the knot and one in front.
scene.add(new TileSprite(checks('#27324d', '#2e3b5a'), { width: 4000, height: 4000 }));
const oak = tree();
scene.add(new Sprite(oak, { x: 150, y: 200, scale: 3 }));
const code = () => drawnByThree(world, eye);
const large = scene.add(new Extern(400, 400, code(), { x: 290, y: 225, antialias: true }));
large.filters.push(new DropShadow({ offset: { x: 12, y: 16 }, sigma: 8 }));
scene.add(new Sprite(oak, { x: 410, y: 330, scale: 2.5 }));

const glowing = scene.add(new Extern(200, 200, code(), { x: 660, y: 120, antialias: true }));
glowing.filters.push(new ColorMatrix().hue(2.8), new Glow({ color: '#7fe8ff', distance: 20 }));
scene.add(new Extern(200, 200, code(), { x: 660, y: 330, resolution: 0.2, sampling: 'nearest' }));

renderer.run(({ time }) => knot.rotation.set(time * 0.4, time * 0.7, 0));

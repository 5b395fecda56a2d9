/**
 * PixiJS, with a bare renderer rather than an `Application`, `ParticleContainer` for bulk, and a render
 * group for whatever moves as a whole. Its `Culler` is left out: in `world` it costs more than it saves.
 */

import {
  Container,
  Graphics,
  Particle,
  ParticleContainer,
  Rectangle,
  Sprite,
  Texture,
  WebGLRenderer,
} from 'pixi.js';
import type { Sheet } from '../scenes/art.ts';
import { BACKGROUND, HEIGHT, WIDTH, type Scene } from '../scenes/catalog.ts';
import { placeAll, type Point } from '../scenes/motion.ts';
import { viewports, type SpriteStage } from '../scenes/sprites.ts';
import type { StartEngine } from './engine.ts';

export const start: StartEngine = async (canvas, _, { effect, mesh, vectors, text }) => {
  const labels = text && (await import('./pixi-text.ts'));
  const graphics = vectors && (await import('./pixi-vectors.ts'));
  const effects = effect && (await import('./pixi-effects.ts'));
  const meshes = mesh && (await import('./pixi-meshes.ts'));
  const renderer = new WebGLRenderer();
  await renderer.init({
    canvas,
    width: WIDTH,
    height: HEIGHT,
    background: BACKGROUND,
    antialias: false,
    useBackBuffer: effect === 'overlay',
    // Events, accessibility and DOM support are not fetched.
    skipExtensionImports: true,
  });

  // PixiJS has no cameras: the world is shifted and drawn again for each, behind a mask if there are several.
  const root = new Container();
  const viewport = root.addChild(new Container());
  const world = viewport.addChild(new Container({ isRenderGroup: true }));
  let cameras: Camera[] = [];
  const fill = (scene: Scene, sheets: Sheet[]) => {
    cameras = viewports(scene).map(({ x }) => ({ left: x, scroll: { x: 0, y: 0 } }));
    if (cameras.length > 1) {
      viewport.mask = viewport.addChild(new Graphics().rect(0, 0, WIDTH / cameras.length, HEIGHT).fill());
    }
    return spriteStage(world, cameras, scene, sheets);
  };
  return {
    spriteStage: fill,
    effectStage: effects && ((scene, sheets) => effects.effectStage(viewport, world, fill(scene, sheets))),
    meshStage:
      meshes &&
      ((scene, sheets) => ({
        ...fill(scene, []),
        addMesh: meshes.meshAdder(world, mesh, texturesOf(sheets)),
      })),
    vectorStage: graphics && ((scene) => graphics.vectorStage(world, fill(scene, []))),
    textStage:
      labels &&
      ((written) => {
        cameras = [{ left: 0, scroll: { x: 0, y: 0 } }];
        return labels.textStage(world, (y) => (cameras[0].scroll.y = y), written);
      }),
    render() {
      cameras.forEach(({ left, scroll }, index) => {
        viewport.x = left;
        world.position.set(-scroll.x, -scroll.y);
        renderer.render({ container: root, clear: index === 0 });
      });
    },
  };
};

interface Camera {
  left: number;
  scroll: Point;
}

function texturesOf(sheets: Sheet[]): Texture[] {
  return sheets.flatMap(({ canvas, frames }) => {
    const { source } = Texture.from(canvas);
    return frames.map(
      ({ x, y, width, height }) => new Texture({ source, frame: new Rectangle(x, y, width, height) }),
    );
  });
}

function spriteStage(
  world: Container,
  cameras: Camera[],
  scene: Scene,
  sheets: Sheet[],
): SpriteStage<Sprite, Container> {
  const textures = texturesOf(sheets);
  world.sortableChildren = scene.sorted ?? false;

  return {
    addSprite({ x, y, image, rotation, scale, additive }, parent = world) {
      const sprite = new Sprite({ texture: textures[image], anchor: 0.5, x, y, rotation, scale });
      if (additive) sprite.blendMode = 'add';
      return parent.addChild(sprite);
    },
    // Each container moves, so as a render group it spares its sprites from being transformed again.
    addContainer: ({ x, y }, parent = world) => parent.addChild(new Container({ x, y, isRenderGroup: true })),
    addBulk(seeds) {
      const particles = seeds.map(
        ({ x, y, image }) => new Particle({ texture: textures[image], x, y, anchorX: 0.5, anchorY: 0.5 }),
      );
      world.addChild(new ParticleContainer({ particles, dynamicProperties: { position: true } })).update();
      return (positions) => placeAll(particles, positions);
    },
    sortByY(sprites) {
      for (const sprite of sprites) sprite.zIndex = sprite.y;
    },
    scrollCamera: (camera, x, y) => (cameras[camera].scroll = { x, y }),
  };
}

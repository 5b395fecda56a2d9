/** Quadrille, through the package as a game would import it. */

import { Container, Renderer, Sprite, SpriteBatch, Texture } from 'quadrille';
import type { Sheet } from '../scenes/art.ts';
import { BACKGROUND, FRAME_SECONDS, HEIGHT, WIDTH, type Scene } from '../scenes/catalog.ts';
import { viewports, type SpriteStage } from '../scenes/sprites.ts';
import type { StartEngine } from './engine.ts';

export const start: StartEngine = async (
  canvas,
  backend,
  { map, swarm, particles, effect, filter, lighting, mesh, vectors, text, generated, ownCode },
) => {
  const labels = text && (await import('./quadrille-text.ts'));
  const procedural = generated && (await import('./quadrille-procedural.ts'));
  const graphics = vectors && (await import('./quadrille-vectors.ts'));
  const tiles = map && (await import('./quadrille-tiles.ts'));
  const timed = (swarm ?? particles) && (await import('./quadrille-particles.ts'));
  const effects = effect && (await import('./quadrille-effects.ts'));
  const library = filter && (await import('./quadrille-filters.ts'));
  await library?.importFilter(filter!);
  const lights = lighting && (await import('./quadrille-lighting.ts'));
  const meshes = mesh && (await import('./quadrille-meshes.ts'));
  const own = ownCode && (await import('./quadrille-own-code.ts'));
  const renderer = await Renderer.create({
    canvas,
    backend,
    width: WIDTH,
    height: HEIGHT,
    pixelRatio: 1,
    background: BACKGROUND,
  });
  const decorate = await own?.addOwnCode(renderer, ownCode!);
  return {
    spriteStage: (scene, sheets) => spriteStage(renderer, scene, texturesOf(sheets), decorate),
    tileStage: tiles && ((world) => tiles.tileStage(renderer, world)),
    swarmStage: timed && ((world, sheet) => timed.swarmStage(renderer, world, sheet)),
    particleStage: timed && ((world, sheet) => timed.particleStage(renderer, world, sheet)),
    effectStage:
      effects &&
      ((scene, sheets) => ({
        ...effects.effectStage(renderer, spriteStage(renderer, scene, texturesOf(sheets))),
        filterScreen: (_, picture) => library!.addFilter(renderer, scene, picture),
      })),
    lightStage:
      lights &&
      ((scene, sheets, tileSheet) => {
        const sprites = spriteStage(renderer, scene, texturesOf(sheets, lights.giveNormals));
        return lights.lightStage(renderer, lighting, sprites, tileSheet);
      }),
    meshStage:
      meshes &&
      ((scene, sheets) => ({
        ...spriteStage(renderer, scene, []),
        addMesh: meshes.meshAdder(renderer, mesh, texturesOf(sheets)),
      })),
    vectorStage: graphics && ((scene) => graphics.vectorStage(renderer, spriteStage(renderer, scene, []))),
    textStage: labels && ((world) => labels.textStage(renderer, world)),
    addGenerator: procedural?.generatorAdder(renderer),
    render() {
      if (timed) renderer.scene.advance(FRAME_SECONDS);
      renderer.render();
    },
    counts() {
      const { draws, passes, reentries, uploadBytes } = renderer.stats;
      return { draws, passes, reentries, upload_bytes: uploadBytes };
    },
  };
};

function texturesOf(
  sheets: Sheet[],
  giveNormals?: (sheet: Texture, normals: HTMLCanvasElement) => void,
): Texture[] {
  return sheets.flatMap(({ canvas, normals, frames }) => {
    const sheet = Texture.fromImage(canvas);
    if (normals) giveNormals?.(sheet, normals);
    return frames.map((frame) => sheet.frame(frame));
  });
}

function spriteStage(
  { scene: world }: Renderer,
  scene: Scene,
  textures: Texture[],
  decorate?: (sprite: Sprite) => void,
): SpriteStage<Sprite, Container> {
  const cameras = viewports(scene).map((viewport, index) =>
    Object.assign(index === 0 ? world.camera : world.addCamera(), { viewport }),
  );
  world.sortByY = scene.sorted ?? false;

  return {
    addSprite({ x, y, image, rotation, scale, additive }, parent = world) {
      const sprite = new Sprite(textures[image], { x, y, rotation, scale });
      if (additive) sprite.blendMode = 'add';
      decorate?.(sprite);
      return parent.add(sprite);
    },
    addContainer: ({ x, y }, parent = world) => parent.add(new Container({ x, y })),
    addBulk(seeds) {
      const batch = world.add(new SpriteBatch(textures, { length: seeds.length }));
      batch.setFrames(Uint32Array.from(seeds, (seed) => seed.image));
      return (positions) => batch.setPositions(positions);
    },
    // The scene sorts itself.
    sortByY() {},
    scrollCamera(camera, x, y) {
      cameras[camera].scrollX = x;
      cameras[camera].scrollY = y;
    },
  };
}

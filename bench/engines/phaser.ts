/**
 * Phaser, with `Image` rather than the heavier `Sprite`, `Blitter` for bulk, `TilemapGPULayer` for tiles, and
 * no input, sound or stencil buffer. It makes its own context, which is WebGL 1 with extensions on the same driver.
 */

import * as Phaser from 'phaser';
import type { Sheet } from '../scenes/art.ts';
import { BACKGROUND, FRAME_SECONDS, HEIGHT, WIDTH, type Scene } from '../scenes/catalog.ts';
import { placeAll } from '../scenes/motion.ts';
import { viewports, type SpriteStage } from '../scenes/sprites.ts';
import type { TileStage, TileWorld } from '../scenes/tiles.ts';
import type { StartEngine } from './engine.ts';
import { effectStage } from './phaser-effects.ts';
import { lightStage } from './phaser-lighting.ts';
import { particleStage, swarmStage } from './phaser-particles.ts';
import { generatorAdder } from './phaser-procedural.ts';
import { textStage } from './phaser-text.ts';
import { vectorStage } from './phaser-vectors.ts';

const FRAME_MS = 1000 * FRAME_SECONDS;

export const start: StartEngine = async (canvas, _, { lighting }) => {
  const host = await new Promise<Phaser.Scene>((resolve) => {
    return new Phaser.Game({
      type: Phaser.WEBGL,
      canvas,
      parent: null,
      width: WIDTH,
      height: HEIGHT,
      backgroundColor: BACKGROUND,
      banner: false,
      audio: { noAudio: true },
      input: { keyboard: false, mouse: false, touch: false },
      render: { antialiasGL: false, stencil: false, maxLights: lighting?.lights },
      scene: {
        create(this: Phaser.Scene) {
          resolve(this);
        },
      },
    });
  });
  host.game.loop.stop();
  let time = 0;
  return {
    spriteStage: (scene, sheets) => spriteStage(host, scene, sheets),
    tileStage: (world) => tileStage(host, world),
    swarmStage: (world, sheet) => swarmStage(host, world, addSheet(host, sheet, 0)),
    particleStage: (world, sheet) => particleStage(host, world, addSheet(host, sheet, 0)),
    effectStage: (scene, sheets) => effectStage(host, spriteStage(host, scene, sheets)),
    lightStage: (scene, sheets) => lightStage(host, lighting!, spriteStage(host, scene, sheets)),
    vectorStage: (scene) => vectorStage(host, spriteStage(host, scene, [])),
    textStage: (world) => textStage(host, world),
    addGenerator: generatorAdder(host),
    render: () => host.game.step((time += FRAME_MS), FRAME_MS),
  };
};

function addSheet(
  host: Phaser.Scene,
  { canvas, normals, frames }: Sheet,
  index: number,
): Phaser.Textures.Frame[] {
  const texture = host.textures.addCanvas(`sheet-${index}`, canvas)!;
  if (normals) texture.setDataSource(normals);
  return frames.map(({ x, y, width, height }, name) => texture.add(`${name}`, 0, x, y, width, height)!);
}

function spriteStage(
  host: Phaser.Scene,
  scene: Scene,
  sheets: Sheet[],
): SpriteStage<Phaser.GameObjects.Image, Phaser.GameObjects.Container> {
  const frames = sheets.flatMap((sheet, index) => addSheet(host, sheet, index));
  const cameras = viewports(scene).map(({ x, y, width, height }, index) =>
    (index === 0 ? host.cameras.main : host.cameras.add()).setViewport(x, y, width, height),
  );
  const attach = <T extends Phaser.GameObjects.GameObject>(
    node: T,
    parent?: Phaser.GameObjects.Container,
  ) => {
    if (parent) parent.add(node);
    else host.add.existing(node);
    return node;
  };

  return {
    addSprite({ x, y, image, rotation, scale, additive }, parent) {
      const { texture, name } = frames[image];
      const sprite = new Phaser.GameObjects.Image(host, x, y, texture, name)
        .setRotation(rotation)
        .setScale(scale);
      return attach(additive ? sprite.setBlendMode(Phaser.BlendModes.ADD) : sprite, parent);
    },
    addContainer: ({ x, y }, parent) => attach(new Phaser.GameObjects.Container(host, x, y), parent),
    addBulk(seeds) {
      // A bob has no origin, so the blitter is shifted to centre them all.
      const blitter = host.add.blitter(-scene.size / 2, -scene.size / 2, frames[0].texture.key);
      const bobs = seeds.map(({ x, y, image }) => blitter.create(x, y, frames[image]));
      return (positions) => placeAll(bobs, positions);
    },
    sortByY(sprites) {
      for (const sprite of sprites) sprite.depth = sprite.y;
    },
    scrollCamera: (camera, x, y) => cameras[camera].setScroll(x, y),
  };
}

function tileStage(host: Phaser.Scene, { map, cell, sheet, layers }: TileWorld): TileStage {
  host.textures.addCanvas('tiles', sheet);
  const tilemap = host.make.tilemap({ data: layers[0], tileWidth: cell.x, tileHeight: cell.y });
  const layer = tilemap.createLayer(
    0,
    tilemap.addTilesetImage('tiles', 'tiles', cell.x, cell.y, 0, 0, 1)!,
    0,
    0,
    true,
  );
  const camera = host.cameras.main.setOrigin(0, 0).setZoom(map.zoom ?? 1);
  const snap = map.snapped ? Math.round : Number;
  return {
    put: (_, x, y, tile) => layer.putTileAt(tile, x, y),
    scrollCamera: (x, y) => camera.setScroll(snap(x), snap(y)),
  };
}

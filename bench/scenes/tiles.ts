/**
 * Builds and moves the tile scenes, once for all engines.
 *
 * It draws random numbers in the same order as the native benchmark's `TileWorld`.
 */

import { HEIGHT, WIDTH, type TileMap } from './catalog.ts';
import { Motion, Random, type Point } from './motion.ts';

/** The sheet has a row for each terrain, and a column for each of its variants. */
const TERRAINS = [
  [70, 130, 70],
  [60, 100, 150],
  [150, 140, 100],
  [105, 105, 115],
];
const VARIANTS = 16;
/** Cells a side in a patch of one terrain. */
const PATCH = 8;
/** The share of each layer's cells that hold a tile. */
const FULLNESS = [1, 0.3, 0.2, 0.1];
/** Edits fall within this many cells of the middle of the view. */
const EDIT_REACH = 20;

export interface TileWorld {
  map: TileMap;
  cell: Point;
  /** The size of each frame of the sheet. */
  tile: Point;
  sheet: HTMLCanvasElement;
  /** The rows of each layer. Tiles are numbered from 1, and 0 is none. */
  layers: number[][][];
  random: Random;
}

/** What the tile scenes ask of an engine that has been given a {@link TileWorld}. */
export interface TileStage {
  put(layer: number, x: number, y: number, tile: number): void;
  /** Puts a world position at the top left corner of the view. */
  scrollCamera(x: number, y: number): void;
}

export function seedTiles(map: TileMap): TileWorld {
  const random = new Random();
  const [cell, tile] = map.isometric
    ? [
        { x: 64, y: 32 },
        { x: 64, y: 96 },
      ]
    : [
        { x: 16, y: 16 },
        { x: 16, y: 16 },
      ];
  const patches = Math.ceil(map.side / PATCH);
  const terrains = Array.from({ length: patches ** 2 }, () => random.below(TERRAINS.length));
  const across = <T>(at: (index: number) => T) => Array.from({ length: map.side }, (_, index) => at(index));
  const layers = FULLNESS.slice(0, map.layers ?? 1).map((_, layer) =>
    across((y) =>
      across((x) =>
        pickTile(random, layer, terrains[Math.floor(y / PATCH) * patches + Math.floor(x / PATCH)]),
      ),
    ),
  );
  return { map, cell, tile, sheet: paintSheet(tile, map.isometric ?? false), layers, random };
}

/** Returns the function that moves the stage on by one frame. */
export function moveTiles({ map, cell, layers, random }: TileWorld, stage: TileStage): () => void {
  const { side, zoom = 1, edits = 0, isometric } = map;
  // In pixels of the screen. An isometric map is crossed near its middle.
  const room = (length: number, view: number) =>
    Math.fround(isometric ? 2 * view : Math.max(side * length * zoom - view, 1));
  const area = { x: room(cell.x, WIDTH), y: room(cell.y, HEIGHT) };
  const start = isometric
    ? { x: -1.5 * WIDTH, y: (side * cell.y * zoom) / 2 - 1.5 * HEIGHT }
    : { x: 0, y: 0 };
  const motion = new Motion(1, area);
  motion.launch(0, random.pointIn(area), random.velocity());
  return () => {
    motion.advance();
    const [x, y] = [(start.x + motion.positions[0]) / zoom, (start.y + motion.positions[1]) / zoom];
    stage.scrollCamera(x, y);
    const [across, down] = [(x + WIDTH / 2 / zoom) / cell.x, (y + HEIGHT / 2 / zoom) / cell.y];
    const [column, row] = (isometric ? [down + across, down - across] : [across, down]).map(Math.floor);
    const near = (middle: number) => middle - EDIT_REACH + random.below(2 * EDIT_REACH);
    for (let edit = 0; edit < edits; edit++) {
      const layer = edit % layers.length;
      stage.put(layer, near(column), near(row), pickTile(random, layer, random.below(TERRAINS.length)));
    }
  };
}

/** The first quarter of a terrain's variants are flat, and only upper layers use the rest of an isometric sheet's. */
function pickTile(random: Random, layer: number, terrain: number): number {
  if (layer > 0 && random.fraction() >= FULLNESS[layer]) return 0;
  return 1 + terrain * VARIANTS + random.below(layer === 0 ? VARIANTS / 4 : VARIANTS);
}

function paintSheet(tile: Point, isometric: boolean): HTMLCanvasElement {
  const pixels = new ImageData(tile.x * VARIANTS, tile.y * TERRAINS.length);
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++) {
      const [variant, across, down] = [Math.floor(x / tile.x), x % tile.x, y % tile.y];
      // A diamond, drawn upwards into a block.
      const [height, slant] = [Math.max(0, variant - 3) * 5, Math.abs(across - 31.5) / 2];
      if (isometric && (down + 0.5 >= 96 - slant || down + 0.5 < 64 - height + slant)) continue;
      const grain =
        ((across * 7 + down * 13 + variant * 5) % 17) -
        (isometric && down + 0.5 > 96 - height - slant ? 40 : 0);
      pixels.data.set(
        [...TERRAINS[Math.floor(y / tile.y)].map((channel) => channel + grain), 255],
        4 * (y * pixels.width + x),
      );
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), {
    width: pixels.width,
    height: pixels.height,
  });
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(pixels, 0, 0);
  return canvas;
}

/**
 * Tile layers, and Tiled and LDtk maps.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './core.ts';

export type { TileGrid, RenderOrder } from './grid.ts';
export type * from './map-data.ts';
export { Tile } from './tile.ts';
export { TileLayer, setParallax, type TileHit, type TileLayerOptions } from './tile-layer.ts';
export { Tilemap, loadCsv, type TilemapOptions } from './tilemap.ts';
export { Tileset, type TileFit, type TileFrame, type TilesetOptions } from './tileset.ts';

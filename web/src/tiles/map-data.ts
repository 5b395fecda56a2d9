/** What a map's files say. These mirror the Rust types of the same names. Lengths are pixels. */

import type { BlendMode } from '../mirrored.ts';
import type { RenderOrder } from './grid.ts';
import type { TileFit, TileFrame } from './tileset.ts';

/** One custom value. A colour is `#rrggbbaa`. */
export type Property = null | boolean | number | string | readonly Property[] | Properties;

/** Values that a game attaches to a tile, a layer, an object or a map, by name. */
export interface Properties {
  readonly [name: string]: Property;
}

/** An `x` and a `y`. */
export type Pair = readonly [x: number, y: number];

/** A rectangle, by its top left and bottom right corners. */
export type Box = Readonly<Record<'min' | 'max', Pair>>;

export interface MapData {
  readonly format: 'Tiled' | 'LDtk';
  /** In drawing order. A single Tiled map is one level. */
  readonly levels: readonly Level[];
  /** The rectangle that the editor exports. */
  readonly bounds: Box;
  /** Every tileset, and the unnamed ones that hold the pictures of image layers and entities. */
  readonly tilesets: readonly TilesetData[];
  /** Ways of numbering tiles. */
  readonly palettes: readonly (readonly (readonly [firstId: number, tileset: number])[])[];
  readonly images: readonly MapImage[];
  /** What was wrong but changes nothing that the map shows, such as an unused tileset's missing image. */
  readonly warnings: readonly string[];
}

export interface Level {
  readonly name: string;
  /** Its class in Tiled, or its world in an LDtk project that has several. */
  readonly class: string;
  /** Where its point (0, 0) lies in the world. */
  readonly position: Pair;
  /** What it covers, in its own coordinates. */
  readonly bounds: Box;
  readonly background: string | null;
  readonly properties: Properties;
  /** From the back to the front. */
  readonly layers: readonly Layer[];
}

/** A layer of any kind. It draws its tiles, then its sprites, then its own layers. */
export interface Layer {
  readonly name: string;
  readonly class: string;
  readonly kind: 'tiles' | 'objects' | 'image' | 'group';
  readonly visible: boolean;
  readonly opacity: number;
  readonly tint: string;
  readonly blendMode: BlendMode | null;
  /** Where it lies in its group or level. */
  readonly offset: Pair;
  /** How fast it scrolls, its groups' factors included. */
  readonly parallax: Pair;
  /** Is added to the offset where parallax is applied. */
  readonly parallaxShift: Pair;
  readonly properties: Properties;
  readonly tiles: readonly TileBlocks[];
  readonly sprites: readonly MapSprite[];
  readonly objects: readonly MapObject[];
  readonly layers: readonly Layer[];
}

/** Which cells of a grid are shifted. */
export interface Stagger {
  readonly axis: 'x' | 'y';
  readonly shifted: 'even' | 'odd';
}

/** The cells of one tile layer. */
export interface TileBlocks {
  readonly grid: {
    readonly cell: Pair;
    readonly shape:
      | { orthogonal: RenderOrder }
      | 'isometric'
      | { staggered: Stagger }
      | { hexagonal: { stagger: Stagger; side: number } };
  };
  readonly palette: number;
  readonly size: Pair | null;
  readonly wraps: readonly [x: boolean, y: boolean];
  readonly blocks: readonly (readonly [cells: Box, start: number])[];
  readonly colors: readonly (readonly [cell: Pair, color: string])[];
}

/** A tile that is drawn off the grid. */
export interface MapSprite {
  readonly palette: number;
  readonly tile: number;
  /** The index among its layer's objects of the one that it shows. */
  readonly object: number | null;
  readonly position: Pair;
  readonly origin: Pair;
  readonly scale: Pair;
  readonly rotation: number;
  readonly flip: readonly [x: boolean, y: boolean];
  readonly alpha: number;
  readonly visible: boolean;
}

/** A Tiled object or an LDtk entity. */
export interface MapObject {
  /** What properties refer to it by: a number in Tiled, and an instance id in LDtk. */
  readonly id: string;
  readonly name: string;
  readonly class: string;
  /** The point of its layer that it is placed and turned about. */
  readonly position: Pair;
  readonly size: Pair;
  /** Where `position` lies in its box, in fractions of it. */
  readonly origin: Pair;
  readonly rotation: number;
  readonly visible: boolean;
  readonly shape: ObjectShape;
  /** Over those of its template and its tile. */
  readonly properties: Properties;
}

/** Points are measured from the object's position. */
export type ObjectShape =
  | { readonly kind: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'tile' }
  | { readonly kind: 'polygon' | 'polyline'; readonly points: readonly Pair[] }
  | { readonly kind: 'text'; readonly text: string };

export interface TilesetData {
  /** `null` for one that the editor does not list. */
  readonly name: string | null;
  readonly properties: Properties;
  readonly offset: Pair;
  readonly fit: TileFit;
  /** For the tiles that have any, by number. */
  readonly details: Readonly<Record<number, TileDetails>>;
}

/** What an editor adds to a tile. */
export interface TileDetails {
  readonly class: string;
  readonly properties: Properties;
  readonly frames: readonly TileFrame[];
  /** Its collision shapes, from its top left. */
  readonly shapes: readonly MapObject[];
}

export type MapImage =
  | { readonly kind: 'file'; readonly path: string; readonly colorKey: string | null }
  | { readonly kind: 'embedded'; readonly bytes: readonly number[]; readonly colorKey: string | null }
  | { readonly kind: 'swatches'; readonly colors: readonly string[] };

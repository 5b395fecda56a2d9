//! Tile layers: a grid of cells, each of which names a tile of some tileset.

mod cell_rect;
mod cells;
mod drawing;
mod edits;
mod grid;
mod layer;
mod properties;
mod ray;
#[cfg(feature = "lighting")]
mod solids;
mod tile;
mod tileset;
mod usage;

pub use cell_rect::CellRect;
pub use cells::TileRevision;
pub use drawing::{CellCode, CellReader};
pub use grid::{Axis, CellShape, Parity, RenderOrder, Row, Stagger, TileGrid};
pub use layer::{MAX_CELL_COORDINATE, MAX_LAYER_CELLS, TileLayer};
pub use properties::{Properties, Property};
pub use ray::TileHit;
#[cfg(feature = "lighting")]
pub use solids::SolidScratch;
pub use tile::Tile;
pub use tileset::{MAX_TILES, TileArt, TileFit, Tileset, Tilesets};
pub use usage::Usage;

//! Tiled and LDtk maps, in three steps that a browser can take as well as a file system.
//!
//! 1. A [`MapReader`] says which files it wants and is given their bytes.
//! 2. The [`MapData`] that it makes names images, and is [resolved](MapData::resolve) with their sizes.
//!    Every rule of the formats has then been applied, and what is left is plain data.
//! 3. A [`Map`] holds that with its textures, and adds nodes to scenes.

mod csv;
mod data;
mod document;
mod draft;
mod ldtk;
#[cfg(feature = "images")]
mod load;
mod map;
mod reader;
mod resolve;
mod tiled;
mod xml;

#[cfg(feature = "images")]
pub use self::csv::load_csv;
pub use self::csv::parse_csv;
pub use data::{
    Cutout, Layer, LayerKind, Level, MapData, MapImage, MapObject, MapSprite, ObjectShape, TileBlocks,
    TileDetails, TilesetData,
};
pub use draft::{MAX_MAP_CELLS, MAX_MAP_ITEMS};
pub use map::{Map, MapNodes, MapStyle};
pub use reader::{MAX_MAP_BYTES, MAX_MAP_FILES, MapReader};

//! File formats in, scene content out.
//!
//! Functions named `decode_` or `parse_` take bytes and work anywhere, browsers included. Those
//! named `load` take a path, and their errors name the file.
//!
//! # Features
//!
//! - `images`: PNG, JPEG and WebP.
//! - `atlas`: TexturePacker, Aseprite, Starling, libGDX and Spine atlases. Loading an atlas by its path needs `images` too.
//! - `bitmap-fonts`: BMFont and msdf-atlas-gen. Loading a font by its path needs `images` too.
//! - `emitters`: particle emitters as JSON.
//! - `flipbooks`: Aseprite's own files and animated GIFs, as atlases.
//! - `fonts`: TTF, OTF and WOFF files, and turning those and bitmap fonts into fonts for text.
//! - `maps`: Tiled, LDtk and CSV. Loading a map by its path needs `images` too.
//! - `panoramas`: Radiance `.hdr` files and floats. Loading a panorama by its path needs `images` too.
//! - `svg`: SVG, as geometry and as pictures.

#[cfg(feature = "atlas")]
mod atlas;
#[cfg(feature = "bitmap-fonts")]
mod bitmap_font;
#[cfg(any(feature = "bitmap-fonts", feature = "maps"))]
mod document;
#[cfg(feature = "emitters")]
mod emitters;
mod error;
#[cfg(any(feature = "emitters", feature = "images", feature = "svg"))]
mod file;
#[cfg(feature = "fonts")]
mod fonts;
#[cfg(feature = "images")]
mod images;
#[cfg(feature = "maps")]
mod maps;
#[cfg(any(feature = "atlas", feature = "maps"))]
mod names;
#[cfg(feature = "panoramas")]
mod panorama;
#[cfg(feature = "svg")]
mod svg;

#[cfg(feature = "atlas")]
pub use atlas::*;
#[cfg(feature = "bitmap-fonts")]
pub use bitmap_font::*;
#[cfg(feature = "emitters")]
pub use emitters::{MAX_EMITTER_BYTES, encode_emitter, load_emitter, parse_emitter};
pub use error::{AssetError, Result};
#[cfg(feature = "fonts")]
pub use fonts::{decode_font, load_bitmap_font, load_font, load_font_file};
#[cfg(feature = "images")]
pub use images::{
    MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS, decode_image, decode_texture, encode_png, is_image, load_image,
    load_texture,
};
#[cfg(feature = "maps")]
pub use maps::*;
#[cfg(feature = "panoramas")]
pub use panorama::*;
#[cfg(feature = "fonts")]
pub use quadrille_fonts::{Axis, FontError, FontFile, MAX_FONT_BYTES, is_font};
#[cfg(feature = "svg")]
pub use svg::{MAX_SVG_BYTES, Svg, SvgData, SvgPaint, SvgStep};

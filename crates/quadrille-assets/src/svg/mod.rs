//! SVG files, as geometry or as pictures.

mod data;
mod document;
#[cfg(not(target_family = "wasm"))]
mod fonts;
mod geometry;
mod raster;

use std::path::Path;

use quadrille_scene::{DVec2, Graphics, Image, Rect, SceneError, Texture, dvec2, uvec2};
use resvg::usvg::Tree;

pub use data::{SvgData, SvgPaint, SvgStep};

use crate::error::check_limit;
use crate::{Result, file};

/// The largest SVG file, before and after it is unzipped.
pub const MAX_SVG_BYTES: u64 = 1 << 26;

const MOST_PIXELS: u64 = 1 << 26;

/// A drawing from an SVG or SVGZ file. Animations and scripts do not run.
///
/// ```
/// use quadrille_assets::Svg;
///
/// let svg = Svg::parse(br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle r="8"/></svg>"#)?;
/// assert!(svg.graphics()?.contains((5.0, 5.0).into()));
/// assert_eq!(svg.texture(64, 64)?.size().x, 64.0);
/// # Ok::<(), quadrille_assets::AssetError>(())
/// ```
#[derive(Debug)]
pub struct Svg(Tree);

impl Svg {
    /// Pixels to a unit in the parts of [`graphics`](Self::graphics) that are rasterised.
    pub const RESOLUTION: f64 = 2.0;

    /// Reads a file's bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        document::parse(bytes, 0).map(Self)
    }

    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        file::load(path.as_ref(), MAX_SVG_BYTES, |bytes| Self::parse(&bytes))
    }

    /// Its own width and height.
    pub fn size(&self) -> DVec2 {
        dvec2(self.0.size().width().into(), self.0.size().height().into())
    }

    /// A node that draws it as geometry, with its top left at the origin. Clones of that share their geometry.
    ///
    /// Filters, masks, patterns, images, blend modes and faded groups are rasterised, each in its place.
    pub fn graphics(&self) -> Result<Graphics> {
        self.data(Self::RESOLUTION)?.graphics()
    }

    /// What [`graphics`](Self::graphics) is made from, with this many pixels to a unit where it is rasterised.
    pub fn data(&self, resolution: f64) -> Result<SvgData> {
        (resolution > 0.0).ok_or(SceneError::Invalid("a resolution must be above zero"))?;
        geometry::convert(&self.0, resolution)
    }

    /// All of it, stretched over a picture of this size.
    pub fn image(&self, width: u32, height: u32) -> Result<Image> {
        check_limit("pixels", u64::from(width) * u64::from(height), MOST_PIXELS)?;
        let page = Rect { min: DVec2::ZERO, max: self.size() };
        raster::picture(&page, uvec2(width, height), &|transform, pixmap| {
            resvg::render(&self.0, transform, pixmap)
        })
    }

    /// The same as a texture.
    pub fn texture(&self, width: u32, height: u32) -> Result<Texture> {
        self.image(width, height).map(Texture::new)
    }
}

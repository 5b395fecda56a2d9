//! How finely a layer is read and its picture is painted.
//!
//! Up close, the picture has the tiles' own texels. Further away it has about one texel for each
//! pixel, in four steps an octave, so that it takes one texture read and memory in proportion to
//! the screen. It is then painted larger from one of the tiles' levels, and averaged down.

use glam::{DMat2, DVec2, UVec2};
use quadrille_scene::TileLayer;

use super::pages::PAGE;
use super::painting::SCRATCH_SIDE;
use super::palette::Palette;
use crate::plan::Limits;
use crate::sprites::Lens;

/// A lens rounds its scale down by up to a fifth. This centres the error, and leaves the picture
/// short of being minified.
const LENS_CENTERING: f64 = 1.125;
/// A shrunken picture is painted at least this many times as large.
const LEAST_SUPERSAMPLING: f64 = 1.5;
/// What is kept may be this many times as wide as the view.
const WIDEST_MARGIN: f64 = 1.25;

// What may be in view before the layer is read at a stride.
const MOST_LOOKUP_SIDE: u32 = 4096;
const MOST_PAINTED_QUADS: f64 = 1.2e6;
const MOST_SORTED_QUADS: f64 = 2e5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scale {
    /// How many cells a side each stands for. Units below are those of the coarser layer.
    pub stride: i32,
    /// Whether tiles can be drawn by looking each pixel up.
    pub by_lookup: bool,
    /// The level of the tiles that is painted from.
    pub level: u32,
    /// Pixels to a unit as it is painted.
    pub painted_per_unit: DVec2,
    /// The pixels in which one page is painted.
    pub painted_page: UVec2,
    /// The maps that are painted with it.
    #[cfg(feature = "lighting")]
    pub maps: quadrille_scene::display::MapSet,
}

impl Scale {
    /// `extent` is how much of the layer can be in view, in its own units.
    pub fn new(
        layer: &TileLayer,
        palette: &Palette,
        pixel_from_local: &DMat2,
        extent: DVec2,
        limits: Limits,
    ) -> Self {
        let (grid, density) = (layer.grid(), layer.usage().density);
        let cell_texels =
            layer.usage().cell_texels.filter(|_| palette.bindings.len() == 1 && !layer.sorts_rows());
        let step = f64::from(Lens::new(pixel_from_local).least_scale);
        // Games rest at zooms such as a half, and there a texel for each pixel cannot beat against the screen.
        let is_on_step = pixel_from_local.determinant().abs() < step * step * 1.000_01;
        let mut wanted = if is_on_step { step } else { step * LENS_CENTERING };
        let room = f64::from(limits.texture_size.saturating_sub(3 * PAGE).max(PAGE));
        while extent.max_element() * wanted.min(density) > room {
            wanted = wanted.min(density) * 0.8;
        }

        let (mut stride, pitch) = (1, grid.pitch());
        let overhang = layer.usage().reach.map_or(DVec2::ZERO, |reach| reach.size());
        let is_too_fine = |stride: f64| {
            let cells = extent / stride / pitch;
            let is_too_many = match cell_texels {
                Some(_) => {
                    let all = layer.occupied().size().as_dvec2() / stride;
                    let side = limits.texture_size.min(MOST_LOOKUP_SIDE);
                    (cells * WIDEST_MARGIN).min(all).max_element() > f64::from(side)
                }
                None => {
                    let most = if layer.sorts_rows() { MOST_SORTED_QUADS } else { MOST_PAINTED_QUADS };
                    let most =
                        most * if grid.shape == quadrille_scene::CellShape::Isometric { 2.0 } else { 1.0 };
                    let all = layer.occupied().count() as f64 * 2.0 / (stride * stride);
                    (cells + overhang / pitch).element_product().min(all) > most && cells.max_element() > 1.0
                }
            };
            is_too_many || pitch.min_element() * wanted * stride * f64::from(SCRATCH_SIDE / PAGE) < 2.0
        };
        while stride < 1 << 24 && is_too_fine(f64::from(stride)) {
            stride *= 2;
        }
        wanted *= f64::from(stride);

        let (is_full_size, by_lookup) = (wanted >= density * 0.98, cell_texels.is_some());
        // A cell keeps at least a pixel, so that none is passed over.
        let most = (density / wanted / LEAST_SUPERSAMPLING).min(pitch.min_element() * density);
        let level = (most as u64).max(1).ilog2();
        // `exp2` would cost a web page a table of 4 KB.
        let shrinking = 2f64.powi(level as i32);
        let painted_per_unit = match cell_texels {
            Some(texels) => (texels.as_dvec2() / shrinking).ceil() / grid.cell,
            None => DVec2::splat(density / shrinking),
        };
        let ratio = if is_full_size { DVec2::ONE } else { painted_per_unit / wanted };
        let painted_page =
            (ratio * f64::from(PAGE)).round().as_uvec2().map(|side| side.clamp(PAGE, SCRATCH_SIDE));
        Self {
            stride,
            by_lookup,
            level,
            painted_per_unit,
            painted_page,
            #[cfg(feature = "lighting")]
            maps: Default::default(),
        }
    }

    /// Whether the picture is painted larger than it is kept.
    pub fn is_shrunk(&self) -> bool {
        self.painted_page != UVec2::splat(PAGE)
    }

    /// The size of a page, in units.
    pub fn page(&self) -> DVec2 {
        self.painted_page.as_dvec2() / self.painted_per_unit
    }
}

//! Paints a window onto a glyph, at a cost that depends on the window and not on the size of the glyph.

mod bitmap;
mod clip;
mod coverage;
mod gradient;
mod layers;
mod outline;
mod silhouette;

pub(super) use bitmap::advance as bitmap_advance;
use glam::{DAffine2, DVec2, dvec2};
use skrifa::font::metrics::GlyphExtents;
use skrifa::{Font, GlyphId};
use tiny_skia::Pixmap;

use self::coverage::Coverage;
use self::outline::Outline;
use crate::{Brush, Ink, OPTICAL_SIZE};

/// How far Chromium leans an upright glyph, for each unit of height.
const LEAN: f64 = 0.25;
/// The ems that Chromium adds to a stem: a 24th in text of 9 pixels, falling evenly to a 32nd at 36.
const BOLD_GAIN: f64 = 1.0 / 24.0 + (OPTICAL_SIZE as f64 - 9.0) / 27.0 * (1.0 / 32.0 - 1.0 / 24.0);

/// The styles that a family lacks.
#[derive(Clone, Copy)]
pub(super) struct Imitation {
    pub is_bold: bool,
    pub is_italic: bool,
}

/// A glyph of a font.
pub(super) struct Drawing<'a> {
    font: &'a Font,
    glyph: GlyphId,
    imitation: Imitation,
}

/// Some pixels, and where a glyph lies on them.
#[derive(Clone, Copy)]
struct Window {
    size: [u32; 2],
    pixels_from_units: DAffine2,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(font: &'a Font, glyph: GlyphId, imitation: Imitation) -> Self {
        Self { font, glyph, imitation }
    }

    pub(super) fn ink(&self) -> Option<Ink> {
        let ems_from_units = self.ems_from_units();
        let [min, max] = match self.colour_boxes() {
            boxes if boxes.is_empty() => self.outline().bounds(ems_from_units),
            boxes => {
                bounds(boxes.iter().flat_map(corners).map(|corner| ems_from_units.transform_point2(corner)))
            }
        };
        let ink = [min.x, min.y, max.x, max.y].map(|edge| edge as f32);
        (min.cmplt(max).all() && ink.iter().all(|edge| edge.is_finite())).then_some(ink)
    }

    pub(super) fn paint(&self, brush: &Brush) -> Vec<u8> {
        let blank = || white(&vec![0; brush.size[0] as usize * brush.size[1] as usize]);
        let origin = DVec2::from(brush.origin);
        let is_sound =
            origin.is_finite() && brush.em.is_finite() && brush.growth.is_finite() && brush.em > 0.0;
        if !is_sound || brush.size.contains(&0) {
            return blank();
        }
        let pixels_from_ems = DAffine2::from_cols(DVec2::X * brush.em, DVec2::Y * brush.em, origin);
        let window = Window { size: brush.size, pixels_from_units: pixels_from_ems * self.ems_from_units() };
        match self.paint_colours(window, brush.em) {
            None => {
                let mut coverage = Coverage::new(window.size, brush.growth.max(0.0));
                coverage.add_outline(&self.outline(), window.pixels_from_units);
                white(&coverage.finish())
            }
            Some(colours) if brush.growth > 0.0 => {
                let paint = |window| self.paint_colours(window, brush.em);
                white(&silhouette::grow(&colours, window, brush.growth, paint))
            }
            Some(colours) => colours.take_demultiplied(),
        }
    }

    fn ems_from_units(&self) -> DAffine2 {
        let unit = 1.0 / f64::from(self.font.units_per_em().max(1));
        let lean = if self.imitation.is_italic { LEAN } else { 0.0 };
        DAffine2::from_cols(DVec2::X * unit, dvec2(lean, -1.0) * unit, DVec2::ZERO)
    }

    fn outline(&self) -> Outline {
        let mut outline = Outline::read(self.font, self.glyph);
        if self.imitation.is_bold {
            outline.embolden(BOLD_GAIN / 2.0 * f64::from(self.font.units_per_em()));
        }
        outline
    }

    /// A box for each form that the glyph has in colour.
    fn colour_boxes(&self) -> Vec<GlyphExtents<f32>> {
        match self.font.color_glyphs().get(self.glyph) {
            Some(layered) => layered.extents().into_iter().collect(),
            None => bitmap::all(self.font, self.glyph).map(|image| image.extents()).collect(),
        }
    }

    /// `None` if the glyph has no colours of its own.
    fn paint_colours(&self, window: Window, em: f64) -> Option<Pixmap> {
        match self.font.color_glyphs().get(self.glyph) {
            Some(layered) => layers::paint(self.font, &layered, window),
            None => bitmap::paint(&bitmap::best(self.font, self.glyph, em)?, window),
        }
    }
}

fn white(coverage: &[u8]) -> Vec<u8> {
    coverage.iter().map(|&alpha| [255, 255, 255, alpha]).collect::<Vec<_>>().into_flattened()
}

/// From the top left, clockwise.
fn corners(extents: &GlyphExtents<f32>) -> [DVec2; 4] {
    let [left, top, width, height] =
        [extents.x_bearing, extents.y_bearing, extents.width, extents.height].map(f64::from);
    [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|[x, y]| dvec2(left + x, top - y))
}

fn bounds(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    let nothing = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    points.into_iter().fold(nothing, |[min, max], point| [min.min(point), max.max(point)])
}

//! Recognises and measures a distance field from some of its glyphs.

use quadrille_scene::Image;

use super::{ALPHA, Texel, texels};
use crate::bitmap_font::{BitmapFontData, BitmapGlyphData, median};

/// These two bound the work, however many glyphs there are and however they overlap.
const MOST_GLYPHS: usize = 64;
const LONGEST_SIDE: u32 = 256;
/// The value at a glyph's edge.
const EDGE: f32 = 127.5;

pub(super) struct Samples {
    /// The texels around the rim of each region, which in a field lie outside the glyph.
    rim: Vec<Texel>,
    /// How much the median changes in a texel, wherever it crosses an edge.
    slopes: Vec<f32>,
}

impl Samples {
    /// The glyphs must lie within their pages.
    pub fn new(glyphs: &[BitmapGlyphData], pages: &[Image]) -> Self {
        let mut samples = Self { rim: Vec::new(), slopes: Vec::new() };
        let drawn: Vec<_> = glyphs.iter().filter(|glyph| !glyph.is_empty()).collect();
        for glyph in drawn.iter().step_by(drawn.len().div_ceil(MOST_GLYPHS).max(1)) {
            let [.., width, height] = glyph.region;
            let at = |x, y| texel_of(glyph, pages, x, y);
            samples.rim.extend((0..width).flat_map(|x| [at(x, 0), at(x, height - 1)]));
            samples.rim.extend((0..height).flat_map(|y| [at(0, y), at(width - 1, y)]));
            for y in 1..height.min(LONGEST_SIDE) {
                let square = |x| [at(x - 1, y - 1), at(x, y - 1), at(x - 1, y), at(x, y)];
                samples.slopes.extend((1..width.min(LONGEST_SIDE)).map(square).filter_map(slope_across_edge));
            }
        }
        samples
    }

    pub fn are_inverted(&self) -> bool {
        share(&self.rim, |&texel| distance(texel) > EDGE) > 0.75
    }

    /// Distance changes by one in a texel, so the slope gives the range.
    pub fn range(&self) -> Option<f32> {
        let range = 255.0 / median(self.slopes.clone())?;
        // Generators are asked for whole numbers.
        Some(if (range.round() / range - 1.0).abs() < 0.05 { range.round() } else { range })
    }

    /// An ordinary font's background is clear or of one colour. An MSDF's is a patchwork of pure hues that all have
    /// the same median, and its edges all have the same slope.
    pub fn look_like_msdf(&self) -> bool {
        let Some(range) = self.range() else { return false };
        let outside = if self.are_inverted() { u8::MAX } else { 0 };
        let is_outside =
            |texel: &Texel| texel[ALPHA] == u8::MAX && (distance(*texel) - f32::from(outside)).abs() < EDGE;
        let has_patches = |channel: usize| {
            let mut hue = [outside, outside, outside, u8::MAX];
            hue[channel] = !outside;
            share(&self.rim, |texel| *texel == hue) > 0.02
        };
        share(&self.rim, is_outside) > 0.95
            && (0..ALPHA).filter(|&channel| has_patches(channel)).count() >= 2
            && share(&self.slopes, |slope| (slope * range / 255.0 - 1.0).abs() < 0.15) > 0.7
    }
}

/// msdf-bmfont-xml leaves the padding of half the range out of its offsets, which sinks glyphs below the baseline.
/// Other generators write the same fields correctly, so the foot of a flat letter decides.
pub(super) fn raise_to_baseline(font: &mut BitmapFontData, pages: &[Image], range: f32) {
    let foot_of = |letter| {
        let glyph = font.glyphs.iter().find(|glyph| glyph.character == Some(letter))?;
        let has_ink = |&y: &u32| (0..glyph.region[2]).any(|x| distance(texel_of(glyph, pages, x, y)) > EDGE);
        Some(glyph.offset[1] + (0..glyph.region[3]).rfind(has_ink)? as f32 + 1.0)
    };
    let padding = (range / 2.0).floor();
    let sinking = "HEILT12".chars().find_map(foot_of).map(|foot| foot - font.base);
    // The foot is found to the nearest texel.
    if sinking.is_some_and(|sinking| sinking > 0.75 && (sinking - padding).abs() < 0.75) {
        let drawn = font.glyphs.iter_mut().filter(|glyph| !glyph.is_empty());
        drawn.for_each(|glyph| glyph.offset[1] -= padding);
    }
}

/// A texel of the finished field.
pub(super) fn opaque([r, g, b, a]: Texel, is_inverted: bool) -> Texel {
    match (is_inverted, a) {
        (false, _) => [r, g, b, u8::MAX],
        // The clear gaps between glyphs are outside them, whichever way the field runs.
        (true, 0) if [r, g, b] == [0; 3] => [0, 0, 0, u8::MAX],
        (true, _) => [!r, !g, !b, u8::MAX],
    }
}

fn texel_of(glyph: &BitmapGlyphData, pages: &[Image], x: u32, y: u32) -> Texel {
    let (page, [left, top, ..]) = (&pages[glyph.page as usize], glyph.region);
    texels(page)[((top + y) * page.width() + left + x) as usize]
}

fn distance([r, g, b, _]: Texel) -> f32 {
    r.min(g).max(r.max(g).min(b)).into()
}

/// Of four texels in two rows, unless the field is clipped in any of them.
fn slope_across_edge(square: [Texel; 4]) -> Option<f32> {
    let values @ [a, b, c, d] = square.map(distance);
    let crosses = values.iter().any(|&value| (value > EDGE) != (a > EDGE));
    let is_clipped = values.iter().any(|&value| value == 0.0 || value == 255.0);
    let slope = (b - a + d - c).hypot(c - a + d - b) / 2.0;
    (crosses && !is_clipped && slope > 0.0).then_some(slope)
}

fn share<T>(items: &[T], is_counted: impl Fn(&T) -> bool) -> f32 {
    items.iter().filter(|item| is_counted(item)).count() as f32 / items.len().max(1) as f32
}

//! A font whose glyphs have a formula.

use quadrille::glyphs::{Brush, Face, Glyph, Ink, Metrics, Typeface, Word};

use crate::prelude::*;

/// Each letter is one em square, and shows a disc. That of `R` is red whatever the fill.
#[derive(Clone)]
pub struct Discs;

/// From a letter's top left, in ems.
pub const DISC_CENTER: DVec2 = dvec2(0.5, 0.5);
pub const DISC_RADIUS: f64 = 0.375;
const ASCENT: f64 = 0.75;

/// How much of the pixel around `point` a disc covers.
pub fn disc(point: DVec2, center: DVec2, radius: f64) -> f32 {
    (radius - point.distance(center) + 0.5).clamp(0.0, 1.0) as f32
}

pub fn discs(size: f64) -> TextStyle {
    TextStyle { size, ..TextStyle::new(&Font::new(Discs)) }
}

impl Typeface for Discs {
    fn face(&self, _: u16, _: bool) -> Box<dyn Face> {
        Box::new(Self)
    }
}

impl Face for Discs {
    fn metrics(&self) -> Metrics {
        Metrics { ascent: ASCENT as f32, descent: 1.0 - ASCENT as f32 }
    }

    fn has(&mut self, _: &str) -> bool {
        true
    }

    fn shape(&mut self, word: &Word<'_>, glyphs: &mut Vec<Glyph>) {
        let glyph = |(start, id): (usize, char)| Glyph {
            id: id.into(),
            start: start as u32,
            advance: 1.0,
            offset: [0.0; 2],
        };
        glyphs.extend(word.text.char_indices().map(glyph));
    }

    fn ink(&mut self, glyph: u32) -> Option<Ink> {
        (glyph != u32::from(' ')).then_some([0.125, -0.625, 0.875, 0.125])
    }

    fn paint(&mut self, glyph: u32, &Brush { size: [width, height], origin, em, growth }: &Brush) -> Vec<u8> {
        let center = DVec2::from(origin) + (DISC_CENTER - dvec2(0.0, ASCENT)) * em;
        let color = if glyph == u32::from('R') { RED } else { Color::WHITE };
        let pixel = |x, y| {
            color.with_alpha(disc(uvec2(x, y).as_dvec2() + 0.5, center, DISC_RADIUS * em + growth).into())
        };
        Image::from_fn(width, height, pixel).expect("brushes are small").into_pixels()
    }
}

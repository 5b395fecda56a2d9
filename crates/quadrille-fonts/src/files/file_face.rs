use std::ops::Range;

use skrifa::{Font, GlyphId};

use super::paint::{Drawing, Imitation, bitmap_advance};
use super::shaper::Shaper;
use super::{FontFile, repertoire};
use crate::{Brush, Face, Glyph, Ink, Metrics, Word};

/// One weight and slant of a [`FontFile`].
pub(crate) struct FileFace {
    font: Font,
    imitation: Imitation,
    shaper: Shaper,
}

impl FileFace {
    pub(crate) fn new(family: &FontFile, weight: u16, is_italic: bool) -> Self {
        let (font, imitation) = family.nearest(weight, is_italic).instance(weight, is_italic);
        Self { shaper: Shaper::new(font.clone()), font, imitation }
    }

    /// Shapes some bytes of a word, so that their ends still join the letters beside them.
    pub(crate) fn shape_part(&mut self, word: &Word<'_>, part: Range<usize>, glyphs: &mut Vec<Glyph>) {
        let first = glyphs.len();
        self.shaper.shape(word, part, glyphs);
        // Browsers go by an image's own advance, which is whole pixels of its strike.
        for glyph in glyphs[first..].iter_mut().filter(|glyph| glyph.advance > 0.0) {
            glyph.advance = bitmap_advance(&self.font, GlyphId::new(glyph.id)).unwrap_or(glyph.advance);
        }
    }

    fn drawing(&self, glyph: u32) -> Drawing<'_> {
        Drawing::new(&self.font, GlyphId::new(glyph), self.imitation)
    }
}

impl Face for FileFace {
    fn metrics(&self) -> Metrics {
        let Some(line) = self.font.metrics().h_line() else { return Metrics { ascent: 0.8, descent: 0.2 } };
        let em = f64::from(self.font.units_per_em());
        // Some old fonts give the descender the wrong sign.
        let (ascent, descent) = (line.ascender.to_f64() / em, line.descender.to_f64().abs() / em);
        Metrics { ascent: ascent as f32, descent: descent as f32 }
    }

    fn has(&mut self, cluster: &str) -> bool {
        repertoire::has(&self.font, cluster)
    }

    fn shape(&mut self, word: &Word<'_>, glyphs: &mut Vec<Glyph>) {
        self.shape_part(word, 0..word.text.len(), glyphs);
    }

    fn ink(&mut self, glyph: u32) -> Option<Ink> {
        self.drawing(glyph).ink()
    }

    fn paint(&mut self, glyph: u32, brush: &Brush) -> Vec<u8> {
        self.drawing(glyph).paint(brush)
    }
}

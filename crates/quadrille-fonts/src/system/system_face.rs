use std::collections::BTreeMap;

use super::catalogue::FamilyId;
use super::choice::Chooser;
use crate::files::{FileFace, runs};
use crate::{Brush, Face, Glyph, Ink, Metrics, Word};

/// One weight and slant of every installed family. A glyph's id has its family in the upper 16 bits.
pub(super) struct SystemFace {
    chooser: Chooser,
    metrics: Metrics,
    faces: BTreeMap<FamilyId, FileFace>,
}

impl SystemFace {
    pub(super) fn new(chooser: Chooser) -> Self {
        let first = chooser.face(chooser.first());
        Self { metrics: first.metrics(), faces: BTreeMap::from([(chooser.first(), first)]), chooser }
    }

    fn face(&mut self, family: FamilyId) -> &mut FileFace {
        self.faces.entry(family).or_insert_with(|| self.chooser.face(family))
    }
}

impl Face for SystemFace {
    fn metrics(&self) -> Metrics {
        self.metrics
    }

    fn word_starts(&mut self, text: &str) -> Vec<u32> {
        let segmenter = icu_segmenter::WordSegmenter::new_lstm(Default::default());
        segmenter.segment_str(text).map(|start| start as u32).collect()
    }

    fn has(&mut self, _cluster: &str) -> bool {
        true
    }

    fn shape(&mut self, word: &Word<'_>, glyphs: &mut Vec<Glyph>) {
        let choose = |cluster: &str, before| self.chooser.choose(cluster, before);
        for (run, family) in runs::split(word, 0..word.text.len(), choose) {
            let family = family.unwrap_or(self.chooser.first());
            let first = glyphs.len();
            self.face(family).shape_part(word, run, glyphs);
            glyphs[first..].iter_mut().for_each(|glyph| glyph.id |= u32::from(family) << 16);
        }
    }

    fn ink(&mut self, glyph: u32) -> Option<Ink> {
        self.face((glyph >> 16) as FamilyId).ink(glyph & 0xFFFF)
    }

    fn paint(&mut self, glyph: u32, brush: &Brush) -> Vec<u8> {
        self.face((glyph >> 16) as FamilyId).paint(glyph & 0xFFFF, brush)
    }
}

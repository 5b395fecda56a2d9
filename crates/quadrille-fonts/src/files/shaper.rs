use std::ops::Range;

use harfrust::{Buffer, Direction, Feature, Font, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};

use super::{repertoire, runs};
use crate::{Glyph, Word};

/// The shaper works in integers, so it is given this many steps to a font unit.
const STEPS: i32 = 16;

/// Shapes with one font. The font caches its own lookups, and the plans are kept here.
pub(super) struct Shaper {
    font: Font,
    buffer: Buffer,
    plans: Vec<(Setting, ShapePlan)>,
}

/// All that a plan depends on.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    script: Option<Script>,
    direction: Direction,
    is_spaced: bool,
}

impl Shaper {
    pub(super) fn new(font: Font) -> Self {
        Self { font, buffer: Buffer::new(), plans: Vec::new() }
    }

    pub(super) fn shape(&mut self, word: &Word<'_>, part: Range<usize>, glyphs: &mut Vec<Glyph>) {
        let direction = if word.is_backward { Direction::RightToLeft } else { Direction::LeftToRight };
        for (run, script) in runs::split(word, part, |cluster, _| runs::script_of(cluster)) {
            if self.fill_buffer(word, run).is_some() {
                self.shape_buffer(Setting { script, direction, is_spaced: word.is_spaced }, glyphs);
            }
        }
    }

    fn fill_buffer(&mut self, word: &Word<'_>, run: Range<usize>) -> Option<()> {
        self.buffer.clear();
        for (offset, character) in word.text.get(run.clone())?.char_indices() {
            if repertoire::is_filler(character) && self.font.charmap().map_unicode(character).is_none() {
                continue;
            }
            // A glyph stands for whole clusters, which the shaper would cut finer in some scripts.
            let started = word.clusters.partition_point(|&start| start as usize <= run.start + offset);
            self.buffer.push(character.into(), word.clusters[..started].last().copied().unwrap_or(0));
        }
        self.buffer.set_pre_context(&word.text[..run.start]);
        self.buffer.set_post_context(&word.text[run.end..]);
        Some(())
    }

    fn shape_buffer(&mut self, setting: Setting, glyphs: &mut Vec<Glyph>) {
        let plan = self.plans.iter().position(|(known, _)| *known == setting).unwrap_or_else(|| {
            self.plans.push((setting, setting.plan(&self.font)));
            self.plans.len() - 1
        });
        self.buffer.set_direction(setting.direction);
        self.buffer.set_script(setting.script);
        let em = i32::from(self.font.units_per_em()) * STEPS;
        let options = ShapeOptions::new().plan(Some(&self.plans[plan].1));
        if harfrust::shape(&ShaperFont::new(&self.font).with_scale(em), &mut self.buffer, options).is_err() {
            return;
        }
        let in_ems = |steps: i32| steps as f32 / em as f32;
        let shaped = self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions());
        glyphs.extend(shaped.map(|(info, position)| Glyph {
            id: if info.glyph_id < self.font.num_glyphs() { info.glyph_id } else { 0 },
            start: info.cluster,
            advance: in_ems(position.x_advance),
            offset: [in_ems(position.x_offset), in_ems(position.y_offset.saturating_neg())],
        }));
    }
}

impl Setting {
    fn plan(self, font: &Font) -> ShapePlan {
        let no_ligatures = [b"liga", b"clig", b"calt"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
        ShapePlan::new(
            font,
            self.direction,
            self.script,
            None,
            if self.is_spaced { &no_ligatures } else { &[] },
        )
    }
}

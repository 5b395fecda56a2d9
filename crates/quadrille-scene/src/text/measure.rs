//! Where the parts of a text lie, in its node's coordinates. Poses are left out of account.

use std::ops::Range;

use glam::{DVec2, dvec2};
use quadrille_text::{Layout, Line};

use super::Text;
use crate::Rect;

/// A line, a word or a character of a [`Text`].
#[derive(Clone, Debug, PartialEq)]
pub struct TextPart {
    /// Where it lies in [`Text::text`]. It is empty for an ellipsis.
    pub bytes: Range<usize>,
    /// The indices of its characters.
    pub characters: Range<usize>,
    /// As wide as it moves the pen, and as tall as its line.
    pub bounds: Rect,
    /// Where its glyphs stand.
    pub baseline: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Grain {
    Lines,
    Words,
    Characters,
}

/// # Measuring
impl Text {
    /// The size of its box: its lines and its padding.
    #[inline(always)]
    pub fn size(&self) -> DVec2 {
        let ([width, height], padding) = (self.layout.size, &self.paragraph.padding);
        dvec2(width + padding.left + padding.right, height + padding.top + padding.bottom)
    }

    /// Its box.
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        let (size, origin) = (self.size(), self.paragraph.origin);
        Rect::new(0.0 - origin.x * size.x, 0.0 - origin.y * size.y, size.x, size.y)
    }

    /// How many characters it has laid out. Spaces, the ends of lines and an ellipsis count.
    pub fn character_count(&self) -> usize {
        self.layout.characters
    }

    /// Whether anything was left out for the limit on lines.
    pub fn is_truncated(&self) -> bool {
        self.layout.cut_at.is_some()
    }

    /// Its lines. Each has the spaces at which it was wrapped, though its bounds do not.
    pub fn lines(&self) -> Vec<TextPart> {
        self.parts(Grain::Lines)
    }

    /// What lies between its spaces and the other places where a line could break.
    pub fn words(&self) -> Vec<TextPart> {
        self.parts(Grain::Words)
    }

    /// Its characters, in the order of reading.
    pub fn characters(&self) -> Vec<TextPart> {
        self.parts(Grain::Characters)
    }

    /// The index of the character whose bounds hold a point.
    pub fn character_at(&self, point: DVec2) -> Option<usize> {
        let (corner, lines) = (self.corner(), &self.layout.lines);
        let line = lines.iter().find(|line| (line.top..line.bottom).contains(&(point.y - corner.y)))?;
        let x = point.x - corner.x - line.x;
        let characters = self.layout.items[line.items.clone()].iter().filter(|item| item.starts_character());
        // Kerning and justifying open gaps, and a point in one goes to the character on its left.
        let mut found = (None, f64::NEG_INFINITY);
        for (index, item) in (line.first_character..).zip(characters) {
            if item.x <= x && item.x > found.1 && item.advance > 0.0 {
                found = (Some(index), item.x);
            }
        }
        found.0.filter(|_| (0.0..line.width).contains(&x))
    }

    /// The top left of its lines.
    #[inline(always)]
    pub(super) fn corner(&self) -> DVec2 {
        let (Rect { min, .. }, padding) = (self.bounds(), &self.paragraph.padding);
        dvec2(min.x + padding.left, min.y + padding.top)
    }

    fn parts(&self, grain: Grain) -> Vec<TextPart> {
        let (mut parts, items, corner) = (Vec::<TextPart>::new(), &self.layout.items, self.corner());
        let starts_word = (grain == Grain::Words).then(|| Layout::word_starts(&self.string, &self.runs));
        let byte = |index: usize| {
            items.get(index).map_or(self.layout.cut_at.map_or(self.string.len(), |at| at as usize), |it| {
                it.start as usize
            })
        };
        for &Line { items: ref own, first_character, x, width, top, baseline, bottom } in &self.layout.lines {
            let part = |index: usize, character: usize, left: f64, width: f64| TextPart {
                bytes: byte(index)..byte(index),
                characters: character..character,
                bounds: Rect::new(corner.x + x + left, corner.y + top, width, bottom - top),
                baseline: corner.y + baseline,
            };
            let (mut next, mut is_open) = (first_character, false);
            parts.extend((grain == Grain::Lines).then(|| part(own.start, next, 0.0, width)));
            for index in own.clone() {
                let item = &items[index];
                let (this, is_new) =
                    (part(index, next, item.x, item.advance.into()), item.starts_character());
                next += usize::from(is_new);
                let was_open = std::mem::replace(&mut is_open, !item.is_space());
                match (&starts_word, parts.last_mut()) {
                    (Some(_), _) if item.is_space() => continue,
                    (Some(starts), Some(word)) if was_open && !(is_new && starts(item.start)) => {
                        word.bounds = word.bounds.union(&this.bounds);
                    }
                    _ if grain == Grain::Lines || !is_new => {}
                    _ => parts.push(this),
                }
                if let Some(last) = parts.last_mut() {
                    (last.bytes.end, last.characters.end) = (byte(index + 1), next);
                }
            }
        }
        parts
    }

    /// How far from its place on the baseline a glyph may paint, given how far the glyph itself reaches.
    #[inline(always)]
    pub(super) fn margin(&self, reach: f64) -> f64 {
        let (extremes, margin) = (&self.extremes, reach + self.extremes.bleed);
        if self.poses.is_empty() {
            return margin;
        }
        // A character turns about its middle.
        let radius = (f64::from(self.layout.reach) + extremes.size) * std::f64::consts::SQRT_2;
        margin + (radius + extremes.bleed) * f64::from(extremes.pose_scale) + f64::from(extremes.pose_offset)
    }

    /// Its box, and all that it paints outside that.
    #[cfg(feature = "effects")]
    pub(crate) fn painted_bounds(&self) -> Rect {
        *self.ink.get_or_init(|| {
            let (mut all, corner, margin) = (self.bounds(), self.corner(), self.margin(0.0));
            if self.extremes.has_rule {
                all.enclose(all.min - self.extremes.bleed, all.max + self.extremes.bleed);
            }
            for line in &self.layout.lines {
                for &quadrille_text::Item { x, glyph, offset, run, .. } in
                    &self.layout.items[line.items.clone()]
                {
                    let run = &self.runs[usize::from(run)];
                    let Some(ink) =
                        (glyph != quadrille_text::GlyphId::BLANK).then(|| run.shaper.ink(glyph)).flatten()
                    else {
                        continue;
                    };
                    let side = |side: usize| f64::from(ink[side] * run.size + offset[side % 2]);
                    let pen = corner + dvec2(line.x + x, line.baseline);
                    all.enclose(
                        pen + dvec2(side(0), side(1)) - margin,
                        pen + dvec2(side(2), side(3)) + margin,
                    );
                }
            }
            all
        })
    }
}

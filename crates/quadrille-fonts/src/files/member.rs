//! One face of a family: how well it suits a weight and slant, and how it is brought nearer to them.

use std::collections::BTreeMap;

use skrifa::font::attribute::Style;
use skrifa::{Font, Tag};

use super::paint::Imitation;
use crate::OPTICAL_SIZE;

const WEIGHT: Tag = Tag::new(b"wght");
const ITALIC: Tag = Tag::new(b"ital");
const SLANT: Tag = Tag::new(b"slnt");
const SIZE: Tag = Tag::new(b"opsz");

/// The slant of CSS's `oblique`, in degrees counter-clockwise.
const OBLIQUE: f32 = -14.0;
/// The least weight that counts as bold.
const BOLD: f32 = 600.0;

#[derive(Clone)]
pub(crate) struct Member {
    font: Font,
    fixed: BTreeMap<Tag, f32>,
}

impl Member {
    pub(super) fn new(font: Font) -> Self {
        Self { font, fixed: BTreeMap::new() }
    }

    pub(crate) fn font(&self) -> &Font {
        &self.font
    }

    pub(super) fn fix(&mut self, axis: Tag, value: f32) {
        if self.font.axes().get_by_tag(axis).is_some() {
            self.fixed.insert(axis, value);
        }
    }

    /// Orders faces as CSS does: by width, then slant, then weight.
    pub(super) fn distance(&self, weight: u16, is_italic: bool) -> impl Ord + use<> {
        let has_width_axis = self.font.axes().get_by_tag(Tag::new(b"wdth")).is_some();
        let width = if has_width_axis { 100.0 } else { self.font.default_attributes().width.percentage() };
        let (wanted, found) = (f32::from(weight), self.weight_near(weight));
        let side = match weight {
            400..=500 if (wanted..=500.0).contains(&found) => 0,
            ..=500 => 1 + u8::from(found > wanted),
            _ => 1 + u8::from(found < wanted),
        };
        let by_width = (width > 100.0, (width - 100.0).abs() as u32);
        (by_width, self.leans(is_italic) != is_italic, side, (found - wanted).abs() as u32)
    }

    /// The font with its axes set, and what is still left to imitate.
    pub(super) fn instance(&self, weight: u16, is_italic: bool) -> (Font, Imitation) {
        let mut settings = BTreeMap::from([(WEIGHT, f32::from(weight)), (SIZE, OPTICAL_SIZE)]);
        settings.extend([self.slant_setting(is_italic)]);
        settings.extend(&self.fixed);
        let is_fixed = |axis| self.fixed.contains_key(&axis);
        let imitation = Imitation {
            is_bold: f32::from(weight) >= BOLD && self.weight_near(weight) < BOLD && !is_fixed(WEIGHT),
            is_italic: is_italic && !self.leans(true) && !is_fixed(ITALIC) && !is_fixed(SLANT),
        };
        (self.font.instance_builder().variations(settings).build(), imitation)
    }

    fn weight_near(&self, weight: u16) -> f32 {
        self.reached(WEIGHT, weight.into()).unwrap_or_else(|| self.font.default_attributes().weight.value())
    }

    /// Whether it leans when it is, or is not, asked to.
    fn leans(&self, is_italic: bool) -> bool {
        let (axis, wanted) = self.slant_setting(is_italic);
        match self.reached(axis, wanted) {
            Some(value) => value != 0.0,
            None => self.font.default_attributes().style != Style::Normal,
        }
    }

    fn slant_setting(&self, is_italic: bool) -> (Tag, f32) {
        let has_italic = self.font.axes().get_by_tag(ITALIC).is_some();
        let (axis, value) = if has_italic { (ITALIC, 1.0) } else { (SLANT, OBLIQUE) };
        (axis, if is_italic { value } else { 0.0 })
    }

    /// The value that an axis takes when another is asked for, or `None` if the font lacks the axis.
    fn reached(&self, tag: Tag, wanted: f32) -> Option<f32> {
        let axis = self.font.axes().get_by_tag(tag)?;
        // Not `clamp`, which panics at the reversed range of a damaged font.
        Some(self.fixed.get(&tag).unwrap_or(&wanted).max(axis.min_value()).min(axis.max_value()))
    }
}

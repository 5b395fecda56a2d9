use glam::DVec2;
use quadrille_text::{Layout, Run};

use super::{GlyphPose, Text, TextStyle};
use crate::Rect;
use crate::display::Version;

/// What only a renderer asks of a text.
#[derive(Clone, Copy)]
pub struct TextReader<'a>(pub &'a Text);

impl<'a> TextReader<'a> {
    /// Changes whenever what it draws does.
    #[inline(always)]
    pub fn version(self) -> Version {
        self.0.version
    }

    /// Changes whenever anything but its words does.
    #[inline(always)]
    pub fn styling(self) -> Version {
        self.0.styling
    }

    /// Its lines and their items.
    #[inline(always)]
    pub fn layout(self) -> &'a Layout {
        &self.0.layout
    }

    /// Where the layout's top left lies.
    #[inline(always)]
    pub fn corner(self) -> DVec2 {
        self.0.corner()
    }

    /// What its items were shaped with.
    #[inline(always)]
    pub fn runs(self) -> &'a [Run] {
        &self.0.runs
    }

    /// The style of each of those.
    #[inline(always)]
    pub fn styles(self) -> &'a [TextStyle] {
        &self.0.styles
    }

    /// The poses of its first characters.
    #[inline(always)]
    pub fn poses(self) -> &'a [GlyphPose] {
        &self.0.poses
    }

    /// How many characters to draw.
    #[inline(always)]
    pub fn shown(self) -> usize {
        self.0.shown
    }

    /// The largest size among its spans.
    #[inline(always)]
    pub fn size(self) -> f64 {
        self.0.extremes.size
    }

    /// Whether any span has an outline.
    #[inline(always)]
    pub fn has_outline(self) -> bool {
        self.0.extremes.has_outline
    }

    /// Whether any span has more than a fill.
    #[inline(always)]
    pub fn is_decorated(self) -> bool {
        self.0.extremes.is_decorated
    }

    /// How far from its place on the baseline any item may paint.
    #[inline(always)]
    pub fn margin(self) -> f64 {
        self.0.margin(f64::from(self.0.layout.reach))
    }

    /// A box around all that it paints, which is quick to find and not tight.
    #[inline(always)]
    pub fn reach(self) -> Rect {
        let (Rect { min, max }, margin) = (self.0.bounds(), self.margin() + self.0.layout.stray);
        Rect::new(min.x - margin, min.y - margin, max.x - min.x + margin * 2.0, max.y - min.y + margin * 2.0)
    }
}

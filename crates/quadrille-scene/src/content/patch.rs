use glam::{DAffine2, DVec2};

use crate::display::Sides;
use crate::{Rect, Texture};

/// A textured rectangle within a picture's box.
///
/// "Frame fractions" run from 0 to 1 over the kept pixels of the texture, the right way up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    /// Units from the top left of the box.
    pub area: Rect,
    /// From fractions of `area` to frame fractions.
    pub mapping: DAffine2,
    /// The frame fractions that may be read.
    pub window: Rect,
    /// The frame fractions after which each axis repeats, or zero.
    pub period: DVec2,
    pub trimmed: Sides,
    pub joined: Sides,
}

impl Patch {
    /// Stretches `art`, in units of the untrimmed texture, over `area`.
    pub fn stretched(texture: &Texture, art: Rect, area: Rect) -> Option<Self> {
        Self::repeated(texture, art, area, DVec2::ONE)
    }

    /// Fills `area` with this many copies of `art` each way.
    pub fn repeated(texture: &Texture, art: Rect, area: Rect, copies: DVec2) -> Option<Self> {
        let kept = texture.kept();
        let shown = art.intersection(kept).filter(|_| area.has_area())?;
        let repeats = copies.cmpgt(DVec2::ONE);
        let first_copy = kept.fractions_of(&art);
        let all_copies = Rect { min: first_copy.min, max: first_copy.min + first_copy.size() * copies };
        let whole = Self {
            area,
            mapping: all_copies.unit_map(),
            window: kept.fractions_of(&shown),
            period: DVec2::select(repeats, first_copy.size(), DVec2::ZERO),
            trimmed: Sides::NONE,
            joined: Sides::NONE,
        };
        // Along an axis that repeats, the shader leaves the trimmed gaps. Along the others the
        // patch shrinks to what was kept.
        let inside = art.fractions_of(&shown);
        let inside = Rect {
            min: DVec2::select(repeats, DVec2::ZERO, inside.min),
            max: DVec2::select(repeats, DVec2::ONE, inside.max),
        };
        Some(Self { trimmed: cut_sides(&inside), ..whole.part(&inside) })
    }

    /// What is left of the patch within `crop`.
    pub fn cropped(&self, crop: &Rect) -> Option<Self> {
        let inside = self.area.fractions_of(&self.area.intersection(crop)?);
        let mut part = self.part(&inside);
        // A side that lies right on the crop has nothing beyond it either.
        let within = sides_with_gaps(self.area.min - crop.min, crop.max - self.area.max);
        (part.trimmed, part.joined) = (self.trimmed.among(within), self.joined.among(within));
        if self.period == DVec2::ZERO {
            part.window = self.window.part(&inside);
        }
        Some(part)
    }

    fn part(&self, fractions: &Rect) -> Self {
        Self { area: self.area.part(fractions), mapping: self.mapping * fractions.unit_map(), ..*self }
    }
}

/// The sides of the unit square that `fractions` stops short of.
fn cut_sides(fractions: &Rect) -> Sides {
    sides_with_gaps(fractions.min, 1.0 - fractions.max)
}

fn sides_with_gaps(left_top: DVec2, right_bottom: DVec2) -> Sides {
    const ROUNDING: f64 = 1e-9;
    Sides::new(left_top.cmpgt(DVec2::splat(ROUNDING)), right_bottom.cmpgt(DVec2::splat(ROUNDING)))
}

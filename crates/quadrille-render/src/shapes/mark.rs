//! Quads whose shape the shader works out. They use two words of a [`Quad`] and its flags in their own way.
//!
//! | Kind | Axes | `frame` | `detail` | Flags |
//! |------|------|---------|----------|-------|
//! | Box  | Its sides | Its corners' radii, as fractions | Its ring's thickness, likewise | Whether it may snap |
//! | Limb | Half its width, along and across | Half its length, in those | The turn at each end | Its tips |
//! | Tile | The sides of its path's box | The entry of its record | | Whether it is its path's first, and whether plain |
//!
//! A *painted* one has the entry of a paint in `detail`, and that holds what was there. The last word of a record's
//! first entry is its length. A glyph with a gradient is a painted sprite, which gives up `frame` in place of `detail`.

use std::ops::Range;

use glam::{DMat2, DVec2, Vec2};
use quadrille_scene::Color;
use quadrille_scene::display::{End, Limb, Nib, Rounded, Tip};

use crate::mirror::Entry;
use crate::sprites::{Key, Quad};

const BOX: u32 = 1;
const LIMB: u32 = 2;
const TILE: u32 = 3;
const PAINTED: u32 = 4;

/// A box with round corners is left where it is when a camera snaps to pixels, as other shapes are.
const SNAPS: u32 = 128;
const FIRST_TILE: u32 = 1;
/// It has several layers, or a hairline.
const UNUSUAL_TILE: u32 = 2;
const ROUND: u32 = 1;
const FLAT: u32 = 2;
const OVERLAPS: u32 = 4;
const HAIRLINE: u32 = 64;

/// A quad and its centre, in the pixels of a build.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub center: Vec2,
    pub quad: Quad,
    /// It has no blend mode yet.
    pub key: Key,
}

impl Mark {
    #[inline(always)]
    fn new(
        center: DVec2,
        axes: [DVec2; 2],
        color: Color,
        [frame, detail]: [u32; 2],
        kind: u32,
        flags: u32,
    ) -> Self {
        let quad = Quad::of_kind(kind, flags, [axes[0].as_vec2(), axes[1].as_vec2()], color, frame, detail);
        let needs = match kind {
            TILE => 1 + usize::from(flags & UNUSUAL_TILE != 0),
            _ => 0,
        };
        Self { center: center.as_vec2(), quad, key: Key::of_shape(needs) }
    }

    #[inline(always)]
    pub fn rounded(shape: &Rounded, color: Color) -> Self {
        // Rounding up keeps a thin ring from becoming a whole box.
        let fraction = |fraction: f64| rounded((fraction * 65535.0).ceil()).min(65535);
        let pair = |pair: DVec2| fraction(pair.x) | fraction(pair.y) << 16;
        let (DMat2 { x_axis, y_axis }, words) = (shape.axes, [pair(shape.radius), pair(shape.thickness)]);
        let flags = if words[0] == 0 { SNAPS } else { 0 };
        Self::new(shape.center, [x_axis * 2.0, y_axis * 2.0], color, words, BOX, flags)
    }

    #[inline(always)]
    pub fn limb(
        &Limb { points: [from, to], direction, ends: [start, end], .. }: &Limb,
        nib: &Nib,
        color: Color,
    ) -> Self {
        let DMat2 { x_axis, y_axis } = nib.pixel_from_own;
        let (middle, along) = ((from + to) * 0.5, direction * nib.half_width);
        let axes = [x_axis * along.x + y_axis * along.y, y_axis * along.x - x_axis * along.y];
        let half_length = ((to - from).dot(direction) * 0.5 / nib.half_width) as f32;
        let words = [half_length.to_bits(), turn(&start, -32767.0) | turn(&end, 32767.0) << 16];
        let flags = tip(&start) | tip(&end) << 3 | if nib.is_hairline { HAIRLINE } else { 0 };
        Self::new(x_axis * middle.x + y_axis * middle.y, axes, color, words, LIMB, flags)
    }

    /// A tile of the path whose box has this centre and size.
    pub fn tile(
        center: DVec2,
        size: DVec2,
        color: Color,
        record: usize,
        is_first: bool,
        is_plain: bool,
    ) -> Self {
        let flags = if is_first { FIRST_TILE } else { 0 } | if is_plain { 0 } else { UNUSUAL_TILE };
        Self::new(center, [size.with_y(0.0), size.with_x(0.0)], color, [record as u32, 0], TILE, flags)
    }

    /// Returns the word that the paint must hold.
    pub fn paint(&mut self, entry: usize) -> u32 {
        let Quad { axes, color: [r, g, b, a], frame, detail, .. } = self.quad;
        let (kind, color) = (self.quad.kind() | PAINTED, Color::new(r, g, b, a));
        self.quad = Quad::of_kind(kind, self.quad.flags(), axes, color, frame, entry as u32);
        self.key = Key::of_shape(2);
        detail
    }

    /// Gives a glyph a gradient. Returns the frame that the paint must hold.
    #[cfg(feature = "text")]
    pub fn shade(&mut self, entry: usize) -> u32 {
        let Quad { axes, color: [r, g, b, a], frame, detail, .. } = self.quad;
        self.quad =
            Quad::of_kind(PAINTED, self.quad.flags(), axes, Color::new(r, g, b, a), entry as u32, detail);
        self.key = Key::of_textured_shape(self.key.binding());
        frame
    }
}

/// It is 0 for a cap.
#[inline(always)]
fn turn(end: &End, steps: f64) -> u32 {
    let Some(bend) = end.bend else { return 0 };
    rounded(bend * steps + 32768.0).clamp(1, 65535)
}

/// Adding this leaves the nearest whole number in the low bits, which in WebAssembly is far quicker than a cast.
#[inline(always)]
fn rounded(number: f64) -> u32 {
    (number + (1u64 << 52) as f64).to_bits() as u32
}

#[inline(always)]
fn tip(end: &End) -> u32 {
    let shape = match end.tip {
        Tip::Pointed => 0,
        Tip::Round => ROUND,
        Tip::Flat => FLAT,
    };
    shape | if end.overlaps { OVERLAPS } else { 0 }
}

impl Quad {
    /// The same quad, with its records this much further on.
    #[inline(always)]
    pub(super) fn rebased(mut self, base: u32) -> Self {
        self.frame += if self.kind() & TILE == TILE || self.kind() == PAINTED { base } else { 0 };
        self.detail += if self.kind() > PAINTED { base } else { 0 };
        self
    }

    /// Where its tile's record and its paint's lie among `entries`.
    #[cfg_attr(not(feature = "effects"), expect(dead_code, reason = "only the compositor compares them"))]
    pub fn records(&self, entries: &[Entry]) -> [Range<usize>; 2] {
        let record = |has: bool, at: usize| if has { at..at + entries[at][3] as usize } else { 0..0 };
        [
            record(self.kind() & TILE == TILE, self.frame as usize),
            record(
                self.kind() >= PAINTED,
                if self.kind() == PAINTED { self.frame } else { self.detail } as usize,
            ),
        ]
    }

    /// Whether a camera that snaps to pixels moves its sides.
    #[cfg(feature = "effects")]
    #[inline(always)]
    pub fn may_snap(&self) -> bool {
        self.kind() & TILE == 0 || self.flags() & SNAPS != 0
    }

    /// Axes that enclose it, apart from its soft edge, and how many pixels that may add.
    #[inline]
    pub fn enclosure(&self) -> ([Vec2; 2], f32) {
        if self.kind() != LIMB {
            return (self.axes, 2.0);
        }
        let overhang = |turn: u32, flags: u32| {
            let tangent = ((turn & 0xffff) as f32 / 32767.0 - 1.0).abs();
            if flags & (ROUND | FLAT) == 0 { 2.0 / (1.0 - tangent).max(1e-4) } else { 1.0 }
        };
        let overhang =
            overhang(self.detail, self.flags()).max(overhang(self.detail >> 16, self.flags() >> 3));
        ([self.axes[0] * (f32::from_bits(self.frame) + overhang) * 2.0, self.axes[1] * 2.0], overhang + 2.0)
    }

    /// How many times the area between its axes it covers. A path's first tile answers for them all.
    #[inline]
    pub fn share(&self) -> f32 {
        match self.kind() & TILE {
            LIMB => f32::from_bits(self.frame) * 4.0,
            TILE => (self.flags() & FIRST_TILE) as f32,
            _ => 1.0,
        }
    }
}

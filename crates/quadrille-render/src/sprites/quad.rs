//! The records that the sprite shaders read.
//!
//! A quad is 40 bytes. Its centre, two `f32` from its space's origin, has a buffer of its own, so
//! that moving it uploads 8. The rest is a [`Quad`]:
//!
//! | Bytes  | Holds |
//! |--------|-------|
//! | 0..16  | Its x and y axes, which carry size, rotation, skew and flips |
//! | 16..20 | Its colour, with straight alpha |
//! | 20..24 | Its frame's entry, which gives the page and the rectangle |
//! | 24..28 | Bits 0..20 its space, 20..24 trimmed sides, 24..28 joined sides, 28 additive; 29..32 its kind, which is 0 for a sprite |
//! | 28..32 | The first entry of its [`Detail`]; most share the plain one at 0 |
//!
//! A *pinned* quad has the top bit of its last word set. Its centre is then its text's origin, and the rest of that word
//! is the whole pixels from there to its top left: 16 bits across and 15 down, each less half its range.

use bytemuck::{Pod, Zeroable};
use glam::{DAffine2, Mat2, Vec2};
use quadrille_scene::display::{Outline, Piece, Sides};
use quadrille_scene::{BlendMode, Color, DVec2, Rect, TintMode};

use super::Lens;
use super::runs::{Key, Tier};
use crate::mirror::Entry;
use crate::textures::Resident;

pub(crate) const MOST_SPACES: u32 = 1 << 20;
pub(crate) const SPACE_ENTRIES: usize = 2;
pub(crate) const DETAIL_ENTRIES: usize = 5;

/// The shader begins to blend in level 1 at a quarter of a halving, which is this many texels to
/// a pixel, squared.
pub(crate) const MINIFIED_SQUARED: f32 = std::f32::consts::SQRT_2;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    pub axes: [Vec2; 2],
    pub color: [u8; 4],
    pub frame: u32,
    space_and_flags: u32,
    pub detail: u32,
}

impl Quad {
    pub fn space(&self) -> u32 {
        self.space_and_flags % MOST_SPACES
    }

    #[cfg(feature = "effects")]
    #[inline(always)]
    pub fn in_space(self, space: u32) -> Self {
        Self { space_and_flags: self.space_and_flags - self.space() + space, ..self }
    }

    #[cfg(feature = "effects")]
    pub fn is_trimmed(&self) -> bool {
        self.space_and_flags >> 20 & 15 != 0
    }

    /// The pixels from its centre's to its top left, if it is pinned.
    #[inline(always)]
    pub fn pin(&self) -> Option<Vec2> {
        let is_pinned =
            cfg!(feature = "text") && self.detail >> 31 == 1 && self.space_and_flags >> 29 & 3 == 0;
        is_pinned
            .then(|| Vec2::new((self.detail & 0xffff) as f32 - 32768.0, (self.detail >> 16) as f32 - 49152.0))
    }

    pub fn is_additive(&self) -> bool {
        self.space_and_flags >> 28 & 1 != 0
    }
}

#[cfg(feature = "shapes")]
impl Quad {
    /// A box that draws nothing.
    pub const BLANK_SHAPE: Self = Self::of_kind(1, 0, [Vec2::ZERO; 2], Color::TRANSPARENT, 0, 0);

    /// A shape in space 0. `shapes/mark.rs` says what its words mean.
    #[inline(always)]
    pub const fn of_kind(
        kind: u32,
        flags: u32,
        axes: [Vec2; 2],
        color: Color,
        frame: u32,
        detail: u32,
    ) -> Self {
        Self { axes, color: color.to_bytes(), frame, space_and_flags: flags << 20 | kind << 29, detail }
    }

    #[inline(always)]
    pub fn kind(&self) -> u32 {
        self.space_and_flags >> 29
    }

    #[inline(always)]
    pub fn flags(&self) -> u32 {
        self.space_and_flags >> 20 & 255
    }

    #[inline(always)]
    pub fn shown_in(self, space: u32, blend: BlendMode) -> Self {
        Self {
            space_and_flags: self.space_and_flags | space | u32::from(blend == BlendMode::Add) << 28,
            ..self
        }
    }
}

#[cfg(feature = "text")]
impl Quad {
    pub const FARTHEST_PIN: f64 = 16000.0;

    /// A glyph in space 0 whose axes will be `size` pixels long.
    #[inline(always)]
    pub fn pinned(pin: Vec2, size: Vec2, color: Color, frame: u32) -> Self {
        let axes = [Vec2::new(size.x, 0.0), Vec2::new(0.0, size.y)];
        Self {
            axes,
            color: color.to_bytes(),
            frame,
            space_and_flags: 0,
            detail: Self::pin_word(pin.x, pin.y),
        }
    }

    #[inline(always)]
    pub fn pin_word(x: f32, y: f32) -> u32 {
        // Adding this leaves a whole number in the low bits, which in WebAssembly is far quicker than a cast.
        const SHIFT: f32 = (1 << 23) as f32;
        ((x + 0.5).floor() + (SHIFT + 32768.0)).to_bits() & 0xffff
            | ((y + 0.5).floor() + (SHIFT + 49152.0)).to_bits() << 16
    }
}

/// All that decides a quad, apart from where it is.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub outline: Outline,
    pub color: Color,
    pub blend: BlendMode,
    pub trimmed: Sides,
    pub joined: Sides,
    pub frame: Resident,
    pub space: u32,
    /// Its detail, and the entry at which that is stored.
    pub detail: Option<(&'a Detail, u32)>,
}

impl Look<'_> {
    /// The quad, what it can batch with, and whether it needs its frame's levels.
    #[inline(always)]
    pub fn pack(&self, lens: &Lens) -> (Quad, Key, bool) {
        let is_shown = self.color.a > 0 && self.frame.texels.x > 0.0;
        let [x_axis, y_axis] =
            if is_shown { [self.outline.x_axis, self.outline.y_axis] } else { [Vec2::ZERO; 2] };
        let area = x_axis.perp_dot(y_axis) * lens.least_scale;

        // How fast each texel coordinate changes across the screen, squared, times `area` squared.
        let across = Vec2::new(y_axis.length_squared(), x_axis.length_squared());
        let (gradients, least_tier) = match self.detail {
            None => (across, Tier::Plain),
            Some((detail, _)) => {
                let [u, v] = detail.rows.map(|row| (y_axis * row.x - x_axis * row.y).length_squared());
                (Vec2::new(u, v), detail.tier)
            }
        };
        let (steepness, limit) =
            (gradients * self.frame.texels * self.frame.texels, MINIFIED_SQUARED * area * area);
        let is_minified = (steepness.x > limit) | (steepness.y > limit);
        let is_upright = lens.is_upright & (x_axis.y == 0.0) & (y_axis.x == 0.0);
        let is_plain = is_upright & self.frame.is_plain & (self.trimmed == Sides::NONE);
        // Sizes and angles vary at random from one sprite to the next, so this is kept free of branches.
        let tier = [Tier::Smooth, Tier::Plain, Tier::Minified, Tier::Minified]
            [usize::from(is_minified) * 2 + usize::from(is_plain)];

        let flags = u32::from(self.trimmed.0)
            | u32::from(self.joined.0) << 4
            | u32::from(self.blend == BlendMode::Add) << 8;
        let quad = Quad {
            axes: [x_axis, y_axis],
            color: self.color.to_bytes(),
            frame: self.frame.entry,
            space_and_flags: self.space | flags << 20,
            detail: self.detail.map_or(0, |(_, entry)| entry),
        };
        (quad, Key::new(self.frame.binding, self.blend, tier.max(least_tier)), is_minified)
    }
}

/// What an unusual quad has beyond its [`Quad`].
///
/// Its entries are the window; the matrix of the mapping; the mapping's translation and the period;
/// the corners' tints; and their second tints, with the tint mode for the alpha of the first.
pub(crate) struct Detail {
    pub entries: [Entry; DETAIL_ENTRIES],
    /// The rows of the mapping's matrix.
    rows: [Vec2; 2],
    tier: Tier,
}

impl Detail {
    /// The detail of a quad that has none.
    pub fn plain() -> Self {
        Self::of(&Piece {
            outline: Outline::default(),
            window: Rect::new(0.0, 0.0, 1.0, 1.0),
            mapping: DAffine2::IDENTITY,
            period: DVec2::ZERO,
            trimmed: Sides::NONE,
            joined: Sides::NONE,
            tint_mode: TintMode::Multiply,
            tints: [Color::WHITE; 4],
            second_tints: [Color::BLACK; 4],
        })
        .unwrap_or_else(|| unreachable!("its numbers are finite"))
    }

    /// That of a quad with a material. Its first entries are the points that show; the offset and scale from a point to
    /// fractions of the frame; and its size, its reach and whether its tint comes last.
    #[cfg(feature = "user-shaders")]
    pub fn of_coated(coated: &quadrille_scene::display::Coated) -> Option<Self> {
        let (mut detail, shown, kept) = (Self::of(&coated.piece)?, coated.shown, coated.kept);
        let rest = DVec2::new(coated.reach, coated.tints_last.into());
        let floats = [shown.min, shown.max, -kept.min / kept.size(), kept.size().recip(), coated.size, rest];
        let floats = floats.map(|pair| pair.as_vec2());
        detail.entries[..3].copy_from_slice(bytemuck::cast_slice(&floats));
        // Its shader for the lower tiers is one and the same.
        detail.tier = detail.tier.max(Tier::Minified);
        floats.iter().all(|pair| pair.abs().element_sum() < 1e12).then_some(detail)
    }

    /// `None` if the piece has numbers that cannot be drawn.
    pub fn of(piece: &Piece) -> Option<Self> {
        let (matrix, window) = (piece.mapping.matrix2, piece.window);
        let floats =
            [window.min, window.max, matrix.x_axis, matrix.y_axis, piece.mapping.translation, piece.period];
        let floats = floats.map(|pair| pair.as_vec2());
        let [window, matrix, rest]: [Entry; 3] = bytemuck::cast(floats);
        let mut second_tints = piece.second_tints;
        second_tints[0].a = piece.tint_mode as u8;
        let [tints, second_tints] =
            [piece.tints, second_tints].map(|colors| bytemuck::cast(colors.map(Color::to_bytes)));
        let is_window_only = piece.period == DVec2::ZERO
            && piece.tint_mode == TintMode::Multiply
            && piece.tints == [Color::WHITE; 4];
        let rows = Mat2::from_cols(floats[2], floats[3]).transpose();
        floats.iter().all(|pair| pair.abs().element_sum() < 1e12).then_some(Self {
            entries: [window, matrix, rest, tints, second_tints],
            rows: [rows.x_axis, rows.y_axis],
            tier: if is_window_only { Tier::Smooth } else { Tier::Full },
        })
    }
}

/// A space's matrix; then its translation, its colour and whether its quads snap to pixels, which leaves room for
/// [`LightBits`](super::LightBits). One that
/// cannot be drawn is all zeros.
pub(crate) fn space_entries(
    pixel_from_offset: &DAffine2,
    color: Color,
    snaps: bool,
) -> [Entry; SPACE_ENTRIES] {
    let floats = pixel_from_offset.to_cols_array().map(|number| number as f32);
    if !floats.iter().all(|number| number.abs() < 1e18) || color.a == 0 {
        return [[0; 4]; SPACE_ENTRIES];
    }
    let [a, b, c, d, x, y] = floats.map(f32::to_bits);
    [[a, b, c, d], [x, y, u32::from_le_bytes(color.to_bytes()), snaps.into()]]
}

#[cfg(any(feature = "shapes", feature = "lighting"))]
#[inline(always)]
pub(crate) fn tinted(mut color: [u8; 4], tint: [u8; 4]) -> [u8; 4] {
    for (channel, tint) in color.iter_mut().zip(tint) {
        *channel = ((u32::from(*channel) * u32::from(tint) + 127) / 255) as u8;
    }
    color
}

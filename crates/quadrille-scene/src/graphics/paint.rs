use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};

use crate::display::{Outline, Piece, Sides};
use crate::geometry::{direction, wrap};
use crate::{Color, Rect, Result, SceneError, Texture, TintMode};

/// The most stops in one gradient.
pub const MAX_STOPS: usize = 1024;

/// A texture that shows only once repeats after this many times its size, which is out of any sight.
const NEVER: f64 = 1e9;

/// What a gradient shows past its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Spread {
    /// The colour at the nearer end.
    #[default]
    Pad,
    /// Itself again.
    Repeat,
    /// Itself, back and forth.
    Reflect,
}

/// Where a gradient's offsets lie in its own coordinates.
#[derive(Clone, Copy, Debug)]
pub enum Sweep {
    /// At x.
    Linear,
    /// On a circle that starts at the origin.
    Radial {
        /// How far it has moved along x at offset 1.
        travel: f64,
        /// Its radius at offset 0.
        radius: f64,
        /// How much that has grown at offset 1.
        growth: f64,
    },
    /// At the clockwise turns from the x axis.
    Conic,
}

/// A paint that varies from place to place.
#[derive(Clone, Debug)]
pub enum Shading {
    /// Its stops ascend, and there is at least one.
    Gradient(Sweep, Spread, Arc<[(f64, Color)]>),
    /// At its own size from the origin, repeating along these axes and clear past its sides along the others.
    Pattern(Texture, [bool; 2]),
    /// Over the box of the path, and going on past it.
    Stretched(Texture),
}

/// What a fill or a stroke shows: a colour, a gradient or a texture. Its coordinates are those that are current
/// when it is used. Cloning one is cheap.
///
/// A gradient has stops, each an offset from 0 to 1 and a colour. They are mixed as Canvas 2D mixes them, and two
/// at one offset make a hard step.
#[derive(Clone, Debug)]
pub struct Paint {
    pub(super) color: Color,
    pub(super) shading: Option<Shading>,
    pub(super) transform: DAffine2,
}

impl From<Color> for Paint {
    #[inline]
    fn from(color: Color) -> Self {
        Self { color, shading: None, transform: DAffine2::IDENTITY }
    }
}

impl From<&Paint> for Paint {
    fn from(paint: &Paint) -> Self {
        paint.clone()
    }
}

impl Paint {
    /// A gradient along the line between two points. It shows nothing if they are the same.
    pub fn linear(from: DVec2, to: DVec2, stops: &[(f64, Color)]) -> Result<Self> {
        Self::gradient(Sweep::Linear, from, to - from, stops)
    }

    /// A gradient from a point out to a circle around it.
    pub fn radial(center: DVec2, radius: f64, stops: &[(f64, Color)]) -> Result<Self> {
        Self::between_circles((center, 0.0), (center, radius), stops)
    }

    /// A gradient from one circle to another, each a centre and a radius, as Canvas 2D's radial ones are.
    pub fn between_circles(from: (DVec2, f64), to: (DVec2, f64), stops: &[(f64, Color)]) -> Result<Self> {
        (from.1 >= 0.0 && to.1 >= 0.0).ok_or(SceneError::Invalid("a gradient's radii cannot be negative"))?;
        let (travel, growth) = (to.0 - from.0, to.1 - from.1);
        let (distance, unit) = (travel.length(), travel.length() + growth.abs());
        let sweep = Sweep::Radial { travel: distance / unit, radius: from.1 / unit, growth: growth / unit };
        Self::gradient(sweep, from.0, travel.normalize_or(DVec2::X) * unit, stops)
    }

    /// A gradient that goes once clockwise around a point, from the direction at `angle`.
    pub fn conic(center: DVec2, angle: f64, stops: &[(f64, Color)]) -> Result<Self> {
        Self::gradient(Sweep::Conic, center, direction(angle), stops)
    }

    /// A texture, stretched over the box of the path and a stroke's width.
    pub fn texture(texture: &Texture) -> Self {
        Self { shading: Some(Shading::Stretched(texture.clone())), ..Color::WHITE.into() }
    }

    /// A texture at its own size, with its top left at the origin. It repeats across and down if `repeats` says so.
    pub fn pattern(texture: &Texture, repeats: [bool; 2]) -> Self {
        Self { shading: Some(Shading::Pattern(texture.clone(), repeats)), ..Color::WHITE.into() }
    }

    /// The same gradient with something else past its ends.
    #[must_use]
    pub fn with_spread(mut self, spread: Spread) -> Self {
        if let Some(Shading::Gradient(_, own, _)) = &mut self.shading {
            *own = spread;
        }
        self
    }

    /// The same paint with its alpha multiplied.
    #[must_use]
    #[inline]
    pub fn faded(mut self, alpha: f64) -> Self {
        self.color.a = (f64::from(self.color.a) * alpha.clamp(0.0, 1.0) + 0.5) as u8;
        self
    }

    /// The same paint moved, turned or stretched. One that is stretched over a path is taken to be the unit square.
    #[must_use]
    pub fn transformed(self, transform: DAffine2) -> Self {
        Self { transform: transform * self.transform, ..self }
    }

    pub(super) fn source(&self) -> Option<&Texture> {
        match self.shading.as_ref()? {
            Shading::Pattern(texture, _) | Shading::Stretched(texture) => Some(texture),
            Shading::Gradient(..) => None,
        }
    }

    fn gradient(sweep: Sweep, origin: DVec2, x_axis: DVec2, stops: &[(f64, Color)]) -> Result<Self> {
        (stops.len() <= MAX_STOPS)
            .ok_or(SceneError::TooMany { what: "stops in a gradient", limit: MAX_STOPS })?;
        (!stops.is_empty()).ok_or(SceneError::Invalid("a gradient needs at least one stop"))?;
        (origin + x_axis).is_finite().ok_or(SceneError::Invalid("a gradient's numbers must be finite"))?;
        let mut sorted: Vec<(f64, Color)> = Vec::with_capacity(stops.len());
        for &stop in stops {
            (0.0..=1.0)
                .contains(&stop.0)
                .ok_or(SceneError::Invalid("a stop's offset must be from 0 to 1"))?;
            sorted.insert(sorted.partition_point(|earlier| earlier.0 <= stop.0), stop);
        }
        Ok(Self {
            color: Color::WHITE,
            shading: Some(Shading::Gradient(sweep, Spread::Pad, sorted.into())),
            transform: DAffine2::from_mat2_translation(DMat2::from_cols(x_axis, x_axis.perp()), origin),
        })
    }
}

/// What only a renderer asks of a paint.
#[derive(Clone, Copy)]
pub struct PaintReader<'a>(pub &'a Paint);

impl<'a> PaintReader<'a> {
    /// What it shows, unless that is one colour.
    pub fn shading(self) -> Option<&'a Shading> {
        self.0.shading.as_ref()
    }

    /// Its one colour, or the alpha of its shading.
    #[cfg(feature = "text")]
    #[inline(always)]
    pub fn color(self) -> Color {
        self.0.color
    }

    #[cfg(feature = "text")]
    pub(crate) fn is_texture(self) -> bool {
        self.0.source().is_some()
    }

    /// From the drawing's coordinates to its own.
    pub fn own_from_drawing(self) -> DAffine2 {
        self.0.transform.inverse()
    }

    /// Its texture, and how that lies on a quad whose unit square `own_from_quad` places.
    pub fn piece(self, own_from_quad: &DAffine2) -> Option<(&'a Texture, Piece)> {
        let texture = self.0.source()?;
        let (kept, size) = (texture.kept(), texture.size());
        let (mut art_from_quad, mut period) = (*own_from_quad, DVec2::splat(NEVER));
        if let Some(Shading::Pattern(_, repeats)) = self.shading() {
            // Whole repeats are dropped in 64 bits, so a pattern far from its origin stays as smooth.
            let (start, repeats) = (art_from_quad.translation, (*repeats).into());
            let wrapped = DVec2::new(wrap(start.x, size.x), wrap(start.y, size.y));
            art_from_quad.translation = DVec2::select(repeats, wrapped, start);
            period = DVec2::select(repeats, size / kept.size(), period);
        } else {
            art_from_quad = DAffine2::from_scale(size) * art_from_quad;
            period = DVec2::select(kept.size().cmpeq(size), DVec2::ZERO, period);
        }
        let piece = Piece {
            outline: Outline::default(),
            window: Rect::from_size(DVec2::ONE),
            mapping: kept.unit_map().inverse() * art_from_quad,
            period,
            trimmed: Sides::NONE,
            joined: Sides::NONE,
            tint_mode: TintMode::Multiply,
            tints: [Color::WHITE; 4],
            second_tints: [Color::BLACK; 4],
        };
        Some((texture, piece))
    }
}

use glam::DVec2;

use crate::{Color, Rect};

/// A node that shines on the [lit](crate::NodeMut::set_lit) nodes that share one of its light layers.
///
/// Cones and directional lights shine along the node's x axis. Its tint and alpha multiply its colour, and the lesser of
/// its scales multiplies its lengths. One with a number that is not finite gives no light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Which way it shines.
    pub kind: LightKind,
    /// White by default.
    pub color: Color,
    /// Multiplies its colour. Above 1 it can make art brighter than it was drawn, and below 0 it darkens.
    pub intensity: f64,
    /// The distance at which it has faded to nothing, or the length of a directional light's shadows. 128 by default.
    pub radius: f64,
    /// How far it is above the art; a low one brings out more relief. A directional light comes in as steeply as this is to
    /// its radius. By default it is a quarter of the radius, or for a directional light the whole.
    pub height: Option<f64>,
    /// Whether [casters](crate::ShadowCaster) and solid tiles block it.
    pub shadows: bool,
    /// The radius of the lamp itself, which gives shadows a soft edge. A directional light's lamp is as far off as its radius.
    pub softness: f64,
}

/// Which way a [`Light`] shines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LightKind {
    /// All round.
    #[default]
    Point,
    /// In a beam. Both are whole widths in radians, and its edge is hard unless the outer is the wider.
    Cone {
        /// How much of it is at full strength.
        inner: f64,
        /// How much has any light. Zero stands for the same as `inner`.
        outer: f64,
    },
    /// One way, and evenly everywhere, as the sun does.
    Directional,
}

impl Default for Light {
    fn default() -> Self {
        Self::point(128.0)
    }
}

impl Light {
    /// A white light that shines all round.
    pub const fn point(radius: f64) -> Self {
        let (kind, color) = (LightKind::Point, Color::WHITE);
        Self { kind, color, intensity: 1.0, radius, height: None, shadows: false, softness: 0.0 }
    }

    /// A white beam. See [`LightKind::Cone`].
    pub const fn cone(radius: f64, inner: f64, outer: f64) -> Self {
        Self { kind: LightKind::Cone { inner, outer }, ..Self::point(radius) }
    }

    /// A white light that falls everywhere at 45°.
    pub const fn directional() -> Self {
        Self { kind: LightKind::Directional, ..Self::point(128.0) }
    }

    /// Its height, whether or not one was given.
    pub fn actual_height(&self) -> f64 {
        self.height.unwrap_or(self.radius * if self.kind == LightKind::Directional { 1.0 } else { 0.25 })
    }

    /// What it may light, unless that is everything.
    pub(crate) fn reach(&self) -> Option<Rect> {
        (self.kind != LightKind::Directional).then(|| Rect::around(DVec2::ZERO, DVec2::splat(self.radius)))
    }
}

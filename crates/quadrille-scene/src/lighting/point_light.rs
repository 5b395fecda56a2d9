use glam::DVec2;

use crate::{Color, Rect};

/// A round glow that is added to what lies behind it, as Phaser's node of this name is. Unlike a [`Light`](crate::Light)
/// it lights nothing, and needs no node to be lit.
///
/// At a share `d` of its radius it adds `255 × intensity × smoothstep(0, 1, (1 − d) × attenuation)` of its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointLight {
    /// White by default.
    pub color: Color,
    /// 128 by default.
    pub radius: f64,
    /// 1 by default, at which its middle is seven times as bright as can be shown.
    pub intensity: f64,
    /// 0.1 by default. More makes it brighter, and from 1 on flat in the middle.
    pub attenuation: f64,
}

impl Default for PointLight {
    fn default() -> Self {
        Self { color: Color::WHITE, radius: 128.0, intensity: 1.0, attenuation: 0.1 }
    }
}

impl PointLight {
    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(DVec2::ZERO, DVec2::splat(self.radius.max(0.0)))
    }
}

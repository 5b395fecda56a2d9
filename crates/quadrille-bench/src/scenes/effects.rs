//! What the effect scenes add to their sprites, as `bench/scenes/effects.ts` has it.

use glam::{DVec2, dvec2};
use image::RgbaImage;
use serde::Deserialize;

use super::Scene;
use super::picture::paint_picture;

const GLOW_COLORS: [u32; 7] = [0xff4040, 0xffc020, 0x40ff60, 0x20e0ff, 0x6060ff, 0xff40e0, 0xffffff];
/// A mask circles its sprite at this distance.
const MASK_ORBIT: f64 = 16.0;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Recolour,
    Glow,
    Mask,
    Overlay,
    PostChain,
    Blur,
    TiltShift,
    Library,
}

/// `bench/scenes/filters.ts` describes the fields.
#[derive(Clone, Deserialize)]
pub struct FilterUse {
    pub r#type: String,
    pub options: serde_json::Map<String, serde_json::Value>,
}

pub struct EffectWorld {
    pub effect: Effect,
    /// It lies behind any sprites, with its centre at the screen's.
    pub picture: Option<RgbaImage>,
    frame: usize,
}

impl EffectWorld {
    pub const GLOW_DISTANCE: f64 = 10.0;
    pub const BLUR_SIGMA: f64 = 16.0;
    pub const TILT_FALLOFF: f64 = 288.0;
    pub const BARREL: f64 = 1.25;
    pub const CONTRAST: f64 = 0.2;
    /// Where a group's sprites lie within it.
    pub const GROUP: [DVec2; 3] = [dvec2(-16.0, 16.0), dvec2(16.0, 16.0), dvec2(0.0, -16.0)];

    pub fn new(scene: &Scene) -> Option<Self> {
        let effect = scene.effect?;
        let picture = (scene.count == 0 || effect == Effect::Overlay).then(paint_picture);
        Some(Self { effect, picture, frame: 0 })
    }

    pub fn advance(&mut self) {
        self.frame += 1;
    }

    /// The camera's, in the scenes that filter it.
    pub fn scroll(&self) -> DVec2 {
        let frame = self.frame as f64;
        dvec2(150.0 * (frame / 128.0).sin(), 80.0 * (frame / 96.0).sin())
    }

    /// How far a sprite's hues are turned, or its mask around it.
    pub fn angle(&self, index: usize) -> f64 {
        index as f64 + self.frame as f64 / 8.0
    }

    pub fn mask_offset(&self, index: usize) -> DVec2 {
        MASK_ORBIT * DVec2::from_angle(self.angle(index))
    }

    /// Its colour and its strength.
    pub fn glow(&self, index: usize) -> (u32, f64) {
        let step = index + self.frame;
        (GLOW_COLORS[step % GLOW_COLORS.len()], 1.5 + (step % 16) as f64 / 8.0)
    }
}

//! A [`PointLight`] is a quad of the stream. It has a binding that names no texture, so that runs split by it.

use glam::Vec2;
use quadrille_scene::PointLight;
use quadrille_scene::display::{Shape, Sides};

use crate::sprites::{Detail, Look};
use crate::textures::{Binding, Resident};

impl Detail {
    /// Its first entry has the intensity and the attenuation, and says whether it `covers` what is behind. Light that is added has
    /// no alpha, without which it could not erase, multiply or mask.
    pub fn of_glow(glow: &PointLight, covers: bool) -> Self {
        let numbers = [glow.intensity, glow.attenuation].map(|number| number as f32);
        let mut detail = Self::plain();
        detail.entries[0] = if numbers[0].abs() + numbers[1].abs() < 1e9 {
            [numbers[0].to_bits(), numbers[1].to_bits(), f32::from(covers).to_bits(), 0]
        } else {
            [0; 4]
        };
        detail
    }
}

impl<'a> Look<'a> {
    pub fn of_glow(glow: &PointLight, shape: &Shape, space: u32, detail: (&'a Detail, u32)) -> Self {
        let [r, g, b, a] = crate::sprites::tinted(glow.color.to_bytes(), shape.color.to_bytes());
        Self {
            outline: shape.outline,
            color: quadrille_scene::Color::new(r, g, b, a),
            blend: shape.blend,
            trimmed: Sides::NONE,
            joined: Sides::NONE,
            frame: Resident { binding: Binding::GLOW, texels: Vec2::ONE, ..Resident::default() },
            space,
            detail: Some(detail),
        }
    }
}

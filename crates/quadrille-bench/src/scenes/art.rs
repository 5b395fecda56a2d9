//! The sprites' images: coloured discs with one dark quarter, which shows a wrong flip or rotation.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};

use super::Scene;

pub const SHEET_IMAGES: usize = 8;
const SHEET_SPACING: u32 = 2;
/// Clear texels around each disc of an effect scene, so that a glow must follow its silhouette.
const EFFECT_MARGIN: f32 = 4.0;

/// One texture: a row of square images.
pub struct Sheet {
    /// With straight alpha.
    pub pixels: RgbaImage,
    /// The left edge of each image.
    pub frames: Vec<u32>,
}

pub fn paint_sheets(scene: &Scene) -> Vec<Sheet> {
    match scene.loose_images {
        Some(count) => (0..count).map(|image| paint_sheet(image, 1, scene)).collect(),
        None => vec![paint_sheet(0, SHEET_IMAGES, scene)],
    }
}

fn paint_sheet(first_image: usize, images: usize, scene: &Scene) -> Sheet {
    let (size, margin) = (scene.size, if scene.effect.is_some() { EFFECT_MARGIN } else { 0.0 });
    let pitch = size + SHEET_SPACING;
    let pixels = RgbaImage::from_fn(pitch * images as u32 - SHEET_SPACING, size, |x, y| {
        let radius = size as f32 / 2.0;
        disc_pixel(
            first_image + (x / pitch) as usize,
            vec2((x % pitch) as f32, y as f32) + 0.5 - radius,
            radius - margin,
        )
    });
    Sheet { pixels, frames: (0..images as u32).map(|frame| frame * pitch).collect() }
}

fn disc_pixel(image: usize, from_center: Vec2, radius: f32) -> Rgba<u8> {
    let shade = if from_center.x > 0.0 && from_center.y < 0.0 { 0.5 } else { 1.0 };
    let channel = |phase: f32| shade * (0.55 + 0.45 * (TAU * (image as f32 * 0.382 + phase / 3.0)).cos());
    let coverage = (radius - from_center.length()).clamp(0.0, 1.0);
    Rgba([channel(0.0), channel(1.0), channel(2.0), coverage].map(|value| (value * 255.0).round() as u8))
}

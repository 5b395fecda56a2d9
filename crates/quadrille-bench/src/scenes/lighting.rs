//! A lit scene's lights and casters. It draws random numbers in the same order as `bench/scenes/lighting.ts`, which
//! describes the fields.

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};
use serde::Deserialize;

use super::Scene;
use super::motion::{Random, bounce};
use super::picture::paint_picture;
use super::world::screen;

const BUMP: u32 = 16;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Lighting {
    lights: usize,
    pub radius: f64,
    moving: Option<usize>,
    pub cones: bool,
    pub glows: bool,
    casters: usize,
    pub softness: f64,
}

pub struct LightWorld {
    pub lighting: Lighting,
    /// The ground, unless that is a map.
    pub picture: Option<RgbaImage>,
    /// Each one's position and velocity.
    pub lights: Vec<(Vec2, Vec2)>,
    /// How many of those move. They are the first.
    pub moving: usize,
    pub casters: Vec<Vec2>,
}

impl LightWorld {
    pub fn new(scene: &Scene) -> Option<Self> {
        let (lighting, mut random) = (scene.lighting?, Random::new());
        Some(Self {
            lighting,
            picture: scene.map.is_none().then(paint_picture),
            lights: (0..lighting.lights).map(|_| (random.point_in(screen()), random.velocity())).collect(),
            moving: lighting.moving.unwrap_or(lighting.lights),
            casters: (0..lighting.casters).map(|_| random.point_in(screen())).collect(),
        })
    }

    pub fn advance(&mut self) {
        self.lights[..self.moving]
            .iter_mut()
            .for_each(|(position, velocity)| bounce(position, velocity, screen()));
    }
}

/// Rows of domes, with green up.
pub fn paint_normals(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let slope = (vec2((x % BUMP) as f32, (y % BUMP) as f32) + 0.5) / BUMP as f32 - 0.5;
        Rgba(
            [slope.x, -slope.y, (1.0 - slope.length_squared()).sqrt(), 1.0]
                .map(|part| (127.5 + 127.5 * part).round() as u8),
        )
    })
}

//! The particle scenes, as `bench/scenes/particles.ts` describes them.

use std::ops::Range;

use glam::Vec2;
use serde::Deserialize;

use super::Scene;
use super::motion::Random;
use super::world::screen;

#[derive(Clone, Copy, Deserialize)]
pub struct Particles {
    emitters: usize,
    #[serde(default)]
    wells: usize,
}

pub struct ParticleWorld {
    pub emitters: Vec<Vec2>,
    pub zone: Vec2,
    pub rate: f64,
    pub wells: Vec<Vec2>,
    pub spinning: bool,
}

impl ParticleWorld {
    pub const LIFESPAN: f64 = 2.0;
    pub const SPEED: Range<f64> = 20.0..80.0;
    pub const GRAVITY: f64 = 40.0;
    pub const SPIN: f64 = 6.0;
    pub const BOUNCE: f64 = 0.8;
    pub const WELL_STRENGTH: f64 = 120.0;
    pub const WELL_RADIUS: f64 = 100.0;

    pub fn new(scene: &Scene) -> Option<Self> {
        let (Particles { emitters, wells }, mut random) = (scene.particles?, Random::new());
        let zone = if emitters == 1 { screen() } else { Vec2::splat(16.0) };
        let mut scatter = |count, area| (0..count).map(|_| random.point_in(area)).collect();
        Some(Self {
            emitters: scatter(emitters, screen() - zone),
            zone,
            rate: (scene.count / emitters) as f64 / Self::LIFESPAN,
            wells: scatter(wells, screen()),
            spinning: scene.spinning,
        })
    }
}

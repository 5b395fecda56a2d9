//! The GPU layer scenes. They draw random numbers in the same order as `bench/scenes/swarm.ts`.

use glam::{Vec2, vec2};
use serde::Deserialize;

use super::Scene;
use super::art::SHEET_IMAGES;
use super::motion::{Random, bounce};
use super::world::screen;

#[derive(Clone, Copy, Deserialize)]
pub struct Swarm {
    pace: Option<f32>,
    #[serde(default)]
    edits: usize,
}

pub struct SwarmWorld {
    /// Each member's position, the time at which it begins a swing, and its image.
    pub members: Vec<(Vec2, f32, u8)>,
    pub sorted: bool,
    pub scroll: Vec2,
    /// The members that the latest step moved, and where to.
    pub edits: Vec<(usize, Vec2)>,
    velocity: Vec2,
    area: Vec2,
    swarm: Swarm,
    random: Random,
}

impl SwarmWorld {
    pub const SWING_PIXELS: f64 = 16.0;
    pub const SWING_SECONDS: f64 = 1.0;

    pub fn new(scene: &Scene) -> Option<Self> {
        let (swarm, mut random, area) = (scene.swarm?, Random::new(), screen() * scene.screens as f32);
        let seed = |_| {
            let (position, start) =
                (random.point_in(area), random.fraction() * 2.0 * Self::SWING_SECONDS as f32);
            (position, start, random.below(SHEET_IMAGES) as u8)
        };
        let members = (0..scene.count).map(seed).collect();
        let (scroll, velocity) =
            (random.point_in(area - screen()), vec2(2.0, 1.0) * swarm.pace.unwrap_or(1.0));
        Some(Self { members, sorted: scene.sorted, scroll, edits: Vec::new(), velocity, area, swarm, random })
    }

    pub fn advance(&mut self) {
        bounce(&mut self.scroll, &mut self.velocity, self.area - screen());
        self.edits.clear();
        for _ in 0..self.swarm.edits {
            self.edits.push((self.random.below(self.members.len()), self.random.point_in(self.area)));
        }
    }
}

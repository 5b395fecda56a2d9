//! How the mesh scenes bend their sprites, as `bench/scenes/meshes.ts` has it.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use serde::Deserialize;

use super::Scene;

const POSES: usize = 32;

/// `bench/scenes/catalog.ts` describes the fields.
#[derive(Clone, Copy, Deserialize)]
pub struct Plane {
    pub cells: u32,
    #[serde(default)]
    pub hard: bool,
}

pub struct MeshWorld {
    pub plane: Plane,
    poses: Vec<Vec<Vec2>>,
    frame: usize,
}

impl MeshWorld {
    pub fn new(scene: &Scene) -> Option<Self> {
        let plane = scene.mesh?;
        let steps = || (0..=plane.cells).map(|step| step as f32 / plane.cells as f32);
        let pose = |index: usize| {
            let ripple = move |along: f32| (index as f32 / POSES as f32 * TAU + 4.0 * along).sin() / 12.0;
            let row =
                |y| steps().map(move |x| (vec2(x + ripple(y), y + ripple(x)) - 0.5) * scene.size as f32);
            steps().flat_map(row).collect()
        };
        Some(Self { plane, poses: (0..POSES).map(pose).collect(), frame: 0 })
    }

    pub fn advance(&mut self) {
        self.frame += 1;
    }

    /// Where the vertices of the mesh with this index lie.
    pub fn pose(&self, index: usize) -> &[Vec2] {
        &self.poses[(index + self.frame) % POSES]
    }
}

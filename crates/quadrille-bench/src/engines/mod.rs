//! The engines that are measured. To add one, implement [`Engine`] and list it in [`CONTENDERS`].

mod macroquad;
mod quadrille;
mod quadrille_effects;
mod quadrille_filters;
mod quadrille_lighting;
mod quadrille_meshes;
mod quadrille_particles;
mod quadrille_text;
mod quadrille_vectors;

use anyhow::Result;
use image::RgbaImage;
use quadrille_gpu::Backend;
use serde::{Deserialize, Serialize};

use crate::scenes::{Scene, World};
use crate::turn::Turn;

pub const CONTENDERS: &[Contender] = &[
    Contender { engine: "macroquad", backend: "gl", needs_window: true, take_turn: macroquad::take_turn },
    Contender {
        engine: "quadrille",
        backend: "gl",
        needs_window: false,
        take_turn: |turn| quadrille::take_turn(turn, Backend::Gl),
    },
    Contender {
        engine: "quadrille",
        backend: "vulkan",
        needs_window: false,
        take_turn: |turn| quadrille::take_turn(turn, Backend::Wgpu),
    },
];

/// An engine on one back end.
pub struct Contender {
    pub engine: &'static str,
    pub backend: &'static str,
    pub needs_window: bool,
    /// Starts the engine, which is not timed, and then calls [`Turn::measure`].
    pub take_turn: fn(Turn) -> Result<()>,
}

/// An engine that has been filled with a [`World`].
pub trait Engine {
    /// Takes in the world's latest step and does all the frame's work that needs no driver.
    fn prepare(&mut self, world: &World) -> Result<()>;

    /// Hands the frame to the driver, and returns once it has been drawn.
    fn submit_and_wait(&mut self) -> Result<()>;

    /// The last frame, top row first.
    fn picture(&mut self) -> Result<RgbaImage>;

    /// What the last frame asked of the GPU, if the engine can tell.
    fn counts(&self) -> Option<Counts> {
        None
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Counts {
    pub draws: u64,
    pub passes: u64,
    pub reentries: u64,
    pub upload_bytes: u64,
}

impl Contender {
    pub fn id(&self) -> String {
        format!("{}-rust-{}", self.engine, self.backend)
    }

    /// A filter matches when each of its words is part of the id. Peers sit out growth unless named.
    pub fn takes_part(&self, scene: &Scene, filters: &[String]) -> bool {
        if self.engine != "quadrille"
            && scene.peers.as_ref().is_some_and(|peers| peers.iter().all(|peer| peer != self.engine))
        {
            return false;
        }
        if scene.generated.is_some() || scene.own_code.is_some() {
            return false;
        }
        if filters.is_empty() {
            return self.engine == "quadrille" || scene.suite != "growth";
        }
        filters
            .iter()
            .any(|filter| filter.split('-').all(|word| self.id().split('-').any(|part| part == word)))
    }
}

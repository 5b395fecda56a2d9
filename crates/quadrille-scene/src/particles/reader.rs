//! An emitter as renderers read it.

use std::collections::VecDeque;

use glam::{DVec2, Vec2, Vec4Swizzles};

use super::{Birth, Curves, Emitter, EmitterConfig, ParticleOrder};
use crate::edit_log::Version;
use crate::gpu_layer::{Demands, rank};
use crate::{Rect, Reel};

/// The births of an [`Emitter`].
#[derive(Clone, Copy)]
pub struct EmitterReader<'a>(pub(crate) &'a Emitter);

impl<'a> EmitterReader<'a> {
    /// Oldest first, with some that have died.
    pub fn births(&self) -> &'a VecDeque<Birth> {
        &self.0.flock.births
    }

    /// The serial number of the first birth. While the version stays the same, births only leave the front
    /// and join the back.
    pub fn first(&self) -> (u64, Version) {
        (self.0.flock.first, self.0.flock.version.0)
    }

    /// What the emitter does.
    pub fn config(&self) -> &'a EmitterConfig {
        self.0.config()
    }

    /// What its particles show, and what tells that from another emitter's.
    pub fn reels(&self) -> (&'a [Reel], Version) {
        (&self.0.reels, self.0.reels_version)
    }

    /// How they look over life.
    pub fn curves(&self) -> &'a Curves {
        &self.0.recipe.curves
    }

    /// What they ask of a shader.
    pub fn demands(&self) -> Demands {
        let demands = self.0.flock.demands;
        Demands { turns: demands.turns || self.config().align, ..demands }
    }

    /// The time on its own clock.
    pub fn time(&self) -> f64 {
        self.0.time
    }

    /// What births' positions are measured from.
    pub fn anchor(&self) -> DVec2 {
        self.0.flock.anchor
    }

    /// Encloses all that it draws now, if there may be anything.
    pub fn reach(&self) -> Option<Rect> {
        let (flock, reach) = (&self.0.flock, self.0.flock.reach());
        let margin = f64::from(flock.largest[0]) * self.0.radius + f64::from(flock.largest[1]);
        let (min, max) =
            (flock.anchor + reach.xy().as_dvec2() - margin, flock.anchor + reach.zw().as_dvec2() + margin);
        (!flock.births.is_empty() && !self.0.following.is_hidden).then_some(Rect { min, max })
    }

    /// Whether positions come from [`visit_simulated`](Self::visit_simulated), not from births alone.
    pub fn is_simulated(&self) -> bool {
        self.0.flock.simulation.is_some()
    }

    /// Visits the index, position and velocity of each simulated birth that has not died, oldest first.
    #[inline(always)]
    pub fn visit_simulated(&self, visit: impl FnMut(usize, Vec2, Vec2)) {
        if let Some(simulation) = &self.0.flock.simulation {
            simulation.visit_shown(self.0.time, self.0.flock.births.len(), visit);
        }
    }

    /// Where the order is by `y` or by depth, births are drawn in order of this. Its low half is the index.
    pub fn rank(&self, index: u32) -> u64 {
        let depth = match self.config().order {
            ParticleOrder::Y => self.0.flock.height_of(index as usize, self.0.time, &self.0.recipe),
            _ => self.births()[index as usize].depth,
        };
        rank(depth, index)
    }
}

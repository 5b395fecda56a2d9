//! Lists the externs that a frame shows, whose code then runs ahead of its passes.

use std::sync::Arc;

use glam::UVec2;
use quadrille_scene::{ExternCode, Scene};

use super::Planner;
use crate::plan::ExternJob;
use crate::textures::Binding;

/// An extern that is zoomed far into has no longer a side than this, unless the surface has.
const LONGEST_SIDE: u32 = 4096;

#[derive(Default)]
pub(super) struct Externs {
    /// Their targets on the device.
    held: Vec<Binding>,
    /// For each of the plan's jobs.
    codes: Vec<Arc<ExternCode>>,
}

impl Planner {
    /// The code for one of the last plan's [`externs`](crate::plan::FramePlan::externs).
    pub fn extern_code(&self, index: usize) -> Option<&ExternCode> {
        self.externs.codes.get(index).map(|code| &**code)
    }

    /// A number that no other planner, and so no other device, has had.
    pub fn device(&self) -> u64 {
        self.device
    }

    /// Sizes the externs of the paintings, and with a surface's size and pixel ratio those of the scene too.
    pub(super) fn fit_externs(&mut self, scene: &mut Scene, surface: Option<(UVec2, f64)>) {
        let limit = self.builder.limits.texture_size;
        if let Some((size, pixel_ratio)) = surface {
            scene.fit_externs(pixel_ratio, size.max_element().max(LONGEST_SIDE).min(limit));
        }
        for painting in &mut self.paintings {
            painting.scene.fit_externs(1.0, LONGEST_SIDE.min(limit));
        }
    }

    /// This comes after the textures are flushed, and before any pass is recorded.
    pub(super) fn list_externs(&mut self) {
        let Externs { mut held, mut codes } = std::mem::take(&mut self.externs);
        codes.clear();
        held.retain(|target| !self.textures.blank.contains(target));
        held.extend(&self.textures.blank);
        held.retain(|&target| {
            let source = self.textures.source(target);
            let (Some(code), Some((texture, size))) =
                (source.as_ref().and_then(|source| source.extern_code()), self.textures.texture(target))
            else {
                return false;
            };
            if self.is_read(target) {
                let job = ExternJob { texture, width: size.x, height: size.y, antialias: code.antialias };
                self.builder.plan.externs.push(job);
                codes.push(code.clone());
                // Nothing tells whether the code adds light.
                self.textures.redrawn(target, true);
            }
            true
        });
        self.externs = Externs { held, codes };
    }

    fn is_read(&self, target: Binding) -> bool {
        let is_target = |read| read == target;
        let mut shots = self.shots.iter().filter(|shot| shot.scissor.is_some());
        let mut tickets = self.sittings.iter().filter_map(|sitting| sitting.ticket);
        shots.any(|shot| self.streams[shot.stream].stream.reads(&is_target))
            || tickets.any(|ticket| self.compositor.reads(ticket, &is_target))
    }
}

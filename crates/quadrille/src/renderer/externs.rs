//! Runs externs' code, between a plan's transfers and its passes.
//!
//! A binding whose callbacks may call the renderer takes these steps itself, and then draws as usual.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use quadrille_gpu::{ExternTarget, GpuError};
use quadrille_render::plan::ExternJob;
use quadrille_scene::{ExternCode, Scene};

use super::{Renderer, Work};
use crate::{ExternFrame, GpuCode};

/// One extern's turn with the device, for bindings.
#[doc(hidden)]
pub struct ExternTurn<'a> {
    pub code: &'a ExternCode,
    pub job: ExternJob,
    pub target: &'a mut ExternTarget,
    pub is_new_device: bool,
}

impl Renderer {
    /// Plans some work and does its transfers. Returns how many externs it has. The next call that draws completes it.
    #[doc(hidden)]
    pub fn begin(&mut self, scene: &mut Scene, work: Work) -> Result<usize, GpuError> {
        let gpu = self.link.gpu()?;
        gpu.check_not_begun()?;
        let plan = work.plan(&mut self.planner, scene, &self.surface);
        // Code that was once given the context may keep it, and use it between frames.
        self.is_shared |= !plan.externs.is_empty();
        gpu.begin(plan, self.is_shared).map(|()| plan.externs.len())
    }

    /// Ends the last extern's turn, and starts that of this one.
    #[doc(hidden)]
    pub fn extern_turn(&mut self, index: usize) -> Option<ExternTurn<'_>> {
        let (code, job) = (self.planner.extern_code(index)?, *self.planner.last_plan().externs.get(index)?);
        let target = self.link.gpu().ok()?.lend(&job)?;
        Some(ExternTurn { code, job, target, is_new_device: code.move_to(self.planner.device()) })
    }

    /// Completes work that was begun, when nothing is left to draw it for. The device must run every plan.
    #[doc(hidden)]
    pub fn abandon(&mut self) {
        if let Ok(gpu) = self.link.gpu()
            && gpu.check_not_begun().is_err()
        {
            _ = gpu.run(self.planner.last_plan());
        }
    }

    /// Does all that comes before the passes, unless a binding has or the device is lost.
    pub(super) fn run_externs(&mut self, scene: &mut Scene, work: Work) {
        for index in 0..self.begin(scene, work).unwrap_or(0) {
            let Some(ExternTurn { code, job, target, is_new_device }) = self.extern_turn(index) else {
                continue;
            };
            let frame =
                &mut ExternFrame { target, width: job.width, height: job.height, is_new_device, scene };
            let run = || code.call.downcast_ref::<GpuCode>().map(|code| code.run(frame));
            if let Err(panic) = catch_unwind(AssertUnwindSafe(run)) {
                self.abandon();
                resume_unwind(panic);
            }
        }
    }
}

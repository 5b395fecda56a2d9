//! A plan that has externs is run in parts, so that their code can run in between with nothing borrowed.

use quadrille_render::plan::{ExternJob, FramePlan};

use super::Gpu;
use crate::{ExternTarget, GpuError, Result};

const BEGUN: GpuError =
    GpuError::Unsupported("a renderer cannot draw or be resized from within an extern's code");

/// A plan whose transfers are done.
pub(super) struct Begun {
    /// The first failure so far.
    outcome: Result<()>,
    loan: Option<(ExternJob, ExternTarget)>,
}

impl Gpu {
    /// Does a plan's transfers, after which its externs' targets can be [lent](Self::lend). [`run`](Self::run) or
    /// [`run_and_read`](Self::run_and_read) does the rest, and gives any failure.
    ///
    /// If the device `is_shared`, other code may have changed its state since the last plan.
    pub fn begin(&mut self, plan: &FramePlan, is_shared: bool) -> Result<()> {
        self.check_not_begun()?;
        let device = self.active()?;
        if is_shared {
            device.restore_state();
        }
        self.begun = Some(Begun { outcome: self.transfer_all(plan), loan: None });
        Ok(())
    }

    /// Refuses to go on between [`begin`](Self::begin) and the end of its plan, or the loss of the device.
    pub fn check_not_begun(&self) -> Result<()> {
        (self.begun.is_none() || self.is_lost()).ok_or(BEGUN)
    }

    /// Readies the target of one of the plan's externs, and takes back the last. There is none after a failure.
    pub fn lend(&mut self, job: &ExternJob) -> Option<&mut ExternTarget> {
        let mut outcome = self.end_loans()?;
        let lent = self.active().and_then(|device| device.lend(job));
        let loan = lent.map_err(|error| outcome = outcome.clone().and(Err(error))).ok();
        let begun = self.begun.insert(Begun { outcome, loan: loan.map(|target| (*job, target)) });
        begun.loan.as_mut().map(|(_, target)| target)
    }

    /// The outcome so far, if a plan was begun.
    pub(super) fn end_loans(&mut self) -> Option<Result<()>> {
        let Begun { outcome, loan } = self.begun.take()?;
        let reclaim = |(job, target)| self.active()?.reclaim(&job, target);
        Some(outcome.and(loan.map_or(Ok(()), reclaim)))
    }
}

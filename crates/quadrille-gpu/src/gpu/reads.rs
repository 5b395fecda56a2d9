//! A plan's reads, which nothing ever waits for.

use std::task::{Context, Poll, Waker};

use quadrille_render::plan::FramePlan;

use super::Gpu;
use crate::{Pixels, Result};

impl Gpu {
    /// The oldest of the plans' [reads](FramePlan::reads) that has not been taken, if it has arrived or failed.
    pub fn take_read(&mut self) -> Option<Result<Pixels>> {
        self.reads.front()?;
        self.active().ok()?.notice_finished_work();
        let Poll::Ready(pixels) = self.reads[0].as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return None;
        };
        self.reads.pop_front();
        Some(pixels)
    }

    /// One that cannot be started keeps its place, so that each has an outcome.
    pub(super) fn start_reads(&mut self, plan: &FramePlan) -> Result<()> {
        let mut outcome = Ok(());
        for read in &plan.reads {
            self.reads.push_back(self.device.start_read(read).unwrap_or_else(|error| {
                outcome = outcome.clone().and(Err(error.clone()));
                Box::pin(std::future::ready(Err(error)))
            }));
        }
        outcome
    }
}

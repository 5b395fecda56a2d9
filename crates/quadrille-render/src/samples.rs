//! Keeps track of the samples that are on their way back from the device.

use std::collections::VecDeque;

use glam::IVec2;
use quadrille_scene::SampleReceiver;

use crate::plan::{FramePlan, Read};

/// While a read of this many plans ago is still out, no more are asked for.
const MOST_PLANS: u64 = 3;

/// What one of a plan's [`reads`](FramePlan::reads) is for.
pub struct AwaitedSample {
    /// Who is to have it.
    pub receiver: SampleReceiver,
    /// Where its top left lies on its camera's target.
    pub origin: IVec2,
    plan: u64,
}

/// In the order that they were asked for.
#[derive(Default)]
pub(crate) struct Awaited(VecDeque<AwaitedSample>);

impl Awaited {
    /// Adds a read to the plan of this number, unless the device is too far behind.
    pub fn ask(
        &mut self,
        read: Read,
        receiver: &SampleReceiver,
        origin: IVec2,
        plan: &mut FramePlan,
        number: u64,
    ) {
        if self.0.front().is_none_or(|oldest| number - oldest.plan < MOST_PLANS) {
            plan.reads.push(read);
            self.0.push_back(AwaitedSample { receiver: receiver.clone(), origin, plan: number });
        }
    }

    pub fn take_oldest(&mut self) -> Option<AwaitedSample> {
        self.0.pop_front()
    }
}

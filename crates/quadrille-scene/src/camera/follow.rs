use glam::{BVec2, DVec2};

use super::Camera;
use crate::NodeId;
use crate::geometry::power;
use crate::node::Nodes;

/// How a camera keeps a node in view. It moves when a frame is drawn, after the game's update.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follow {
    /// The node. If it is destroyed, the camera stays where it is.
    pub target: NodeId,
    /// The share of the gap that closes in each sixtieth of a second, whatever the frame rate.
    /// At 1 the camera is locked on, and at 0 it does not follow along that axis.
    pub lerp: DVec2,
    /// From the node to the point that is followed.
    pub offset: DVec2,
    /// The size of a box about the middle of the view, in world units, within which the point can
    /// move without moving the camera.
    pub dead_zone: DVec2,
}

impl Follow {
    /// Keeps `target` at the middle of the view.
    pub fn new<K>(target: NodeId<K>) -> Self {
        Self { target: target.any(), lerp: DVec2::ONE, offset: DVec2::ZERO, dead_zone: DVec2::ZERO }
    }
}

/// How the last step of following went.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tracking {
    target: Option<NodeId>,
    time: f64,
    /// The axes along which the camera moved exactly with its target.
    locked: BVec2,
}

impl Camera {
    /// The slot of the node that the camera is moving exactly with, and along which axes.
    pub fn locked_on(&self) -> Option<(u32, BVec2)> {
        self.tracking.target.map(|target| (target.slot, self.tracking.locked))
    }

    /// Follows the target and comes to rest within the bounds.
    pub(crate) fn track(&mut self, nodes: &Nodes) {
        let last = std::mem::take(&mut self.tracking);
        if let Some(follow) = self.follow
            && let Ok(slot) = nodes.check(follow.target)
        {
            self.tracking = Tracking { target: Some(follow.target), time: self.now, locked: BVec2::FALSE };
            let goal = nodes.world_from_local(slot).translation + follow.offset;
            if goal.is_finite() && !self.effects.is_panning() {
                let carries_on = last.target == Some(follow.target) && last.time <= self.now;
                self.close_gap(&follow, goal, carries_on.then_some(self.now - last.time));
            }
        }
        let bounded = self.bounded_view().scroll;
        self.tracking.locked &= bounded.cmpeq(self.scroll);
        self.scroll = bounded;
    }

    /// With no `seconds` since the last step, there is nothing to smooth from, so it jumps.
    fn close_gap(&mut self, follow: &Follow, goal: DVec2, seconds: Option<f64>) {
        let center = self.center();
        let Some(seconds) = seconds.filter(|_| center.is_finite()) else {
            self.tracking.locked = follow.lerp.cmpgt(DVec2::ZERO);
            return self.center_on(DVec2::select(self.tracking.locked, goal, center));
        };
        let play = (follow.dead_zone / 2.0).max(DVec2::ZERO);
        let nearest = center.max(goal - play).min(goal + play);
        let remaining = follow.lerp.map(|lerp| match lerp {
            1.0.. => 0.0,
            0.0..1.0 => power(1.0 - lerp, seconds * 60.0),
            _ => 1.0,
        });
        self.tracking.locked = remaining.cmpeq(DVec2::ZERO) & nearest.cmpne(center) | center.cmpeq(goal);
        self.center_on(nearest + (center - nearest) * remaining);
    }
}

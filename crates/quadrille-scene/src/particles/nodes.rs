//! Ties emitters to the scene: to its clock, and to the nodes that they follow.
//!
//! A program may move a target before it moves the clock or after. In the first case a frame's births are
//! spread along the way as they happen. In the second they are spread when the frame is drawn, so a trail
//! never lags behind its target. By then walls and zones have judged their first steps.

use std::ops::Range;

use glam::DVec2;

use super::Emitter;
use crate::node::{NONE, Nodes};
use crate::{Content, Event, NodeId, NodeMut, Result, SceneError};

/// Where an emitter's source is and has been.
#[derive(Clone, Debug, Default)]
pub(super) struct Following {
    target: Option<NodeId>,
    hides_with_target: bool,
    pub is_hidden: bool,
    /// Where the target was last seen, in the emitter's coordinates.
    base: DVec2,
    /// Where the source was when the clock last moved.
    last_place: Option<DVec2>,
    /// The times of the last stride of the emitter's clock and the numbers of its births, until it is drawn.
    stride: Option<(Range<f64>, Range<u64>)>,
}

impl Following {
    pub fn place(&self, source: DVec2) -> DVec2 {
        self.base + source
    }

    pub fn break_trail(&mut self) {
        (self.last_place, self.stride) = (None, None);
    }
}

impl NodeMut<'_, Emitter> {
    /// Has particles born where another node is, plus the emitter's source. With `hides_with_target` the
    /// emitter is not drawn while that node, or a container above it, is hidden. `None` ends it.
    pub fn follow(&mut self, target: Option<NodeId>, hides_with_target: bool) -> Result<&mut Self> {
        target.map_or(Ok(0), |target| self.scene.nodes.check(target))?;
        if target.is_some_and(|target| target.slot == self.slot) {
            return Err(SceneError::Invalid("an emitter cannot follow itself"));
        }
        self.emitter_mut().following = Following { target, hides_with_target, ..Following::default() };
        self.scene.nodes.find_target(self.slot);
        Ok(self)
    }
}

/// The emitters of a scene.
#[derive(Default)]
pub(crate) struct Emitters {
    nodes: Vec<NodeId>,
    created: u32,
}

impl Emitters {
    /// Takes note of a new node, if it is an emitter.
    #[inline]
    pub fn meet(&mut self, slot: u32, nodes: &mut Nodes) {
        if let Some(emitter) = nodes.emitter_mut(slot) {
            emitter.spare_seed = self.created;
            self.created = self.created.wrapping_add(1);
            self.nodes.push(nodes.id(slot));
        }
    }

    /// Moves on the emitters of a stage. The scene is settled.
    pub fn tick(&mut self, stage: u32, seconds: f64, nodes: &mut Nodes, events: &mut Vec<Event>) {
        self.visit(stage, nodes, &mut |id, emitter| {
            let place = emitter.following.place(emitter.source);
            let from = emitter.following.last_place.replace(place).unwrap_or(place);
            let began = emitter.time;
            emitter.tick(seconds, [from, place], &mut |event| {
                events.push(Event::Emitter(NodeId::new(id.slot, id.generation), event));
            });
            let numbers = emitter.newborn_numbers();
            emitter.following.stride = (emitter.time > began).then_some((began..emitter.time, numbers));
        });
    }

    /// Readies the emitters of a stage for drawing. The scene is settled.
    pub fn show(&mut self, stage: u32, nodes: &mut Nodes) {
        self.visit(stage, nodes, &mut |_, emitter| {
            let place = emitter.following.place(emitter.source);
            emitter.warm_up(place);
            if let Some((times, numbers)) = emitter.following.stride.take()
                && let Some(assumed) = emitter.following.last_place.replace(place)
                && assumed != place
            {
                emitter.spread(times, numbers, place - assumed);
            }
            emitter.flock.unread = emitter.flock.end();
        });
    }

    fn visit(&mut self, stage: u32, nodes: &mut Nodes, visit: &mut dyn FnMut(NodeId, &mut Emitter)) {
        self.nodes.retain(|&id| {
            let Ok(slot) = nodes.check(id) else { return false };
            if nodes.branch(nodes.parent(slot)).map_or(NONE, |parent| parent.inherited.stage) == stage {
                nodes.find_target(slot);
                nodes.emitter_mut(slot).into_iter().for_each(|emitter| visit(id, emitter));
            }
            true
        });
    }
}

impl Emitter {
    fn newborn_numbers(&self) -> Range<u64> {
        let mut newborn =
            self.flock.births.range(self.flock.since(self.flock.newborn)).map(|birth| birth.number);
        let first = newborn.next();
        first.map_or(0..0, |first| first..newborn.next_back().unwrap_or(first).saturating_add(1))
    }

    /// Moves the births of a stride as if the source had travelled this much further during it.
    fn spread(&mut self, times: Range<f64>, numbers: Range<u64>, way: DVec2) {
        for index in self.flock.since(self.flock.newborn) {
            let birth = &self.flock.births[index];
            if numbers.contains(&birth.number) {
                let share = (self.beat_of(birth) - times.start) / (times.end - times.start);
                self.flock.shift(index, (way * share.clamp(0.0, 1.0)).as_vec2());
            }
        }
        self.flock.widen_reach(way.as_vec2());
    }
}

impl Nodes {
    /// Edits an emitter in a way that changes nothing about its node.
    fn emitter_mut(&mut self, slot: u32) -> Option<&mut Emitter> {
        if let Content::Emitter(emitter) = &mut self.body[slot as usize].content {
            Some(emitter)
        } else {
            None
        }
    }

    /// Looks where an emitter's target is now. One that is destroyed stays where it was last seen.
    fn find_target(&mut self, slot: u32) {
        let Some(Following { target: Some(target), hides_with_target, .. }) =
            self.emitter_mut(slot).map(|emitter| emitter.following.clone())
        else {
            return;
        };
        let Ok(target) = self.check(target) else { return };
        let base =
            self.world_from_local(slot).inverse().transform_point2(self.world_from_local(target).translation);
        let is_hidden =
            hides_with_target && self.lineage(target).any(|above| !self.body[above as usize].visible);
        if let Some(Emitter { following, .. }) = self.emitter_mut(slot) {
            following.is_hidden = is_hidden;
            following.base = if base.abs().element_sum() < 1e12 { base } else { following.base };
        }
    }
}

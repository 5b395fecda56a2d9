//! Follows the marks that setters left: first containers, from the top down, each marking the
//! children that it affects, and then the nodes that draw.

use glam::{DAffine2, Vec4};

use super::space::Scope;
use super::{Change, slots_in};
use crate::node::{NONE, Nodes};
use crate::{BlendMode, Scene};

/// A container with this many children is a group from the start.
pub(crate) const GROUP_CHILDREN: usize = 1024;
/// One with this many descendants becomes a group when it first moves. Until then it is cheaper
/// for it to share its parent's grid.
const MOVING_GROUP_DESCENDANTS: usize = 64;

/// What a container passes on to its children.
#[derive(Clone, Debug)]
pub(crate) struct Inherited {
    /// From the container's coordinates to its group's. For a group, the identity.
    pub to_group: DAffine2,
    /// The product of the tints and alphas below the group.
    pub color: Vec4,
    pub blend: BlendMode,
    pub scope: Scope,
    /// The slot of the root that it is under.
    pub stage: u32,
    /// Whether it is on a stage, with itself and all its ancestors visible.
    pub shown: bool,
    /// The nearest container at or above it whose effects enclose what it holds.
    #[cfg(feature = "effects")]
    pub enclosure: u32,
    is_root: bool,
    /// Kept for groups only.
    world: Option<World>,
    settled_in: u64,
}

/// Where a group stands in the world.
#[derive(Clone, Copy, Debug, Default)]
struct World {
    transform: DAffine2,
    color: Vec4,
    found_in: u64,
}

impl Default for Inherited {
    fn default() -> Self {
        Self {
            to_group: DAffine2::IDENTITY,
            color: Vec4::ONE,
            blend: BlendMode::Normal,
            scope: Scope::default(),
            stage: NONE,
            shown: false,
            #[cfg(feature = "effects")]
            enclosure: NONE,
            is_root: false,
            world: None,
            settled_in: 0,
        }
    }
}

impl Inherited {
    pub fn is_group(&self) -> bool {
        self.world.is_some()
    }

    #[cfg(feature = "effects")]
    pub fn world_transform(&self) -> Option<DAffine2> {
        Some(self.world.as_ref()?.transform)
    }

    #[cfg(feature = "effects")]
    pub fn world_color(&self) -> Option<Vec4> {
        Some(self.world.as_ref()?.color)
    }
}

/// Working storage, kept so that a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct Settling {
    round: u64,
    pending: Vec<u32>,
    below: Vec<u32>,
}

impl Scene {
    pub(crate) fn settle(&mut self) {
        #[cfg(feature = "text")]
        self.follow_fonts();
        #[cfg(feature = "user-shaders")]
        self.follow_shaders();
        #[cfg(feature = "effects")]
        self.nodes.settle_effects();
        self.settle_nodes();
        #[cfg(feature = "effects")]
        self.nodes.survey_reach();
    }

    fn settle_nodes(&mut self) {
        let Some(first) = self.nodes.changes.next_marked(0) else { return };
        let work = &mut self.spaces.settling;
        work.round += 1;

        let (mut next, mut any_container) = (Some(first), false);
        while let Some(word) = next {
            for slot in
                slots_in(word.first_slot, (word.moved | word.reshaped | word.relinked) & word.containers)
            {
                self.nodes.settle_container(slot, work);
                any_container = true;
            }
            next = self.nodes.changes.next_marked(word.first_slot as usize / 32 + 1);
        }

        let mut next = if any_container { self.nodes.changes.next_marked(0) } else { Some(first) };
        let mut any_relinked = false;
        while let Some(word) = next {
            for slot in slots_in(word.first_slot, word.relinked & !word.containers) {
                self.spaces.place(slot, &mut self.nodes);
            }
            self.nodes.reshape(
                word.first_slot,
                (word.reshaped | word.relinked) & !word.containers,
                word.relinked,
            );
            self.spaces.disturb(&word, &self.nodes);
            #[cfg(feature = "effects")]
            self.nodes.notice(&word);
            any_relinked |= word.relinked != 0;
            self.nodes.changes.enter(word.first_slot as usize / 32);
            next = self.nodes.changes.next_marked(word.first_slot as usize / 32 + 1);
        }

        self.nodes.changes.relinkings += u64::from(any_relinked);
        if any_container || any_relinked {
            self.spaces.follow_groups(&mut self.nodes);
        }
    }
}

impl Nodes {
    pub(crate) fn make_root(&mut self, slot: u32) {
        if let Some(branch) = self.branch_mut(slot) {
            branch.inherited.is_root = true;
        }
    }

    /// Settles the marked ancestors of `container`, itself, and all that they affect. Each
    /// container is settled once in a round, after its parent.
    fn settle_container(&mut self, container: u32, work: &mut Settling) {
        let is_settled = |nodes: &Self, slot: u32| {
            nodes.branch(slot).is_none_or(|branch| branch.inherited.settled_in == work.round)
        };
        work.pending.extend(self.lineage(container).take_while(|&slot| !is_settled(self, slot)));
        while let Some(slot) = work.pending.pop() {
            if is_settled(self, slot) {
                continue;
            }
            let Some(mut branch) = self.branch[slot as usize].take() else { continue };
            branch.inherited.settled_in = work.round;
            if let Some(change) = self.inherit(slot, &branch.children, &mut branch.inherited, &mut work.below)
            {
                for &child in &branch.children {
                    self.changes.mark(child, change);
                    if self.changes.is_container(child) {
                        work.pending.push(child);
                    }
                }
            }
            self.branch[slot as usize] = Some(branch);
        }
    }

    /// Brings `own` up to date, and returns the change that the container's children suffer.
    #[inline]
    fn inherit(
        &self,
        slot: u32,
        children: &[u32],
        own: &mut Inherited,
        below: &mut Vec<u32>,
    ) -> Option<Change> {
        let mut change = [Change::Relinked, Change::Reshaped, Change::Moved]
            .into_iter()
            .find(|&change| self.changes.is_marked(slot, change))?;
        let mut is_large = || match change {
            // A cache is spoilt by any change to its children, so moving it must not touch them.
            #[cfg(feature = "painting")]
            _ if self.effects(slot).is_some_and(|effects| effects.cache.is_some()) => true,
            Change::Relinked => own.is_root || children.len() >= GROUP_CHILDREN,
            _ => self.holds_at_least(children, MOVING_GROUP_DESCENDANTS, below),
        };
        if !own.is_group() && is_large() {
            (own.world, own.to_group, own.color) = (Some(World::default()), DAffine2::IDENTITY, Vec4::ONE);
            change = Change::Relinked;
        }

        let detached;
        let parent = match self.branch(self.parent(slot)) {
            Some(parent) => &parent.inherited,
            None => {
                let stage = if own.is_root { slot } else { NONE };
                detached = Inherited {
                    stage,
                    shown: own.is_root,
                    scope: Scope::of_group(slot),
                    ..Inherited::default()
                };
                &detached
            }
        };
        if change == Change::Relinked {
            let body = &self.body[slot as usize];
            own.scope = parent.scope.narrowed(slot, self);
            own.blend = self.passed_on_blend(slot, parent);
            #[cfg(feature = "effects")]
            {
                own.enclosure = if self.role(slot) == super::Role::Plain { parent.enclosure } else { slot };
            }
            (own.stage, own.shown) = (parent.stage, parent.shown && body.visible);
        }
        if own.is_group() {
            (own.scope.group, own.scope.is_isolated_in_group) = (slot, false);
            return (change == Change::Relinked).then_some(change);
        }
        own.to_group = parent.to_group * self.parent_from_local(slot);
        own.color = self.passed_on_color(slot, parent.color * self.color(slot));
        Some(change)
    }

    /// An isolated node keeps its alpha for its picture as a whole, and so passes on only its tint.
    #[inline(always)]
    pub(crate) fn passed_on_color(&self, slot: u32, color: Vec4) -> Vec4 {
        if self.isolates(slot) { color.with_w(1.0) } else { color }
    }

    /// It keeps its blend mode too.
    #[inline(always)]
    pub(super) fn passed_on_blend(&self, slot: u32, parent: &Inherited) -> BlendMode {
        if self.isolates(slot) {
            BlendMode::Normal
        } else {
            self.body[slot as usize].blend.unwrap_or(parent.blend)
        }
    }

    /// Whether there are `count` nodes in and under `children`, not counting the insides of groups.
    fn holds_at_least(&self, children: &[u32], count: usize, below: &mut Vec<u32>) -> bool {
        let (mut found, mut next) = (0, Some(children));
        below.clear();
        while let Some(children) = next {
            found += children.len();
            if found >= count {
                return true;
            }
            let is_flattened = |&child: &u32| self.changes.is_container(child) && !self.is_group(child);
            below.extend(children.iter().copied().filter(is_flattened));
            next = below.pop().map(|container| self.children(container));
        }
        false
    }

    fn is_group(&self, slot: u32) -> bool {
        self.branch(slot).is_some_and(|branch| branch.inherited.is_group())
    }

    /// A group's world transform and colour, found once in each round.
    pub(super) fn group_world(&mut self, group: u32, work: &mut Settling) -> (DAffine2, Vec4) {
        let mut world = World { transform: DAffine2::IDENTITY, color: Vec4::ONE, found_in: work.round };
        let mut above = group;
        while let Some(branch) = self.branch(above) {
            if let Some(known) = branch.inherited.world.filter(|known| known.found_in == work.round) {
                world = known;
                break;
            }
            work.pending.push(above);
            above = self.branch(self.parent(above)).map_or(NONE, |parent| parent.inherited.scope.group);
        }
        while let Some(slot) = work.pending.pop() {
            world.transform *= self.space_from_local(slot);
            if let Some(parent) = self.branch(self.parent(slot)) {
                world.color = parent.inherited.scope.share_of(world.color) * parent.inherited.color;
            }
            world.color = self.passed_on_color(slot, world.color * self.color(slot));
            if let Some(branch) = self.branch_mut(slot) {
                branch.inherited.world = Some(world);
            }
        }
        (world.transform, world.color)
    }
}

//! Keeps the effects of a scene's nodes, and works out what follows from edits to them.

use glam::DVec2;

use super::{Filters, Mask, Reach};
use crate::display::{Change, ChangedWord, slots_in};
use crate::node::{NONE, Nodes};
#[cfg(feature = "painting")]
use crate::painting::Cache;
use crate::{BlendMode, Content, CustomBlend, NodeId, Rect};

/// The reach only grows between surveys, and there is one at least this often while the scene changes.
const SURVEY_ROUNDS: u32 = 256;

/// What is done to one node as a whole. [`NodeMut`](crate::NodeMut) explains each property.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "the setters explain the fields")]
pub struct Effects {
    pub filters: Filters,
    pub screen_filters: Filters,
    pub mask: Option<Mask>,
    pub clip: Option<Rect>,
    pub filter_area: Option<Rect>,
    pub custom_blend: Option<CustomBlend>,
    pub is_isolated: bool,
    #[cfg(feature = "painting")]
    pub(crate) cache: Option<Cache>,
    /// Whether its first filter is a shader that fills it, which is likely to be large and dear.
    #[cfg(feature = "procedural")]
    pub is_filled: bool,
    /// How many masks and the like keep it from being drawn.
    pub(crate) holds: u32,
    pub(crate) is_edited: bool,
    /// That of its own filters alone, in its own units.
    pub(crate) reach: Reach,
}

impl Effects {
    pub(crate) fn is_cached(&self) -> bool {
        cfg_select! {
            feature = "painting" => self.cache.is_some(),
            _ => false,
        }
    }
}

impl Content {
    fn captures(&self) -> bool {
        cfg_select! {
            feature = "painting" => matches!(self, Self::CaptureFrame(_)),
            _ => false,
        }
    }
}

/// What its effects make of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Nothing.
    #[default]
    Plain,
    /// It is drawn as usual, but is clipped or has filters that are off.
    Enclosed,
    /// It is drawn as one picture. That takes its alpha and blend mode, and what it holds starts afresh.
    Isolated,
    /// It is isolated, and is drawn only for those that it masks.
    Withheld,
}

#[derive(Default)]
pub(crate) struct EffectStore {
    /// Both are by slot, and end at the last node to have had effects.
    records: Vec<Option<Box<Effects>>>,
    roles: Vec<Role>,
    /// The nodes that have records, and some that have been destroyed.
    owners: Vec<NodeId>,
    edited: Vec<u32>,
    pub edits: u64,
    #[cfg(feature = "painting")]
    pub caches: Vec<NodeId>,
    /// The slots of the nodes whose blend modes or filters reach where they are not.
    pub unbounded: Vec<u32>,
    /// The nodes that mask cameras.
    pub camera_masks: Vec<NodeId>,
    pub reach: Reach,
    /// Working storage for finding boxes: a node, the transform above it, and its padding.
    pub walk: std::sync::Mutex<Vec<(u32, glam::DAffine2, f64)>>,
    /// Until the next survey of the reach.
    rounds_left: u32,
}

impl Nodes {
    /// The effects of the node in `slot`, if it has ever had any.
    #[inline(always)]
    pub fn effects(&self, slot: u32) -> Option<&Effects> {
        self.store.records.get(slot as usize)?.as_deref()
    }

    /// A number that changes whenever any node's effects do.
    pub fn effect_edits(&self) -> u64 {
        self.store.edits
    }

    /// What its effects make of the node in `slot`.
    #[inline(always)]
    pub fn role(&self, slot: u32) -> Role {
        if let Some(role) = self.store.roles.get(slot as usize) { *role } else { Role::Plain }
    }

    #[inline(always)]
    pub(crate) fn isolates(&self, slot: u32) -> bool {
        self.role(slot) as u8 >= Role::Isolated as u8
    }

    /// Lends a node's effects, to change.
    pub(crate) fn effects_mut(&mut self, slot: u32) -> &mut Effects {
        let (id, at, store) = (self.id(slot), slot as usize, &mut self.store);
        if store.records.len() <= at {
            store.records.resize_with(at + 1, || None);
            store.roles.resize(at + 1, Role::Plain);
        }
        let effects = store.records[at].get_or_insert_with(|| {
            store.owners.push(id);
            Box::default()
        });
        if !std::mem::replace(&mut effects.is_edited, true) {
            store.edited.push(slot);
        }
        effects
    }

    /// Counts as an edit to the effects of every node and camera, and to all that is cached.
    #[cfg(feature = "user-shaders")]
    pub(crate) fn touch_all_effects(&mut self) {
        self.store.edits += 1;
        for slot in 0..self.store.records.len() as u32 {
            if self.effects(slot).is_some() {
                self.effects_mut(slot);
                #[cfg(feature = "painting")]
                self.spoil_caches_from(slot);
            }
        }
    }

    /// Lends a node's cache, which is no edit to the node.
    #[cfg(feature = "painting")]
    pub(crate) fn cache_mut(&mut self, slot: u32) -> Option<&mut Cache> {
        self.effects_unnoticed(slot)?.cache.as_mut()
    }

    /// Lends a node's effects, for a change from which nothing is to follow.
    #[cfg(feature = "painting")]
    pub(crate) fn effects_unnoticed(&mut self, slot: u32) -> Option<&mut Effects> {
        self.store.records.get_mut(slot as usize)?.as_deref_mut()
    }

    /// Takes or gives up a hold that keeps a node from being drawn.
    pub(crate) fn hold(&mut self, node: Option<NodeId>, change: i32) {
        if let Some(slot) = node.and_then(|node| self.check(node).ok()) {
            let holds = &mut self.effects_mut(slot).holds;
            *holds = holds.saturating_add_signed(change);
        }
    }

    /// For a node that is being destroyed.
    pub(crate) fn forget_effects(&mut self, slot: u32) {
        if let Some(effects) = self.store.records.get_mut(slot as usize).and_then(Option::take) {
            self.store.roles[slot as usize] = Role::Plain;
            self.store.unbounded.retain(|&other| other != slot);
            self.hold(effects.mask.and_then(|mask| mask.source_node()), -1);
        }
    }

    /// Follows the edits to effects. This comes before the rest of settling, since it may relink nodes.
    pub(crate) fn settle_effects(&mut self) {
        while let Some(slot) = self.store.edited.pop() {
            let (at, body) = (slot as usize, &self.body[slot as usize]);
            let Some(effects) = &mut self.store.records[at] else { continue };
            effects.is_edited = false;
            self.store.edits += 1;
            let isolates = effects.is_isolated
                || effects.filters.any_enabled()
                || effects.screen_filters.any_enabled()
                || effects.mask.is_some()
                || effects.custom_blend.is_some()
                || effects.is_cached()
                || body.blend.is_some_and(BlendMode::isolates);
            let has_any = effects.clip.is_some()
                || effects.filters.len() + effects.screen_filters.len() > 0
                || body.content.captures();
            let role = match () {
                _ if effects.holds > 0 => Role::Withheld,
                _ if isolates => Role::Isolated,
                _ if has_any => Role::Enclosed,
                _ => Role::Plain,
            };
            // A sprite's box is where the sprite is, and any other frame may lie far from what it holds.
            let has_own_frame = effects.filter_area.is_some() || matches!(body.content, Content::Container);
            let is_unbounded = role == Role::Isolated
                && (effects.custom_blend.is_none() && body.blend.is_some_and(BlendMode::is_unbounded)
                    || has_own_frame && effects.filters.fill_box()
                    || effects.screen_filters.fill_box());
            if is_unbounded || !self.store.unbounded.is_empty() {
                self.store.unbounded.retain(|&other| other != slot);
                self.store.unbounded.extend(is_unbounded.then_some(slot));
            }
            if std::mem::replace(&mut self.store.roles[at], role) != role {
                self.edit_body(slot, Change::Relinked);
            }
            #[cfg(feature = "painting")]
            self.spoil_caches_from(self.parent(slot));
            self.measure_reach(slot);
            self.widen_reach(slot);
        }
    }

    /// Follows the changes to some nodes, once their containers have settled.
    pub(crate) fn notice(&mut self, word: &ChangedWord) {
        if self.store.owners.is_empty() {
            return;
        }
        let resized = word.reshaped | word.relinked;
        if resized & word.containers != 0 {
            self.store.rounds_left = 0;
        } else if self.store.reach != Reach::default() {
            slots_in(word.first_slot, resized).for_each(|slot| self.widen_reach(slot));
        }
        #[cfg(feature = "painting")]
        if !self.store.caches.is_empty() {
            for slot in slots_in(word.first_slot, resized | word.moved | word.reordered) {
                // Moving or turning a cached node leaves its own picture as it is.
                let is_whole = (word.relinked | word.reordered | !word.containers) >> (slot % 32) & 1 != 0;
                self.spoil_caches_from(if is_whole { slot } else { self.parent(slot) });
            }
        }
    }

    /// Ends a round of settling.
    pub(crate) fn survey_reach(&mut self) {
        self.store.rounds_left = self.store.rounds_left.checked_sub(1).unwrap_or_else(|| {
            let mut owners = std::mem::take(&mut self.store.owners);
            owners.retain(|&owner| self.check(owner).is_ok());
            self.store.reach = Reach::default();
            owners.iter().for_each(|owner| self.measure_reach(owner.slot));
            owners.iter().for_each(|owner| self.widen_reach(owner.slot));
            self.store.owners = owners;
            SURVEY_ROUNDS
        });
    }

    #[cfg(feature = "painting")]
    pub(crate) fn spoil_caches_from(&mut self, mut slot: u32) {
        while slot != NONE && !self.store.caches.is_empty() {
            if let Some(cache) = self.cache_mut(slot) {
                cache.is_stale = true;
            }
            slot = self.parent(slot);
        }
    }

    fn measure_reach(&mut self, slot: u32) {
        let Some(effects) = self.effects(slot) else { return };
        let frame = effects.filters.reach_by_box().then(|| self.frame_box(slot)).flatten();
        let world = effects.filters.reach(frame.map_or(DVec2::ZERO, |frame| frame.size()));
        let reach = Reach { world, screen: effects.screen_filters.reach(DVec2::ZERO) };
        self.store.records[slot as usize].iter_mut().for_each(|effects| effects.reach = reach);
    }

    /// Allows for how far the filters of a node and of those above it can carry its pixels.
    fn widen_reach(&mut self, slot: u32) {
        let (mut reach, mut above) = (Reach::default(), slot);
        while above != NONE {
            if let Some(effects) = self.effects(above) {
                (reach.world, reach.screen) =
                    (reach.world + effects.reach.world, reach.screen + effects.reach.screen);
            }
            if reach == Reach::default() {
                return;
            }
            reach.world *= self.scale[above as usize].abs().max_element();
            above = self.parent(above);
        }
        let known = self.store.reach;
        // A survey adds this to the reach of the filters within it.
        if self.branch(slot).is_some() {
            self.store.rounds_left = 0;
        }
        self.store.reach =
            Reach { world: known.world.max(reach.world), screen: known.screen.max(reach.screen) };
    }
}

use glam::DVec2;

use super::bins::{Bins, Extent};
use super::journal::Journal;
use super::style::Styles;
use super::{Member, Record, Records};
use crate::{Rect, Result, SceneError};

/// The most members that one [`GpuLayer`] holds.
pub const MAX_LAYER_MEMBERS: usize = 1 << 24;

/// Names a member of a [`GpuLayer`]. Once the member is removed, the handle gives errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberId {
    slot: u32,
    generation: u16,
}

impl MemberId {
    /// As a number below 2⁴⁰, for bindings.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) * MAX_LAYER_MEMBERS as u64 + u64::from(self.slot)
    }

    /// The handle that [`to_bits`](Self::to_bits) made this from.
    pub fn from_bits(bits: u64) -> Self {
        let generation = (bits / MAX_LAYER_MEMBERS as u64).try_into().unwrap_or(RETIRED);
        Self { slot: (bits % MAX_LAYER_MEMBERS as u64) as u32, generation }
    }
}

/// A slot that has been used this often is used no more, so a stale handle never comes back to life.
const RETIRED: u16 = u16::MAX;

/// Up to millions of sprites as one node, which the GPU animates from the scene's clock.
///
/// A frame costs nothing for the members that are out of view, and no processor time for the rest.
/// Positions are 32-bit and relative to the node.
///
/// ```
/// use quadrille_scene::*;
///
/// # let grass = Texture::new(Image::from_fn(4, 16, |_, _| Color::WHITE)?);
/// let breeze = Motion::new([Track::new(Channel::Sway, -0.1, 0.2, 1.5).with_ease(Ease::InOut(Curve::Sine))])?;
/// let mut field = GpuLayer::new();
/// for blade in 0..1000 {
///     field.add(Member {
///         position: vec2(blade as f32, 300.0),
///         origin: Some(vec2(0.5, 1.0)),
///         motion: Some(breeze.clone()),
///         start: f64::from(blade) / 200.0,
///         ..Member::new(&grass)
///     })?;
/// }
/// Scene::new().add(field);
/// # Ok::<(), SceneError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GpuLayer {
    pub(super) records: Records,
    generations: Vec<u16>,
    /// Each slot's depth above the number of its adding. Empty while members are drawn in order of slot.
    pub(super) ranks: Vec<u64>,
    added: u32,
    free: Vec<u32>,
    len: usize,
    pub(super) styles: Styles,
    pub(super) bins: Bins,
    pub(super) journal: Journal,
}

impl GpuLayer {
    /// An empty layer.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many members it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a member, over the others of its depth.
    #[inline]
    pub fn add(&mut self, member: impl std::borrow::Borrow<Member>) -> Result<MemberId> {
        self.add_one(member.borrow())
    }

    /// Adds many members, or none if one is refused.
    pub fn extend(&mut self, members: impl IntoIterator<Item = Member>) -> Result<Vec<MemberId>> {
        let members = members.into_iter();
        self.reserve(members.size_hint().0)?;
        let mut ids = Vec::with_capacity(members.size_hint().0);
        for member in members {
            match self.add_one(&member) {
                Ok(id) => ids.push(id),
                Err(error) => return ids.into_iter().try_for_each(|id| self.remove(id)).and(Err(error)),
            }
        }
        Ok(ids)
    }

    /// Makes room for this many more members.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        if more > MAX_LAYER_MEMBERS - self.len {
            return Err(FULL);
        }
        let (slots, more) = (self.records.slots(), more.saturating_sub(self.free.len()));
        if slots + more > self.generations.capacity() {
            // Doubling would leave a large layer holding twice what it needs.
            let more = more.max(slots / 16).max(16);
            self.generations.reserve_exact(more);
            self.ranks.reserve_exact(if self.ranks.is_empty() { 0 } else { more });
        }
        Ok(())
    }

    /// Whether the handle names a living member.
    pub fn contains(&self, id: MemberId) -> bool {
        self.slot_of(id).is_ok()
    }

    /// Every member's handle, in no particular order.
    pub fn ids(&self) -> impl Iterator<Item = MemberId> {
        (0..self.records.slots() as u32).map(|slot| self.id_in(slot)).filter(|&id| self.contains(id))
    }

    /// One member's values.
    pub fn get(&self, id: MemberId) -> Result<Member> {
        let slot = self.slot_of(id)?;
        let record = &self.records[slot];
        Ok(record.to_member(self.styles.of(record).ok_or(SceneError::StaleMember)?, self.depth(slot)))
    }

    /// Replaces one member's values. It keeps its place among those of its depth.
    pub fn set(&mut self, id: MemberId, member: &Member) -> Result<()> {
        let (slot, mut record) = (self.slot_of(id)?, Record::of(member)?);
        let (old, old_extent) = (self.records[slot], self.extent(id.slot));
        self.styles.acquire(member, &mut record);
        self.styles.release(&old);
        self.records.replace(slot, record);
        if let (Some(old), Some(new)) = (old_extent, self.extent(id.slot))
            && self.bins.has_tree()
            && old != new
        {
            self.bins.remove(id.slot, &old);
            self.bins.insert(id.slot, &new);
        }
        let is_displaced = member.depth != self.depth(slot);
        if is_displaced {
            self.keep_ranks();
            self.ranks[slot] = rank(member.depth, self.ranks[slot] as u32);
        }
        self.journal.record(id.slot, is_displaced, self.records.slots());
        Ok(())
    }

    /// Changes some of one member's values.
    pub fn edit(&mut self, id: MemberId, edit: impl FnOnce(&mut Member)) -> Result<()> {
        let mut member = self.get(id)?;
        edit(&mut member);
        self.set(id, &member)
    }

    /// Removes a member. The others keep their order and their handles.
    pub fn remove(&mut self, id: MemberId) -> Result<()> {
        let slot = self.slot_of(id)?;
        if let Some(extent) = self.extent(id.slot).filter(|_| self.bins.has_tree()) {
            self.bins.remove(id.slot, &extent);
        }
        self.styles.release(&self.records.replace(slot, Record::vacant()));
        self.generations[slot] += 1;
        self.free.extend((self.generations[slot] != RETIRED).then_some(id.slot));
        self.len -= 1;
        self.journal.record(id.slot, true, self.records.slots());
        Ok(())
    }

    /// Removes every member.
    pub fn clear(&mut self) {
        self.bins = Bins::default();
        (0..self.records.slots() as u32).rev().for_each(|slot| _ = self.remove(self.id_in(slot)));
    }

    /// Encloses every member at every time, at a scroll of zero.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let extents = (0..self.records.slots() as u32).filter_map(|slot| self.extent(slot));
        extents.map(|extent| extent.rect()).reduce(|all, next| all.union(&next))
    }

    /// Files the members, unless they are filed well enough.
    pub(crate) fn tidy(&mut self) {
        if !self.bins.has_tree() {
            self.bins = Bins::build(&self.records, &self.styles);
        }
    }

    #[inline(always)]
    pub(super) fn extent(&self, slot: u32) -> Option<Extent> {
        let record = &self.records[slot as usize];
        Some(self.styles.of(record)?.extent(record))
    }

    pub(super) fn id_in(&self, slot: u32) -> MemberId {
        MemberId { slot, generation: self.generations[slot as usize] }
    }

    pub(super) fn slot_of(&self, id: MemberId) -> Result<usize> {
        let slot = id.slot as usize;
        let is_alive =
            self.generations.get(slot) == Some(&id.generation) && self.records[slot].style().is_some();
        is_alive.then_some(slot).ok_or(SceneError::StaleMember)
    }

    pub(super) fn displacement(&self, slot: usize, scroll: glam::DMat2) -> DVec2 {
        scroll * self.records[slot].lag().as_dvec2()
    }

    fn add_one(&mut self, member: &Member) -> Result<MemberId> {
        let mut record = Record::of(member)?;
        if self.free.is_empty() && self.records.slots() == MAX_LAYER_MEMBERS {
            return Err(FULL);
        }
        if self.generations.len() == self.generations.capacity() {
            self.reserve(1)?;
        }
        self.styles.acquire(member, &mut record);
        let reused = self.free.pop();
        let slot = reused.unwrap_or(self.records.slots() as u32);
        if reused.is_some() {
            self.records.replace(slot as usize, record);
            self.journal.record(slot, true, self.records.slots());
        } else {
            self.generations.push(0);
            self.records.push(record, self.generations.capacity());
        }
        if reused.is_some() || member.depth != 0.0 || !self.ranks.is_empty() {
            self.keep_ranks();
            self.ranks[slot as usize] = rank(member.depth, self.next_number());
        }
        if self.bins.has_tree()
            && let Some(extent) = self.extent(slot)
        {
            self.bins.insert(slot, &extent);
        }
        self.len += 1;
        Ok(self.id_in(slot))
    }

    fn depth(&self, slot: usize) -> f32 {
        self.ranks.get(slot).map_or(0.0, |&rank| {
            let ordered = (rank >> 32) as u32;
            f32::from_bits(if ordered & SIGN != 0 { ordered ^ SIGN } else { !ordered })
        })
    }

    /// Gives every slot a rank.
    fn keep_ranks(&mut self) {
        if self.ranks.is_empty() {
            self.added = self.records.slots() as u32;
            self.ranks.reserve_exact(self.generations.capacity());
        }
        self.ranks.extend((self.ranks.len()..self.records.slots()).map(|slot| rank(0.0, slot as u32)));
    }

    fn next_number(&mut self) -> u32 {
        if self.added == u32::MAX {
            self.renumber();
        }
        self.added += 1;
        self.added
    }

    /// Closes the gaps that removed members left among the numbers.
    #[cold]
    fn renumber(&mut self) {
        let mut numbers: Vec<u64> = self.ranks.iter().map(|&rank| rank & u64::from(u32::MAX)).collect();
        numbers.sort_unstable();
        for rank in &mut self.ranks {
            let own = *rank & u64::from(u32::MAX);
            *rank = *rank - own + numbers.partition_point(|&number| number < own) as u64;
        }
        self.added = numbers.len() as u32;
    }
}

const FULL: SceneError = SceneError::TooMany { what: "members in a layer", limit: MAX_LAYER_MEMBERS };
const SIGN: u32 = 1 << 31;

/// Ranks compare as their depths do, and then as their numbers do.
pub(crate) fn rank(depth: f32, number: u32) -> u64 {
    let bits = (depth + 0.0).to_bits();
    u64::from(if bits & SIGN == 0 { bits | SIGN } else { !bits }) << 32 | u64::from(number)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Image, Texture};

    fn member() -> Member {
        Member::new(Texture::new(Image::from_fn(2, 2, |_, _| Color::WHITE).unwrap()))
    }

    #[test]
    fn order_survives_the_four_billionth_member() {
        let (mut layer, member) = (GpuLayer::new(), Member { depth: -1.0, ..member() });
        layer.add(&member).unwrap();
        layer.added = u32::MAX - 2;
        layer.extend(vec![member; 5]).unwrap();
        assert!(layer.ranks.is_sorted_by(|a, b| a < b));
        assert_eq!(layer.depth(5), -1.0);
    }

    #[test]
    fn a_slot_is_retired_before_its_first_handle_could_return() {
        let (mut layer, member) = (GpuLayer::new(), member());
        let first = layer.add(&member).unwrap();
        layer.remove(first).unwrap();
        for _ in 0..70_000 {
            let id = layer.add(&member).unwrap();
            assert!(!layer.contains(first));
            layer.remove(id).unwrap();
        }
        assert_eq!(layer.records.slots(), 2);
    }
}

//! A layer as renderers read it.

use std::ops::Range;

use super::{Edit, GpuLayer, LayerRevision, Lookout, Records, Style};
use crate::Rect;
use crate::edit_log::Version;

/// The slots of a [`GpuLayer`].
#[derive(Clone, Copy)]
pub struct LayerReader<'a>(pub(crate) &'a GpuLayer);

impl<'a> LayerReader<'a> {
    /// By slot.
    pub fn records(&self) -> &'a Records {
        &self.0.records
    }

    /// By number.
    pub fn styles(&self) -> &'a [Option<Style>] {
        &self.0.styles.all
    }

    /// Changes whenever any of the [`styles`](Self::styles) does.
    pub fn styles_version(&self) -> Version {
        self.0.styles.version
    }

    /// Brings `seen` up to date. Returns the edits since and the slots that are new, unless the reader must
    /// start again.
    pub fn catch_up(
        &self,
        seen: &mut LayerRevision,
    ) -> Option<(impl ExactSizeIterator<Item = Edit> + Clone + use<'a>, Range<u32>)> {
        self.0.journal.catch_up(seen, self.0.records.slots() as u32)
    }

    /// Whether ranks ascend with slots.
    pub fn is_in_slot_order(&self) -> bool {
        self.0.ranks.is_empty()
    }

    /// Members are drawn in order of this.
    #[inline]
    pub fn rank(&self, slot: u32) -> u64 {
        self.0.ranks.get(slot as usize).copied().unwrap_or(slot.into())
    }

    /// Encloses every member's scroll factor less one.
    pub fn lags(&self) -> &'a Rect {
        self.0.bins.lags()
    }

    /// Whether a slot holds a member that may ever be in sight.
    #[inline]
    pub fn is_seen(&self, slot: u32, lookout: &Lookout) -> bool {
        self.0.extent(slot).is_some_and(|extent| lookout.sees(&extent))
    }

    /// Visits, in no order, every member that may ever be in sight, and some of their neighbours.
    pub fn find(&self, lookout: &Lookout, visit: &mut dyn FnMut(&[u32])) {
        if !self.0.bins.has_tree() {
            let slots = 0..self.0.records.slots() as u32;
            return slots.filter(|&slot| self.is_seen(slot, lookout)).for_each(|slot| visit(&[slot]));
        }
        self.0.bins.search(lookout, &mut |slots, needs_testing| {
            if needs_testing {
                slots.iter().filter(|&&slot| self.is_seen(slot, lookout)).for_each(|&slot| visit(&[slot]));
            } else {
                visit(slots);
            }
        });
    }
}

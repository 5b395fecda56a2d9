//! Tells any number of readers which members were edited.

use std::collections::VecDeque;
use std::ops::Range;

use crate::edit_log::{Identity, Version};

/// A reader that is further behind than this many edits, and a sixteenth of the slots, starts again.
const ALWAYS_KEPT: usize = 1024;

/// How much of a layer's editing a reader has seen. The default has seen nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LayerRevision {
    layer: Version,
    edits: u64,
    slots: u32,
}

/// A change to one slot.
#[derive(Clone, Copy, Debug)]
pub struct Edit(u32);

impl Edit {
    /// Which slot.
    pub fn slot(self) -> u32 {
        self.0 >> 1
    }

    /// Whether what was in it has lost its place in the order of drawing.
    pub fn is_displaced(self) -> bool {
        self.0 & 1 != 0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    layer: Identity,
    recent: VecDeque<Edit>,
    count: u64,
}

impl Journal {
    pub fn record(&mut self, slot: u32, is_displaced: bool, slots: usize) {
        if self.recent.len() >= ALWAYS_KEPT.max(slots / 16) {
            self.recent.pop_front();
        }
        self.recent.push_back(Edit(slot << 1 | u32::from(is_displaced)));
        self.count += 1;
    }

    /// The edits since `seen` and the slots that are new, or `None` if that is too long ago.
    pub fn catch_up(
        &self,
        seen: &mut LayerRevision,
        slots: u32,
    ) -> Option<(impl ExactSizeIterator<Item = Edit> + Clone + use<'_>, Range<u32>)> {
        let since = std::mem::replace(seen, LayerRevision { layer: self.layer.0, edits: self.count, slots });
        let missed = (since.layer == self.layer.0).then(|| self.count - since.edits)?;
        let first = (self.recent.len() as u64).checked_sub(missed)?;
        Some((self.recent.range(first as usize..).copied(), since.slots..slots))
    }
}

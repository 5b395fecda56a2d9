//! Which nodes changed, as one bit for each node and kind of change.
//!
//! Setters leave *marks*. Settling moves them to a *journal*, which keeps the latest change to each
//! word of 32 nodes and says when the one before it was. So any number of readers can follow a
//! scene without registering: one that missed an entry is told that the whole word changed.

use crate::node::Nodes;

/// A way in which a node changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Its position.
    Moved,
    /// What it looks like.
    Reshaped,
    /// Its place among its siblings.
    Reordered,
    /// What it hangs from or inherits; also being created or destroyed.
    Relinked,
}

/// How much of a scene's history a reader has seen. The default has seen nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(u64);

/// The changes to 32 neighbouring slots. Bit `n` of each mask stands for slot `first_slot + n`.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the masks are those of `Change`")]
pub struct ChangedWord {
    pub first_slot: u32,
    pub moved: u32,
    pub reshaped: u32,
    pub reordered: u32,
    pub relinked: u32,
    /// Which of the slots are containers.
    pub containers: u32,
}

/// The slots whose bits are set in `mask`.
#[inline(always)]
pub fn slots_in(first_slot: u32, mask: u32) -> impl Iterator<Item = u32> {
    SlotsIn { first_slot, mask }
}

struct SlotsIn {
    first_slot: u32,
    mask: u32,
}

impl Iterator for SlotsIn {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.mask == 0 {
            return None;
        }
        let slot = self.first_slot + self.mask.trailing_zeros();
        self.mask &= self.mask - 1;
        Some(slot)
    }
}

#[derive(Default)]
pub(crate) struct Changes {
    /// For each word, a mask for each [`Change`].
    pub marks: Vec<[u32; 4]>,
    containers: Vec<u32>,
    /// The revision of each word's entry, kept apart so that readers scan little.
    entered: Vec<Revision>,
    journal: Vec<Entry>,
    /// The last revision that a reader has seen. New entries belong to the one after it.
    closed: Revision,
    latest: Revision,
    /// Counts the settlings in which something was relinked.
    pub relinkings: u64,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    masks: [u32; 4],
    previous: Revision,
}

impl Changes {
    pub fn grow(&mut self, slots: usize) {
        let words = slots.div_ceil(32);
        self.marks.resize(words, [0; 4]);
        self.containers.resize(words, 0);
        self.entered.resize(words, Revision::default());
        self.journal.resize(words, Entry::default());
    }

    #[inline]
    pub fn mark(&mut self, slot: u32, change: Change) {
        self.marks[slot as usize / 32][change as usize] |= 1 << (slot % 32);
    }

    #[inline]
    pub fn is_marked(&self, slot: u32, change: Change) -> bool {
        self.marks[slot as usize / 32][change as usize] & (1 << (slot % 32)) != 0
    }

    pub fn set_container(&mut self, slot: u32, is_container: bool) {
        let word = &mut self.containers[slot as usize / 32];
        *word = *word & !(1 << (slot % 32)) | u32::from(is_container) << (slot % 32);
    }

    #[inline]
    pub fn is_container(&self, slot: u32) -> bool {
        self.containers[slot as usize / 32] & (1 << (slot % 32)) != 0
    }

    /// The first word with marks, from `word` on.
    #[inline]
    pub fn next_marked(&self, word: usize) -> Option<ChangedWord> {
        let word = word + self.marks.get(word..)?.iter().position(|[a, b, c, d]| a | b | c | d != 0)?;
        Some(self.describe(word, self.marks[word]))
    }

    /// Moves a word's marks to the journal.
    #[inline]
    pub fn enter(&mut self, word: usize) {
        let marks = std::mem::take(&mut self.marks[word]);
        self.latest = Revision(self.closed.0 + 1);
        let entry = &mut self.journal[word];
        if self.entered[word] == self.latest {
            entry.masks = std::array::from_fn(|change| entry.masks[change] | marks[change]);
        } else {
            *entry =
                Entry { masks: marks, previous: std::mem::replace(&mut self.entered[word], self.latest) };
        }
    }

    pub fn catch_up(&mut self, seen: &mut Revision) -> Revision {
        self.closed = self.latest;
        std::mem::replace(seen, self.closed)
    }

    #[inline]
    fn describe(&self, word: usize, [moved, reshaped, reordered, relinked]: [u32; 4]) -> ChangedWord {
        let (first_slot, containers) = (word as u32 * 32, self.containers[word]);
        ChangedWord { first_slot, moved, reshaped, reordered, relinked, containers }
    }
}

impl Nodes {
    /// Every change after `since`, and perhaps some that did not happen.
    #[inline]
    pub fn changes_since(&self, since: Revision) -> impl Iterator<Item = ChangedWord> {
        let changes = &self.changes;
        let words = if since < changes.latest { changes.entered.as_slice() } else { &[] };
        words.iter().enumerate().filter(move |(_, entered)| **entered > since).map(move |(word, _)| {
            let entry = changes.journal[word];
            let all = || u32::MAX >> 32usize.saturating_sub(self.slots() - word * 32);
            changes.describe(word, if entry.previous <= since { entry.masks } else { [all(); 4] })
        })
    }
}

//! Rows of tile layers, which a sort places among nodes as if each were a sibling of its layer.

/// Where a row is drawn.
#[derive(Clone, Copy, Debug)]
pub struct RowPlace {
    /// How many rows were queued before it.
    pub row: usize,
    /// How many nodes are drawn before it.
    pub before: usize,
    pub(super) slot: u32,
}

#[derive(Default)]
pub(super) struct Rows {
    /// For the next sort: each one's layer, and its height there.
    pub queued: Vec<(u32, f64)>,
    /// The entries from this one on stand for rows.
    pub first_entry: usize,
    /// From the back to the front.
    pub places: Vec<RowPlace>,
}

impl Rows {
    /// The height in its layer of the row that an entry stands for.
    #[inline]
    pub fn height_of(&self, entry: usize) -> Option<f64> {
        Some(self.queued[entry.checked_sub(self.first_entry)?].1)
    }

    /// Whether an entry stands for a row. If so, that is drawn next.
    #[inline]
    pub fn place(&mut self, entry: usize, slot: u32, before: usize) -> bool {
        let row = entry.checked_sub(self.first_entry);
        self.places.extend(row.map(|row| RowPlace { row, before, slot }));
        row.is_some()
    }

    /// The frontmost of `drawn`, where a layer with rows counts only where they are.
    pub fn topmost(&self, drawn: &[u32]) -> Option<u32> {
        let node = drawn.iter().rposition(|&slot| self.places.iter().all(|place| place.slot != slot));
        let row = self.places.last().filter(|place| node.is_none_or(|node| place.before > node));
        row.map(|place| place.slot).or(node.map(|node| drawn[node]))
    }
}

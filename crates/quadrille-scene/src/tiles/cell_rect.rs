use glam::{IVec2, UVec2, ivec2};

/// A block of a layer's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct CellRect {
    /// The first cell.
    pub min: IVec2,
    /// One past the last cell, each way.
    pub max: IVec2,
}

impl CellRect {
    /// A block from its first cell and size.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self {
            min: ivec2(x, y),
            max: ivec2(x.saturating_add_unsigned(width), y.saturating_add_unsigned(height)),
        }
    }

    /// Cells across and down.
    pub fn size(&self) -> UVec2 {
        (self.max.as_i64vec2() - self.min.as_i64vec2()).as_dvec2().as_uvec2()
    }

    /// How many cells it has.
    pub fn count(&self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// Whether `cell` is inside.
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        (self.min.cmple(cell) & cell.cmplt(self.max)).all()
    }

    /// Whether all of `other` is inside.
    pub fn encloses(&self, other: &Self) -> bool {
        other.is_empty() || (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// The smallest block that holds both.
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => *other,
            (_, true) => *self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    /// The cells that both hold, which may be none.
    pub fn intersection(&self, other: &Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// The same block, moved.
    pub fn moved(&self, by: IVec2) -> Self {
        Self { min: self.min.saturating_add(by), max: self.max.saturating_add(by) }
    }

    /// Which blocks of `size`, laid from cell (0, 0), it touches.
    pub fn in_blocks_of(&self, size: IVec2) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        Self { min: self.min.div_euclid(size), max: (self.max - 1).div_euclid(size) + 1 }
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        self.row_starts().flat_map(move |start| (start.x..self.max.x).map(move |x| ivec2(x, start.y)))
    }

    /// The first cell of each row.
    pub fn row_starts(self) -> impl Iterator<Item = IVec2> {
        let rows = if self.is_empty() { 0..0 } else { self.min.y..self.max.y };
        rows.map(move |y| ivec2(self.min.x, y))
    }
}

//! A layer's cells, in square chunks that exist only where something was put.
//!
//! Each chunk remembers the part that was last edited and when the edit before that was. So any
//! number of renderers can follow a layer, and one that fell behind takes the whole chunk.

use std::ops::Range;

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::{CellCode, CellRect};

/// A row of a chunk has a bit in a `u32` for each cell.
const SIDE: i32 = 32;
/// Empty chunks are kept for readers to see, until there are this many and a quarter of all.
const EMPTY_CHUNKS_KEPT: usize = 256;

/// What a cell has a word for. Both are zero by default.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plane {
    /// A [`CellCode`].
    Tiles,
    /// The complement of a colour's bytes.
    Colors,
}

/// How much of a layer's editing a renderer has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileRevision(u64);

#[derive(Clone, Default)]
pub(super) struct Cells {
    chunks: FxHashMap<IVec2, Chunk>,
    empty_chunks: usize,
    /// Holds every cell that is not empty.
    pub used: CellRect,
    /// The last revision that a reader has seen. New edits belong to the one after it.
    closed: TileRevision,
    latest: TileRevision,
}

#[derive(Clone, Default)]
pub(super) struct Chunk {
    planes: [Option<Box<[u32; (SIDE * SIDE) as usize]>>; 2],
    /// How many words are not zero.
    filled: u32,
    /// Holds every animated tile.
    animated: CellRect,
    edited: CellRect,
    revision: TileRevision,
    previous: TileRevision,
}

impl Chunk {
    #[inline]
    pub fn word(&self, plane: Plane, cell: IVec2) -> u32 {
        self.planes[plane as usize].as_ref().map_or(0, |words| words[place_of(cell)])
    }
}

#[inline]
pub(super) fn chunk_of(cell: IVec2) -> IVec2 {
    cell >> SIDE.ilog2()
}

#[inline]
fn place_of(cell: IVec2) -> usize {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as usize
}

fn cells_of(chunk: IVec2) -> CellRect {
    CellRect { min: chunk * SIDE, max: (chunk + 1) * SIDE }
}

/// Cuts part of a row where it crosses from chunk to chunk.
#[inline]
fn stretches(start: IVec2, len: usize) -> impl Iterator<Item = (IVec2, Range<usize>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (first, cell) = (next, ivec2(start.x + next as i32, start.y));
        next = len.min(first + (SIDE - (cell.x & (SIDE - 1))) as usize);
        (first < len).then_some((cell, first..next))
    })
}

impl Cells {
    #[inline]
    pub fn chunk(&self, chunk: IVec2) -> Option<&Chunk> {
        self.chunks.get(&chunk)
    }

    pub fn read_row(&self, plane: Plane, start: IVec2, out: &mut [u32]) {
        for (cell, range) in stretches(start, out.len()) {
            let out = &mut out[range];
            match self.chunk(chunk_of(cell)).and_then(|chunk| chunk.planes[plane as usize].as_ref()) {
                Some(words) => out.copy_from_slice(&words[place_of(cell)..][..out.len()]),
                None => out.fill(0),
            }
        }
    }

    #[inline]
    pub fn write_row(&mut self, plane: Plane, start: IVec2, words: &[u32]) {
        stretches(start, words.len())
            .for_each(|(cell, range)| self.write_stretch(plane, cell, &words[range]));
    }

    fn write_stretch(&mut self, plane: Plane, start: IVec2, new: &[u32]) {
        let is_blank = || new.iter().all(|&word| word == 0);
        let chunk = match self.chunks.get_mut(&chunk_of(start)) {
            Some(chunk) if chunk.planes[plane as usize].is_some() || !is_blank() => chunk,
            None if !is_blank() => {
                self.empty_chunks += 1;
                self.chunks.entry(chunk_of(start)).or_default()
            }
            _ => return,
        };
        let words = chunk.planes[plane as usize].get_or_insert_with(|| Box::new([0; _]));
        let old = &mut words[place_of(start)..][..new.len()];
        // A bit for each cell. One plain loop is quick even in a build for size, as a page's is.
        let (mut changed, mut was_filled, mut is_filled, mut animated, mut at) = (0, 0u32, 0u32, 0, 0);
        while at < new.len() {
            changed |= u32::from(old[at] != new[at]) << at;
            was_filled |= u32::from(old[at] != 0) << at;
            is_filled |= u32::from(new[at] != 0) << at;
            animated |= u32::from(CellCode(new[at]).is_animated()) << at;
            old[at] = new[at];
            at += 1;
        }
        if changed == 0 {
            return;
        }
        let was_empty = chunk.filled == 0;
        chunk.filled = chunk.filled + is_filled.count_ones() - was_filled.count_ones();
        self.empty_chunks = self.empty_chunks + usize::from(chunk.filled == 0) - usize::from(was_empty);

        self.latest = TileRevision(self.closed.0 + 1);
        if chunk.revision != self.latest {
            (chunk.edited, chunk.previous, chunk.revision) =
                (CellRect::default(), chunk.revision, self.latest);
        }
        include(&mut chunk.edited, start, changed);
        if plane == Plane::Tiles {
            include(&mut self.used, start, is_filled);
            include(&mut chunk.animated, start, animated);
        }
    }

    /// Frees empty chunks if there are many. If it does, readers must start again.
    pub fn tidy(&mut self) -> bool {
        let is_due = self.empty_chunks > EMPTY_CHUNKS_KEPT.max(self.chunks.len() / 4);
        if is_due {
            self.chunks.retain(|_, chunk| chunk.filled > 0);
            self.chunks.shrink_to(self.chunks.len() * 2);
            let held =
                self.chunks.keys().fold(CellRect::default(), |held, &chunk| held.union(&cells_of(chunk)));
            (self.used, self.empty_chunks) = (self.used.intersection(&held), 0);
        }
        is_due
    }

    /// The parts of `area` that hold anything, in no order.
    pub fn blocks_in(&self, area: CellRect) -> Vec<CellRect> {
        let mut blocks = Vec::new();
        self.visit_chunks(area, &mut |key, _| blocks.push(cells_of(key).intersection(&area)));
        blocks
    }

    /// Brings `seen` up to date, and returns what it was.
    pub fn catch_up(&mut self, seen: &mut TileRevision) -> TileRevision {
        self.closed = self.latest;
        std::mem::replace(seen, self.closed)
    }

    /// Visits blocks that hold every cell of `area` that was edited after `since`, and if
    /// `animated` is set, every animated tile.
    pub fn visit_stale(
        &self,
        since: TileRevision,
        animated: bool,
        area: CellRect,
        visit: &mut dyn FnMut(CellRect),
    ) {
        if since >= self.latest && !animated {
            return;
        }
        self.visit_chunks(area, &mut |key, chunk| {
            let edited = if chunk.previous <= since { chunk.edited } else { cells_of(key) };
            let stale = [(chunk.revision > since).then_some(edited), animated.then_some(chunk.animated)];
            let within = stale.into_iter().flatten().map(|cells| cells.intersection(&area));
            within.filter(|cells| !cells.is_empty()).for_each(&mut *visit);
        });
    }

    fn visit_chunks(&self, area: CellRect, visit: &mut dyn FnMut(IVec2, &Chunk)) {
        let keys = area.in_blocks_of(IVec2::splat(SIDE));
        if keys.count() < self.chunks.len() as u64 {
            keys.cells()
                .filter_map(|key| Some((key, self.chunk(key)?)))
                .for_each(|(key, chunk)| visit(key, chunk));
        } else {
            self.chunks
                .iter()
                .filter(|(key, _)| keys.contains(**key))
                .for_each(|(key, chunk)| visit(*key, chunk));
        }
    }
}

/// Grows a block to hold the cells of a stretch whose bits are set.
#[inline(always)]
fn include(block: &mut CellRect, start: IVec2, bits: u32) {
    if bits != 0 {
        let (left, right) = (start.x + bits.trailing_zeros() as i32, start.x + bits.ilog2() as i32 + 1);
        *block = block.union(&CellRect { min: ivec2(left, start.y), max: ivec2(right, start.y + 1) });
    }
}

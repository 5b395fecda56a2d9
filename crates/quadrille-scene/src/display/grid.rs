//! A loose grid that files only the nodes that are at rest.
//!
//! A node is filed by its centre, in cells that are much larger than it is, so the grid needs to
//! know nothing of the world's size or units. Refiling a node each time it moves would cost more
//! than it saves. So a node that moves goes on a *roaming* list, which every search reads through,
//! and is filed again by the first search that finds it has not moved since the one before.

use glam::{DVec2, IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::ChangedWord;
use crate::Rect;
use crate::node::Nodes;

/// A cell is at least this many times the reach of what it holds.
const CELL_REACHES: f64 = 32.0;
/// A node that reaches further than this is as good as everywhere, and always roams.
const FARTHEST_REACH: f64 = 1e20;

#[derive(Default)]
pub(super) struct Grid {
    roaming: Vec<u32>,
    levels: Vec<Level>,
}

/// The cells of one size.
struct Level {
    cell_size: f64,
    cells: FxHashMap<IVec2, Vec<u32>>,
}

/// Where each node of a scene is listed in its space's grid.
#[derive(Default)]
pub(super) struct Filings {
    places: Vec<Place>,
    words: Vec<Word>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    level: u32,
    cell: IVec2,
    index: u32,
}

/// Two bits for each of 32 nodes.
#[derive(Clone, Copy, Default)]
struct Word {
    filed: u32,
    restless: u32,
}

impl Filings {
    /// Notes which nodes have stirred, and returns those among them that are filed.
    #[inline]
    pub fn disturb(&mut self, changed: &ChangedWord) -> u32 {
        let Some(word) = self.words.get_mut(changed.first_slot as usize / 32) else { return 0 };
        let stirred = changed.moved | changed.reshaped;
        // Being placed for the first time is no sign that a node will move again.
        word.restless = (word.restless | stirred) & !changed.relinked;
        word.filed & (stirred | changed.relinked)
    }

    #[inline]
    fn word(&mut self, slot: u32) -> (&mut Word, u32) {
        (&mut self.words[slot as usize / 32], 1 << (slot % 32))
    }

    fn unlist(&mut self, list: &mut Vec<u32>, index: u32) {
        list.swap_remove(index as usize);
        if let Some(&moved) = list.get(index as usize) {
            self.places[moved as usize].index = index;
        }
    }
}

impl Grid {
    pub fn insert(&mut self, slot: u32, filings: &mut Filings) {
        if filings.places.len() <= slot as usize {
            filings.words.resize(slot as usize / 32 + 1, Word::default());
            filings.places.resize(filings.words.len() * 32, Place::default());
        }
        filings.places[slot as usize].index = self.roaming.len() as u32;
        self.roaming.push(slot);
    }

    pub fn remove(&mut self, slot: u32, filings: &mut Filings) {
        let place = filings.places[slot as usize];
        let (word, bit) = filings.word(slot);
        if word.filed & bit == 0 {
            return filings.unlist(&mut self.roaming, place.index);
        }
        word.filed &= !bit;
        let cells = &mut self.levels[place.level as usize].cells;
        if let Some(cell) = cells.get_mut(&place.cell) {
            filings.unlist(cell, place.index);
            if cell.is_empty() {
                cells.remove(&place.cell);
            }
        }
    }

    pub fn find(&mut self, region: &Rect, nodes: &Nodes, filings: &mut Filings, visit: &mut dyn FnMut(u32)) {
        for level in &self.levels {
            level.near(region, &mut |cell| {
                cell.iter().filter(|&&slot| nodes.reach(slot).touches(region)).for_each(|&slot| visit(slot));
            });
        }
        // Backwards, so that filing a node moves only one that has been looked at.
        for index in (0..self.roaming.len()).rev() {
            let slot = self.roaming[index];
            let bounds = nodes.reach(slot);
            if bounds.touches(region) {
                visit(slot);
            }
            let (word, bit) = filings.word(slot);
            if word.restless & bit == 0 {
                self.file(slot, &bounds, filings);
            } else {
                word.restless &= !bit;
            }
        }
    }

    fn file(&mut self, slot: u32, bounds: &Rect, filings: &mut Filings) {
        let reach = bounds.size().max_element() / 2.0;
        if !bounds.size().is_finite() || reach > FARTHEST_REACH {
            return;
        }
        self.remove(slot, filings);
        let cell_size = power_of_two_from(if reach > 0.0 { reach } else { 1.0 } * CELL_REACHES);
        let level = self.levels.iter().position(|level| level.cell_size == cell_size).unwrap_or_else(|| {
            self.levels.push(Level { cell_size, cells: FxHashMap::default() });
            self.levels.len() - 1
        });
        let cell = self.levels[level].cell_at(bounds.center());
        let list = self.levels[level].cells.entry(cell).or_default();
        filings.places[slot as usize] = Place { level: level as u32, cell, index: list.len() as u32 };
        list.push(slot);
        let (word, bit) = filings.word(slot);
        word.filed |= bit;
    }
}

impl Level {
    /// Far points share the outermost cells, which keeps searches right.
    fn cell_at(&self, point: DVec2) -> IVec2 {
        (point / self.cell_size).floor().as_ivec2()
    }

    /// Visits every cell that could hold a node touching `region`.
    fn near(&self, region: &Rect, visit: &mut dyn FnMut(&[u32])) {
        let slack = self.cell_size / CELL_REACHES;
        let (first, last) = (self.cell_at(region.min - slack), self.cell_at(region.max + slack));
        if (last.as_dvec2() - first.as_dvec2() + 1.0).element_product() < self.cells.len() as f64 {
            let places = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
            places.filter_map(|place| self.cells.get(&place)).for_each(|cell| visit(cell));
        } else {
            let within =
                self.cells.iter().filter(|(place, _)| (place.cmpge(first) & place.cmple(last)).all());
            within.for_each(|(_, cell)| visit(cell));
        }
    }
}

/// The least power of two that is no less than `value`.
fn power_of_two_from(value: f64) -> f64 {
    const FRACTION: u64 = (1 << 52) - 1;
    f64::from_bits((value.to_bits() + FRACTION) & !FRACTION)
}

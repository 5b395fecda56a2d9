//! Divides a group's items into *waves*, between which its cell can be read.
//!
//! An item that reads its backdrop comes a wave after all that it overlaps. Any other comes with the last that it
//! overlaps. So the number of waves is the depth to which readers pile up, however many there are.

use glam::IVec2;

use super::area::Area;

/// Overlaps are found on a grid of at most this many squares each way.
const SQUARES: i32 = 128;

#[derive(Default)]
pub(super) struct Waves {
    /// For each square, the last wave to touch it.
    latest: Vec<u32>,
    area: Option<Area>,
    /// Log2 of the side of a square.
    shift: u32,
    columns: usize,
}

impl Waves {
    pub fn begin(&mut self, area: Area) {
        self.shift = ((area.size().max_element() - 1) / SQUARES).max(4).ilog2() + 1;
        let squares = ((area.size() - 1) >> self.shift) + 1;
        (self.area, self.columns) = (Some(area), squares.x as usize);
        self.latest.clear();
        self.latest.resize(squares.element_product() as usize, 0);
    }

    /// The wave of the next item, which draws or reads these pixels.
    pub fn next(&mut self, touched: &Area, reads: bool) -> u32 {
        let Some(area) = self.area.filter(|area| !area.within(touched).is_empty()) else {
            return u32::from(reads);
        };
        let Area { min, max } = touched.within(&area).moved(-area.min);
        let (first, last): (IVec2, IVec2) = (min >> self.shift, (max - 1) >> self.shift);
        let row = |y: i32| {
            y as usize * self.columns + first.x as usize..y as usize * self.columns + last.x as usize + 1
        };
        let mut wave = 0;
        for y in first.y..last.y + 1 {
            for &latest in &self.latest[row(y)] {
                wave = if latest > wave { latest } else { wave };
            }
        }
        wave += u32::from(reads);
        for y in first.y..last.y + 1 {
            self.latest[row(y)].fill(wave);
        }
        wave
    }
}

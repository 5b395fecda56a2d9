//! The squares into which a picture is divided, and which of them need painting.

use glam::{DVec2, IVec2, ivec2};
use quadrille_scene::{CellRect, Rect};

/// The side of a page, in texels of the picture.
pub(super) const PAGE: u32 = 64;

#[derive(Default)]
pub(super) struct Pages {
    /// Those that the picture holds, counted from the layer's origin.
    pub held: CellRect,
    /// Those of them that are in view.
    pub needed: CellRect,
    stale: Vec<bool>,
}

/// The pages of `size` that overlap `area`.
pub(super) fn pages_over(area: &Rect, size: DVec2) -> CellRect {
    let whole = |place: DVec2| place.clamp(DVec2::splat(-5e8), DVec2::splat(5e8)).as_ivec2();
    CellRect { min: whole((area.min / size).floor()), max: whole((area.max / size).ceil()) }
}

pub(super) fn area_of(pages: CellRect, size: DVec2) -> Rect {
    Rect { min: pages.min.as_dvec2() * size, max: pages.max.as_dvec2() * size }
}

/// A block of `size` about `needed`, which it holds. It keeps within `bounds` where it can.
pub(super) fn centered_on(needed: CellRect, size: IVec2, bounds: CellRect) -> CellRect {
    let min = (needed.min - (size - needed.size().as_ivec2()) / 2).min(bounds.max - size).max(bounds.min);
    CellRect { min, max: min + size }
}

impl Pages {
    /// Holds other pages, which are stale unless they are among those `kept` and were not before.
    pub fn move_to(&mut self, held: CellRect, kept: CellRect) {
        let stale = held.cells().map(|page| !kept.contains(page) || self.stale[self.index(page)]).collect();
        (self.held, self.stale) = (held, stale);
    }

    pub fn spoil(&mut self, pages: CellRect) {
        self.mark(pages, true);
    }

    pub fn spoil_all(&mut self) {
        self.stale.fill(true);
    }

    /// Whether any page in view is stale. The others can wait.
    pub fn need_painting(&self) -> bool {
        let needed = self.needed.intersection(&self.held);
        needed
            .row_starts()
            .any(|start| self.stale[self.index(start)..][..needed.size().x as usize].contains(&true))
    }

    /// Leaves just the pages out of view stale.
    pub fn keep_only_needed(&mut self) {
        self.spoil_all();
        self.mark(self.needed, false);
    }

    /// Covers the stale pages with blocks of up to `most`, after which none is stale.
    pub fn take_stale(&mut self, most: IVec2, visit: &mut dyn FnMut(CellRect)) {
        let width = self.held.size().x as usize;
        let mut next = 0;
        while let Some(skipped) = self.stale[next..].iter().position(|&stale| stale) {
            next += skipped;
            let min = self.held.min + ivec2((next % width) as i32, (next / width) as i32);
            let limit = min.saturating_add(most).min(self.held.max);
            let is_stale = |x, y| self.stale[self.index(ivec2(x, y))];
            let right = (min.x..limit.x).find(|&x| !is_stale(x, min.y)).unwrap_or(limit.x);
            let bottom =
                (min.y..limit.y).find(|&y| !(min.x..right).all(|x| is_stale(x, y))).unwrap_or(limit.y);
            let block = CellRect { min, max: ivec2(right, bottom) };
            self.mark(block, false);
            visit(block);
        }
    }

    fn mark(&mut self, pages: CellRect, is_stale: bool) {
        let pages = pages.intersection(&self.held);
        for start in pages.row_starts() {
            let first = self.index(start);
            self.stale[first..][..pages.size().x as usize].fill(is_stale);
        }
    }

    fn index(&self, page: IVec2) -> usize {
        let place = page - self.held.min;
        (place.y * (self.held.max.x - self.held.min.x) + place.x) as usize
    }
}

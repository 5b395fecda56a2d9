//! The tiles that cast shadows, and the outline that they make.

use std::sync::Arc;

use glam::{DVec2, IVec2, ivec2};

use super::layer::Serial;
use super::{CellCode, CellRect, CellShape, Tile, TileArt, TileLayer};

/// No neighbour of a cell is further than this along either axis, on any grid.
const FARTHEST_NEIGHBOR: i32 = 2;

#[derive(Clone, Default)]
pub(super) struct Solids {
    /// By a tile's index. It is empty if none is solid.
    is_solid: Arc<[bool]>,
    serial: Serial,
}

/// Working storage for [`TileLayer::visit_solid_sides`].
#[derive(Default)]
pub struct SolidScratch {
    codes: Vec<u32>,
    is_solid: Vec<bool>,
}

/// # Shadows
impl TileLayer {
    /// Chooses the tiles that block light, as a [`ShadowCaster`](crate::ShadowCaster) of their cell's shape would. None do
    /// to begin with. Solid cells that touch count as one shape, except for one that holds the light.
    pub fn set_solid(&mut self, is_solid: impl FnMut(&TileArt) -> bool) {
        let is_solid: Arc<[bool]> = self.tilesets.arts().iter().map(is_solid).collect();
        let is_solid = if is_solid.contains(&true) { is_solid } else { Arc::default() };
        self.solids = Solids { is_solid, serial: Serial::default() };
    }

    /// Whether a tile blocks light.
    pub fn is_solid(&self, tile: impl Into<Tile>) -> bool {
        self.tilesets
            .index_of(tile.into().id())
            .is_some_and(|index| self.solids.is_solid.get(index) == Some(&true))
    }

    pub(crate) fn has_solids(&self) -> bool {
        !self.solids.is_solid.is_empty()
    }

    /// Changes whenever the choice of solid tiles does, for renderers.
    pub fn solid_serial(&self) -> u64 {
        self.solids.serial.0
    }

    /// Visits the clockwise outline of the solid cells of a block, for renderers. `hollow` counts as empty.
    pub fn visit_solid_sides(
        &self,
        block: CellRect,
        hollow: IVec2,
        scratch: &mut SolidScratch,
        visit: &mut impl FnMut(DVec2, DVec2),
    ) {
        if block.is_empty() {
            return;
        }
        let read = CellRect { min: block.min - FARTHEST_NEIGHBOR, max: block.max + FARTHEST_NEIGHBOR };
        let index_of = |cell: IVec2| (cell - read.min).dot(ivec2(1, read.size().x as i32)) as usize;
        self.read_solids(read, scratch);
        if read.contains(hollow) {
            scratch.is_solid[index_of(hollow)] = false;
        }

        let grid = &self.grid;
        let (mut corners, mut count) = ([DVec2::ZERO; 6], 0);
        corners
            .iter_mut()
            .zip(grid.corners())
            .for_each(|(place, corner)| (*place, count) = (corner, count + 1));
        // On a staggered grid, the step to the cell across each side depends on whether a cell's row and column are odd.
        let steps = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|cell| -> [IVec2; 6] {
            let across = |side| corners[side] + corners[(side + 1) % count];
            std::array::from_fn(|side| grid.cell_at(grid.cell_box(cell).center() + across(side)) - cell)
        });
        let step = |cell: IVec2, side: usize| steps[((cell.x & 1) + (cell.y & 1) * 2) as usize][side % count];
        let is_solid = |cell| scratch.is_solid[index_of(cell)];
        let is_bare =
            |cell, side| block.contains(cell) && is_solid(cell) && !is_solid(cell + step(cell, side));
        let has_straight_runs = count == 4 && !matches!(grid.shape, CellShape::Hexagonal { .. });

        for first in block.row_starts() {
            let row = &scratch.is_solid[index_of(first)..][..block.size().x as usize];
            for cell in (first.x..).zip(row).filter(|(_, is_solid)| **is_solid).map(|(x, _)| first.with_x(x))
            {
                for side in (0..count).filter(|&side| !is_solid(cell + step(cell, side))) {
                    let mut last = cell;
                    if has_straight_runs {
                        if is_bare(cell + step(cell, side + 3), side) {
                            continue;
                        }
                        while is_bare(last + step(last, side + 1), side) {
                            last += step(last, side + 1);
                        }
                    }
                    let [start, end] = [cell, last].map(|cell| grid.cell_box(cell).center());
                    visit(start + corners[side], end + corners[(side + 1) % count]);
                }
            }
        }
    }

    fn read_solids(&self, block: CellRect, SolidScratch { codes, is_solid }: &mut SolidScratch) {
        let (mut reader, solids) = (self.reader(1), &*self.solids.is_solid);
        codes.resize(block.size().x as usize, 0);
        is_solid.clear();
        for first in block.row_starts() {
            reader.read_row(false, first, codes);
            is_solid.extend(
                codes.iter().map(|&code| CellCode(code).index().and_then(|at| solids.get(at)) == Some(&true)),
            );
        }
    }
}

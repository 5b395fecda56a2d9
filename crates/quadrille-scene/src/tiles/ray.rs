//! Walks a straight line from cell to cell, by finding the side through which it leaves each.

use glam::{DVec2, IVec2};

use super::layer::EVERYWHERE;
use super::{CellShape, Tile, TileLayer};
use crate::NodeRef;

/// Where a line enters a cell that holds a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileHit {
    /// The cell.
    pub cell: IVec2,
    /// What it holds.
    pub tile: Tile,
    /// Where the line enters.
    pub point: DVec2,
    /// How far along the line that is, from 0 to 1.
    pub fraction: f64,
    /// The unit vector out of the side that was entered, or zero if the line begins inside.
    pub normal: DVec2,
}

impl TileLayer {
    /// The tiles in the cells that a line crosses, nearest first. Points are in the layer's own coordinates.
    ///
    /// It costs a step for each cell crossed within the layer, which has no end if it wraps.
    pub fn tiles_along(&self, from: DVec2, to: DVec2) -> impl Iterator<Item = TileHit> {
        let (grid, line) = (self.grid, to - from);
        let (start, end) = self.part_near_tiles(from, line).unwrap_or((1.0, 0.0));
        let leave = move |&(cell, entered, _): &(IVec2, f64, DVec2)| {
            let center = grid.cell_box(cell).center();
            let ahead = grid.sides().filter(|(_, normal)| normal.dot(line) > 0.0);
            let crossings = ahead.map(|(middle, normal)| {
                ((center + middle - from).dot(normal) / line.dot(normal), middle, normal)
            });
            let (fraction, middle, normal) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
            // A neighbour is the cell mirrored through the middle of the side that they share.
            Some((grid.cell_at(center + middle * 2.0), fraction.max(entered), -normal.normalize()))
        };
        let first = (grid.cell_at(from + line * start), start, DVec2::ZERO);
        let (mut misses, most_misses) = (0, self.misses_in_a_repeat(line));
        std::iter::successors(Some(first), leave)
            .take_while(move |&(cell, fraction, _)| {
                fraction <= end && cell.abs().max_element() <= EVERYWHERE.max.x * 2
            })
            .map(move |(cell, fraction, normal)| TileHit {
                cell,
                tile: self.get(cell),
                point: from + line * fraction,
                fraction,
                normal,
            })
            .take_while(move |hit| {
                misses = if hit.tile.is_empty() { misses + 1 } else { 0 };
                misses <= most_misses
            })
            .filter(|hit| !hit.tile.is_empty())
    }

    /// How many empty cells in a row prove that a level or upright line has crossed a whole repeat.
    fn misses_in_a_repeat(&self, line: DVec2) -> u64 {
        let follows_cells = line.x * line.y == 0.0 && self.grid.shape != CellShape::Isometric;
        self.size.filter(|_| follows_cells).map_or(u64::MAX, |size| 4 * u64::from(size.max_element() + 4))
    }

    /// The fractions of a line between which it is within a cell of the layer's tiles.
    fn part_near_tiles(&self, from: DVec2, line: DVec2) -> Option<(f64, f64)> {
        let bounds = self.grid.bounds_of(self.occupied()).filter(|_| (from + line).is_finite())?;
        let (mut start, mut end) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let edges = [bounds.min - self.grid.cell, bounds.max + self.grid.cell];
            let [one, other] = edges.map(|edge| (edge[axis] - from[axis]) / line[axis]);
            (start, end) = (start.max(one.min(other)), end.min(one.max(other)));
        }
        (start <= end).then_some((start, end))
    }
}

impl<'a> NodeRef<'a, TileLayer> {
    /// As [`TileLayer::tiles_along`], in the world's coordinates.
    pub fn tiles_along(&self, from: DVec2, to: DVec2) -> impl Iterator<Item = TileHit> + use<'a> {
        let local_from_world = self.world_transform().inverse();
        let [start, end] = [from, to].map(|point| local_from_world.transform_point2(point));
        self.cells().tiles_along(start, end).map(move |hit| TileHit {
            point: from.lerp(to, hit.fraction),
            normal: (local_from_world.matrix2.transpose() * hit.normal).normalize_or_zero(),
            ..hit
        })
    }
}

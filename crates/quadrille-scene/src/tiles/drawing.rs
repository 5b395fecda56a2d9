//! A tile layer as renderers and picking read it.

use glam::{DVec2, IVec2};

use super::cells::{Chunk, Plane, chunk_of};
use super::layer::EVERYWHERE;
use super::{CellRect, Tile, TileLayer, TileRevision, Tilesets, Usage};
use crate::{Color, Rect};

/// Past this many repeats of a wrapping layer, an edit counts as changing all of them at once.
const MOST_REPEATS: u64 = 16;

/// A tile as a cell stores it.
///
/// Bits 0..24 are one more than its index in the [`Tilesets`], or zero for no tile. Bit 24 says that it is
/// animated, and bits 28..32 are those of a [`Tile`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellCode(pub u32);

impl CellCode {
    const ANIMATED: u32 = 1 << 24;

    #[inline]
    pub(super) fn new(index: usize, tile: Tile, is_animated: bool) -> Self {
        Self((index as u32 + 1) | (u32::from(is_animated) * Self::ANIMATED) | tile.orientation())
    }

    /// The tile's index.
    #[inline]
    pub fn index(self) -> Option<usize> {
        ((self.0 % Self::ANIMATED) as usize).checked_sub(1)
    }

    /// Whether the tile is animated.
    #[inline(always)]
    pub fn is_animated(self) -> bool {
        self.0 & Self::ANIMATED != 0
    }

    /// The tile's flips and turns, with no id.
    #[inline]
    pub fn orientation(self) -> Tile {
        Tile(Tile(self.0).orientation())
    }

    #[inline]
    pub(super) fn tile(self, tilesets: &Tilesets) -> Tile {
        self.index().map_or(Tile::EMPTY, |index| Tile(tilesets.arts()[index].id | self.orientation().0))
    }
}

/// Reads cells that lie near one another.
///
/// With a *stride* above 1 it reads a coarser layer, in which each cell stands for a square of that
/// many a side and holds one of them, picked by a hash so that no pattern is favoured.
pub struct CellReader<'a> {
    layer: &'a TileLayer,
    stride: i32,
    last: Option<(IVec2, Option<&'a Chunk>)>,
}

impl CellReader<'_> {
    /// The tile in a cell.
    #[inline]
    pub fn code(&mut self, cell: IVec2) -> CellCode {
        CellCode(self.word(Plane::Tiles, cell))
    }

    /// The colour of a cell.
    #[inline]
    pub fn color(&mut self, cell: IVec2) -> Color {
        let [r, g, b, a] = (!self.word(Plane::Colors, cell)).to_le_bytes();
        Color::new(r, g, b, a)
    }

    /// The [`CellCode`]s of part of a row, or else the complements of its colours' bytes.
    pub fn read_row(&mut self, colors: bool, start: IVec2, out: &mut [u32]) {
        let plane = if colors { Plane::Colors } else { Plane::Tiles };
        if self.stride == 1 && !self.layer.wraps.x {
            self.layer.cells.read_row(plane, self.layer.unwrapped(start), out);
        } else {
            (start.x..).zip(out).for_each(|(x, word)| *word = self.word(plane, start.with_x(x)));
        }
    }

    #[inline]
    fn word(&mut self, plane: Plane, cell: IVec2) -> u32 {
        let cell = self.layer.unwrapped(if self.stride == 1 { cell } else { self.pick(cell) });
        let key = chunk_of(cell);
        let chunk = match self.last {
            Some((last, chunk)) if last == key => chunk,
            _ => self.last.insert((key, self.layer.cells.chunk(key))).1,
        };
        chunk.map_or(0, |chunk| chunk.word(plane, cell))
    }

    fn pick(&self, block: IVec2) -> IVec2 {
        let mut rng = fastrand::Rng::with_seed(u64::from(block.x as u32) << 32 | u64::from(block.y as u32));
        let first = block.saturating_mul(IVec2::splat(self.stride));
        first.saturating_add(IVec2::new(rng.i32(0..self.stride), rng.i32(0..self.stride)))
    }
}

/// # For renderers
impl TileLayer {
    /// Changes whenever a renderer must forget all that it knew of the layer.
    pub fn serial(&self) -> u64 {
        self.serial.0
    }

    /// What is true of all its tiles.
    pub fn usage(&self) -> &Usage {
        &self.usage
    }

    /// Reads its cells at a stride.
    #[inline]
    pub fn reader(&self, stride: i32) -> CellReader<'_> {
        CellReader { layer: self, stride, last: None }
    }

    /// A block that holds all its tiles in every repeat, and any empty cells that they blend into.
    pub fn occupied(&self) -> CellRect {
        let used = self.cells.used;
        let CellRect { min, max } =
            CellRect { min: used.min - 1, max: used.max + 1 }.intersection(&self.extent());
        match used.is_empty() {
            true => CellRect::default(),
            false => CellRect {
                min: IVec2::select(self.wraps, EVERYWHERE.min, min),
                max: IVec2::select(self.wraps, EVERYWHERE.max, max),
            },
        }
    }

    /// The rectangle that the tiles of a block stay within.
    pub fn reach_of(&self, cells: CellRect) -> Option<Rect> {
        let (boxes, reach) = (self.grid.bounds_of(cells)?, self.usage.reach?);
        Some(Rect { min: boxes.min + reach.min, max: boxes.max - self.grid.cell + reach.max })
    }

    /// Where the top left of a cell's box must be for its tile to touch `area`.
    pub fn corners_reaching(&self, area: &Rect) -> Rect {
        let reach = self.usage.reach.unwrap_or_default();
        Rect { min: area.min - reach.max, max: area.max - reach.min }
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
        let period = self.extent().max;
        let touched = area.in_blocks_of(period);
        let repeats = CellRect {
            min: IVec2::select(self.wraps, touched.min, IVec2::ZERO),
            max: IVec2::select(self.wraps, touched.max, IVec2::ONE),
        };
        if repeats.count() > MOST_REPEATS {
            let mut is_stale = false;
            self.cells.visit_stale(since, animated, self.extent(), &mut |_| is_stale = true);
            return is_stale.then_some(area).into_iter().for_each(visit);
        }
        for shift in repeats.cells().map(|repeat| repeat * period) {
            let own = area.moved(-shift).intersection(&self.extent());
            self.cells.visit_stale(since, animated, own, &mut |cells| visit(cells.moved(shift)));
        }
    }

    pub(crate) fn catch_up(&mut self, seen: &mut TileRevision) -> TileRevision {
        self.cells.catch_up(seen)
    }

    /// The height of the middle of the cell whose tile's rectangle is topmost at a point. An animated
    /// tile counts as its first frame.
    pub(crate) fn row_drawn_at(&self, point: DVec2) -> Option<f64> {
        let mut reader = self.reader(1);
        let near = self.grid.rows(&self.corners_reaching(&Rect::around(point, DVec2::ZERO)));
        let covering = near.flat_map(|row| row.cells()).filter(|&(cell, corner)| {
            let code = reader.code(cell);
            code.index().filter(|_| reader.color(cell).a > 0).is_some_and(|index| {
                let art = &self.tilesets.arts()[self.tilesets.shown_at(index, 0.0)];
                art.outline(code.orientation(), &self.grid).covers(point - corner)
            })
        });
        covering.map(|(_, corner)| corner.y + self.grid.cell.y / 2.0).reduce(f64::max)
    }
}

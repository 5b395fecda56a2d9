use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{BVec2, DVec2, IVec2, UVec2, uvec2};

use super::cells::{Cells, Plane};
use super::{CellRect, Properties, Property, Tile, TileGrid, Tilesets, Usage};
use crate::{Color, NodeRef, Result, SceneError};

/// The most cells in a finite layer, or in one edit of an infinite one: 16,384 by 16,384.
pub const MAX_LAYER_CELLS: u64 = 1 << 28;
/// No cell is further than this from cell (0, 0) along either axis.
pub const MAX_CELL_COORDINATE: i32 = 1 << 25;

pub(super) const EVERYWHERE: CellRect =
    CellRect { min: IVec2::splat(-MAX_CELL_COORDINATE), max: IVec2::splat(MAX_CELL_COORDINATE) };

/// A grid of tiles as one node. A cell takes four bytes, and a frame costs what is in view.
///
/// It looks like one large picture: filtering crosses from tile to tile, so there are no seams. Edits
/// show in the next frame, and upload only what they changed.
#[derive(Clone)]
pub struct TileLayer {
    pub(super) grid: TileGrid,
    pub(super) tilesets: Tilesets,
    /// `None` if it is infinite.
    pub(super) size: Option<UVec2>,
    pub(super) wraps: BVec2,
    pub(super) cells: Cells,
    pub(super) usage: Usage,
    pub(super) serial: Serial,
    sorts_rows: bool,
    #[cfg(feature = "lighting")]
    pub(super) solids: super::solids::Solids,
}

/// Tells a layer from every other, and from itself before a change that its edits do not record.
pub(super) struct Serial(pub u64);

impl Default for Serial {
    fn default() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

impl Clone for Serial {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl TileLayer {
    /// An empty layer of this many cells.
    pub fn new(grid: TileGrid, tilesets: &Tilesets, width: u32, height: u32) -> Result<Self> {
        Ok(Self { size: Some(check_size(uvec2(width, height))?), ..Self::infinite(grid, tilesets)? })
    }

    /// An empty layer with no edges. Only the places where tiles are put take memory.
    pub fn infinite(grid: TileGrid, tilesets: &Tilesets) -> Result<Self> {
        grid.check()?;
        let (cells, usage, serial) = Default::default();
        let tilesets = tilesets.clone();
        Ok(Self {
            grid,
            tilesets,
            size: None,
            wraps: BVec2::FALSE,
            cells,
            usage,
            serial,
            sorts_rows: false,
            #[cfg(feature = "lighting")]
            solids: Default::default(),
        })
    }

    /// A layer as large as some rows of tiles, where 0 is no tile.
    pub fn from_rows<T: Copy + Into<Tile>>(
        grid: TileGrid,
        tilesets: &Tilesets,
        rows: &[impl AsRef<[T]>],
    ) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let [across, down] = [width, rows.len()].map(|count| count.try_into().unwrap_or(u32::MAX));
        let mut layer = Self::new(grid, tilesets, across, down)?;
        if rows.iter().any(|row| row.as_ref().len() != width) {
            return Err(SceneError::Invalid("every row of tiles must have the same length"));
        }
        (0..)
            .zip(rows)
            .try_for_each(|(y, row)| layer.put_block(CellRect::new(0, y, across, 1), row.as_ref()))?;
        Ok(layer)
    }

    /// Where its cells lie.
    pub fn grid(&self) -> &TileGrid {
        &self.grid
    }

    /// What its cells choose among.
    pub fn tilesets(&self) -> &Tilesets {
        &self.tilesets
    }

    /// Cells across and down, unless it is infinite.
    pub fn size(&self) -> Option<UVec2> {
        self.size
    }

    /// All the cells of a finite layer, or a block around all the tiles of an infinite one.
    pub fn area(&self) -> CellRect {
        if self.size.is_some() { self.extent() } else { self.cells.used }
    }

    /// Makes it finite with this size. Cells keep their places, and those outside are lost.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        let size = check_size(uvec2(width, height))?;
        self.check_period(size, self.wraps)?;
        self.size = Some(size);
        let (old, mut row) = (std::mem::take(&mut self.cells), Vec::new());
        for block in old.blocks_in(self.extent()) {
            row.resize(block.size().x as usize, 0);
            for (start, plane) in
                block.row_starts().flat_map(|start| [(start, Plane::Tiles), (start, Plane::Colors)])
            {
                old.read_row(plane, start, &mut row);
                self.cells.write_row(plane, start, &row);
            }
        }
        self.serial = Serial::default();
        Ok(())
    }

    /// Whether it repeats without end along `x`, and along `y`.
    pub fn wraps(&self) -> [bool; 2] {
        self.wraps.into()
    }

    /// Has a finite layer repeat without end along these axes. Single cells are then named modulo its size.
    pub fn set_wraps(&mut self, x: bool, y: bool) -> Result<()> {
        let wraps = BVec2::new(x, y);
        if wraps != self.wraps {
            self.check_period(self.size.ok_or(SceneError::Invalid("an infinite layer cannot wrap"))?, wraps)?;
            (self.wraps, self.serial) = (wraps, Serial::default());
        }
        Ok(())
    }

    /// Whether its rows are sorted among its siblings.
    pub fn sorts_rows(&self) -> bool {
        self.sorts_rows
    }

    /// In a container that sorts by `y`, sorts each row of cells by the `y` of their middles among the
    /// layer's siblings of equal depth, so that sprites can walk behind tall tiles.
    ///
    /// Its tiles are then filtered one by one, as sprites are, so keep the ground on another layer.
    pub fn set_sorts_rows(&mut self, sorts_rows: bool) {
        self.sorts_rows = sorts_rows;
    }

    /// The tile in a cell. There is none outside the layer.
    #[inline]
    pub fn get(&self, cell: impl Into<IVec2>) -> Tile {
        self.reader(1).code(cell.into()).tile(&self.tilesets)
    }

    /// Puts a tile in a cell. [`Tile::EMPTY`], or 0, clears it.
    #[inline]
    pub fn put(&mut self, cell: impl Into<IVec2>, tile: impl Into<Tile>) -> Result<()> {
        let cell = self.stored(cell.into())?;
        let code = self.admitting(|layer| layer.usage.admit(tile.into(), &layer.tilesets))?;
        self.write_row(Plane::Tiles, cell, &[code.0]);
        Ok(())
    }

    /// The tint and alpha of a cell.
    pub fn color(&self, cell: impl Into<IVec2>) -> Color {
        self.reader(1).color(cell.into())
    }

    /// Tints and fades whatever tile a cell holds, now or later. White changes nothing.
    pub fn set_color(&mut self, cell: impl Into<IVec2>, color: Color) -> Result<()> {
        let cell = self.stored(cell.into())?;
        self.usage.has_colors |= color != Color::WHITE;
        self.write_row(Plane::Colors, cell, &[!u32::from_le_bytes(color.to_bytes())]);
        Ok(())
    }

    /// The custom properties of the tile in a cell.
    pub fn properties(&self, cell: impl Into<IVec2>) -> Option<&Properties> {
        Some(&self.tilesets.arts()[self.reader(1).code(cell.into()).index()?].properties)
    }

    /// One custom property of the tile in a cell.
    pub fn property(&self, cell: impl Into<IVec2>, name: &str) -> Option<&Property> {
        self.properties(cell)?.get(name)
    }

    /// The cells that can be stored.
    #[inline]
    pub(super) fn extent(&self) -> CellRect {
        self.size.map_or(EVERYWHERE, |size| CellRect { min: IVec2::ZERO, max: size.as_ivec2() })
    }

    /// The cell that is stored for one that may be in another repeat.
    #[inline]
    pub(super) fn unwrapped(&self, cell: IVec2) -> IVec2 {
        match self.size {
            Some(size) if self.wraps.any() => {
                IVec2::select(self.wraps, cell.rem_euclid(size.as_ivec2()), cell)
            }
            _ => cell,
        }
    }

    #[inline]
    pub(super) fn write_row(&mut self, plane: Plane, start: IVec2, words: &[u32]) {
        self.cells.write_row(plane, start, words);
        if self.cells.tidy() {
            self.serial = Serial::default();
        }
    }

    /// Runs an edit that admits tiles. If it is refused, they leave no mark on how the layer is drawn.
    #[inline(always)]
    pub(super) fn admitting<T>(&mut self, edit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outcome = edit(self);
        self.usage.conclude(outcome.is_ok(), &self.tilesets, &self.grid);
        outcome
    }

    #[inline]
    fn stored(&self, cell: IVec2) -> Result<IVec2> {
        Some(self.unwrapped(cell))
            .filter(|&cell| self.extent().contains(cell))
            .ok_or(SceneError::NoSuchCell(cell))
    }

    fn check_period(&self, size: UVec2, wraps: BVec2) -> Result<()> {
        match self.grid.stagger().map(|(stagger, _)| stagger.axis as usize) {
            Some(axis) if wraps.test(axis) && size[axis] % 2 == 1 => {
                Err(SceneError::Invalid("to wrap, a layer needs an even number of staggered rows or columns"))
            }
            _ => Ok(()),
        }
    }
}

fn check_size(size: UVec2) -> Result<UVec2> {
    let fits = size.min_element() > 0
        && size.max_element() <= MAX_CELL_COORDINATE as u32
        && size.as_u64vec2().element_product() <= MAX_LAYER_CELLS;
    if fits { Ok(size) } else { Err(SceneError::LayerSize(size)) }
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileLayer")
            .field("grid", &self.grid)
            .field("area", &self.area())
            .finish_non_exhaustive()
    }
}

/// These take no account of a scroll factor.
impl NodeRef<'_, TileLayer> {
    /// The cell at a point of the world, whether or not the layer has it.
    pub fn cell_at(&self, world: DVec2) -> IVec2 {
        self.cells().grid.cell_at(self.to_local(world))
    }

    /// The middle of a cell, in the world.
    pub fn cell_center(&self, cell: impl Into<IVec2>) -> DVec2 {
        self.to_world(self.cells().grid.cell_box(cell.into()).center())
    }
}

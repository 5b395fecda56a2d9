//! Edits to many cells at once.

use fastrand::Rng;
use glam::IVec2;

use super::cells::Plane;
use super::{CellCode, CellRect, MAX_LAYER_CELLS, Tile, TileLayer};
use crate::{Result, SceneError};

/// The part of a block that lies outside the layer is left out, and a refused edit changes nothing.
/// [`area`](Self::area) is the block for a whole layer.
impl TileLayer {
    /// The tiles of a block, row by row.
    pub fn block(&self, area: CellRect) -> Result<Vec<Tile>> {
        let mut reader = self.reader(1);
        Ok(check_count(area)?.cells().map(|cell| reader.code(cell).tile(&self.tilesets)).collect())
    }

    /// Puts a tile in each cell of a block, row by row.
    pub fn put_block<T: Copy + Into<Tile>>(&mut self, area: CellRect, tiles: &[T]) -> Result<()> {
        if area.count() != tiles.len() as u64 {
            return Err(SceneError::Invalid("a block needs as many tiles as it has cells"));
        }
        let mut words = vec![0; tiles.len()];
        let codes = words.as_mut_slice();
        self.admitting(move |layer| {
            // As plain as it can be, since a build for size would not inline an iterator.
            let mut at = 0;
            while at < tiles.len() {
                match layer.admit(tiles[at].into()) {
                    Ok(code) => codes[at] = code.0,
                    Err(error) => return Err(error),
                }
                at += 1;
            }
            Ok(())
        })?;
        self.write_block(Plane::Tiles, area, &words);
        Ok(())
    }

    /// Puts one tile in every cell of a block.
    pub fn fill(&mut self, area: CellRect, tile: impl Into<Tile>) -> Result<()> {
        self.admitting(|layer| {
            match layer.admit(tile.into())? {
                CellCode(0) => layer.change_tiles(area, |_| CellCode(0)),
                CellCode(word) => layer.generate(area, |row| row.fill(word))?,
            }
            Ok(())
        })
    }

    /// Copies a block, with its colours, so that its first cell is at `to`. The two may overlap.
    pub fn copy(&mut self, area: CellRect, to: impl Into<IVec2>) -> Result<()> {
        let (from, to) = (check_count(area.intersection(&self.extent()))?, to.into());
        let to = to.saturating_add(from.min.saturating_sub(area.min));
        // A row at a time, starting from the end that overlaps.
        let (height, is_downward) =
            (if from.is_empty() { 0 } else { from.size().y as i32 }, to.y > from.min.y);
        for y in (0..height).map(|y| if is_downward { height - 1 - y } else { y }) {
            let [from, to] = [from.min, to]
                .map(|first| CellRect::new(first.x, first.y.saturating_add(y), from.size().x, 1));
            for plane in
                [Plane::Tiles, Plane::Colors].into_iter().take(1 + usize::from(self.usage.has_colors))
            {
                self.write_block(plane, to, &self.read_block(plane, from));
            }
        }
        Ok(())
    }

    /// Changes each tile with the id of `old` to `new`, keeping how it is flipped.
    pub fn replace(&mut self, area: CellRect, old: impl Into<Tile>, new: impl Into<Tile>) -> Result<()> {
        let old = old.into();
        self.admitting(|layer| layer.exchange(area, [(old, new.into()); 2]))
    }

    /// Changes each of two tiles to the other, keeping how they are flipped.
    pub fn swap(&mut self, area: CellRect, one: impl Into<Tile>, other: impl Into<Tile>) -> Result<()> {
        let (one, other) = (one.into(), other.into());
        self.admitting(|layer| layer.exchange(area, [(one, other), (other, one)]))
    }

    /// Fills a block with tiles chosen by weight. One seed always gives the same result.
    pub fn randomize<T: Copy + Into<Tile>>(
        &mut self,
        area: CellRect,
        choices: &[(T, f64)],
        seed: u64,
    ) -> Result<()> {
        self.admitting(|layer| {
            let (mut total, mut shares) = (0.0, Vec::new());
            for &(tile, weight) in choices {
                total += if weight >= 0.0 { weight } else { f64::NAN };
                shares.push((total, layer.admit(tile.into())?.0));
            }
            if !(total > 0.0 && total.is_finite()) {
                return Err(SceneError::Invalid("weights must be finite, zero or above, and not all zero"));
            }
            let mut rng = Rng::with_seed(seed);
            layer.generate(area, |row| {
                row.fill_with(|| {
                    let draw = rng.f64() * total;
                    shares[shares.partition_point(|&(end, _)| end <= draw && end < total)].1
                })
            })
        })
    }

    /// Deals the tiles of a block, and its gaps, to new cells. One seed always gives the same result.
    pub fn shuffle(&mut self, area: CellRect, seed: u64) -> Result<()> {
        let area = check_count(area.intersection(&self.extent()))?;
        let (mut words, mut rng) = (self.read_block(Plane::Tiles, area), Rng::with_seed(seed));
        // `Rng::shuffle` draws `usize`s, which would give browsers another result.
        (1..words.len()).for_each(|at| words.swap(at, rng.u32(..=at as u32) as usize));
        self.write_block(Plane::Tiles, area, &words);
        Ok(())
    }

    #[inline(always)]
    fn admit(&mut self, tile: Tile) -> Result<CellCode> {
        self.usage.admit(tile, &self.tilesets)
    }

    fn exchange(&mut self, area: CellRect, pairs: [(Tile, Tile); 2]) -> Result<()> {
        pairs.iter().try_for_each(|&(_, new)| self.admit(new).map(drop))?;
        let (tilesets, mut usage) = (self.tilesets.clone(), self.usage.clone());
        let mut change = |code: CellCode| {
            let tile = code.tile(&tilesets);
            let Some((_, new)) = pairs.iter().find(|(old, _)| old.id() == tile.id()) else { return code };
            usage.admit(Tile(new.0 ^ tile.orientation()), &tilesets).unwrap_or(code)
        };
        if pairs.iter().any(|(old, _)| old.is_empty()) {
            self.generate(area, |row| row.iter_mut().for_each(|word| *word = change(CellCode(*word)).0))?;
        } else {
            self.change_tiles(area, change);
        }
        self.usage = usage;
        Ok(())
    }

    /// Passes each row of a block through `edit`.
    fn generate(&mut self, area: CellRect, mut edit: impl FnMut(&mut [u32])) -> Result<()> {
        let area = check_count(area.intersection(&self.extent()))?;
        self.edit_rows(area, &mut Vec::new(), &mut edit);
        Ok(())
    }

    /// For a change that leaves empty cells empty, and so can pass over where there are no tiles.
    fn change_tiles(&mut self, area: CellRect, mut change: impl FnMut(CellCode) -> CellCode) {
        let mut row = Vec::new();
        for block in self.cells.blocks_in(area) {
            self.edit_rows(block, &mut row, &mut |row| {
                row.iter_mut().for_each(|word| *word = change(CellCode(*word)).0)
            });
        }
    }

    fn edit_rows(&mut self, area: CellRect, row: &mut Vec<u32>, edit: &mut dyn FnMut(&mut [u32])) {
        row.resize(if area.is_empty() { 0 } else { area.size().x as usize }, 0);
        for start in area.row_starts() {
            self.cells.read_row(Plane::Tiles, start, row);
            edit(row);
            self.write_row(Plane::Tiles, start, row);
        }
    }

    fn read_block(&self, plane: Plane, area: CellRect) -> Vec<u32> {
        let mut words = vec![0; area.count() as usize];
        let rows = words.chunks_mut(area.size().x.max(1) as usize);
        area.row_starts().zip(rows).for_each(|(start, row)| self.cells.read_row(plane, start, row));
        words
    }

    fn write_block(&mut self, plane: Plane, area: CellRect, words: &[u32]) {
        let inside = area.intersection(&self.extent());
        for start in inside.row_starts() {
            let skipped = (start - area.min).as_usizevec2();
            let row = &words[skipped.y * area.size().x as usize + skipped.x..][..inside.size().x as usize];
            self.write_row(plane, start, row);
        }
    }
}

fn check_count(area: CellRect) -> Result<CellRect> {
    if area.count() <= MAX_LAYER_CELLS { Ok(area) } else { Err(SceneError::LayerSize(area.size())) }
}

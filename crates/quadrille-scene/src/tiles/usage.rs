use glam::{DVec2, UVec2};

use super::{CellCode, CellShape, Tile, TileGrid, Tilesets};
use crate::display::Sides;
use crate::{Rect, Result, SceneError};

/// What is true of all the tiles that a layer has ever held. Its tilesets may have many others.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// The index of each tile that may be shown. The list only grows.
    pub shown: Vec<u32>,
    /// The index of each animated tile. The list only grows.
    pub animated: Vec<u32>,
    /// The rectangle that every tile stays within, from the top left of its cell's box.
    pub reach: Option<Rect>,
    /// The most texels that any has to a unit.
    pub density: f64,
    /// The texels in each, if every one is a plain picture of that size that exactly fills a rectangular cell.
    pub cell_texels: Option<UVec2>,
    /// Whether any cell has had a colour.
    pub has_colors: bool,
    /// By index, a bit for each orientation in which it has been put.
    put: Vec<u16>,
    is_shown: Vec<bool>,
    recent: Recent,
    /// The new tiles of the edit in progress, with their indices.
    waiting: Vec<(u32, Tile)>,
}

/// Tiles that were put lately, and their codes. Maps repeat a few tiles very many times.
#[derive(Clone, Debug)]
struct Recent([(u32, u32); 256]);

impl Default for Recent {
    fn default() -> Self {
        Self([(Tile::EMPTY.0, 0); _])
    }
}

impl Recent {
    #[inline(always)]
    fn place_of(tile: Tile) -> usize {
        usize::from((tile.0 ^ tile.0 >> 24) as u8)
    }
}

impl Usage {
    /// How a cell stores `tile`, which counts as used once the edit is [concluded](Self::conclude).
    #[inline(always)]
    pub(super) fn admit(&mut self, tile: Tile, tilesets: &Tilesets) -> Result<CellCode> {
        let (known, code) = self.recent.0[Recent::place_of(tile)];
        if known == tile.0 { Ok(CellCode(code)) } else { self.look_up(tile, tilesets) }
    }

    /// Counts the tiles that an edit admitted, or forgets them if it was refused.
    #[inline(always)]
    pub(super) fn conclude(&mut self, is_accepted: bool, tilesets: &Tilesets, grid: &TileGrid) {
        if self.waiting.is_empty() {
            return;
        }
        let waiting = std::mem::take(&mut self.waiting);
        match is_accepted {
            true => {
                waiting.into_iter().for_each(|(index, tile)| self.count(index as usize, tile, tilesets, grid))
            }
            false => self.recent = Recent::default(),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, tile: Tile, tilesets: &Tilesets) -> Result<CellCode> {
        if tile.is_empty() {
            return Ok(CellCode::default());
        }
        let index = tilesets.index_of(tile.id()).ok_or(SceneError::UnknownTile(tile.id()))?;
        if !self.has_counted(index, tile) {
            self.waiting.push((index as u32, tile));
        }
        let code = CellCode::new(index, tile, tilesets.arts()[index].frame_indices().len() > 0);
        self.recent.0[Recent::place_of(tile)] = (tile.0, code.0);
        Ok(code)
    }

    fn has_counted(&self, index: usize, tile: Tile) -> bool {
        self.put.get(index).is_some_and(|&known| known & orientation_bit(tile) != 0)
    }

    #[cold]
    fn count(&mut self, index: usize, tile: Tile, tilesets: &Tilesets, grid: &TileGrid) {
        if self.has_counted(index, tile) {
            return;
        }
        let frames = tilesets.arts()[index].frame_indices();
        self.put.resize(self.put.len().max(index + 1), 0);
        if self.put[index] == 0 && frames.len() > 0 {
            self.animated.push(index as u32);
        }
        self.put[index] |= orientation_bit(tile);

        let still = (frames.len() == 0).then_some(index);
        for shown in frames.chain(still) {
            let art = &tilesets.arts()[shown];
            let (reach, texels) = (art.outline(tile, grid).bounds(DVec2::ZERO), art.texture.pixel_size());
            let fills_cell = matches!(grid.shape, CellShape::Orthogonal(_))
                && (reach.min.abs() + (reach.max - grid.cell).abs()).cmplt(grid.cell * 1e-6).all()
                && (texels.x == texels.y || !tile.has(Tile::DIAGONAL))
                && art.trimmed_sides() == Sides::NONE
                && !art.texture.layout().is_turned();
            let is_like_the_rest = self.reach.is_none() || self.cell_texels == Some(texels);
            self.cell_texels = (fills_cell && is_like_the_rest).then_some(texels);
            self.reach = Some(self.reach.map_or(reach, |others| others.union(&reach)));
            self.density = self.density.max(art.texture.resolution() / art.scale(grid).min_element());

            self.is_shown.resize(self.is_shown.len().max(shown + 1), false);
            if !std::mem::replace(&mut self.is_shown[shown], true) {
                self.shown.push(shown as u32);
            }
        }
    }
}

fn orientation_bit(tile: Tile) -> u16 {
    1 << (tile.orientation() / Tile::THIRD_TURN)
}

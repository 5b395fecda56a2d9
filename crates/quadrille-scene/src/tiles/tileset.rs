//! The tiles that layers choose among.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::{DMat2, DVec2, dvec2};

use super::{Properties, Property, Tile, TileGrid};
use crate::clock::TOLERANCE;
use crate::display::{Outline, Sides};
use crate::geometry::wrap;
use crate::{GridLayout, Result, SceneError, Texture};

/// The most tiles in all the tilesets of one layer.
pub const MAX_TILES: usize = 1 << 20;

/// Numbered tiles, with their animations and custom properties. Numbers start at 0 in each tileset.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    /// The id by which layers name tile 0. By default it follows the tileset before, or is 1.
    pub first_id: Option<u32>,
    /// Moves every tile from where it would stand.
    pub offset: DVec2,
    /// How large tiles are drawn.
    pub fit: TileFit,
    tiles: BTreeMap<u32, Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    texture: Texture,
    frames: Vec<(u32, f64)>,
    properties: Properties,
}

/// How large a tileset's tiles are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum TileFit {
    /// At their own size, standing on the bottom left of their cell's box.
    #[default]
    Natural,
    /// Stretched over their cell's box.
    Stretch,
    /// As large as fits in the middle of their cell's box.
    Contain,
}

impl Tileset {
    /// Cuts a sheet into tiles, row by row.
    pub fn from_sheet(sheet: &Texture, layout: GridLayout) -> Result<Self> {
        Ok(Self::from_textures(sheet.grid(layout)?))
    }

    /// One tile for each texture. They may differ in size.
    pub fn from_textures(textures: impl IntoIterator<Item = Texture>) -> Self {
        let mut tileset = Self::default();
        (0..).zip(textures).for_each(|(number, texture)| _ = tileset.insert(number, &texture));
        tileset
    }

    /// The same tileset, with this id for its tile 0.
    pub fn with_first_id(self, first_id: u32) -> Self {
        Self { first_id: Some(first_id), ..self }
    }

    /// Adds a tile, or replaces one. Numbers may leave gaps.
    pub fn insert(&mut self, number: u32, texture: &Texture) -> &mut Self {
        self.tiles.insert(
            number,
            Entry { texture: texture.clone(), frames: Vec::new(), properties: Properties::new() },
        );
        self
    }

    /// Has a tile show others in turn, each for some seconds, on the scene's clock.
    pub fn animate(
        &mut self,
        number: u32,
        frames: impl IntoIterator<Item = (u32, f64)>,
    ) -> Result<&mut Self> {
        let frames: Vec<_> = frames.into_iter().collect();
        for &(shown, seconds) in &frames {
            self.entry(shown)?;
            if !(seconds >= 0.0 && seconds.is_finite()) {
                return Err(SceneError::Invalid("a frame must last a finite time, zero or above"));
            }
        }
        self.entry(number)?.frames = frames;
        Ok(self)
    }

    /// Gives a tile a custom property.
    pub fn set_property(&mut self, number: u32, name: &str, value: impl Into<Property>) -> Result<&mut Self> {
        self.entry(number)?.properties.insert(name.into(), value.into());
        Ok(self)
    }

    fn entry(&mut self, number: u32) -> Result<&mut Entry> {
        self.tiles.get_mut(&number).ok_or(SceneError::UnknownTile(number))
    }
}

/// One or more finished tilesets, which any number of layers can share. Clones are cheap.
#[derive(Clone)]
pub struct Tilesets(Arc<Shelf>);

struct Shelf {
    /// Each tileset's first id and its range of `arts`, by first id.
    sets: Vec<(u32, Range<usize>)>,
    arts: Vec<TileArt>,
}

/// One tile of some [`Tilesets`].
#[derive(Debug)]
pub struct TileArt {
    /// The id by which layers name it.
    pub id: u32,
    /// Its own picture.
    pub texture: Texture,
    /// Its custom properties.
    pub properties: Properties,
    offset: DVec2,
    fit: TileFit,
    /// The index of each tile that it shows, and when that ends.
    frames: Vec<(usize, f64)>,
}

impl Tilesets {
    /// Gives tiles their ids. Where the ids of two tilesets overlap, the one that starts later has them.
    pub fn new(tilesets: impl IntoIterator<Item = Tileset>) -> Result<Self> {
        let (mut shelf, mut next_id) = (Shelf { sets: Vec::new(), arts: Vec::new() }, 1);
        for Tileset { first_id, offset, fit, tiles } in tilesets {
            let (first_id, start) = (first_id.unwrap_or(next_id), shelf.arts.len());
            let numbers: Vec<u32> = tiles.keys().copied().collect();
            let Some(last_id) = numbers.last().map(|&last| first_id.saturating_add(last)) else { continue };
            if first_id == 0 || last_id > Tile::MAX_ID {
                return Err(SceneError::Invalid("the ids of tiles must be between 1 and 268435455"));
            }
            if start + numbers.len() > MAX_TILES {
                return Err(SceneError::TileCount(start + numbers.len()));
            }
            if !offset.abs().cmplt(DVec2::splat(1e9)).all() {
                return Err(SceneError::Invalid("a tileset's offset must be finite, and under 1000000000"));
            }
            shelf.arts.extend(tiles.into_iter().map(|(number, Entry { texture, frames, properties })| {
                let timeline = frames.iter().scan(0.0, |end, &(shown, seconds)| {
                    *end += seconds;
                    Some((start + numbers.partition_point(|&other| other < shown), *end))
                });
                TileArt {
                    id: first_id + number,
                    texture,
                    properties,
                    offset,
                    fit,
                    frames: timeline.collect(),
                }
            }));
            let place = shelf.sets.partition_point(|(other, _)| *other <= first_id);
            shelf.sets.insert(place, (first_id, start..shelf.arts.len()));
            next_id = last_id + 1;
        }
        Ok(Self(Arc::new(shelf)))
    }

    /// The tile with an id.
    pub fn get(&self, tile: impl Into<Tile>) -> Option<&TileArt> {
        Some(&self.0.arts[self.index_of(tile.into().id())?])
    }

    /// Every tile. A tile's place here is its *index*.
    #[inline]
    pub fn arts(&self) -> &[TileArt] {
        &self.0.arts
    }

    /// The textures that a tile shows in turn and the seconds for each, which is none unless it is animated.
    pub fn frames<'a>(&'a self, art: &'a TileArt) -> impl Iterator<Item = (&'a Texture, f64)> {
        let frames = art.frames.iter();
        frames.scan(0.0, |start, &(index, end)| {
            Some((&self.0.arts.get(index)?.texture, end - std::mem::replace(start, end)))
        })
    }

    /// The index of the tile that the one at `index` shows at a time.
    pub fn shown_at(&self, index: usize, time: f64) -> usize {
        let frames = &self.0.arts[index].frames;
        let Some(&(_, period)) = frames.last() else { return index };
        let phase = wrap(time + TOLERANCE, period);
        frames[frames.partition_point(|&(_, end)| end <= phase) % frames.len()].0
    }

    #[inline]
    pub(super) fn index_of(&self, id: u32) -> Option<usize> {
        let Shelf { sets, arts } = &*self.0;
        let (first_id, range) =
            &sets[sets.partition_point(|(first_id, _)| *first_id <= id).checked_sub(1)?];
        let (own, number) = (&arts[range.clone()], (id - first_id) as usize);
        let has_no_gaps = own.last()?.id - first_id == own.len() as u32 - 1;
        let found = if has_no_gaps {
            (number < own.len()).then_some(number)
        } else {
            own.binary_search_by_key(&id, |art| art.id).ok()
        };
        Some(range.start + found?)
    }
}

impl fmt::Debug for Tilesets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tilesets({} with {} tiles)", self.0.sets.len(), self.0.arts.len())
    }
}

impl TileArt {
    /// What it covers, from the top left of its cell's box, when it is flipped and turned as `tile` is.
    pub fn outline(&self, tile: Tile, grid: &TileGrid) -> Outline {
        let (scale, kept, turn) = (self.scale(grid), self.texture.kept(), tile.linear(grid.is_hexagonal()));
        let size = if self.fit == TileFit::Natural { self.texture.size() } else { grid.cell };
        let stands = if grid.is_hexagonal() { size } else { turn.abs() * size };
        let middle = dvec2(stands.x / 2.0, grid.cell.y - stands.y / 2.0) + self.offset * scale;
        let linear = turn * DMat2::from_diagonal(scale);
        let outline = Outline::new(linear, kept.center() - self.texture.size() / 2.0, kept.size());
        Outline { offset: outline.offset + middle.as_vec2(), ..outline }
    }

    /// The sides of its texture that were trimmed.
    pub fn trimmed_sides(&self) -> Sides {
        self.texture.trimmed_sides()
    }

    pub(super) fn scale(&self, grid: &TileGrid) -> DVec2 {
        match self.fit {
            TileFit::Natural => DVec2::ONE,
            TileFit::Stretch => grid.cell / self.texture.size(),
            TileFit::Contain => DVec2::splat((grid.cell / self.texture.size()).min_element()),
        }
    }

    /// The indices of the tiles that it shows in turn.
    pub(super) fn frame_indices(&self) -> impl ExactSizeIterator<Item = usize> {
        self.frames.iter().map(|&(index, _)| index)
    }
}

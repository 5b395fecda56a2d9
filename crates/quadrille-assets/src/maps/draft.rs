//! A map as it is being interpreted, and the limits that it is held to.

use std::collections::HashMap;

use quadrille_scene::{CellRect, DVec2, MAX_CELL_COORDINATE, Property, UVec2};

use super::document::{Parsed, Value};
use super::reader::Files;
use super::{Cutout, MapData, MapImage, MapSprite, TilesetData};

/// The most cells in all the layers of a map: eight layers of 4,096 by 4,096.
pub const MAX_MAP_CELLS: u64 = 1 << 27;
/// The most layers, objects, tiles of tilesets, points and properties in a map. Long texts count as several.
pub const MAX_MAP_ITEMS: u64 = 1 << 22;

pub(super) struct Draft<'a> {
    pub files: &'a Files,
    pub root: &'a str,
    pub data: MapData,
    /// The index of each tileset that has a file of its own.
    pub external_tilesets: HashMap<String, usize>,
    images: HashMap<MapImage, usize>,
    palettes: HashMap<Vec<(u32, usize)>, usize>,
    /// The unlisted tileset, and the id that each rectangle of an image has there.
    pieces: Option<usize>,
    piece_ids: HashMap<(usize, UVec2, UVec2), u32>,
    items: u64,
}

impl<'a> Draft<'a> {
    pub fn new(files: &'a Files, root: &'a str) -> Self {
        let (data, external_tilesets, images, palettes, piece_ids) = Default::default();
        Self { files, root, data, external_tilesets, images, palettes, pieces: None, piece_ids, items: 0 }
    }

    /// Counts items. Templates and worlds repeat what a file says, so its size is no bound.
    pub fn spend(&mut self, items: usize) -> Parsed<()> {
        self.items = self.items.saturating_add(items as u64);
        if self.items > MAX_MAP_ITEMS {
            return Err(format!(
                "the map has more than {MAX_MAP_ITEMS} layers, objects, tiles and properties"
            ));
        }
        Ok(())
    }

    pub fn own_text(&mut self, text: &str) -> Parsed<String> {
        self.spend(text.len() / 64)?;
        Ok(text.into())
    }

    /// Refuses a block whose cells, if they were added, would pass a limit.
    pub fn check_room(&self, block: CellRect) -> Parsed<()> {
        let size = block.size();
        if self.data.cells.len() as u64 + block.count() > MAX_MAP_CELLS {
            return Err(format!(
                "{}x{} cells take the map past its limit of {MAX_MAP_CELLS}",
                size.x, size.y
            ));
        }
        if block.min.min_element() < -MAX_CELL_COORDINATE || block.max.max_element() > MAX_CELL_COORDINATE {
            return Err(format!("no cell can be further than {MAX_CELL_COORDINATE} from the origin"));
        }
        Ok(())
    }

    pub fn image(&mut self, image: MapImage) -> usize {
        *self.images.entry(image).or_insert_with_key(|image| {
            self.data.images.push(image.clone());
            self.data.images.len() - 1
        })
    }

    pub fn tileset(&mut self, tileset: TilesetData) -> usize {
        self.data.tilesets.push(tileset);
        self.data.tilesets.len() - 1
    }

    pub fn palette(&mut self, mut tilesets: Vec<(u32, usize)>) -> usize {
        tilesets.sort_by_key(|&(first_id, _)| first_id);
        *self.palettes.entry(tilesets).or_insert_with_key(|tilesets| {
            self.data.palettes.push(tilesets.clone());
            self.data.palettes.len() - 1
        })
    }

    /// A sprite of a rectangle of an image, or of all of it if `size` is zero, with its top left at `position`.
    pub fn piece(&mut self, image: usize, origin: UVec2, size: UVec2, position: DVec2) -> Parsed<MapSprite> {
        self.spend(1)?;
        let tileset = self.pieces.unwrap_or_else(|| self.tileset(TilesetData::default()));
        self.pieces = Some(tileset);
        let cutouts = &mut self.data.tilesets[tileset].cutouts;
        let tile = *self.piece_ids.entry((image, origin, size)).or_insert_with(|| {
            cutouts.push(Cutout {
                number: cutouts.len() as u32,
                image,
                origin,
                size,
                full_size: UVec2::ZERO,
            });
            cutouts.len() as u32
        });
        Ok(MapSprite { position, ..MapSprite::of(self.palette(vec![(1, tileset)]), tile) })
    }
}

impl MapSprite {
    /// A tile as it is, from its top left.
    pub(super) fn of(palette: usize, tile: u32) -> Self {
        Self { palette, tile, scale: DVec2::ONE, alpha: 1.0, visible: true, ..Self::default() }
    }
}

impl Draft<'_> {
    /// A custom property whose type is that of its JSON.
    pub fn property(&mut self, value: &Value) -> Parsed<Property> {
        self.spend(1)?;
        Ok(match value {
            Value::Null => Property::Null,
            Value::Bool(flag) => Property::Bool(*flag),
            Value::Number(number) if *number == *number as i64 as f64 => Property::Int(*number as i64),
            Value::Number(number) => Property::Float(*number),
            Value::Text(text) => Property::Text(self.own_text(text)?),
            Value::Wholes(wholes) => {
                self.spend(wholes.len())?;
                Property::List(wholes.iter().map(|&whole| Property::Int(whole.into())).collect())
            }
            Value::List(items) => {
                Property::List(items.iter().map(|item| self.property(item)).collect::<Parsed<_>>()?)
            }
            Value::Object(_) => {
                let members =
                    value.members().map(|(name, value)| Ok((self.own_text(name)?, self.property(value)?)));
                Property::Group(members.collect::<Parsed<_>>()?)
            }
        })
    }
}

//! Map files in, plain data out. It knows nothing of the core module.

#![cfg(target_family = "wasm")]

use quadrille_assets::{MapData, MapReader};
use quadrille_scene::UVec2;
use wasm_bindgen::prelude::*;

/// A `MapReader`.
#[wasm_bindgen]
pub struct Reader(MapReader);

#[wasm_bindgen]
impl Reader {
    /// Starts from the file with this name.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, siblings: Option<Vec<String>>) -> Self {
        Self(MapReader::new(name, siblings))
    }

    /// The files that it needs next.
    pub fn wanted(&self) -> Vec<String> {
        self.0.wanted()
    }

    /// Takes a file's bytes, unless there is a `failure`.
    pub fn provide(&mut self, path: &str, bytes: &[u8], failure: Option<String>) -> Result<(), JsError> {
        Ok(self.0.provide(path, failure.map_or(Ok(bytes), Err))?)
    }

    /// Interprets the files, and lets go of them.
    pub fn finish(&mut self) -> Result<Draft, JsError> {
        Ok(Draft(std::mem::replace(&mut self.0, MapReader::new("", None)).finish()?))
    }
}

/// A `MapData`.
#[wasm_bindgen]
pub struct Draft(MapData);

#[wasm_bindgen]
impl Draft {
    /// The JSON of its images.
    pub fn images(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.images)?)
    }

    /// Takes each image's width and height, and why it failed or else nothing. Returns the JSON of the map.
    pub fn resolve(&mut self, sizes: &[u32], failures: Vec<String>) -> Result<String, JsError> {
        let outcome = |(&size, failure): (&[u32; 2], String)| {
            if failure.is_empty() { Ok(UVec2::from(size)) } else { Err(failure) }
        };
        self.0.resolve(&sizes.as_chunks().0.iter().zip(failures).map(outcome).collect::<Vec<_>>())?;
        Ok(serde_json::to_string(&self.0)?)
    }

    /// Eight numbers for each tile of a tileset: those of its `Cutout`, in order.
    pub fn cutouts(&self, tileset: usize) -> Vec<u32> {
        let cutouts = self.0.tilesets.get(tileset).into_iter().flat_map(|tileset| &tileset.cutouts);
        cutouts
            .flat_map(|tile| {
                [
                    [tile.number, tile.image as u32],
                    tile.origin.into(),
                    tile.size.into(),
                    tile.full_size.into(),
                ]
            })
            .flatten()
            .collect()
    }

    /// Gives up the tiles of every block.
    pub fn take_cells(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.0.cells)
    }
}

/// The width of a CSV layer, and then its tiles.
#[wasm_bindgen]
pub fn parse_csv(file: &[u8]) -> Result<Vec<u32>, JsError> {
    let rows = quadrille_assets::parse_csv(file)?;
    Ok(rows
        .first()
        .map(|row| row.len() as u32)
        .into_iter()
        .chain(rows.iter().flatten().map(|tile| tile.0))
        .collect())
}

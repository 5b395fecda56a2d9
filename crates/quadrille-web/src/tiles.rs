//! Tile layers.

use std::cell::RefCell;

use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::{Access, Cursor, Wire, decode, encode, no_such_property, take_grid};

thread_local! {
    /// The tilesets of the next layer to be made.
    static PENDING: RefCell<Vec<Tileset>> = const { RefCell::new(Vec::new()) };
}

#[inline(always)]
fn edit<T>(slot: u32, edit: impl FnOnce(&mut TileLayer) -> std::result::Result<T, SceneError>) -> Result<T> {
    arena::with(|arena| Ok(edit(arena.node::<TileLayer>(slot)?.cells_mut())?))
}

/// Takes a number and a texture for each tile, and a tile, a frame and its seconds for each step of an
/// animation. A layer's first tileset has a `place` of 0.
#[wasm_bindgen]
pub fn add_tileset(place: usize, tiles: &[u32], steps: &[f64]) -> Result {
    let next = &mut Cursor::default();
    let mut tileset = Tileset::default().with_first_id(Wire::take(next));
    (tileset.offset, tileset.fit) = (Wire::take(next), Wire::take(next));
    for &[number, texture] in tiles.as_chunks().0 {
        tileset.insert(number, &arena::with(|arena| arena.textures.get(texture))?);
    }
    for steps in steps.as_chunks::<3>().0.chunk_by(|a, b| a[0] == b[0]) {
        tileset
            .animate(steps[0][0] as u32, steps.iter().map(|&[_, frame, seconds]| (frame as u32, seconds)))?;
    }
    PENDING.with_borrow_mut(|pending| {
        pending.truncate(place);
        pending.push(tileset);
    });
    Ok(())
}

/// With the tilesets of the layer in slot `like`, or else with those just added.
#[wasm_bindgen]
pub fn create_tile_layer(like: Option<u32>) -> Result<u32> {
    let (next, pending) = (&mut Cursor::default(), PENDING.take());
    let (grid, size) = (take_grid(next), <Option<UVec2> as Wire>::take(next));
    arena::with(|arena| {
        let tilesets = match like {
            Some(slot) => arena.node::<TileLayer>(slot)?.get().cells().tilesets().clone(),
            None => Tilesets::new(pending)?,
        };
        Ok(arena.create(match size {
            Some(size) => TileLayer::new(grid, &tilesets, size.x, size.y),
            None => TileLayer::infinite(grid, &tilesets),
        }?))
    })
}

#[wasm_bindgen]
pub fn tile_at(slot: u32, x: i32, y: i32) -> Result<u32> {
    arena::with(|arena| Ok(arena.node::<TileLayer>(slot)?.get().cells().get((x, y)).0))
}

#[wasm_bindgen]
pub fn put_tile(slot: u32, x: i32, y: i32, tile: u32) -> Result {
    edit(slot, |layer| layer.put((x, y), tile))
}

#[wasm_bindgen]
pub fn tiles_in(slot: u32) -> Result<Vec<u32>> {
    arena::with(|arena| {
        Ok(arena
            .node::<TileLayer>(slot)?
            .get()
            .cells()
            .block(decode())?
            .into_iter()
            .map(|tile| tile.0)
            .collect())
    })
}

#[wasm_bindgen]
pub fn put_tiles(slot: u32, tiles: &[u32]) -> Result {
    edit(slot, |layer| layer.put_block(decode(), tiles))
}

/// Takes a tile and a weight for each choice.
#[wasm_bindgen]
pub fn randomize_tiles(slot: u32, choices: &[f64]) -> Result {
    let next = &mut Cursor::default();
    let choices: Vec<_> = choices.as_chunks().0.iter().map(|&[tile, weight]| (tile as u32, weight)).collect();
    edit(slot, |layer| layer.randomize(Wire::take(next), &choices, Wire::take(next)))
}

/// Eight numbers for each of the first `most` hits.
#[wasm_bindgen]
pub fn tiles_along(slot: u32, most: usize) -> Result<Vec<f64>> {
    let [from, to] = decode();
    let numbers = |TileHit { cell, tile, point, fraction, normal }| {
        [cell.x.into(), cell.y.into(), tile.0.into(), point.x, point.y, fraction, normal.x, normal.y]
    };
    arena::with(|arena| {
        Ok(arena.node::<TileLayer>(slot)?.get().tiles_along(from, to).take(most).flat_map(numbers).collect())
    })
}

#[wasm_bindgen]
pub fn turn_tile(tile: u32, quarters: i32) -> u32 {
    Tile(tile).turned(quarters).0
}

#[wasm_bindgen]
pub fn set_parallax(slot: u32, x: f64, y: f64) -> Result {
    arena::with(|arena| arena.node::<AnyNode>(slot).map(|mut node| _ = node.set_parallax(x, y)))
}

#[wasm_bindgen]
pub enum TileLayerProperty {
    Size = "size",
    Area = "area",
    WrapX = "wrapX",
    WrapY = "wrapY",
    SortRows = "sortRows",
    Color = "color",
    CellAt = "cellAt",
    CellCenter = "cellCenter",
    CellCorner = "cellCorner",
    Fill = "fill",
    Copy = "copy",
    Replace = "replace",
    Swap = "swap",
    Shuffle = "shuffle",
}

#[wasm_bindgen]
pub fn tile_layer_property(slot: u32, name: TileLayerProperty, access: Access) -> Result {
    use TileLayerProperty::*;
    let next = &mut Cursor::default();
    arena::with(|arena| {
        let mut node = arena.node::<TileLayer>(slot)?;
        if access == Access::Read {
            let (node, layer) = (node.get(), node.get().cells());
            match name {
                Size => encode(layer.size()),
                Area => encode(layer.area()),
                WrapX => encode(layer.wraps()[0]),
                WrapY => encode(layer.wraps()[1]),
                SortRows => encode(layer.sorts_rows()),
                Color => encode(layer.color(decode::<IVec2>())),
                CellAt => encode(node.cell_at(decode())),
                CellCenter => encode(node.cell_center(decode::<IVec2>())),
                CellCorner => {
                    let corner = layer.grid().cell_corners(Wire::take(next)).nth(Wire::take(next));
                    encode(corner.map(|corner| node.to_world(corner)))
                }
                _ => return Err(no_such_property()),
            }
            return Ok(());
        }
        let layer = node.cells_mut();
        match name {
            Size => layer.resize(Wire::take(next), Wire::take(next))?,
            WrapX => layer.set_wraps(decode(), layer.wraps()[1])?,
            WrapY => layer.set_wraps(layer.wraps()[0], decode())?,
            SortRows => layer.set_sorts_rows(decode()),
            Color => layer.set_color(IVec2::take(next), Wire::take(next))?,
            Fill => layer.fill(Wire::take(next), u32::take(next))?,
            Copy => layer.copy(Wire::take(next), IVec2::take(next))?,
            Replace => layer.replace(Wire::take(next), u32::take(next), u32::take(next))?,
            Swap => layer.swap(Wire::take(next), u32::take(next), u32::take(next))?,
            Shuffle => layer.shuffle(Wire::take(next), Wire::take(next))?,
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

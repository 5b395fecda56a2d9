//! All that depends on the sizes of a map's images: cutting sheets, checking ids and placing tile objects.

use std::collections::HashMap;

use quadrille_scene::{DVec2, MAX_TILES, Tile, TileFit, UVec2, dvec2};

use super::data::{Fitting, find_tile};
use super::document::{Parsed, Within};
use super::{
    Cutout, Layer, LayerKind, MAX_MAP_ITEMS, MapData, MapImage, MapObject, MapSprite, TileBlocks, TilesetData,
};
use crate::{AssetError, Result};

/// Ids below this are checked once for each layer, not once for each cell.
const REMEMBERED_IDS: usize = 1 << 16;

impl MapData {
    /// Completes the map, given the size of each of its [`images`](Self::images) or the reason why it has none.
    ///
    /// A tile that is unknown or has no image is an error where it is used, and that names the place.
    pub fn resolve(&mut self, sizes: &[Result<UVec2, String>]) -> Result<()> {
        self.resolve_all(sizes).map_err(AssetError::InvalidMap)
    }

    fn resolve_all(&mut self, sizes: &[Result<UVec2, String>]) -> Parsed<()> {
        if sizes.len() != self.images.len() {
            return Err(format!("it has {} images, but {} sizes were given", self.images.len(), sizes.len()));
        }
        let describe = |(image, size): (&MapImage, &Result<UVec2, String>)| match image {
            MapImage::File { path, .. } => size.clone().within(format_args!("the image {path}")),
            _ => size.clone().within("an embedded image"),
        };
        let sizes: Vec<_> = self.images.iter().zip(sizes).map(describe).collect();
        self.warnings.extend(sizes.iter().filter_map(|size| size.clone().err()));

        let (mut faults, mut count) = (HashMap::new(), 0);
        for (index, tileset) in self.tilesets.iter_mut().enumerate() {
            let name = tileset.name.clone().unwrap_or_default();
            cut(tileset, &sizes, &mut |number, fault| _ = faults.insert((index, number), fault))
                .within(format_args!("tileset {name:?}"))?;
            count += tileset.cutouts.len() as u64;
            check_tile_count(count)?;
        }
        for palette in &self.palettes {
            count +=
                palette.iter().map(|&(_, tileset)| self.tilesets[tileset].cutouts.len() as u64).sum::<u64>();
            check_tile_count(count)?;
        }

        let tiles = Tiles { tilesets: &self.tilesets, palettes: &self.palettes, cells: &self.cells, faults };
        let is_world = self.levels.len() > 1 || self.format == "LDtk";
        for level in &mut self.levels {
            let resolved = level.layers.iter_mut().try_for_each(|layer| tiles.resolve_layer(layer));
            match resolved {
                Err(cause) if level.file.ends_with(&level.name) && is_world => {
                    return Err(cause).within(&level.file);
                }
                Err(cause) if is_world => {
                    return Err(cause).within(format_args!("level {:?} of {}", level.name, level.file));
                }
                resolved => resolved?,
            }
        }
        // What is left to go wrong is only in tiles that the map does not use.
        for tileset in &mut self.tilesets {
            let cutouts = &tileset.cutouts;
            let exists = |number: &u32| cutouts.binary_search_by_key(number, |cutout| cutout.number).is_ok();
            tileset.details.retain(|number, _| exists(number));
            tileset
                .details
                .values_mut()
                .for_each(|details| details.frames.retain(|(number, _)| exists(number)));
        }
        Ok(())
    }
}

fn check_tile_count(count: u64) -> Parsed<()> {
    if count > MAX_MAP_ITEMS {
        Err(format!("its tilesets have more than {MAX_MAP_ITEMS} tiles"))
    } else {
        Ok(())
    }
}

/// Finds the pixels of each tile. `fault` is told why one has none, or with no number, why all have none.
fn cut(
    tileset: &mut TilesetData,
    sizes: &[Parsed<UVec2>],
    fault: &mut dyn FnMut(Option<u32>, String),
) -> Parsed<()> {
    if let Some((image, layout)) = tileset.sheet.take() {
        match sizes[image].clone().and_then(|size| layout.cells(size).within("its image")) {
            Ok(cells) => tileset.cutouts.extend((0..).zip(cells).map(|(number, cell)| Cutout {
                number,
                image,
                origin: cell.origin(),
                size: cell.size(),
                full_size: cell.size(),
            })),
            Err(cause) => fault(None, cause),
        }
    }
    tileset.cutouts.sort_by_key(|cutout| cutout.number);
    tileset.cutouts.dedup_by_key(|cutout| cutout.number);
    tileset.cutouts.retain_mut(|cutout| {
        let clip = |image: UVec2| {
            let room = image.saturating_sub(cutout.origin);
            cutout.size = UVec2::select(cutout.size.cmpeq(UVec2::ZERO), room, cutout.size);
            (cutout.full_size, cutout.size) = (cutout.full_size.max(cutout.size), cutout.size.min(room));
            let fits =
                room.min_element() > 0 && cutout.full_size.max_element() <= quadrille_scene::MAX_IMAGE_SIZE;
            if fits {
                Ok(())
            } else {
                Err(format!("it lies outside its image of {}x{} pixels", image.x, image.y))
            }
        };
        sizes[cutout.image].clone().and_then(clip).map_err(|cause| fault(Some(cutout.number), cause)).is_ok()
    });
    if tileset.cutouts.len() > MAX_TILES {
        Err(format!("it has more than {MAX_TILES} tiles"))
    } else {
        Ok(())
    }
}

struct Tiles<'a> {
    tilesets: &'a [TilesetData],
    palettes: &'a [Vec<(u32, usize)>],
    cells: &'a [u32],
    /// By tileset and number.
    faults: HashMap<(usize, Option<u32>), String>,
}

impl Tiles<'_> {
    /// A tile's tileset and pixels, once it and all that it shows in turn are known to have some.
    fn find(&self, palette: usize, id: u32) -> Parsed<(&TilesetData, &Cutout)> {
        let (index, number) =
            find_tile(&self.palettes[palette], id).ok_or_else(|| format!("no tileset has tile id {id}"))?;
        let tileset = &self.tilesets[index];
        let cutout = |number: u32| match tileset.cutouts.binary_search_by_key(&number, |cutout| cutout.number)
        {
            Ok(at) => Ok(&tileset.cutouts[at]),
            Err(_) => {
                Err(match [Some(number), None].iter().find_map(|&key| self.faults.get(&(index, key))) {
                    Some(fault) => fault.clone(),
                    None => format!(
                        "tile id {id} is unknown: tileset {:?} has no tile {number}",
                        tileset.name.as_deref().unwrap_or_default()
                    ),
                })
            }
        };
        let frames = tileset.details.get(&number).into_iter().flat_map(|details| &details.frames);
        frames.map(|&(frame, _)| cutout(frame).within("its animation")).find(Result::is_err).transpose()?;
        Ok((tileset, cutout(number)?))
    }

    fn resolve_layer(&self, layer: &mut Layer) -> Parsed<()> {
        let mut resolve = || {
            for tiles in &mut layer.tiles {
                self.check_cells(tiles)?;
                if layer.kind == LayerKind::Image {
                    tiles.grid.cell =
                        self.find(tiles.palette, self.cells[tiles.blocks[0].1])?.1.full_size.as_dvec2();
                }
            }
            for sprite in &mut layer.sprites {
                let (found, DVec2 { x, y }) = (self.find(sprite.palette, sprite.tile), sprite.position);
                let Some(object) = sprite.object.map(|index| &mut layer.objects[index]) else {
                    found.within(format_args!("at ({x}, {y})"))?;
                    continue;
                };
                let (tileset, cutout) = found.within(format_args!("object {} at ({x}, {y})", object.id))?;
                if let Some(fitting) = sprite.fitting.take() {
                    fit(sprite, object, fitting, tileset, cutout);
                }
            }
            layer.layers.iter_mut().try_for_each(|layer| self.resolve_layer(layer))
        };
        resolve().within(format_args!("layer {:?}", layer.name))
    }

    fn check_cells(&self, tiles: &TileBlocks) -> Parsed<()> {
        let mut is_known = vec![true];
        for &(block, start) in &tiles.blocks {
            for (index, &gid) in self.cells[start..][..block.count() as usize].iter().enumerate() {
                let id = Tile(gid).id() as usize;
                if is_known.get(id) == Some(&true) {
                    continue;
                }
                if let Err(cause) = self.find(tiles.palette, id as u32) {
                    let cell = block.cells().nth(index).unwrap_or_default();
                    return Err(format!("cell ({}, {}): {cause}", cell.x, cell.y));
                }
                if id < REMEMBERED_IDS {
                    is_known.resize(is_known.len().max(id + 1), false);
                    is_known[id] = true;
                }
            }
        }
        Ok(())
    }
}

/// Places a tile object's sprite as Tiled draws it, and has the object inherit from its tile.
fn fit(
    sprite: &mut MapSprite,
    object: &mut MapObject,
    fitting: Fitting,
    tileset: &TilesetData,
    cutout: &Cutout,
) {
    let (own, tile) = (cutout.full_size.as_dvec2(), Tile(fitting.orientation));
    object.size = DVec2::select(object.size.cmpeq(DVec2::ZERO), own, object.size);
    object.origin = tileset.alignment.unwrap_or(fitting.alignment);
    let stretch = object.size / own;
    let keeps_aspect = tileset.keeps_aspect || tileset.fit == TileFit::Contain;
    sprite.scale = if keeps_aspect { DVec2::splat(stretch.min_element()) } else { stretch };

    // Its flips and turns are a mirroring of its box, and then a turn about the box's middle.
    let linear = tile.linear(fitting.is_hexagon);
    let is_turned = tile.has(Tile::DIAGONAL) || fitting.is_hexagon && tile.has(Tile::THIRD_TURN);
    sprite.flip = match is_turned {
        true => [false, linear.determinant() < 0.0],
        false => [tile.has(Tile::FLIP_X), tile.has(Tile::FLIP_Y)],
    };
    let turn = if is_turned { linear.x_axis } else { DVec2::X };
    let stands = if fitting.is_hexagon { object.size } else { linear.abs() * object.size };
    let middle = dvec2(stands.x / 2.0, object.size.y - stands.y / 2.0) - object.origin * object.size
        + tileset.offset * sprite.scale;
    sprite.origin = 0.5 - dvec2(middle.dot(turn), middle.dot(turn.perp())) / (own * sprite.scale);
    sprite.rotation += turn.to_angle();

    if let Some(details) = tileset.details.get(&cutout.number) {
        if object.class.is_empty() {
            object.class.clone_from(&details.class);
        }
        for (name, value) in &details.properties {
            object.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}

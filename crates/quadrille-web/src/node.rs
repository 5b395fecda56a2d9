//! Making nodes, linking them, and the properties that are not columns.

use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena::{self, Arena};
use crate::error::Result;
use crate::wire::{Access, decode, encode, no_such_property};

#[wasm_bindgen]
pub fn create_container() -> u32 {
    arena::with(|arena| arena.create(Container))
}

#[wasm_bindgen]
pub fn create_sprite(texture: u32) -> Result<u32> {
    create_picture(texture, Sprite::new)
}

#[wasm_bindgen]
pub fn create_stamp(texture: u32) -> Result<u32> {
    create_picture(texture, Stamp::new)
}

#[wasm_bindgen]
pub fn create_nine_slice(texture: u32) -> Result<u32> {
    create_picture(texture, |texture| NineSlice::new(texture, texture.size().x, texture.size().y))
}

#[wasm_bindgen]
pub fn create_tile_sprite(texture: u32) -> Result<u32> {
    create_picture(texture, |texture| TileSprite::new(texture, texture.size().x, texture.size().y))
}

fn create_picture<K: Kind + Into<Content>>(texture: u32, make: impl FnOnce(&Texture) -> K) -> Result<u32> {
    arena::with(|arena| Ok(arena.create(make(&arena.textures.get(texture)?))))
}

/// Destroys a node with all that it holds, and with its stage if it is a root.
#[wasm_bindgen]
pub fn destroy_node(slot: u32) -> Result {
    arena::with(|arena| {
        let Some(index) = arena.stage_index(slot) else {
            return Ok(arena.scene.destroy(arena.id::<AnyNode>(slot)?)?);
        };
        arena.scene.show(arena.stages[0])?;
        Ok(arena.scene.remove_stage(arena.stages.swap_remove(index))?)
    })
}

#[wasm_bindgen]
pub fn attach(parent: u32, child: u32, index: Option<u32>) -> Result {
    arena::with(|arena| {
        let (parent, child) = (arena.id(parent)?, arena.id::<AnyNode>(child)?);
        Ok(match index {
            Some(index) => arena.scene.attach_at(parent, child, index as usize),
            None => arena.scene.attach(parent, child),
        }?)
    })
}

#[wasm_bindgen]
pub fn detach(slot: u32) -> Result {
    arena::with(|arena| Ok(arena.scene.detach(arena.id::<AnyNode>(slot)?)?))
}

#[wasm_bindgen]
pub fn children(slot: u32) -> Result<Vec<u32>> {
    arena::with(|arena| {
        Ok(arena.node::<Container>(slot)?.get().children().into_iter().map(NodeId::slot).collect())
    })
}

#[wasm_bindgen]
pub fn parent(slot: u32) -> Option<u32> {
    arena::with(|Arena { scene, .. }| {
        Some(scene.node(scene.node_in_slot::<AnyNode>(slot).ok()?).ok()?.parent()?.slot())
    })
}

#[wasm_bindgen]
pub fn set_layer(slot: u32, layer: Option<u32>) -> Result {
    arena::with(|arena| {
        let layer = layer.map(|layer| arena.id(layer)).transpose()?;
        arena.node::<AnyNode>(slot)?.set_layer(layer)?;
        Ok(())
    })
}

#[wasm_bindgen]
pub fn set_texture(slot: u32, texture: u32) -> Result {
    arena::with(|arena| {
        let texture = arena.textures.get(texture)?;
        arena.node::<AnyPicture>(slot)?.set_texture(&texture);
        Ok(())
    })
}

#[wasm_bindgen]
pub fn texture_of(slot: u32) -> Result<u32> {
    arena::with(|arena| {
        let texture = arena.node::<AnyPicture>(slot)?.get().texture().clone();
        Ok(arena.share_texture(texture))
    })
}

#[wasm_bindgen]
pub fn node_property(slot: u32, name: &str, value: &[f64]) -> Result<Vec<f64>> {
    arena::with(|arena| {
        let (access, mut node) = (Access(value), arena.node::<AnyNode>(slot)?);
        Ok(match name {
            "visible" => access.by(node.get().is_visible(), |visible| node.set_visible(visible)),
            "skew" => access.by(node.get().skew(), |skew| node.set_skew(skew.x, skew.y)),
            "blendMode" => access.by(node.get().blend_mode(), |mode| node.set_blend_mode(mode)),
            "scrollFactor" => access.by(node.get().scroll_factor(), |by| node.set_scroll_factor(by.x, by.y)),
            "worldTransform" => encode(node.get().world_transform()),
            "bounds" => encode(node.get().bounds()),
            "localBounds" => encode(node.get().local_bounds()),
            "toWorld" => encode(node.get().to_world(decode(value))),
            "toLocal" => encode(node.get().to_local(decode(value))),
            "sortByY" => {
                let mut container = arena.node::<Container>(slot)?;
                access.by(container.get().sorts_by_y(), |sorts| container.set_sort_by_y(sorts))
            }
            _ => return Err(no_such_property(name)),
        })
    })
}

#[wasm_bindgen]
pub fn picture_property(slot: u32, name: &str, value: &[f64]) -> Result<Vec<f64>> {
    arena::with(|arena| {
        let (access, mut node) = (Access(value), arena.node::<AnyPicture>(slot)?);
        let [flip_x, flip_y] = node.get().flip();
        Ok(match name {
            "size" => encode(node.get().size()),
            "origin" => access.by(node.get().origin(), |origin| node.set_origin(origin.x, origin.y)),
            "flipX" => access.by(flip_x, |flip_x| node.set_flip(flip_x, flip_y)),
            "flipY" => access.by(flip_y, |flip_y| node.set_flip(flip_x, flip_y)),
            "crop" => access.by(node.get().crop(), |crop| node.set_crop(crop)),
            "tintMode" => access.by(node.get().tint_mode(), |mode| node.set_tint_mode(mode)),
            "cornerTints" => access.by(node.get().corner_tints(), |tints| node.set_corner_tints(tints)),
            "cornerAlphas" => access.by(node.get().corner_alphas(), |alphas| node.set_corner_alphas(alphas)),
            "secondTint" => access.by(node.get().second_tints()[0], |tint| node.set_second_tint(tint)),
            "secondTints" => access.by(node.get().second_tints(), |tints| node.set_second_tints(tints)),
            _ => return Err(no_such_property(name)),
        })
    })
}

#[wasm_bindgen]
pub fn nine_slice_property(slot: u32, name: &str, value: &[f64]) -> Result<Vec<f64>> {
    arena::with(|arena| {
        let (access, mut node) = (Access(value), arena.node::<NineSlice>(slot)?);
        // Borrowing the node's own would mark it as changed, even for a read.
        let mut copy = node.get().slices().clone();
        let slices = if access.is_write() { node.slices_mut() } else { &mut copy };
        Ok(match name {
            "width" => access.field(&mut slices.size.x),
            "height" => access.field(&mut slices.size.y),
            "borders" => access.field(&mut slices.borders),
            "tileX" => access.field(&mut slices.tile_x),
            "tileY" => access.field(&mut slices.tile_y),
            _ => return Err(no_such_property(name)),
        })
    })
}

#[wasm_bindgen]
pub fn tile_sprite_property(slot: u32, name: &str, value: &[f64]) -> Result<Vec<f64>> {
    arena::with(|arena| {
        let (access, mut node) = (Access(value), arena.node::<TileSprite>(slot)?);
        let mut copy = node.get().tiles().clone();
        let tiles = if access.is_write() { node.tiles_mut() } else { &mut copy };
        Ok(match name {
            "width" => access.field(&mut tiles.size.x),
            "height" => access.field(&mut tiles.size.y),
            "tilePositionX" => access.field(&mut tiles.tile_position.x),
            "tilePositionY" => access.field(&mut tiles.tile_position.y),
            "tileScaleX" => access.field(&mut tiles.tile_scale.x),
            "tileScaleY" => access.field(&mut tiles.tile_scale.y),
            "tileRotation" => access.field(&mut tiles.tile_rotation),
            _ => return Err(no_such_property(name)),
        })
    })
}

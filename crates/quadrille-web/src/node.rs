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
pub enum NodeProperty {
    Visible = "visible",
    Skew = "skew",
    BlendMode = "blendMode",
    ScrollFactor = "scrollFactor",
    WorldTransform = "worldTransform",
    Bounds = "bounds",
    LocalBounds = "localBounds",
    ToWorld = "toWorld",
    ToLocal = "toLocal",
    SortByY = "sortByY",
}

#[wasm_bindgen]
pub fn node_property(slot: u32, name: NodeProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<AnyNode>(slot)?;
        match name {
            NodeProperty::Visible => access.by(node.get().is_visible(), |visible| node.set_visible(visible)),
            NodeProperty::Skew => access.by(node.get().skew(), |skew| node.set_skew(skew.x, skew.y)),
            NodeProperty::BlendMode => access.by(node.get().blend_mode(), |mode| node.set_blend_mode(mode)),
            NodeProperty::ScrollFactor => {
                access.by(node.get().scroll_factor(), |by| node.set_scroll_factor(by.x, by.y))
            }
            NodeProperty::WorldTransform => encode(node.get().world_transform()),
            NodeProperty::Bounds => encode(node.get().bounds()),
            NodeProperty::LocalBounds => encode(node.get().local_bounds()),
            NodeProperty::ToWorld => encode(node.get().to_world(decode())),
            NodeProperty::ToLocal => encode(node.get().to_local(decode())),
            NodeProperty::SortByY => {
                let mut container = arena.node::<Container>(slot)?;
                access.by(container.get().sorts_by_y(), |sorts| container.set_sort_by_y(sorts))
            }
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub enum PictureProperty {
    Size = "size",
    Origin = "origin",
    FlipX = "flipX",
    FlipY = "flipY",
    Crop = "crop",
    TintMode = "tintMode",
    CornerTints = "cornerTints",
    CornerAlphas = "cornerAlphas",
    SecondTint = "secondTint",
    SecondTints = "secondTints",
}

#[wasm_bindgen]
pub fn picture_property(slot: u32, name: PictureProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<AnyPicture>(slot)?;
        let [flip_x, flip_y] = node.get().flip();
        match name {
            PictureProperty::Size => encode(node.get().size()),
            PictureProperty::Origin => {
                access.by(node.get().origin(), |origin| node.set_origin(origin.x, origin.y))
            }
            PictureProperty::FlipX => access.by(flip_x, |flip_x| node.set_flip(flip_x, flip_y)),
            PictureProperty::FlipY => access.by(flip_y, |flip_y| node.set_flip(flip_x, flip_y)),
            PictureProperty::Crop => access.by(node.get().crop(), |crop| node.set_crop(crop)),
            PictureProperty::TintMode => access.by(node.get().tint_mode(), |mode| node.set_tint_mode(mode)),
            PictureProperty::CornerTints => {
                access.by(node.get().corner_tints(), |tints| node.set_corner_tints(tints))
            }
            PictureProperty::CornerAlphas => {
                access.by(node.get().corner_alphas(), |alphas| node.set_corner_alphas(alphas))
            }
            PictureProperty::SecondTint => {
                access.by(node.get().second_tints()[0], |tint| node.set_second_tint(tint))
            }
            PictureProperty::SecondTints => {
                access.by(node.get().second_tints(), |tints| node.set_second_tints(tints))
            }
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub enum NineSliceProperty {
    Width = "width",
    Height = "height",
    Borders = "borders",
    TileX = "tileX",
    TileY = "tileY",
}

#[wasm_bindgen]
pub fn nine_slice_property(slot: u32, name: NineSliceProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<NineSlice>(slot)?;
        // Borrowing the node's own would mark it as changed, even for a read.
        let mut copy = node.get().slices().clone();
        let slices = if access == Access::Write { node.slices_mut() } else { &mut copy };
        match name {
            NineSliceProperty::Width => access.field(&mut slices.size.x),
            NineSliceProperty::Height => access.field(&mut slices.size.y),
            NineSliceProperty::Borders => access.field(&mut slices.borders),
            NineSliceProperty::TileX => access.field(&mut slices.tile_x),
            NineSliceProperty::TileY => access.field(&mut slices.tile_y),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub enum TileSpriteProperty {
    Width = "width",
    Height = "height",
    TilePositionX = "tilePositionX",
    TilePositionY = "tilePositionY",
    TileScaleX = "tileScaleX",
    TileScaleY = "tileScaleY",
    TileRotation = "tileRotation",
}

#[wasm_bindgen]
pub fn tile_sprite_property(slot: u32, name: TileSpriteProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<TileSprite>(slot)?;
        let mut copy = node.get().tiles().clone();
        let tiles = if access == Access::Write { node.tiles_mut() } else { &mut copy };
        match name {
            TileSpriteProperty::Width => access.field(&mut tiles.size.x),
            TileSpriteProperty::Height => access.field(&mut tiles.size.y),
            TileSpriteProperty::TilePositionX => access.field(&mut tiles.tile_position.x),
            TileSpriteProperty::TilePositionY => access.field(&mut tiles.tile_position.y),
            TileSpriteProperty::TileScaleX => access.field(&mut tiles.tile_scale.x),
            TileSpriteProperty::TileScaleY => access.field(&mut tiles.tile_scale.y),
            TileSpriteProperty::TileRotation => access.field(&mut tiles.tile_rotation),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

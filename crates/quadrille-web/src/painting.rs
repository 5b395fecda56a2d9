//! Painting into textures. The package keeps the queue of commands, so that its callbacks run with nothing
//! borrowed.

use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::{Cursor, Wire, decode};

/// Fills an area or all of a texture with a colour, or with none clears it.
#[wasm_bindgen]
pub fn paint_area(target: u32) -> Result {
    arena::with(|arena| {
        let next = &mut Cursor::default();
        let (color, area): (Option<Color>, Option<Rect>) = (Wire::take(next), Wire::take(next));
        let mut painter = arena.scene.paint(&arena.textures.get(target)?)?;
        match color {
            Some(color) => painter.fill(color, area),
            None => painter.clear(area),
        };
        Ok(())
    })
}

#[wasm_bindgen]
pub fn paint_texture(target: u32, texture: u32, repeats: bool) -> Result {
    arena::with(|arena| {
        let (texture, next) = (arena.textures.get(texture)?, &mut Cursor::default());
        let (mut painter, placing) = (arena.scene.paint(&arena.textures.get(target)?)?, Wire::take(next));
        if repeats {
            let ([size, tile_position, tile_scale], tile_rotation) = (Wire::take(next), Wire::take(next));
            painter.repeat(TileSprite { texture, size, tile_position, tile_scale, tile_rotation }, placing);
        } else {
            painter.stamp(&texture, placing);
        }
        Ok(())
    })
}

/// Draws or captures a node, at the time of the stage with this `root`.
#[wasm_bindgen]
pub fn paint_node(target: u32, slot: u32, root: Option<u32>, captures: bool, camera: Option<u32>) -> Result {
    arena::with(|arena| {
        let (node, target) = (arena.id::<AnyNode>(slot)?, arena.textures.get(target)?);
        if let Some(root) = root {
            arena.stage(root)?;
        }
        let (mut viewer, next) = (Camera::with_target(&target)?, &mut Cursor::default());
        let placing = Wire::take(next);
        (viewer.scroll, [viewer.zoom, viewer.rotation]) = (Wire::take(next), Wire::take(next));
        let mut painter = arena.scene.paint(&target)?;
        painter.view = viewer.view().screen_from_world(DVec2::ONE);
        match captures {
            true => painter.capture(node, camera.map(CameraId::from_bits), placing)?,
            false => painter.draw(node, placing)?,
        };
        Ok(())
    })
}

#[wasm_bindgen]
pub fn resize_target(target: u32) -> Result<u32> {
    arena::with(|arena| {
        let [width, height] = decode();
        let resized = arena.scene.resize_target(&arena.textures.get(target)?, width, height)?;
        Ok(arena.share_texture(resized))
    })
}

/// Keeps a sprite from being drawn while it stays visible, or stops doing so.
#[wasm_bindgen]
pub fn withhold_sprite(slot: u32, withholds: bool) -> Result {
    arena::with(|arena| {
        let mut sprite = arena.node::<Sprite>(slot)?;
        let texture = sprite.get().texture().clone();
        let mode = if withholds { RenderMode::Redraw } else { RenderMode::Render };
        sprite.set_render_texture(&DynamicTexture::new(1, 1)?, mode).set_texture(&texture);
        Ok(())
    })
}

#[wasm_bindgen]
pub fn is_drawn(root: u32, slot: u32) -> Result<bool> {
    arena::with(|arena| {
        let node = arena.id::<AnyNode>(slot)?;
        Ok(arena.stage(root)?.is_drawn(node))
    })
}

#[wasm_bindgen]
pub fn create_capture_frame(texture: u32) -> Result<u32> {
    arena::with(|arena| Ok(arena.create(CaptureFrame::new(&arena.textures.get(texture)?)?)))
}

#[wasm_bindgen]
pub fn is_cached(slot: u32) -> Result<bool> {
    arena::with(|arena| Ok(arena.node::<Container>(slot)?.get().is_cached()))
}

#[wasm_bindgen]
pub fn set_cached(slot: u32, is_cached: bool) -> Result {
    arena::with(|arena| {
        arena.node::<Container>(slot)?.set_cached(is_cached);
        Ok(())
    })
}

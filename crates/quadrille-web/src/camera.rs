//! Cameras and their effects.

use quadrille::{AnyNode, Camera, CameraId, Ease, Follow};
use wasm_bindgen::prelude::*;

use crate::arena::{self, Arena};
use crate::error::Result;
use crate::wire::{Access, Numbers, Wire, decode, encode, no_such_property};

impl Arena {
    fn camera(&mut self, id: u32) -> Result<&mut Camera> {
        Ok(self.scene.camera_mut(CameraId::from_bits(id))?)
    }
}

#[wasm_bindgen]
pub fn add_camera(root: u32) -> Result<u32> {
    arena::with(|arena| Ok(arena.stage(root)?.add_camera(Camera::default()).to_bits()))
}

#[wasm_bindgen]
pub fn remove_camera(id: u32) -> Result {
    arena::with(|arena| Ok(arena.scene.remove_camera(CameraId::from_bits(id)).map(drop)?))
}

#[wasm_bindgen]
pub fn camera_property(id: u32, name: &str, value: &[f64]) -> Result<Vec<f64>> {
    arena::with(|arena| {
        let (access, camera) = (Access(value), arena.camera(id)?);
        Ok(match name {
            "scrollX" => access.field(&mut camera.scroll.x),
            "scrollY" => access.field(&mut camera.scroll.y),
            "zoom" => access.field(&mut camera.zoom),
            "rotation" => access.field(&mut camera.rotation),
            "viewport" => access.field(&mut camera.viewport),
            "stretch" => access.field(&mut camera.stretch),
            "origin" => access.field(&mut camera.origin),
            "background" => access.field(&mut camera.background),
            "alpha" => access.field(&mut camera.alpha),
            "visible" => access.field(&mut camera.visible),
            "bounds" => access.field(&mut camera.bounds),
            "snapToPixels" => access.field(&mut camera.snap_to_pixels),
            "center" => access.by(camera.center(), |point| camera.center_on(point)),
            "visibleWorld" => encode(camera.visible_world()),
            "screenToWorld" => encode(camera.screen_to_world(decode(value))),
            "worldToScreen" => encode(camera.world_to_screen(decode(value))),
            "progress" => encode(camera.progress(decode(value))),
            _ => return Err(no_such_property(name)),
        })
    })
}

#[wasm_bindgen]
pub fn camera_effect(id: u32, name: &str, seconds: f64, arguments: &[f64]) -> Result {
    fn ease(numbers: &mut Numbers) -> Ease {
        match (u32::take(numbers), Wire::take(numbers)) {
            (1, curve) => Ease::In(curve),
            (2, curve) => Ease::Out(curve),
            (3, curve) => Ease::InOut(curve),
            _ => Ease::Linear,
        }
    }
    arena::with(|arena| {
        let (camera, next) = (arena.camera(id)?, &mut arguments.iter());
        match name {
            "fadeOut" => camera.fade_out(seconds, Wire::take(next)),
            "fadeIn" => camera.fade_in(seconds, Wire::take(next)),
            "flash" => camera.flash(seconds, Wire::take(next)),
            "shake" => camera.shake(seconds, Wire::take(next)),
            "panTo" => camera.pan_to(Wire::take(next), seconds, ease(next)),
            "zoomTo" => camera.zoom_to(Wire::take(next), seconds, ease(next)),
            "rotateTo" => camera.rotate_to(Wire::take(next), seconds, ease(next)),
            "rotateShortestTo" => camera.rotate_shortest_to(Wire::take(next), seconds, ease(next)),
            "stop" => camera.stop(Wire::take(next)),
            _ => return Err(no_such_property(name)),
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub fn follow(id: u32, target: Option<u32>, options: &[f64]) -> Result {
    arena::with(|arena| {
        let target = target.map(|slot| arena.id(slot)).transpose()?;
        let [lerp, offset, dead_zone] = decode(options);
        arena.camera(id)?.follow = target.map(|target| Follow { target, lerp, offset, dead_zone });
        Ok(())
    })
}

#[wasm_bindgen]
pub fn set_camera_target(id: u32, texture: Option<u32>) -> Result {
    arena::with(|arena| {
        let texture = texture.map(|texture| arena.textures.get(texture)).transpose()?;
        Ok(arena.camera(id)?.set_target(texture.as_ref())?)
    })
}

/// Whether the node is hidden from the camera, after `hide` has had its say.
#[wasm_bindgen]
pub fn hidden_from(id: u32, slot: u32, hide: Option<bool>) -> Result<bool> {
    arena::with(|arena| {
        arena.camera(id)?;
        let (camera, mut node) = (CameraId::from_bits(id), arena.node::<AnyNode>(slot)?);
        if let Some(hide) = hide {
            node.set_hidden_from(camera, hide);
        }
        Ok(node.get().is_hidden_from(camera))
    })
}

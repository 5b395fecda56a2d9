//! Cameras and their effects.

use quadrille::{AnyNode, Camera, CameraId, Follow};
use wasm_bindgen::prelude::*;

use crate::arena::{self, Arena};
use crate::error::Result;
use crate::wire::{Access, Cursor, Wire, decode, encode, no_such_property, take_ease};

impl Arena {
    pub fn camera(&mut self, id: u32) -> Result<&mut Camera> {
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
pub enum CameraProperty {
    ScrollX = "scrollX",
    ScrollY = "scrollY",
    Zoom = "zoom",
    Rotation = "rotation",
    Viewport = "viewport",
    Stretch = "stretch",
    Origin = "origin",
    Background = "background",
    Alpha = "alpha",
    Visible = "visible",
    Bounds = "bounds",
    SnapToPixels = "snapToPixels",
    Center = "center",
    VisibleWorld = "visibleWorld",
    ScreenToWorld = "screenToWorld",
    WorldToScreen = "worldToScreen",
    Progress = "progress",
}

#[wasm_bindgen]
pub fn camera_property(id: u32, name: CameraProperty, access: Access) -> Result {
    arena::with(|arena| {
        let camera = arena.camera(id)?;
        match name {
            CameraProperty::ScrollX => access.field(&mut camera.scroll.x),
            CameraProperty::ScrollY => access.field(&mut camera.scroll.y),
            CameraProperty::Zoom => access.field(&mut camera.zoom),
            CameraProperty::Rotation => access.field(&mut camera.rotation),
            CameraProperty::Viewport => access.field(&mut camera.viewport),
            CameraProperty::Stretch => access.field(&mut camera.stretch),
            CameraProperty::Origin => access.field(&mut camera.origin),
            CameraProperty::Background => access.field(&mut camera.background),
            CameraProperty::Alpha => access.field(&mut camera.alpha),
            CameraProperty::Visible => access.field(&mut camera.visible),
            CameraProperty::Bounds => access.field(&mut camera.bounds),
            CameraProperty::SnapToPixels => access.field(&mut camera.snap_to_pixels),
            CameraProperty::Center => access.by(camera.center(), |point| camera.center_on(point)),
            CameraProperty::VisibleWorld => encode(camera.visible_world()),
            CameraProperty::ScreenToWorld => encode(camera.screen_to_world(decode())),
            CameraProperty::WorldToScreen => encode(camera.world_to_screen(decode())),
            CameraProperty::Progress => encode(camera.progress(decode())),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub enum EffectCall {
    FadeOut = "fadeOut",
    FadeIn = "fadeIn",
    Flash = "flash",
    Shake = "shake",
    PanTo = "panTo",
    ZoomTo = "zoomTo",
    RotateTo = "rotateTo",
    RotateShortestTo = "rotateShortestTo",
    Stop = "stop",
}

#[wasm_bindgen]
pub fn camera_effect(id: u32, name: EffectCall, seconds: f64) -> Result {
    arena::with(|arena| {
        let (camera, next) = (arena.camera(id)?, &mut Cursor::default());
        match name {
            EffectCall::FadeOut => camera.fade_out(seconds, Wire::take(next)),
            EffectCall::FadeIn => camera.fade_in(seconds, Wire::take(next)),
            EffectCall::Flash => camera.flash(seconds, Wire::take(next)),
            EffectCall::Shake => camera.shake(seconds, Wire::take(next)),
            EffectCall::PanTo => camera.pan_to(Wire::take(next), seconds, take_ease(next)),
            EffectCall::ZoomTo => camera.zoom_to(Wire::take(next), seconds, take_ease(next)),
            EffectCall::RotateTo => camera.rotate_to(Wire::take(next), seconds, take_ease(next)),
            EffectCall::RotateShortestTo => {
                camera.rotate_shortest_to(Wire::take(next), seconds, take_ease(next))
            }
            EffectCall::Stop => camera.stop(Wire::take(next)),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub fn follow(id: u32, target: Option<u32>) -> Result {
    arena::with(|arena| {
        let target = target.map(|slot| arena.id(slot)).transpose()?;
        let [lerp, offset, dead_zone] = decode();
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

//! Externs. The package holds their callbacks, and calls each between two calls to the core.

use js_sys::Array;
use quadrille::{Extern, ExternCode, ExternTarget, GpuError, RenderError, Work};
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::{Error, Result};
use crate::renderer::Renderer;
use crate::wire::{Access, no_such_property};

/// `callback` is the package's number for its code.
#[wasm_bindgen]
pub fn create_extern(width: f64, height: f64, callback: u32, antialias: bool) -> u32 {
    arena::with(|arena| arena.create(Extern::new(width, height, ExternCode::new(callback, antialias))))
}

#[wasm_bindgen]
pub enum ExternProperty {
    Width = "width",
    Height = "height",
    Resolution = "resolution",
    Sampling = "sampling",
}

#[wasm_bindgen]
pub fn extern_property(slot: u32, name: ExternProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<Extern>(slot)?;
        let own = node.settings_mut();
        match name {
            ExternProperty::Width => access.field(&mut own.size.x),
            ExternProperty::Height => access.field(&mut own.size.y),
            ExternProperty::Resolution => access.field(&mut own.resolution),
            ExternProperty::Sampling => access.field(&mut own.sampling),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

#[wasm_bindgen]
impl Renderer {
    /// Begins a frame of the stage with this `root`, or with none the waiting paint. Returns how many externs it has.
    pub fn begin(&mut self, root: Option<u32>) -> Result<usize> {
        if !self.0.recover()? {
            return Ok(0);
        }
        arena::with(|arena| {
            let begun = match root {
                Some(root) => self.0.begin(arena.stage(root)?, Work::Frame),
                None => self.0.begin(&mut arena.scene, Work::Paint),
            };
            begun.map_err(|error| match error {
                GpuError::Unsupported(_) => Error::new("invalid", &error),
                _ => RenderError::from(error).into(),
            })
        })
    }

    /// Starts an extern's turn. Returns its callback's number, its width and height, whether the device is new to it,
    /// and then the context and framebuffer, or the device and both attachments.
    pub fn extern_turn(&mut self, index: usize) -> Option<Array> {
        let turn = self.0.extern_turn(index)?;
        let callback = *turn.code.call.downcast_ref::<u32>()?;
        let values = Array::of4(
            &callback.into(),
            &turn.job.width.into(),
            &turn.job.height.into(),
            &turn.is_new_device.into(),
        );
        match turn.target {
            #[cfg(feature = "webgl2")]
            ExternTarget::Gl(target) => {
                values.push(target.webgl());
                values.push(&target.framebuffer());
            }
            #[cfg(feature = "webgpu")]
            ExternTarget::Wgpu(target) => {
                values.push(target.device.as_webgpu()?);
                values.push(target.color.texture().as_webgpu()?);
                values.push(target.depth_stencil.texture().as_webgpu()?);
            }
        }
        Some(values)
    }

    pub fn abandon(&mut self) {
        self.0.abandon();
    }
}

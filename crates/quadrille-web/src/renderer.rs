//! The renderer.

use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use quadrille::{Backend, Canvas, Readback, RendererOptions};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::task::Task;
use crate::wire::{Access, encode, no_such_property};
use crate::{arena, host};

const BACKEND: Backend = if cfg!(feature = "webgpu") { Backend::Wgpu } else { Backend::Gl };

#[wasm_bindgen]
pub enum RendererProperty {
    Background = "background",
    Lost = "lost",
    Limits = "limits",
    Stats = "stats",
    ReuseBytes = "reuseBytes",
}

#[wasm_bindgen]
pub struct Renderer(pub(crate) quadrille::Renderer);

/// Resolves to a `Renderer` of one pixel, which the package then sizes.
#[wasm_bindgen]
pub fn open_renderer(canvas: JsValue, is_offscreen: bool, transparent: bool) -> Task {
    let canvas = match is_offscreen {
        true => Canvas::Offscreen(canvas.unchecked_into()),
        false => Canvas::Element(canvas.unchecked_into()),
    };
    let options = RendererOptions { backend: BACKEND, transparent, ..Default::default() };
    Task::new(async move {
        let mut renderer = quadrille::Renderer::with_canvas(canvas, 1, 1, options).await?;
        renderer.set_image_source(Rc::new(|id| host::with(|host| host.image(id)).filter(JsValue::is_object)));
        Ok(Renderer(renderer).into())
    })
}

#[wasm_bindgen]
impl Renderer {
    pub fn render(&mut self, root: u32) -> Result {
        arena::with(|arena| Ok(self.0.render(arena.stage(root)?).map(drop)?))
    }

    /// Resolves to the width and bytes of a new frame.
    pub fn capture(&mut self, root: u32) -> Result<Task> {
        arena::with(|arena| Ok(width_and_bytes(self.0.capture(arena.stage(root)?)?)))
    }

    /// Resolves to the width and bytes of a render target.
    pub fn read_texture(&mut self, texture: u32) -> Result<Task> {
        arena::with(|arena| {
            #[cfg(feature = "painting")]
            self.0.flush_paint(&mut arena.scene)?;
            Ok(width_and_bytes(self.0.read_texture(&arena.textures.get(texture)?)?))
        })
    }

    pub fn finish(&mut self) -> Result<Task> {
        let finished = self.0.finish()?;
        Ok(Task::new(async { Ok(finished.await.map(|()| JsValue::NULL)?) }))
    }

    pub fn resize(&mut self, width: u32, height: u32, pixel_ratio: f64) -> Result {
        Ok(self.0.resize(width, height, pixel_ratio)?)
    }

    pub fn warm_up(&mut self) -> Result {
        Ok(self.0.warm_up()?)
    }

    pub fn lose(&mut self) -> Result {
        Ok(self.0.lose_device()?)
    }

    pub fn recover(&mut self) -> Result<bool> {
        Ok(self.0.recover()?)
    }

    pub fn adapter(&self) -> String {
        self.0.info().adapter.clone()
    }

    pub fn property(&mut self, name: RendererProperty, access: Access) -> Result {
        let renderer = &mut self.0;
        match name {
            RendererProperty::Background => {
                access.by(renderer.background(), |color| renderer.set_background(color))
            }
            RendererProperty::Lost => encode(renderer.is_lost()),
            RendererProperty::Limits => encode(renderer.info().limits),
            RendererProperty::Stats => encode(renderer.stats()),
            #[cfg(feature = "effects")]
            RendererProperty::ReuseBytes => access.field(&mut renderer.optimisations_mut().reuse_bytes),
            _ => return Err(no_such_property()),
        }
        Ok(())
    }
}

#[cfg(feature = "inspector")]
#[wasm_bindgen]
pub fn describe_frame(renderer: &Renderer) -> String {
    renderer.0.last_plan().to_string()
}

fn width_and_bytes(readback: Readback) -> Task {
    Task::new(async {
        let image = readback.await?;
        Ok(Array::of2(&image.width().into(), &Uint8Array::from(image.pixels())).into())
    })
}

//! Uploads images that the browser holds.
//!
//! wgpu has a call for this, but it panics where the browser throws, as it does for an image from
//! another origin or a bitmap that has been closed.

use js_sys::Object;
use quadrille_render::plan::Region;
use wasm_bindgen::prelude::*;

use crate::web::{message, object};
use crate::{GpuError, Result};

#[wasm_bindgen]
extern "C" {
    type Queue;
    #[wasm_bindgen(method, catch, js_name = copyExternalImageToTexture)]
    fn copy_image(
        this: &Queue,
        from: &Object,
        to: &Object,
        size: &Object,
    ) -> std::result::Result<(), JsValue>;
}

pub fn write_image(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    layer: u32,
    region: Region,
    image: &JsValue,
) -> Result<()> {
    let (Some(queue), Some(texture)) = (queue.as_webgpu(), texture.as_webgpu()) else {
        return Err(GpuError::Unsupported("browser images need wgpu's WebGPU back end"));
    };
    let origin = object(&[("x", region.x.into()), ("y", region.y.into()), ("z", layer.into())]);
    let from = object(&[("source", image.clone())]);
    let to = object(&[
        ("texture", texture.into()),
        ("origin", origin.into()),
        ("premultipliedAlpha", true.into()),
    ]);
    let size = object(&[("width", region.width.into()), ("height", region.height.into())]);
    queue
        .unchecked_ref::<Queue>()
        .copy_image(&from, &to, &size)
        .map_err(|thrown| GpuError::ExternalImage(message(thrown)))
}

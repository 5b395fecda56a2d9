//! Textures. Each function that makes one returns its number, which holds it until it is released.

use quadrille::{FrameLayout, Image, SceneError, Texture};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::wire::{decode, encode, no_such_property};
use crate::{arena, host};

fn share(texture: std::result::Result<Texture, SceneError>) -> Result<u32> {
    arena::with(|arena| Ok(arena.share_texture(texture?)))
}

fn get(id: u32) -> Result<Texture> {
    arena::with(|arena| arena.textures.get(id))
}

#[wasm_bindgen]
pub fn texture_from_pixels(width: u32, height: u32, pixels: Vec<u8>, premultiplied: bool) -> Result<u32> {
    let make = if premultiplied { Texture::from_premultiplied } else { Texture::new };
    share(Image::new(width, height, pixels).map(make))
}

#[wasm_bindgen]
pub fn texture_from_image(width: u32, height: u32, image: u32) -> Result<u32> {
    share(Texture::from_external(width, height, image, |image| {
        _ = host::with(|host| host.release_image(image))
    }))
}

#[wasm_bindgen]
pub fn render_target(width: u32, height: u32) -> Result<u32> {
    share(Texture::render_target(width, height))
}

#[wasm_bindgen]
pub fn restyle_texture(id: u32, style: &[f64]) -> Result<u32> {
    let [sampling, resolution] = decode(style);
    share(get(id)?.with_sampling(decode(&[sampling])).with_resolution(resolution))
}

#[wasm_bindgen]
pub fn cut_frame(id: u32, layout: &[f64]) -> Result<u32> {
    share(get(id)?.frame(decode::<FrameLayout>(layout)))
}

#[wasm_bindgen]
pub fn cut_grid(id: u32, layout: &[f64]) -> Result<Vec<u32>> {
    get(id)?.grid(decode(layout))?.into_iter().map(|frame| share(Ok(frame))).collect()
}

#[wasm_bindgen]
pub fn update_texture(id: u32, x: u32, y: u32, width: u32, height: u32, pixels: Vec<u8>) -> Result {
    Ok(get(id)?.update(x, y, Image::new(width, height, pixels)?)?)
}

#[wasm_bindgen]
pub fn refresh_texture(id: u32) -> Result {
    get(id).map(|texture| texture.refresh())
}

#[wasm_bindgen]
pub fn texture_property(id: u32, name: &str, _: &[f64]) -> Result<Vec<f64>> {
    let texture = get(id)?;
    Ok(match name {
        "width" => encode(texture.size().x),
        "height" => encode(texture.size().y),
        "pixelWidth" => encode(texture.pixel_size().x),
        "pixelHeight" => encode(texture.pixel_size().y),
        "resolution" => encode(texture.resolution()),
        "sampling" => encode(texture.sampling()),
        "layout" => encode(*texture.layout()),
        "source" => encode(texture.source().slot()),
        _ => return Err(no_such_property(name)),
    })
}

#[wasm_bindgen]
pub fn release_texture(id: u32) {
    arena::with(|arena| arena.textures.release(id));
}

//! Textures. Each function that makes one returns its number, which holds it until it is released.

use quadrille::{FrameLayout, Image, SceneError, Texture};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::wire::{Access, Cursor, Wire, decode, encode, no_such_property};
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
pub fn restyle_texture(id: u32) -> Result<u32> {
    let next = &mut Cursor::default();
    share(get(id)?.with_sampling(Wire::take(next)).with_resolution(Wire::take(next)))
}

#[wasm_bindgen]
pub fn cut_frame(id: u32) -> Result<u32> {
    share(get(id)?.frame(decode::<FrameLayout>()))
}

#[wasm_bindgen]
pub fn cut_grid(id: u32) -> Result<Vec<u32>> {
    let frames = get(id)?.grid(decode())?;
    arena::with(|arena| Ok(frames.iter().map(|frame| arena.share_texture(frame.clone())).collect()))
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
pub enum TextureProperty {
    Width = "width",
    Height = "height",
    PixelWidth = "pixelWidth",
    PixelHeight = "pixelHeight",
    Resolution = "resolution",
    Sampling = "sampling",
    Layout = "layout",
    Source = "source",
}

#[wasm_bindgen]
pub fn texture_property(id: u32, name: TextureProperty, _: Access) -> Result {
    let texture = get(id)?;
    match name {
        TextureProperty::Width => encode(texture.size().x),
        TextureProperty::Height => encode(texture.size().y),
        TextureProperty::PixelWidth => encode(texture.pixel_size().x),
        TextureProperty::PixelHeight => encode(texture.pixel_size().y),
        TextureProperty::Resolution => encode(texture.resolution()),
        TextureProperty::Sampling => encode(texture.sampling()),
        TextureProperty::Layout => encode(*texture.layout()),
        TextureProperty::Source => encode(texture.source().slot()),
        _ => return Err(no_such_property()),
    }
    Ok(())
}

#[wasm_bindgen]
pub fn release_texture(id: u32) {
    arena::with(|arena| arena.textures.release(id));
}

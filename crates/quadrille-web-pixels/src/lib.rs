//! Files in, RGBA pixels out. It keeps no state and knows nothing of the core module.

#![cfg(target_family = "wasm")]

use js_sys::{Array, Uint8Array};
use quadrille_scene::Image;
use wasm_bindgen::prelude::*;

/// The JSON of an Aseprite file's or a GIF's `AtlasData`, and then the image of each page.
#[cfg(feature = "flipbooks")]
#[wasm_bindgen(unchecked_return_type = "[string, ...[width: number, data: Uint8Array][]]")]
pub fn decode(file: &[u8]) -> Result<Array, JsError> {
    let (data, pages) = quadrille_assets::decode_flipbook(file)?;
    Ok([JsValue::from(serde_json::to_string(&data)?)]
        .into_iter()
        .chain(pages.iter().map(|page| pair(page).into()))
        .collect())
}

/// A PNG, JPEG or WebP image as it is stored. A browser would multiply it by its alpha, even if that was done already.
#[cfg(feature = "images")]
#[wasm_bindgen(js_name = decodeImage, unchecked_return_type = "[width: number, data: Uint8Array]")]
pub fn decode_image(file: &[u8]) -> Result<Array, JsError> {
    Ok(pair(&quadrille_assets::decode_image(file)?))
}

fn pair(image: &Image) -> Array {
    Array::of2(&image.width().into(), &Uint8Array::from(image.pixels()))
}

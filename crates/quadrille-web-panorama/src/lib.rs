//! Radiance files and floats in, packed pixels out. It keeps no state and knows nothing of the core module.

#![cfg(target_family = "wasm")]

use quadrille_assets::{AssetError, decode_hdr, pack_radiance};
use quadrille_scene::{Image, SceneError};
use wasm_bindgen::prelude::*;

/// The pixels of a file, followed by the four bytes of its width, lowest first.
#[wasm_bindgen]
pub fn decode(file: &[u8]) -> Result<Vec<u8>, Refusal> {
    let image = decode_hdr(file)?;
    Ok([image.pixels(), &image.width().to_le_bytes()].concat())
}

/// The pixels for three or four floats each.
#[wasm_bindgen]
pub fn pack(width: u32, height: u32, floats: &[f32]) -> Result<Vec<u8>, Refusal> {
    Ok(pack_radiance(width, height, floats).map(Image::into_pixels)?)
}

/// Thrown as a `RangeError` if a limit is the cause.
pub struct Refusal(AssetError);

impl From<AssetError> for Refusal {
    fn from(error: AssetError) -> Self {
        Self(error)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(error): Refusal) -> Self {
        match error {
            AssetError::TooLarge { .. } | AssetError::Scene(SceneError::ImageSize { .. }) => {
                js_sys::RangeError::new(&error.to_string()).into()
            }
            _ => JsError::from(error).into(),
        }
    }
}

//! SVG files in, plain data out. It knows nothing of the core module.

#![cfg(target_family = "wasm")]

use quadrille_assets::{Svg, SvgData};
use wasm_bindgen::prelude::*;

/// What a file draws.
#[wasm_bindgen]
pub struct Drawing(SvgData);

#[wasm_bindgen]
impl Drawing {
    /// Reads a file's bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], resolution: Option<f64>) -> Result<Self, JsError> {
        Ok(Self(Svg::parse(file)?.data(resolution.unwrap_or(Svg::RESOLUTION))?))
    }

    /// All but its pictures.
    pub fn json(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0)?)
    }

    /// In pixels.
    pub fn picture_width(&self, index: usize) -> u32 {
        self.0.pictures[index].width()
    }

    /// With straight alpha.
    pub fn picture_pixels(&self, index: usize) -> Vec<u8> {
        self.0.pictures[index].pixels().to_vec()
    }
}

//! Bitmap font files in, plain data out. It knows nothing of the core module.

#![cfg(target_family = "wasm")]

use quadrille_assets::{BitmapFontData, BitmapFontKind, BitmapFontOptions};
use quadrille_scene::Image;
use wasm_bindgen::prelude::*;

/// A font's file, and the pages that it has been given.
#[wasm_bindgen]
pub struct FontFile {
    data: BitmapFontData,
    pages: Vec<Image>,
}

#[wasm_bindgen]
impl FontFile {
    /// Reads a file's bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Self, JsError> {
        Ok(Self { data: BitmapFontData::parse(file)?, pages: Vec::new() })
    }

    /// The paths of its images.
    pub fn page_names(&self) -> Vec<String> {
        self.data.pages.clone()
    }

    /// Takes the next page, with straight alpha.
    pub fn add_page(&mut self, width: u32, height: u32, pixels: Vec<u8>) -> Result<(), JsError> {
        self.pages.push(Image::new(width, height, pixels)?);
        Ok(())
    }

    /// Makes the pages uniform, and gives the font's data as JSON. `kind` counts through plain, SDF and MSDF.
    pub fn prepare(&mut self, kind: Option<usize>, range: Option<f32>) -> Result<String, JsError> {
        let kinds = [BitmapFontKind::Plain, BitmapFontKind::Sdf, BitmapFontKind::Msdf];
        let options = BitmapFontOptions {
            kind: kind.and_then(|index| kinds.get(index).copied()),
            range,
            sampling: None,
        };
        self.pages = self.data.prepare(std::mem::take(&mut self.pages), &options)?;
        Ok(serde_json::to_string(&self.data)?)
    }

    /// In pixels.
    pub fn page_width(&self, index: usize) -> u32 {
        self.pages[index].width()
    }

    /// With straight alpha.
    pub fn page_pixels(&self, index: usize) -> Vec<u8> {
        self.pages[index].pixels().to_vec()
    }
}

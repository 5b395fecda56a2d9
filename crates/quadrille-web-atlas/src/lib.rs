//! Atlas files in, plain data out. It keeps no state and knows nothing of the core module.

#![cfg(target_family = "wasm")]

use quadrille_assets::{AtlasData, flipbook_format, parse_atlas};
use wasm_bindgen::prelude::*;

/// Reads a file into the JSON of an `AtlasData`. A related file is appended to the `earlier` result.
#[wasm_bindgen]
pub fn parse(file: &[u8], earlier: Option<String>) -> Result<String, JsError> {
    let mut data = parse_atlas(file)?;
    if let Some(earlier) = earlier {
        let mut all: AtlasData = serde_json::from_str(&earlier)?;
        all.append(data)?;
        data = all;
    }
    Ok(serde_json::to_string(&data)?)
}

/// Whether a file that begins so holds its own pixels.
#[wasm_bindgen(js_name = isFlipbook)]
pub fn is_flipbook(start: &[u8]) -> bool {
    flipbook_format(start).is_some()
}

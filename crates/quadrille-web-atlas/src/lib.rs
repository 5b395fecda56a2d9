//! Atlas files in, plain data out. It keeps no state and knows nothing of the core module.

#![cfg(target_family = "wasm")]

use quadrille_assets::{AtlasData, parse_atlas};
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

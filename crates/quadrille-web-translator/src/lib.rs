//! WGSL or GLSL in, plain data out. It knows nothing of the core module.

#![cfg(target_family = "wasm")]

use quadrille_shaders::FilterShader;
use quadrille_shaders::users::{Part, UserShader};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Returns the JSON that `web/src/shaders/translator.ts` describes.
#[wasm_bindgen]
pub fn translate(source: &str, is_glsl: bool) -> String {
    let outcome = match if is_glsl { UserShader::from_glsl(source) } else { UserShader::from_wgsl(source) } {
        Ok(UserShader { uniforms, pixels, corners }) => {
            let uniforms =
                uniforms.iter().map(|it| json!({ "name": it.name, "type": it.type_name, "width": it.width }));
            json!({ "uniforms": Value::from_iter(uniforms), "parts": Value::from_iter([pixels].into_iter().chain(corners).map(part)) })
        }
        Err(fault) => json!({ "message": fault.message, "place": fault.place }),
    };
    outcome.to_string()
}

fn part(Part { name, shader: FilterShader { facts, texts, members } }: Part) -> Value {
    json!({
        "members": Value::from_iter(members.iter().map(|it| json!({ "name": it.name, "width": it.width }))),
        "snippet": {
            "name": name,
            "reads": facts.reads as u8,
            "shades": facts.shades,
            "commutes": facts.commutes,
            "usesPoint": facts.uses_point,
            "usesOther": facts.uses_other,
            "looksUp": facts.looks_up,
            "parameters": facts.parameters,
            "wgsl": texts.wgsl,
            "glsl": texts.glsl,
        },
    })
}

//! Particle emitters as JSON, in the form that the TypeScript package takes and gives.

use std::path::Path;

use quadrille_scene::EmitterConfig;
use serde_json::Value;

use crate::error::check_limit;
use crate::{AssetError, Result, file};

/// The largest emitter file.
pub const MAX_EMITTER_BYTES: u64 = 1 << 20;

/// Reads an emitter's JSON. What is left out or null takes its default, and a key that is not known is refused.
pub fn parse_emitter(bytes: &[u8]) -> Result<EmitterConfig> {
    check_limit("bytes", bytes.len() as u64, MAX_EMITTER_BYTES)?;
    let invalid = |cause: &dyn std::fmt::Display| AssetError::InvalidEmitter(cause.to_string());
    let text =
        str::from_utf8(bytes).map_err(|_| invalid(&"it is not UTF-8 text"))?.trim_start_matches('\u{feff}');
    let Value::Object(mut fields) = serde_json::from_str(text).map_err(|cause| invalid(&cause))? else {
        return Err(invalid(&"it is not a JSON object"));
    };
    fields.retain(|_, value| !value.is_null());
    fields.values_mut().for_each(make_whole);
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|cause| invalid(&cause))
}

/// JavaScript cannot tell `7.0` from `7`, so neither does this.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) = value.as_f64().filter(|&number| f64::from(number as u32) == number) {
                *value = (number as u32).into();
            }
        }
    }
}

/// Reads an emitter's JSON from a file.
pub fn load_emitter(path: impl AsRef<Path>) -> Result<EmitterConfig> {
    file::load(path.as_ref(), MAX_EMITTER_BYTES, |bytes| parse_emitter(&bytes))
}

/// An emitter as JSON, without what is at its default.
pub fn encode_emitter(config: &EmitterConfig) -> String {
    let [mut fields, defaults] = [config, &EmitterConfig::default()].map(|config| serde_json::json!(config));
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|key, value| defaults[key] != *value);
    }
    format!("{fields:#}\n")
}

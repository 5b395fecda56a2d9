//! Shaders that follow their files.
//!
//! A file is read again by its path, and its text compared. That needs no thread, and unlike a watch on the file or a
//! look at its date it cannot miss an editor that saves by renaming, or two saves in one tick.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use super::shader::Versions;
use super::{Shader, ShaderError};
use crate::texture::lock;

struct Followed {
    shader: Weak<Mutex<Versions>>,
    file: PathBuf,
    /// What it last held, whether or not that compiled.
    text: String,
}

static FOLLOWED: Mutex<Vec<Followed>> = Mutex::new(Vec::new());

impl Shader {
    /// Reads a `.wgsl` file, or a `.glsl`, `.frag` or `.fs` one. A renderer reloads it whenever it is saved, and
    /// uniforms keep their values by name. A save that does not compile is the error of one frame, and changes nothing.
    pub fn load(file: impl AsRef<Path>) -> Result<Self, ShaderError> {
        let unreadable = |error: std::io::Error| ShaderError::File {
            file: file.as_ref().into(),
            message: error.to_string(),
        };
        let file = std::path::absolute(&file).map_err(unreadable)?;
        let text = std::fs::read_to_string(&file).map_err(unreadable)?;
        let shader = translate(&file, &text)?;
        lock(&FOLLOWED).push(Followed { shader: Arc::downgrade(&shader.0), file, text });
        Ok(shader)
    }
}

/// Reloads the shaders whose files have changed. A renderer does this a few times a second. After an error, the rest
/// wait for the next call.
pub fn reload_shaders() -> Result<(), ShaderError> {
    let mut followed = lock(&FOLLOWED);
    followed.retain(|entry| entry.shader.strong_count() > 0);
    for Followed { shader, file, text } in followed.iter_mut() {
        // In the middle of a save, a file is missing or empty.
        let Some(new) = std::fs::read_to_string(&file).ok().filter(|new| !new.is_empty() && new != text)
        else {
            continue;
        };
        *text = new;
        let code = translate(file, text)?.latest();
        shader.upgrade().into_iter().for_each(|shader| Shader(shader).replace(code));
    }
    Ok(())
}

fn translate(file: &Path, text: &str) -> Result<Shader, ShaderError> {
    let outcome = match file.extension().and_then(|extension| extension.to_str()) {
        Some("wgsl") => Shader::wgsl(text),
        Some("glsl" | "frag" | "fs") => Shader::glsl(text),
        _ => Err(ShaderError::File {
            file: file.into(),
            message: "its name must end in .wgsl, .glsl, .frag or .fs".into(),
        }),
    };
    outcome.map_err(|error| match error {
        ShaderError::Compile { place, message, .. } => {
            ShaderError::Compile { file: Some(file.into()), place, message }
        }
        other => other,
    })
}

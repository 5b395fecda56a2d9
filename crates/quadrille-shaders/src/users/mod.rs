//! Translates the shaders that users bring, at run time.
//!
//! Whatever its language, a shader ends as a filter's WGSL, which [`FilterShader`] translates as it does the library's.
//! The way there is by edits to its tokens, and not to its tree, since naga must accept the text before there is one.
//! Each edit is remembered, so that an error names a place in what the user wrote.

mod fault;
mod glsl;
mod tokens;
mod uniforms;
mod wgsl;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub use fault::Fault;
pub use uniforms::Uniform;

use crate::FilterShader;

const MOST_BYTES: usize = 1 << 20;

/// A user's shader, translated.
///
/// The members of its parts are `u0`, `u1` and so on for its uniforms, and the frame's numbers. Two of those are
/// users' alone: `frame.margin` is the reach in fractions of the frame, and `frame.clock` is the clock's 65,536s of
/// seconds, its other whole seconds, and the rest.
#[derive(Clone, Debug)]
pub struct UserShader {
    /// In the order that they are declared.
    pub uniforms: Vec<Uniform>,
    /// Its `shade` and its `warp`.
    pub pixels: Part,
    /// Its `vertex`, as a `warp`.
    pub corners: Option<Part>,
}

/// The code for one stage.
#[derive(Clone, Debug)]
pub struct Part {
    /// What all its names begin with. The same source always gives the same name.
    pub name: String,
    /// Its text, and what it takes.
    pub shader: FilterShader,
}

impl UserShader {
    /// Reads WGSL that has `shade`, `warp` or `vertex`.
    pub fn from_wgsl(source: &str) -> Result<Self, Fault> {
        guarded(source, |name| wgsl::translate(source, name, &[]))
    }

    /// Reads GLSL that has `main` or `mainImage`.
    pub fn from_glsl(source: &str) -> Result<Self, Fault> {
        guarded(source, |name| {
            let (text, labels) = glsl::to_wgsl(source)?;
            wgsl::translate(&text, name, &labels).map_err(|fault| Fault::general(fault.message))
        })
    }
}

/// `translate` is given a name for the source.
fn guarded(
    source: &str,
    translate: impl FnOnce(&str) -> Result<UserShader, Fault> + std::panic::UnwindSafe,
) -> Result<UserShader, Fault> {
    if source.len() > MOST_BYTES {
        return Err(Fault::general(format!("a shader can have at most {MOST_BYTES} bytes")));
    }
    let name = format!("user{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(source));
    // naga's GLSL front end has constructs that it meets with a panic.
    std::panic::catch_unwind(move || translate(&name))
        .unwrap_or_else(|_| Err(Fault::general("the shader has something that cannot be translated")))
}

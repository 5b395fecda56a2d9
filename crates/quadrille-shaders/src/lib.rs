//! Translates shaders into the text that each back end takes. Build scripts run it on the built-in ones.

mod filter;
mod languages;
pub mod minify;
mod snippet;
#[cfg(feature = "users")]
pub mod users;

pub use filter::{FilterShader, Member};
pub use languages::{glsl_texture_name, parse, to_glsl};
pub use naga;
pub use snippet::{Facts, Reads, Texts, declarations};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

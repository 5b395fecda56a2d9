//! Shaders of the user's own: as filters, as sprites' materials, and as nodes.
//!
//! A [`Shader`] becomes a [`Program`](crate::shading::Program) like any of the library's, so a renderer pads and fuses
//! its filter with no special case. It is a handle, because its code can be replaced while filters and materials hold
//! it: by a saved file, or because a driver refused it. A count of such events, which every scene watches, stands in for
//! the edits that nobody made.

mod code;
mod error;
#[cfg(all(feature = "translator", not(target_family = "wasm")))]
mod files;
mod filter;
mod material;
mod nodes;
mod rehearsal;
mod shader;
#[cfg(feature = "translator")]
mod translation;
mod value;

pub use code::Uniform;
pub use error::ShaderError;
#[cfg(all(feature = "translator", not(target_family = "wasm")))]
pub use files::reload_shaders;
pub use filter::ShaderFilter;
pub use material::{Material, MaterialWatch};
pub use nodes::{Coated, ShaderNode, TakesMaterial};
pub use shader::Shader;
pub(crate) use shader::shader_epoch;
pub use value::UniformValue;

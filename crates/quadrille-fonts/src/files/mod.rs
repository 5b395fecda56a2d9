//! Font files: opened and checked once, shaped with HarfRust, and painted from what Skrifa reads.

mod check;
mod container;
mod error;
mod file_face;
mod font_file;
mod member;
mod paint;
pub(crate) mod repertoire;
pub(crate) mod runs;
mod shaper;

pub use container::{MAX_FONT_BYTES, is_font};
pub use error::FontError;
pub use font_file::{Axis, FontFile};
#[cfg(not(target_family = "wasm"))]
pub(crate) use {check::open, file_face::FileFace};

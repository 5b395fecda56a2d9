//! Sources of glyphs. A source shapes a word and paints a glyph; it keeps no pictures, and knows nothing of lines.

mod face;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "samples")]
pub mod samples;
#[cfg(all(feature = "files", not(target_family = "wasm")))]
mod system;

pub use face::{Brush, Face, Glyph, Ink, Metrics, OPTICAL_SIZE, Typeface, Word};
#[cfg(feature = "files")]
pub use files::{Axis, FontError, FontFile, MAX_FONT_BYTES, is_font};
#[cfg(all(feature = "files", not(target_family = "wasm")))]
pub use system::SystemFonts;

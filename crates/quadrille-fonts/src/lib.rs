//! Sources of glyphs. A source shapes a word and paints a glyph; it keeps no pictures, and knows nothing of lines.

mod face;

pub use face::{Brush, Face, Glyph, Ink, Metrics, OPTICAL_SIZE, Typeface, Word};

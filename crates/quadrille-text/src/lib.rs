//! Text layout, written once over any source of glyphs.
//!
//! A [`Layout`] cuts text into short *words*, which a [`Shaper`] has shaped before or asks a face to, and then fills
//! lines with them. Each digit is a word, so a number that changes in every frame meets nothing new.

#[cfg(target_family = "wasm")]
mod canvas;
mod family;
mod index;
mod layout;
mod shaper;
mod unicode;

#[cfg(target_family = "wasm")]
pub use canvas::CssFonts;
pub use family::{Family, MAX_TYPEFACES, font_epoch, reload_fonts};
pub use index::Index;
pub use layout::{Flow, Item, Layout, Line, Run, TextAlign};
pub use shaper::{GlyphId, Shaper};
pub use unicode::Direction;

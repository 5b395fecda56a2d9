//! Fonts whose glyphs are pictures, in two steps that a browser can take as well as a file system.
//!
//! 1. [`BitmapFontData::parse`] reads the file, which names the images of its pages.
//! 2. [`BitmapFontData::prepare`] takes those images and undoes the many ways of storing glyphs in them.

mod data;
mod draft;
mod forms;
#[cfg(feature = "images")]
mod load;
mod pages;

pub use data::{
    BitmapFontData, BitmapFontKind, BitmapFontOptions, BitmapGlyphData, MAX_BITMAP_FONT_BYTES,
    MAX_BITMAP_FONT_GLYPHS, MAX_BITMAP_FONT_KERNINGS, MAX_BITMAP_FONT_PAGES,
};
pub use forms::is_bitmap_font;
#[cfg(feature = "images")]
pub use load::load_bitmap_font_data;

fn invalid(cause: impl ToString) -> crate::AssetError {
    crate::AssetError::InvalidBitmapFont(cause.to_string())
}

fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

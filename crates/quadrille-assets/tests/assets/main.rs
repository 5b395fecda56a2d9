//! Images and atlases, through the public API.

mod atlas;
mod atlas_formats;
mod bitmap_font_pages;
mod bitmap_fonts;
mod corpus;
mod emitters;
mod flipbooks;
mod images;
mod loading;
mod maps;
mod panoramas;
mod svg;

use quadrille_scene::{Color, Image};

/// Every pixel differs, and tells where it was.
fn gradient(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| Color::new(x as u8 * 10, y as u8 * 10, 0, 255)).unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: quadrille_assets::Result<T>, phrases: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message:?} lacks one of {phrases:?}");
}

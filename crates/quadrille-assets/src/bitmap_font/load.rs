//! Following a bitmap font's file to its images.

use std::path::Path;

use quadrille_scene::Image;

use super::{BitmapFontData, BitmapFontOptions, MAX_BITMAP_FONT_BYTES};
use crate::{Result, file, load_image};

/// Reads a bitmap font's file and the images that it names, and [prepares](BitmapFontData::prepare) them.
pub fn load_bitmap_font_data(
    path: impl AsRef<Path>,
    options: &BitmapFontOptions,
) -> Result<(BitmapFontData, Vec<Image>)> {
    let path = path.as_ref();
    let load_page = |page: &String| {
        load_image(if page.is_empty() { path.with_extension("png") } else { path.with_file_name(page) })
    };
    file::load(path, MAX_BITMAP_FONT_BYTES, |bytes| {
        let mut data = BitmapFontData::parse(&bytes)?;
        let pages = data.prepare(data.pages.iter().map(load_page).collect::<Result<_>>()?, options)?;
        Ok((data, pages))
    })
}

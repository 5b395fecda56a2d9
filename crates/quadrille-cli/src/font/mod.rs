//! Font files: telling them from other files, and what they hold.

mod specimen;
mod summary;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use quadrille::assets::{self, BitmapFontData, BitmapFontKind, BitmapFontOptions, FontFile};
use quadrille::prelude::*;

use crate::source::has_extension;
pub use specimen::Specimen;
pub use summary::Summary;

const OUTLINE_EXTENSIONS: [&str; 6] = ["ttf", "otf", "ttc", "otc", "woff", "woff2"];

/// What a bitmap font's file may leave unsaid.
#[derive(Args)]
pub struct FontOptions {
    /// For a bitmap font: what its pages hold [default: as its file says, or as they look]
    #[arg(long, value_name = "KIND")]
    font_kind: Option<KindName>,
    /// For a distance-field font: the texels that its field spans [default: as its file says, or measured]
    #[arg(long, value_name = "TEXELS", allow_negative_numbers = true, value_parser = parse_range)]
    range: Option<f32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    Plain,
    Sdf,
    Msdf,
}

pub struct LoadedFont {
    /// Its own, or else its file's.
    name: String,
    glyphs: Glyphs,
}

enum Glyphs {
    Outlines(FontFile),
    Bitmap {
        data: BitmapFontData,
        /// These are prepared for drawing, which makes several of each image of a channel-packed font.
        pages: Vec<Image>,
        /// The images that its file names.
        images: Vec<String>,
    },
}

impl FontOptions {
    /// `None` if the file, which has this `start`, is not meant as a font. `note` is told each file of one that is.
    pub fn load(
        &self,
        path: &Path,
        start: &[u8],
        mut note: impl FnMut(PathBuf),
    ) -> Result<Option<LoadedFont>> {
        let is_outlines = assets::is_font(start);
        let is_bitmap = !is_outlines && (has_extension(path, &["fnt"]) || assets::is_bitmap_font(start));
        ensure!(
            is_bitmap || self.font_kind.is_none() && self.range.is_none(),
            "--font-kind and --range are for bitmap fonts, and {} is not one",
            path.display()
        );
        if !(is_bitmap || is_outlines || has_extension(path, &OUTLINE_EXTENSIONS)) {
            return Ok(None);
        }
        note(path.into());
        let glyphs = if is_bitmap {
            self.load_bitmap(path, start, note)?
        } else {
            Glyphs::Outlines(assets::load_font_file(path)?)
        };
        let own_name = match &glyphs {
            Glyphs::Outlines(file) => file.family(),
            Glyphs::Bitmap { data, .. } => &data.name,
        };
        let name = match own_name.trim() {
            "" => path.file_stem().unwrap_or_default().display().to_string(),
            name => name.into(),
        };
        Ok(Some(LoadedFont { name, glyphs }))
    }

    fn load_bitmap(&self, path: &Path, bytes: &[u8], mut note: impl FnMut(PathBuf)) -> Result<Glyphs> {
        // The images are noted even if one is missing, so that a viewer sees it arrive.
        let mut images = BitmapFontData::parse(bytes).map(|data| data.pages).unwrap_or_default();
        for image in &mut images {
            if image.is_empty() {
                *image = path.with_extension("png").file_name().unwrap_or_default().display().to_string();
            }
            note(path.with_file_name(image));
        }
        let kind = self.font_kind.map(|name| match name {
            KindName::Plain => BitmapFontKind::Plain,
            KindName::Sdf => BitmapFontKind::Sdf,
            KindName::Msdf => BitmapFontKind::Msdf,
        });
        let options = BitmapFontOptions { kind, range: self.range, sampling: None };
        let (data, pages) = assets::load_bitmap_font_data(path, &options)?;
        Ok(Glyphs::Bitmap { data, pages, images })
    }
}

impl LoadedFont {
    /// In order.
    fn characters(&self) -> Vec<char> {
        match &self.glyphs {
            Glyphs::Outlines(file) => file.characters(),
            Glyphs::Bitmap { data, .. } => data.glyphs.iter().filter_map(|glyph| glyph.character).collect(),
        }
    }
}

fn parse_range(text: &str) -> Result<f32> {
    let range: f32 = text.parse()?;
    ensure!(range > 0.0 && range.is_finite(), "give a number above zero");
    Ok(range)
}

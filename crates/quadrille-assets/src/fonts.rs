//! Font files of every kind, as fonts that a text can use.

use std::path::Path;

use quadrille_fonts::{FontFile, MAX_FONT_BYTES};
use quadrille_scene::{BitmapFont, BitmapGlyph, Font, Image, PixelRect, Sampling, Texture};

use crate::{BitmapFontData, BitmapFontOptions, Result, file, is_bitmap_font, load_bitmap_font_data};

/// Reads a TTF, OTF, TTC, WOFF or WOFF2 file.
pub fn decode_font(bytes: impl Into<Vec<u8>>) -> Result<Font> {
    Ok(Font::new(FontFile::parse(bytes.into())?))
}

/// Reads a file that [`decode_font`] takes, or a bitmap font and its pages.
pub fn load_font(path: impl AsRef<Path>) -> Result<Font> {
    let outlines = file::load(path.as_ref(), MAX_FONT_BYTES as u64, |bytes| {
        let is_bitmap = is_bitmap_font(&bytes)
            || path.as_ref().extension().is_some_and(|it| it.eq_ignore_ascii_case("fnt"));
        (!is_bitmap).then(|| decode_font(bytes)).transpose()
    })?;
    outlines.map_or_else(|| load_bitmap_font(path, &BitmapFontOptions::default()), Ok)
}

/// Reads a font file, to look into it, fix its variations or combine it with others before [`Font::new`] takes it.
pub fn load_font_file(path: impl AsRef<Path>) -> Result<FontFile> {
    file::load(path.as_ref(), MAX_FONT_BYTES as u64, |bytes| Ok(FontFile::parse(bytes)?))
}

/// Reads a bitmap font and its pages.
pub fn load_bitmap_font(path: impl AsRef<Path>, options: &BitmapFontOptions) -> Result<Font> {
    let (data, pages) = load_bitmap_font_data(path, options)?;
    data.to_font(pages, options.sampling)
}

impl BitmapFontData {
    /// The font, given the pages that [`prepare`](Self::prepare) returned. Unless `sampling` says otherwise, one that
    /// was made without smoothing is sampled as pixel art.
    pub fn to_font(&self, pages: Vec<Image>, sampling: Option<Sampling>) -> Result<Font> {
        let glyphs = self.glyphs.iter().filter_map(|glyph| {
            let [x, y, width, height] = glyph.region;
            Some(BitmapGlyph {
                character: glyph.character?,
                page: glyph.page,
                region: PixelRect::new(x, y, width, height),
                offset: glyph.offset.into(),
                advance: glyph.advance,
            })
        });
        let kernings = self.kernings.iter().filter_map(|&(before, after, kerning)| {
            Some((char::from_u32(before)?, char::from_u32(after)?, kerning))
        });
        let Self { size, line_height, base, .. } = *self;
        let font =
            BitmapFont { size, line_height, base, glyphs: glyphs.collect(), kernings: kernings.collect() };
        let sampling = sampling.unwrap_or(if self.is_smooth { Sampling::Linear } else { Sampling::PixelArt });
        Ok(match self.field_range {
            Some(range) => Font::from_distance_field(&font, pages, range)?,
            None => {
                let pages: Vec<_> =
                    pages.into_iter().map(|page| Texture::new(page).with_sampling(sampling)).collect();
                Font::from_pages(&font, &pages)?
            }
        })
    }
}

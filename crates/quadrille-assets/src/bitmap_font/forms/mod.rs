//! Tells a file's form by its contents. Each form is a module that hands records to a [`Draft`].

mod atlas_gen;
mod attributes;
mod binary;
mod json;
mod text;
mod xml;

use std::borrow::Cow;

use super::draft::Draft;
use super::{BitmapFontData, MAX_BITMAP_FONT_BYTES, invalid};
use crate::Result;
use crate::document::Value;
use crate::error::check_limit;

impl BitmapFontData {
    /// Reads AngelCode's BMFont as text, XML, binary or JSON, or the JSON of msdf-atlas-gen. Text may be in
    /// UTF-8, Latin-1, or UTF-16 with a byte-order mark.
    ///
    /// The limits are [`MAX_BITMAP_FONT_BYTES`], [`MAX_BITMAP_FONT_GLYPHS`](super::MAX_BITMAP_FONT_GLYPHS),
    /// [`MAX_BITMAP_FONT_KERNINGS`](super::MAX_BITMAP_FONT_KERNINGS) and
    /// [`MAX_BITMAP_FONT_PAGES`](super::MAX_BITMAP_FONT_PAGES).
    ///
    /// ```
    /// let font = quadrille_assets::BitmapFontData::parse(
    ///     br#"common lineHeight=10 base=8
    ///         page id=0 file="tiny.png"
    ///         char id=65 x=0 y=0 width=5 height=7 xoffset=0 yoffset=1 xadvance=6"#,
    /// )?;
    /// assert_eq!((font.glyphs[0].character, font.pages[0].as_str()), (Some('A'), "tiny.png"));
    /// # Ok::<(), quadrille_assets::AssetError>(())
    /// ```
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        check_limit("bytes", bytes.len() as u64, MAX_BITMAP_FONT_BYTES)?;
        let mut draft = Draft::default();
        if binary::is_font(bytes) {
            binary::read(bytes, &mut draft)?;
        } else {
            let text = decode(bytes);
            match text.trim_start().chars().next() {
                None => Err(invalid("it is empty")),
                Some('<') => xml::read(&text, &mut draft),
                Some('{') => json::read(&text, &mut draft),
                _ if text::is_font(&text) => text::read(&text, &mut draft),
                _ => Err(invalid("it is not BMFont's text, XML, binary or JSON")),
            }?;
        }
        draft.finish().map_err(invalid)
    }
}

/// Whether a file is meant as a bitmap font, rather than an atlas, a map or anything else. It may yet be damaged.
pub fn is_bitmap_font(bytes: &[u8]) -> bool {
    binary::is_font(bytes) || {
        let text = decode(&bytes[..bytes.len().min(MAX_BITMAP_FONT_BYTES as usize)]);
        match text.trim_start().chars().next() {
            Some('<') => xml::is_font(&text),
            Some('{') => json::is_font(&text),
            _ => text::is_font(&text),
        }
    }
}

/// BMFont writes names in the system's code page, for which Latin-1 is the best guess.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => String::from_utf16le_lossy(rest).into(),
        [0xfe, 0xff, rest @ ..] => String::from_utf16be_lossy(rest).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest),
        _ => {
            str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::from)
        }
    }
}

fn record<'a>(members: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::Object(members.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

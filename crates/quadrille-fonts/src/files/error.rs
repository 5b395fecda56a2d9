use super::MAX_FONT_BYTES;

/// Why a font, or a variation of one, was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages explain the variants")]
pub enum FontError {
    #[error("the font file is empty")]
    Empty,
    #[error("not a font, but an HTML or XML page")]
    Markup,
    #[error("not a TTF, OTF, TTC, WOFF or WOFF2 font")]
    UnknownFormat,
    #[error("a font of {bytes} bytes is more than the limit of {MAX_FONT_BYTES}")]
    TooLarge { bytes: u64 },
    #[error("the font is truncated: the file has {length} bytes, but its {part} ends at {end}")]
    Truncated { part: String, end: u64, length: u64 },
    #[error("the {format} font does not decompress")]
    Compression { format: &'static str },
    #[error("the font is damaged: it claims to have {count} {what}")]
    InvalidCount { what: &'static str, count: u32 },
    #[error("the font has no `{0}` table")]
    MissingTable(&'static str),
    #[error("the font's `{0}` table is damaged")]
    InvalidTable(&'static str),
    #[error("the font has no glyphs: it needs a `glyf`, `CFF `, `CFF2`, `CBDT` or `sbix` table")]
    NoGlyphs,
    #[error("the font has no axis {axis:?}; {}", list(axes))]
    UnknownAxis { axis: String, axes: Vec<String> },
    #[error("the axis {axis:?} cannot be set to {value}")]
    InvalidVariation { axis: String, value: f32 },
}

fn list(axes: &[String]) -> String {
    if axes.is_empty() { "it is not a variable font".into() } else { format!("it has {}", axes.join(", ")) }
}

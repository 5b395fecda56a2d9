//! The paths of fonts for tests, by role. They are Debian's, and `cargo xtask test` installs them.

/// DejaVu Sans, which has kerning and ligatures.
pub const LATIN: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
/// Noto Sans, whose bold and italic follow.
pub const REGULAR: &str = "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf";
/// Noto Sans Bold.
pub const BOLD: &str = "/usr/share/fonts/truetype/noto/NotoSans-Bold.ttf";
/// Noto Sans Italic.
pub const ITALIC: &str = "/usr/share/fonts/truetype/noto/NotoSans-Italic.ttf";
/// Noto Sans Arabic.
pub const ARABIC: &str = "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf";
/// Noto Sans Hebrew.
pub const HEBREW: &str = "/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf";
/// Noto Sans Devanagari.
pub const DEVANAGARI: &str = "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf";
/// Noto Sans Thai.
pub const THAI: &str = "/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf";
/// WenQuanYi Micro Hei, the first family of a collection.
pub const CHINESE: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
/// Noto Color Emoji, whose glyphs are PNG images.
pub const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
/// Inter, with the axes `wght` and `slnt`.
pub const VARIABLE: &str = "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf";
/// Cantarell, which has CFF outlines.
pub const OTF: &str = "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf";
/// [`LATIN`] as WOFF.
pub const WOFF: &str = "/usr/share/fonts/woff/dejavu/DejaVuSans.woff";
/// [`LATIN`] as WOFF2.
pub const WOFF2: &str = "/usr/share/fonts/woff2/dejavu/DejaVuSans.woff2";

/// The bytes of one of these fonts.
///
/// # Panics
/// If it is not installed.
pub fn read(path: &str) -> Vec<u8> {
    std::fs::read(path).unwrap_or_else(|error| panic!("{path}: {error}; `cargo xtask test` installs it"))
}

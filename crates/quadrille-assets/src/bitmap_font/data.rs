//! What a bitmap font's file says, in the same terms whatever its form.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

/// The largest bitmap font file, its images aside.
pub const MAX_BITMAP_FONT_BYTES: u64 = 1 << 25;
/// The most glyphs in a bitmap font.
pub const MAX_BITMAP_FONT_GLYPHS: u64 = 1 << 17;
/// The most kerning pairs in a bitmap font.
pub const MAX_BITMAP_FONT_KERNINGS: u64 = 1 << 19;
/// The most pages in a bitmap font's file. Preparing a channel-packed font makes several of each.
pub const MAX_BITMAP_FONT_PAGES: u64 = 1 << 8;

/// A bitmap font without its pixels. Lengths are in the pixels of its pages, and y points down from the
/// top of a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BitmapFontData {
    /// The typeface, or nothing if the file names none.
    pub name: String,
    /// Pixels to an em, as the file gives them. It is above zero.
    pub size: f32,
    /// From one line to the next. It is above zero.
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub base: f32,
    /// The path of each image from the file's folder, with forward slashes. An empty path stands for
    /// the file's own name with `.png`.
    pub pages: Vec<String>,
    /// In the order of their characters, each of which occurs once.
    pub glyphs: Vec<BitmapGlyphData>,
    /// Two code points and what to add to the advance between them. Pairs are in order, and occur once.
    pub kernings: Vec<(u32, u32, f32)>,
    /// For a distance field, the texels over which it goes from black to white.
    pub field_range: Option<f32>,
    /// False for a font that was drawn without antialiasing, as pixel fonts are.
    pub is_smooth: bool,
    #[serde(skip)]
    pub(super) storage: Storage,
}

/// One picture of a bitmap font.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BitmapGlyphData {
    /// None for the picture that stands for every missing character.
    #[serde(serialize_with = "code_point")]
    pub character: Option<char>,
    /// An index into the font's pages.
    pub page: u32,
    /// The x, y, width and height of its pixels. All are zero if it has none.
    pub region: [u32; 4],
    /// From the pen, at the top of the line, to the region's top left.
    pub offset: [f32; 2],
    /// How far it moves the pen.
    pub advance: f32,
}

/// What the pages of a bitmap font hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitmapFontKind {
    /// Pictures of glyphs.
    Plain,
    /// A signed distance field in one channel.
    Sdf,
    /// A signed distance field that is the median of red, green and blue.
    Msdf,
}

/// Overrides what a bitmap font's file and pixels say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BitmapFontOptions {
    /// A single-channel field that its file does not declare needs this, as it looks like a blurred font.
    pub kind: Option<BitmapFontKind>,
    /// The field's full range in texels. Where the file has none either, it is measured from the pixels.
    pub range: Option<f32>,
    /// How its glyphs look when they are enlarged, unless it is a distance field.
    pub sampling: Option<quadrille_scene::Sampling>,
}

/// What a file claims about its images.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Storage {
    pub kind: Option<BitmapFontKind>,
    pub page_size: Option<[u32; 2]>,
    /// Of red, green, blue and alpha.
    pub roles: [Role; 4],
    /// The channel of each glyph that has one to itself.
    pub packed: BTreeMap<Option<char>, usize>,
}

/// What a channel holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Glyph,
    Outline,
    /// The outline in the lower half of its values, and the glyph in the upper.
    Both,
    Constant,
}

impl BitmapGlyphData {
    pub(super) fn is_empty(&self) -> bool {
        self.region[2] == 0 || self.region[3] == 0
    }

    pub(super) fn label(&self) -> String {
        match self.character {
            Some(character) => format!("glyph {} ({character:?})", u32::from(character)),
            None => "glyph -1".into(),
        }
    }

    pub(super) fn missing_page(&self) -> String {
        format!("{} is on page {}, which is not listed", self.label(), self.page)
    }

    pub(super) fn check_within(&self, [width, height]: [u32; 2]) -> Result<(), String> {
        let [x, y, across, down] = self.region;
        if self.is_empty() || (x.saturating_add(across) <= width && y.saturating_add(down) <= height) {
            return Ok(());
        }
        let label = self.label();
        Err(format!("{label}, {across}x{down} at ({x}, {y}), lies outside its page of {width}x{height}"))
    }
}

fn code_point<S: Serializer>(character: &Option<char>, serializer: S) -> Result<S::Ok, S::Error> {
    character.map(u32::from).serialize(serializer)
}

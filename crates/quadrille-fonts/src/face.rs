//! What layout and drawing ask of a font. Lengths are ems unless they say otherwise, and Y points down.

/// A font whose design varies with its size is always given the one for text of this many pixels, so that a zoom
/// changes no line.
pub const OPTICAL_SIZE: f32 = 16.0;

/// A family of faces.
pub trait Typeface: Send + Sync {
    /// The face nearest to a CSS weight, from 1 to 1000, and a slant. What the family lacks may be imitated.
    fn face(&self, weight: u16, is_italic: bool) -> Box<dyn Face>;
}

/// One weight and slant of a typeface.
pub trait Face: Send {
    /// The measures of its lines.
    fn metrics(&self) -> Metrics;

    /// Whether it can draw a grapheme cluster.
    fn has(&mut self, cluster: &str) -> bool;

    /// Appends a word's glyphs from left to right.
    fn shape(&mut self, word: &Word<'_>, glyphs: &mut Vec<Glyph>);

    /// The box around what a glyph paints, or `None` if it paints nothing.
    fn ink(&mut self, glyph: u32) -> Option<Ink>;

    /// Paints part of a glyph, as rows of RGBA with straight alpha. It is white unless it has colours of its own.
    fn paint(&mut self, glyph: u32, brush: &Brush) -> Vec<u8>;

    /// The bytes at which words begin, in a script that puts no spaces between them, such as Thai.
    fn word_starts(&mut self, _text: &str) -> Vec<u32> {
        Vec::new()
    }
}

/// The measures of a face's lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metrics {
    /// From the top of a line down to its baseline.
    pub ascent: f32,
    /// From the baseline down to the bottom.
    pub descent: f32,
}

/// Some text that runs one way and is shaped as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    /// In the order of reading.
    pub text: &'a str,
    /// The byte at which each grapheme cluster starts, and then the length of the text.
    pub clusters: &'a [u32],
    /// Whether it runs from right to left, in which case brackets are mirrored.
    pub is_backward: bool,
    /// Whether its letters join, as Arabic's do.
    pub is_cursive: bool,
    /// Whether its letters will be spaced apart, so that optional ligatures must not form.
    pub is_spaced: bool,
}

/// A glyph of a shaped word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glyph {
    /// What its face knows it by.
    pub id: u32,
    /// The first byte of the text that it stands for.
    pub start: u32,
    /// How far it moves the pen.
    pub advance: f32,
    /// From the pen to its origin.
    pub offset: [f32; 2],
}

/// The left, top, right and bottom of a glyph, from its origin on the baseline.
pub type Ink = [f32; 4];

/// How to paint a glyph. Its lengths are pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// The width and height of the picture, which may show only a small part of a very large glyph.
    pub size: [u32; 2],
    /// Where the glyph's origin lies, from the picture's top left.
    pub origin: [f64; 2],
    /// Pixels to an em.
    pub em: f64,
    /// How far the glyph is grown on every side, with round corners. Only the alpha of a grown glyph is used.
    pub growth: f64,
}

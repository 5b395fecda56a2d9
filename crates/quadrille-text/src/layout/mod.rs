//! Text as lines of placed glyphs. Lengths are the caller's units, from the top left of the text's box.

mod lines;
mod words;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use words::Cursor;

use crate::unicode::{self, Analysis, Direction};
use crate::{GlyphId, Shaper};

/// A further glyph of the character before it.
pub(crate) const CONTINUES: u8 = 1;
/// A character that is drawn by the glyph of one before it.
pub(crate) const GLUED: u8 = 2;
const SPACE: u8 = 4;
const TAB: u8 = 8;
const NEWLINE: u8 = 16;
/// A line may start with it.
const BREAK: u8 = 32;

/// A text this long does not leave its working storage behind.
const LARGE: usize = 1 << 16;
/// Room for this many items is never worth giving back.
const SMALL: usize = 256;

/// Where each line lies across its text's box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextAlign {
    /// On the side that its paragraph is read from.
    #[default]
    Start,
    /// On the other side.
    End,
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
    /// Spread to the width that it was wrapped at. The last line of a paragraph is as for `Start`.
    Justify,
}

/// How text is set in lines.
#[derive(Clone, Copy, Debug)]
pub struct Flow<'a> {
    /// Infinite if lines do not wrap.
    pub wrap_width: f64,
    /// The least width of the box.
    pub min_width: f64,
    /// Where lines lie.
    pub align: TextAlign,
    /// Which way paragraphs run.
    pub direction: Direction,
    /// The height of every line, in place of what its fonts ask for.
    pub line_height: Option<f64>,
    /// Added between lines.
    pub line_spacing: f64,
    /// At least 1.
    pub max_lines: usize,
    /// Ends the last line if there was more.
    pub ellipsis: &'a str,
}

/// A stretch of text in one face and size.
#[derive(Clone)]
pub struct Run {
    /// The byte after its last.
    pub end: usize,
    /// Its face.
    pub shaper: Arc<Shaper>,
    /// Units to an em.
    pub size: f32,
    /// Added after each character.
    pub letter_spacing: f32,
}

/// A character, or a further glyph of one. A character is a grapheme cluster.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// From its line's start to its character's left. Until its line is set, its kerning with the one before.
    pub x: f64,
    /// Its character's first byte.
    pub start: u32,
    /// What is drawn.
    pub glyph: GlyphId,
    /// Its character's width.
    pub advance: f32,
    /// From `x` on the baseline to its glyph's origin.
    pub offset: [f32; 2],
    /// The index of its [`Run`].
    pub run: u16,
    pub(crate) level: u8,
    pub(crate) flags: u8,
}

impl Item {
    pub(crate) const BLANK: Self = Self {
        x: 0.0,
        start: 0,
        glyph: GlyphId::BLANK,
        advance: 0.0,
        offset: [0.0; 2],
        run: 0,
        level: 0,
        flags: 0,
    };

    /// False for a further glyph.
    #[inline(always)]
    pub fn starts_character(&self) -> bool {
        self.flags & CONTINUES == 0
    }

    /// Whether it is a space, a tab or the end of a line.
    pub fn is_space(&self) -> bool {
        self.flags & (SPACE | NEWLINE) != 0
    }

    /// Whether it runs from right to left.
    pub fn is_backward(&self) -> bool {
        self.level & 1 != 0
    }
}

/// One line.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Its items, in the order of reading.
    pub items: Range<usize>,
    /// How many characters come before it.
    pub first_character: usize,
    /// Its left.
    pub x: f64,
    /// Without the spaces at which it was wrapped.
    pub width: f64,
    /// Its top.
    pub top: f64,
    /// Where its glyphs stand.
    pub baseline: f64,
    /// Its bottom.
    pub bottom: f64,
}

/// A text, laid out.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// In the order of reading.
    pub items: Vec<Item>,
    /// There is at least one, once it has been [set](Self::set).
    pub lines: Vec<Line>,
    /// The width and height of its box.
    pub size: [f64; 2],
    /// How many characters its lines have.
    pub characters: usize,
    /// How far from its place on the baseline any item may paint.
    pub reach: f32,
    /// How far outside its box an item's place may lie, as negative spacing can put it.
    pub stray: f64,
    /// The first byte that was left out for the limit on lines.
    pub cut_at: Option<u32>,
}

#[derive(Default)]
struct Scratch {
    analysis: Analysis,
    numbers: Vec<u32>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Layout {
    /// Lays out a text in place of the last. There must be at least one run, and the last must end with the text.
    #[inline]
    pub fn set(&mut self, text: &str, runs: &[Run], flow: &Flow<'_>) {
        let wraps = flow.wrap_width < f64::INFINITY;
        if let [run] = runs
            && !wraps
            && run.letter_spacing >= 0.0
            && flow.direction != Direction::RightToLeft
            && self.items.capacity() <= SMALL
            && let Some(width) = self.place_singles(text.as_bytes(), run)
        {
            return self.set_one_line(width, run, flow);
        }
        self.set_words(text, runs, flow, wraps);
    }

    #[inline(never)]
    fn set_words(&mut self, text: &str, runs: &[Run], flow: &Flow<'_>, wraps: bool) {
        SCRATCH.with_borrow_mut(|scratch| {
            if wraps || !text.is_ascii() || flow.direction == Direction::RightToLeft {
                analyse(text, &runs[0], flow.direction, &mut scratch.analysis);
            } else {
                scratch.analysis.clear();
            }
            self.items.clear();
            (self.reach, self.stray) = (0.0, 0.0);
            let mut cursor = Cursor::default();
            for (index, run) in runs.iter().enumerate() {
                // Runs that differ only in how they are painted are kerned as one.
                if index > 0
                    && !(Arc::ptr_eq(&run.shaper, &runs[index - 1].shaper)
                        && run.size == runs[index - 1].size)
                {
                    cursor.before = words::UNKERNED;
                }
                self.add_words(text, &mut cursor, (index as u16, run), flow.wrap_width, scratch);
            }
            self.set_lines(runs, flow, scratch);
            if text.len() > LARGE {
                *scratch = Scratch::default();
            }
        });
        if self.items.capacity() > self.items.len() * 8 + SMALL {
            self.items.shrink_to_fit();
            self.lines.shrink_to_fit();
        }
    }

    /// Whether a word starts at each byte of the text that was set: whether a line could.
    pub fn word_starts(text: &str, runs: &[Run]) -> impl Fn(u32) -> bool + use<> {
        let mut analysis = Analysis::default();
        analyse(text, &runs[0], Direction::Auto, &mut analysis);
        move |at| analysis.mark(at as usize) & unicode::BREAK != 0
    }
}

#[inline(never)]
fn analyse(text: &str, run: &Run, direction: Direction, analysis: &mut Analysis) {
    analysis.examine(text, direction);
    analysis.find_words(text, &mut |part| run.shaper.lexicon().faces.last().word_starts(part));
}

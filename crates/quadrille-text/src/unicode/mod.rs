//! Finds a text's grapheme clusters, the places where its lines may break, and which way each part runs.
//!
//! Libraries do this with tables that would take a tenth of a web page's budget each, so the tests use them as oracles
//! and the three algorithms share one small table here.

mod breaks;
pub mod class;
mod clusters;
mod direction;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use class::Class;
pub use direction::{BACKWARD_PARAGRAPH, Direction};

// Each run of characters with one class has the distance from the last run's start, in bytes of seven bits, and an
// index into `CLASSES`.
include!(concat!(env!("OUT_DIR"), "/classes.rs"));

/// A cluster starts at this byte.
pub const CLUSTER: u8 = 1;
/// A line may start at this byte.
pub const BREAK: u8 = 2;

/// Characters below this are found without a search.
const DIRECT: usize = 128;

impl Class {
    #[inline(always)]
    pub fn line(self) -> u8 {
        self.0 as u8 & 31
    }

    #[inline(always)]
    pub fn bidi(self) -> u8 {
        (self.0 >> 5) as u8 & 15
    }

    #[inline(always)]
    pub fn cluster(self) -> u8 {
        (self.0 >> 9) as u8 & 7
    }

    #[inline(always)]
    pub fn is(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    pub fn of(character: char) -> Self {
        static TABLE: OnceLock<Vec<u32>> = OnceLock::new();
        let (table, code) = (TABLE.get_or_init(unpack), character as usize);
        let found =
            if code < DIRECT { code } else { table.partition_point(|&run| run as usize >> 8 <= code) - 1 };
        Self(CLASSES[table[found] as usize & 255])
    }
}

/// A word for each run, with its start above its index. Each of the first characters is a run.
fn unpack() -> Vec<u32> {
    let (mut table, mut runs, mut start, mut shift) = (Vec::<u32>::new(), RUNS.iter(), 0, 0);
    for &step in STEPS {
        start += u32::from(step & 127) << shift;
        shift = if step < 128 { 0 } else { shift + 7 };
        if shift == 0 {
            while table.len() < DIRECT.min(start as usize) {
                table.push(table[table.len() - 1] + 256);
            }
            table.push(start << 8 | u32::from(*runs.next().unwrap_or(&0)));
        }
    }
    table
}

/// One character of a text.
#[derive(Clone, Copy)]
struct Letter {
    character: char,
    at: u32,
    class: Class,
}

/// What is known of each byte of a text. A list that is empty has nothing unusual to say.
#[derive(Default)]
pub struct Analysis {
    /// [`CLUSTER`] and [`BREAK`].
    pub marks: Vec<u8>,
    /// The embedding level, which is odd from right to left, and [`BACKWARD_PARAGRAPH`].
    pub levels: Vec<u8>,
    letters: Vec<Letter>,
}

impl Analysis {
    /// Has each byte be a cluster that runs from left to right, with no breaks.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.marks.clear();
        self.levels.clear();
    }

    pub fn examine(&mut self, text: &str, direction: Direction) {
        self.clear();
        self.letters.clear();
        for (at, character) in text.char_indices() {
            self.letters.push(Letter { character, at: at as u32, class: Class::of(character) });
        }
        self.marks.resize(text.len(), 0);
        clusters::mark(&self.letters, &mut self.marks);
        breaks::mark(&self.letters, &mut self.marks);
        if direction::is_mixed(&self.letters, direction) {
            self.levels.resize(text.len(), 0);
            direction::resolve(&self.letters, direction, &mut self.levels);
        }
    }

    #[inline(always)]
    pub fn mark(&self, at: usize) -> u8 {
        *self.marks.as_slice().get(at).unwrap_or(&CLUSTER)
    }

    #[inline(always)]
    pub fn level(&self, at: usize) -> u8 {
        *self.levels.as_slice().get(at).unwrap_or(&0)
    }

    /// Allows breaks where `word_starts` finds words, in each stretch of a script that has no spaces.
    pub fn find_words(&mut self, text: &str, word_starts: &mut dyn FnMut(&str) -> Vec<u32>) {
        let mut first = None;
        for index in 0..=self.letters.len() {
            let letter = self.letters.get(index);
            let at = letter.map_or(text.len(), |letter| letter.at as usize);
            if letter.is_some_and(|letter| letter.class.line() == class::line::UNSPACED) {
                first.get_or_insert(at);
            } else if let Some(first) = first.take() {
                for start in word_starts(&text[first..at]) {
                    if let Some(mark @ &mut CLUSTER) = self.marks[first..at].get_mut(start as usize)
                        && start > 0
                    {
                        *mark |= BREAK;
                    }
                }
            }
        }
    }
}

//! Cuts a run into words, and appends their items.

use quadrille_fonts::Word;

use super::{BREAK, CONTINUES, GLUED, Item, Layout, NEWLINE, Run, SPACE, Scratch, TAB};
use crate::shaper::Lexicon;
use crate::unicode::class::{CURSIVE, Class, INVISIBLE, line};
use crate::unicode::{self, Analysis, CLUSTER};

/// A word is cut at the first cluster past this many bytes, so that the work for each is bounded.
const LONGEST_WORD: usize = 96;
/// Fonts do not kern the characters from here on, most of which are ideographs and emoji.
const UNKERNED: char = '\u{3400}';
const SPACES_IN_TAB: f32 = 8.0;
/// Stands for a character that is not kerned.
const NONE: char = '\0';

/// A run that is being cut.
struct Cutter<'a> {
    text: &'a str,
    run: &'a Run,
    run_index: u16,
    wrap_width: f64,
    analysis: &'a Analysis,
    lexicon: &'a mut Lexicon,
    clusters: &'a mut Vec<u32>,
    items: &'a mut Vec<Item>,
}

impl Layout {
    /// Adds the run's words from the byte `at`, and returns where they end. A cluster is never cut, so that may be past
    /// the run.
    pub(super) fn add_words(
        &mut self,
        text: &str,
        at: usize,
        (run_index, run): (u16, &Run),
        wrap_width: f64,
        Scratch { analysis, numbers: clusters }: &mut Scratch,
    ) -> usize {
        let (lexicon, items) = (&mut *run.shaper.lexicon(), &mut self.items);
        let end = Cutter { text, run, run_index, wrap_width, analysis, lexicon, clusters, items }.run(at);
        if lexicon.reach * run.size > self.reach {
            self.reach = lexicon.reach * run.size;
        }
        if run.letter_spacing < 0.0 {
            self.stray -= f64::from(run.letter_spacing) * (end - at) as f64;
        }
        end
    }
}

impl Cutter<'_> {
    #[inline(always)]
    fn run(&mut self, mut at: usize) -> usize {
        let (bytes, &Run { end, size, letter_spacing, .. }) = (self.text.as_bytes(), self.run);
        let (mut before, mut level_before) = (NONE, 0);
        while at < end {
            let (byte, level) = (bytes[at], self.analysis.level(at));
            if std::mem::replace(&mut level_before, level) != level {
                before = NONE;
            }
            let single = if byte < 128 { &self.lexicon.singles[usize::from(byte)] } else { &None };
            match *single {
                Some(single) if level & 1 == 0 && self.analysis.mark(at + 1) & CLUSTER != 0 => {
                    let kerning =
                        if before == NONE { 0.0 } else { self.lexicon.kerning(before, byte.into(), false) };
                    self.items.push(Item {
                        x: (kerning * size).into(),
                        start: at as u32,
                        glyph: single.glyph,
                        advance: single.advance * size + letter_spacing,
                        offset: [single.offset[0] * size, single.offset[1] * size],
                        run: self.run_index,
                        level,
                        flags: single.flags | self.break_flag(at),
                    });
                    (at, before) = (at + 1, byte.into());
                }
                _ => (at, before) = self.add_word(at, before),
            }
        }
        at
    }

    #[inline(always)]
    fn break_flag(&self, at: usize) -> u8 {
        (self.analysis.mark(at) & unicode::BREAK) * (BREAK / unicode::BREAK)
    }

    fn is_word_by_itself(&self, character: char, class: Class) -> bool {
        character.is_ascii_digit()
            || character.is_ascii() && self.lexicon.is_by_letter
            || matches!(class.line(), line::SPACE | line::NEWLINE | line::IDEOGRAPH)
            || is_control(class)
    }

    /// Lists the clusters of the word at `start`. Returns whether it is cursive.
    fn find_word(&mut self, start: usize) -> bool {
        let (mut is_cursive, mut is_whole) = (false, false);
        self.clusters.clear();
        for (offset, character) in self.text[start..].char_indices() {
            let (at, class) = (start + offset, Class::of(character));
            if self.analysis.mark(at) & CLUSTER == 0
                || offset > 0 && self.text.as_bytes()[at - 1..=at] == *b"\r\n"
            {
                continue;
            }
            self.clusters.push(offset as u32);
            let is_alone = self.is_word_by_itself(character, class);
            let ends = is_whole
                || is_alone
                || at >= self.run.end
                || offset > LONGEST_WORD
                || self.break_flag(at) != 0
                || self.analysis.level(at) != self.analysis.level(start);
            if offset > 0 && ends {
                return is_cursive;
            }
            (is_whole, is_cursive) = (is_alone, is_cursive || class.is(CURSIVE));
        }
        self.clusters.push((self.text.len() - start) as u32);
        is_cursive
    }

    /// Returns where the word ends, and the character that the next is kerned with.
    #[inline(never)]
    fn add_word(&mut self, start: usize, before: char) -> (usize, char) {
        let is_cursive = self.find_word(start);
        let (level, &Run { size, letter_spacing, .. }) = (self.analysis.level(start), self.run);
        let first = self.text[start..].chars().next().unwrap_or(NONE);
        let (class, first_item) = (Class::of(first), self.items.len());
        let placed = Item { start: start as u32, run: self.run_index, level, ..Item::BLANK };
        if first != '\t' && (is_control(class) || class.line() == line::NEWLINE) {
            let flags = if class.line() == line::NEWLINE { NEWLINE } else { self.break_flag(start) };
            self.items.push(Item { flags, ..placed });
            return (start + self.clusters[1] as usize, NONE);
        }

        let (text, items) = loop {
            let count = self.clusters.len() - 1;
            let text = &self.text[start..start + self.clusters[count] as usize];
            let word = Word {
                text: if first == '\t' { " " } else { text },
                clusters: self.clusters,
                is_backward: level & 1 != 0,
                is_cursive,
                is_spaced: letter_spacing != 0.0 && !is_cursive,
            };
            let items = self.lexicon.word(&word);
            // A line cannot break inside a glyph, so a word that is one picture and fits on no line is shaped in parts.
            let last = &self.lexicon.items[items.end - 1];
            let fitting = self.wrap_width / f64::from(last.advance * size);
            if last.flags & GLUED == 0 || fitting >= count as f64 {
                break (text, items);
            }
            self.clusters.truncate((fitting as usize).max(1) + 1);
        };
        let flags = match first {
            '\t' => SPACE | TAB,
            ' ' | '\u{3000}' => SPACE,
            _ => 0,
        };
        if text.len() == 1
            && items.len() == 1
            && flags & TAB == 0
            && level & 1 == 0
            && self.is_word_by_itself(first, class)
        {
            self.lexicon.singles[first as usize] = Some(Item { flags, ..self.lexicon.items[items.start] });
        }
        for item in &self.lexicon.items[items] {
            let is_spaced = item.flags & (CONTINUES | GLUED) == 0 && item.advance != 0.0 && !is_cursive;
            let advance = item.advance * size + if is_spaced { letter_spacing } else { 0.0 };
            self.items.push(Item {
                start: start as u32 + item.start,
                glyph: item.glyph,
                advance: if first == '\t' { advance * SPACES_IN_TAB } else { advance },
                offset: [item.offset[0] * size, item.offset[1] * size],
                flags: item.flags | flags,
                ..placed
            });
        }

        let kerned = |from: u32, to: u32| {
            let mut characters = text[from as usize..to as usize].chars();
            match (characters.next(), characters.next()) {
                (Some(only @ ' '..UNKERNED), None) if !is_cursive => only,
                _ => NONE,
            }
        };
        let count = self.clusters.len() - 1;
        let (after, last) =
            (kerned(0, self.clusters[1]), kerned(self.clusters[count - 1], self.clusters[count]));
        if before != NONE && after != NONE {
            self.items[first_item].x = (self.lexicon.kerning(before, after, level & 1 != 0) * size).into();
        }
        self.items[first_item].flags |= self.break_flag(start);
        (start + text.len(), last)
    }
}

/// Whether a character shows nothing and changes nothing in the word around it.
fn is_control(class: Class) -> bool {
    class.is(INVISIBLE) && class.cluster() == unicode::class::cluster::CONTROL
}

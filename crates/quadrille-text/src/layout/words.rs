//! Cuts a run into words, and appends their items.

use quadrille_fonts::Word;

use super::{BREAK, CONTINUES, GLUED, Item, Layout, NEWLINE, Run, SPACE, Scratch, TAB};
use crate::shaper::Lexicon;
use crate::unicode::class::{CURSIVE, Class, INVISIBLE, JOINS_NEXT, bidi, line};
use crate::unicode::{self, Analysis, CLUSTER};

/// A word is cut at the first cluster past this many bytes, so that the work for each is bounded.
const LONGEST_WORD: usize = 96;
/// Fonts do not kern the characters from here on, most of which are ideographs and emoji.
const FIRST_UNKERNED: char = '\u{3400}';
const SPACES_IN_TAB: f32 = 8.0;
/// Stands for a character that is not kerned.
pub(super) const UNKERNED: char = '\0';

/// Asks the letter beside it to take its joined form.
const JOINER: &str = "\u{200d}";

/// How far a text has been cut. A cluster is never cut, so that may be past the end of a run.
#[derive(Default)]
pub(super) struct Cursor {
    at: usize,
    /// The character that the next is kerned with, and its level.
    pub before: char,
    level: u8,
}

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
    /// How many ems from their places its words may paint.
    reach: f32,
}

/// A character that is a word by itself, at a byte of a run.
#[inline(always)]
fn sized(single: &Item, at: usize, &Run { size, letter_spacing, .. }: &Run) -> Item {
    let (advance, offset) =
        (single.advance * size + letter_spacing, [single.offset[0] * size, single.offset[1] * size]);
    Item { start: at as u32, advance, offset, ..*single }
}

#[inline(always)]
fn kerning(lexicon: &mut Lexicon, before: char, after: char, run: &Run) -> f64 {
    if before == UNKERNED { 0.0 } else { (lexicon.kerning(before, after, false) * run.size).into() }
}

impl Layout {
    /// Sets a line in one pass, if each of its characters is known to be a word by itself, as digits and the letters of a
    /// bitmap font are. Returns its width.
    #[inline(always)]
    pub(super) fn place_singles(&mut self, text: &[u8], run: &Run) -> Option<f64> {
        let (lexicon, mut pen, mut before, mut at) = (&mut *run.shaper.lexicon(), 0.0, UNKERNED, 0);
        lexicon.singles.get(usize::from(*text.first()?))?.as_ref()?;
        if self.items.len() != text.len() {
            self.items.resize(text.len(), Item::BLANK);
        }
        let items = self.items.as_mut_slice();
        while at < text.len() {
            let Some(Some(single)) = lexicon.singles.get(usize::from(text[at])) else { return None };
            let (item, character) = (sized(single, at, run), text[at].into());
            pen += kerning(lexicon, before, character, run);
            items[at] = Item { x: pen, ..item };
            (pen, before, at) = (pen + f64::from(item.advance), character, at + 1);
        }
        (self.reach, self.stray) = (lexicon.singles_reach * run.size, 0.0);
        Some(pen)
    }

    /// Adds the words of a run.
    pub(super) fn add_words(
        &mut self,
        text: &str,
        cursor: &mut Cursor,
        (run_index, run): (u16, &Run),
        wrap_width: f64,
        Scratch { analysis, numbers: clusters }: &mut Scratch,
    ) {
        let (lexicon, items, start) = (&mut *run.shaper.lexicon(), &mut self.items, cursor.at);
        let reach = lexicon.singles_reach;
        let mut cutter =
            Cutter { text, run, run_index, wrap_width, analysis, lexicon, clusters, items, reach };
        cutter.run(cursor);
        if cutter.reach * run.size > self.reach {
            self.reach = cutter.reach * run.size;
        }
        if run.letter_spacing < 0.0 {
            self.stray -= f64::from(run.letter_spacing) * (cursor.at - start) as f64;
        }
    }
}

impl Cutter<'_> {
    #[inline(always)]
    fn run(&mut self, cursor: &mut Cursor) {
        while cursor.at < self.run.end {
            let (at, level) = (cursor.at, self.analysis.level(cursor.at));
            let before =
                if std::mem::replace(&mut cursor.level, level) == level { cursor.before } else { UNKERNED };
            (cursor.at, cursor.before) = match self.lexicon.singles.get(usize::from(self.text.as_bytes()[at]))
            {
                Some(&Some(single)) if level & 1 == 0 && self.analysis.mark(at + 1) & CLUSTER != 0 => {
                    let (character, flags) =
                        (self.text.as_bytes()[at].into(), single.flags | break_flag(self.analysis, at));
                    let x = kerning(self.lexicon, before, character, self.run);
                    self.items.push(Item {
                        x,
                        run: self.run_index,
                        level,
                        flags,
                        ..sized(&single, at, self.run)
                    });
                    (at + 1, character)
                }
                _ => self.add_word(at, before),
            };
        }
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
                || break_flag(self.analysis, at) != 0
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
        let first = self.text[start..].chars().next().unwrap_or(UNKERNED);
        let (class, first_item) = (Class::of(first), self.items.len());
        let placed = Item { start: start as u32, run: self.run_index, level, ..Item::BLANK };
        if first != '\t' && (is_control(class) || class.line() == line::NEWLINE) {
            let flags =
                if class.line() == line::NEWLINE { NEWLINE } else { break_flag(self.analysis, start) };
            self.items.push(Item { flags, ..placed });
            return (start + self.clusters[1] as usize, UNKERNED);
        }

        let (text, lead, (items, reach)) = loop {
            let count = self.clusters.len() - 1;
            let text = &self.text[start..start + self.clusters[count] as usize];
            // A word that is cut where its style changes keeps the forms that its letters have in the whole.
            let [lead, tail] = [start, start + text.len()].map(|at| is_cursive && joins_at(self.text, at));
            let [lead, tail] = [lead, tail].map(|joins| if joins { JOINER } else { "" });
            let joined = (lead.len() + tail.len() > 0).then(|| {
                let mut clusters = self.clusters.clone();
                clusters[1..].iter_mut().for_each(|at| *at += lead.len() as u32);
                clusters[count] += tail.len() as u32;
                (String::from(lead) + text + tail, clusters)
            });
            let plain = (if first == '\t' { " " } else { text }, &self.clusters[..]);
            let (shaped, clusters) = joined.as_ref().map_or(plain, |(text, clusters)| (text, clusters));
            let (is_backward, is_spaced) = (level & 1 != 0, letter_spacing != 0.0 && !is_cursive);
            let (items, reach) =
                self.lexicon.word(&Word { text: shaped, clusters, is_backward, is_cursive, is_spaced });
            // A line cannot break inside a glyph, so a word that is one picture and fits on no line is shaped in parts.
            let last = &self.lexicon.items[items.end - 1];
            let fitting = self.wrap_width / f64::from(last.advance * size);
            if last.flags & GLUED == 0 || fitting >= count as f64 {
                break (text, lead.len() as u32, (items, reach));
            }
            self.clusters.truncate((fitting as usize).max(1) + 1);
        };
        self.reach = self.reach.max(reach);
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
            self.lexicon.singles_reach = self.lexicon.singles_reach.max(reach);
            self.lexicon.singles[first as usize] = Some(Item { flags, ..self.lexicon.items[items.start] });
        }
        for item in &self.lexicon.items[items] {
            let is_spaced = item.flags & (CONTINUES | GLUED) == 0 && item.advance != 0.0 && !is_cursive;
            let advance = item.advance * size + if is_spaced { letter_spacing } else { 0.0 };
            self.items.push(Item {
                start: start as u32 + item.start.saturating_sub(lead),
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
                (Some(only @ ' '..FIRST_UNKERNED), None) if !is_cursive => only,
                _ => UNKERNED,
            }
        };
        let count = self.clusters.len() - 1;
        let (after, last) =
            (kerned(0, self.clusters[1]), kerned(self.clusters[count - 1], self.clusters[count]));
        if before != UNKERNED && after != UNKERNED {
            self.items[first_item].x = (self.lexicon.kerning(before, after, level & 1 != 0) * size).into();
        }
        self.items[first_item].flags |= break_flag(self.analysis, start);
        (start + text.len(), last)
    }
}

/// Whether the letters on each side of a byte join.
fn joins_at(text: &str, at: usize) -> bool {
    let before = text[..at].chars().rev().take(8).map(Class::of).find(|class| class.bidi() != bidi::MARK);
    let after = text[at..].chars().next().map(Class::of);
    before.is_some_and(|class| class.is(JOINS_NEXT))
        && after.is_some_and(|class| class.is(CURSIVE) && class.line() == line::LETTER)
}

/// Whether a character shows nothing and changes nothing in the word around it.
fn is_control(class: Class) -> bool {
    class.is(INVISIBLE) && class.cluster() == unicode::class::cluster::CONTROL
}

#[inline(always)]
fn break_flag(analysis: &Analysis, at: usize) -> u8 {
    (analysis.mark(at) & unicode::BREAK) * (BREAK / unicode::BREAK)
}

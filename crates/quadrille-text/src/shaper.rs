//! Shapes words and pairs of characters once, and remembers them.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use quadrille_fonts::{Brush, Face, Glyph, Ink, Metrics, Typeface, Word};

use crate::layout::{CONTINUES, GLUED};
use crate::{Index, Item, font_epoch};

/// A shaper that knows this many words and pairs is replaced, and lasts only while some layout has it.
const MOST_KNOWN: usize = 1 << 15;

/// A glyph of one of a family's typefaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlyphId(pub u32);

impl GlyphId {
    /// Stands where nothing is drawn.
    pub const BLANK: Self = Self(u32::MAX);

    /// The place of its typeface in the family.
    #[inline(always)]
    pub fn typeface(self) -> usize {
        (self.0 >> 28) as usize
    }

    /// What that typeface knows it by.
    #[inline(always)]
    pub fn own(self) -> u32 {
        self.0 & ((1 << 28) - 1)
    }
}

/// One weight and slant of a family.
pub struct Shaper {
    /// No other shaper has had this number.
    pub serial: u32,
    /// Those of the first typeface.
    pub metrics: Metrics,
    pub(crate) manner: (u16, bool),
    epoch: u32,
    is_full: AtomicBool,
    lexicon: Mutex<Lexicon>,
}

impl Shaper {
    pub(crate) fn new(typefaces: Arc<[Arc<dyn Typeface>]>, manner: (u16, bool), is_by_letter: bool) -> Self {
        static SERIALS: AtomicU32 = AtomicU32::new(0);
        let mut faces =
            Faces { typefaces, manner, opened: Vec::new(), glyphs: Vec::new(), clusters: Vec::new() };
        Self {
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            metrics: faces.get(0).metrics(),
            manner,
            epoch: font_epoch(),
            is_full: false.into(),
            lexicon: Mutex::new(Lexicon {
                faces,
                is_by_letter,
                index: Index::default(),
                entries: Vec::new(),
                spellings: String::new(),
                items: Vec::new(),
                singles: vec![None; 128].into(),
                ascii_pairs: vec![0; 128 * 128].into(),
                singles_reach: 0.0,
            }),
        }
    }

    /// Whether its family would now give another in its place.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.is_full.load(Ordering::Relaxed) || self.epoch != font_epoch()
    }

    /// The box around a glyph, in ems.
    pub fn ink(&self, glyph: GlyphId) -> Option<Ink> {
        self.lexicon().faces.get(glyph.typeface()).ink(glyph.own())
    }

    /// See [`Face::paint`].
    pub fn paint(&self, glyph: GlyphId, brush: &Brush) -> Vec<u8> {
        self.lexicon().faces.get(glyph.typeface()).paint(glyph.own(), brush)
    }

    #[inline]
    pub(crate) fn lexicon(&self) -> MutexGuard<'_, Lexicon> {
        let lexicon = self.lexicon.lock().unwrap_or_else(PoisonError::into_inner);
        self.is_full.store(lexicon.index.len() > MOST_KNOWN, Ordering::Relaxed);
        lexicon
    }
}

/// A family's faces, each opened when it is first needed.
pub(crate) struct Faces {
    typefaces: Arc<[Arc<dyn Typeface>]>,
    manner: (u16, bool),
    opened: Vec<Box<dyn Face>>,
    glyphs: Vec<Glyph>,
    clusters: Vec<u32>,
}

impl Faces {
    pub fn get(&mut self, index: usize) -> &mut dyn Face {
        while self.opened.len() <= index {
            self.opened.push(self.typefaces[self.opened.len()].face(self.manner.0, self.manner.1));
        }
        &mut *self.opened[index]
    }

    pub fn last(&mut self) -> &mut dyn Face {
        self.get(self.typefaces.len() - 1)
    }

    fn having(&mut self, word: &Word<'_>, cluster: usize) -> usize {
        let text = &word.text[word.clusters[cluster] as usize..word.clusters[cluster + 1] as usize];
        let last = self.typefaces.len() - 1;
        (0..last).find(|&index| self.get(index).has(text)).unwrap_or(last)
    }

    /// Appends a word's items, in ems, and returns how far from their places they may paint.
    fn shape(&mut self, word: &Word<'_>, items: &mut Vec<Item>) -> f32 {
        let (count, mut first, mut reach) = (word.clusters.len() - 1, 0, 0.0f32);
        while first < count {
            let face = self.having(word, first);
            let end = (first + 1..count).find(|&cluster| self.having(word, cluster) != face).unwrap_or(count);
            let (start, first_item) = (word.clusters[first], items.len());
            self.glyphs.clear();
            self.clusters.clear();
            self.clusters.extend(word.clusters[first..=end].iter().map(|at| at - start));
            let text = &word.text[start as usize..word.clusters[end] as usize];
            self.get(face);
            let part = Word { text, clusters: &self.clusters, ..*word };
            self.opened[face].shape(&part, &mut self.glyphs);
            share_out(&mut self.glyphs, &part, items);
            for item in &mut items[first_item..] {
                item.start += start;
                let id = std::mem::replace(&mut item.glyph, GlyphId::BLANK);
                if let Some(ink) = (id != GlyphId::BLANK).then(|| self.opened[face].ink(id.0)).flatten() {
                    item.glyph = GlyphId(id.own() | (face as u32) << 28);
                    reach = (0..4)
                        .fold(reach, |reach, side| reach.max((ink[side] + item.offset[side % 2]).abs()));
                }
            }
            first = end;
        }
        reach
    }
}

/// Gives each cluster at least one item, in the order of reading. The clusters of a ligature share its width.
fn share_out(glyphs: &mut [Glyph], word: &Word<'_>, items: &mut Vec<Item>) {
    if word.is_backward {
        glyphs.reverse();
    }
    let (mut rest, mut clusters) = (&*glyphs, word.clusters);
    while let &[start, end, ..] = clusters {
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|glyph| glyph.start < end).count());
        let next = rest.first().map_or(u32::MAX, |glyph| glyph.start);
        let sharers = clusters[1..].iter().take_while(|&&end| end <= next).count().max(1);
        let advance = own.iter().map(|glyph| glyph.advance).sum::<f32>() / sharers as f32;
        let blank = Item { start, advance, ..Item::BLANK };
        let mut pen = if word.is_backward { advance } else { 0.0 };
        for (index, glyph) in own.iter().enumerate() {
            pen -= if word.is_backward { glyph.advance } else { 0.0 };
            let item =
                Item { glyph: GlyphId(glyph.id), offset: [pen + glyph.offset[0], glyph.offset[1]], ..blank };
            items.push(if index == 0 { item } else { Item { advance: 0.0, flags: CONTINUES, ..item } });
            pen += if word.is_backward { 0.0 } else { glyph.advance };
        }
        for (index, &start) in clusters[..sharers].iter().enumerate().skip(own.len().min(1)) {
            items.push(Item { start, flags: if index == 0 { 0 } else { GLUED }, ..blank });
        }
        clusters = &clusters[sharers..];
    }
}

struct Entry {
    spelling: Range<u32>,
    manner: u8,
    items: Range<u32>,
    reach: f32,
}

/// All that a shaper has learnt.
pub(crate) struct Lexicon {
    pub faces: Faces,
    /// Whether every letter can be a word.
    pub is_by_letter: bool,
    /// Words by their hash, and the kerning of pairs.
    index: Index,
    entries: Vec<Entry>,
    spellings: String,
    pub items: Vec<Item>,
    /// The item of each ASCII character that has been a word by itself.
    pub singles: Box<[Option<Item>]>,
    /// The bits of each pair's kerning, inverted so that zero is unknown.
    ascii_pairs: Box<[u32]>,
    /// How many ems from its place any of the singles may paint.
    pub singles_reach: f32,
}

impl Lexicon {
    /// Where a word lies among [`items`](Self::items), and how many ems from their places those may paint.
    pub fn word(&mut self, word: &Word<'_>) -> (Range<usize>, f32) {
        let manner = u8::from(word.is_backward) | u8::from(word.is_spaced) << 1;
        let span = |range: &Range<u32>| range.start as usize..range.end as usize;
        let found = self.index.find(Index::hash(word.text) | 1 << 63, |number| {
            let entry = self.entries.get(number as usize);
            entry.is_some_and(|it| {
                it.manner == manner && self.spellings.get(span(&it.spelling)) == Some(word.text)
            })
        });
        let number = found.unwrap_or_else(|key| {
            let (spelt, first) = (self.spellings.len() as u32, self.items.len() as u32);
            let reach = self.faces.shape(word, &mut self.items);
            self.spellings.push_str(word.text);
            self.index.insert(key, self.entries.len() as u32);
            let (spelling, items) = (spelt..self.spellings.len() as u32, first..self.items.len() as u32);
            self.entries.push(Entry { spelling, manner, items, reach });
            self.entries.len() as u32 - 1
        });
        let entry = &self.entries[number as usize];
        (span(&entry.items), entry.reach)
    }

    /// The ems that are added between two characters of different words.
    #[inline(always)]
    pub fn kerning(&mut self, before: char, after: char, is_backward: bool) -> f32 {
        if (before as u32 | after as u32) >= 128 || is_backward {
            return self.unusual_kerning(before, after, is_backward);
        }
        let place = before as usize * 128 + after as usize;
        if self.ascii_pairs[place] == 0 {
            self.ascii_pairs[place] = !self.unusual_kerning(before, after, false).to_bits();
        }
        f32::from_bits(!self.ascii_pairs[place])
    }

    #[inline(never)]
    fn unusual_kerning(&mut self, before: char, after: char, is_backward: bool) -> f32 {
        let key = (before as u64) << 32 | (after as u64) << 1 | u64::from(is_backward);
        f32::from_bits(self.index.get(key).unwrap_or_else(|| {
            let mut pair = String::from(before);
            pair.push(after);
            let (middle, end) = (before.len_utf8() as u32, pair.len() as u32);
            let mut width = |text: &str, clusters: &[u32]| -> f32 {
                let (items, _) =
                    self.word(&Word { text, clusters, is_backward, is_cursive: false, is_spaced: true });
                self.items[items].iter().map(|item| item.advance).sum()
            };
            let apart = width(&pair[..middle as usize], &[0, middle])
                + width(&pair[middle as usize..], &[0, end - middle]);
            let kerning = (width(&pair, &[0, middle, end]) - apart).to_bits();
            self.index.insert(key, kerning);
            kerning
        }))
    }
}

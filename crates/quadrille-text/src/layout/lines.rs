//! Fills lines with items, and gives each its place.

use std::ops::Range;

use super::words::Cursor;
use super::{
    BREAK, CONTINUES, Flow, GLUED, Item, Layout, Line, NEWLINE, Run, SPACE, Scratch, TAB, TextAlign,
};
use crate::unicode::{BACKWARD_PARAGRAPH, Direction};

/// A line may be this much too wide, so that text fits the width that it was measured to have.
const SLACK: f64 = 1.0 / 64.0;

impl Layout {
    pub(super) fn set_lines(&mut self, runs: &[Run], flow: &Flow<'_>, scratch: &mut Scratch) {
        self.begin_lines(flow);
        let mut first = 0;
        loop {
            let mut end = first + fill(&mut self.items[first..], flow.wrap_width);
            let ends_paragraph = end > first && self.items[end - 1].flags & NEWLINE != 0;
            let is_last = self.lines.len() + 1 >= flow.max_lines;
            if is_last && end < self.items.len() {
                end = self.cut_short(first, end, runs, flow, scratch);
            }
            let is_wrapped = end < self.items.len() && !ends_paragraph;
            // An empty line is as tall as the end of the one before.
            let own = match (&self.items[first..end], self.items.last()) {
                ([first, .., last], _) => usize::from(first.run)..=usize::from(last.run),
                ([only], _) | (_, Some(only)) => usize::from(only.run)..=usize::from(only.run),
                _ => 0..=0,
            };
            let (width, characters) =
                place(&mut self.items[first..end], is_wrapped, flow, &mut scratch.numbers);
            self.add_line(first..end, width, characters, &runs[own], flow);
            if is_last || end == self.items.len() && !ends_paragraph {
                break;
            }
            first = end;
        }
        for line in &mut self.lines {
            let level = self.items.get(line.items.start).map_or(0, |item| item.level);
            let is_backward = level & BACKWARD_PARAGRAPH != 0 || flow.direction == Direction::RightToLeft;
            line.x = indent(flow.align, is_backward, self.size[0] - line.width);
        }
    }

    /// Has all the items, which have their places, be one line from left to right.
    #[inline(always)]
    pub(super) fn set_one_line(&mut self, width: f64, run: &Run, flow: &Flow<'_>) {
        self.begin_lines(flow);
        self.add_line(0..self.items.len(), width, self.items.len(), std::slice::from_ref(run), flow);
        self.lines.as_mut_slice()[0].x = indent(flow.align, false, self.size[0] - width);
    }

    #[inline(always)]
    fn begin_lines(&mut self, flow: &Flow<'_>) {
        self.lines.clear();
        (self.characters, self.cut_at, self.size) = (0, None, [flow.min_width, 0.0]);
    }

    #[inline(never)]
    fn add_line(
        &mut self,
        items: Range<usize>,
        width: f64,
        characters: usize,
        runs: &[Run],
        flow: &Flow<'_>,
    ) {
        let (mut ascent, mut descent) = (0.0, 0.0);
        for Run { shaper, size, .. } in runs {
            ascent = larger(ascent, (shaper.metrics.ascent * size).into());
            descent = larger(descent, (shaper.metrics.descent * size).into());
        }
        let top = if let [.., last] = self.lines.as_slice() { last.bottom + flow.line_spacing } else { 0.0 };
        let (height, first_character) = (flow.line_height.unwrap_or(ascent + descent), self.characters);
        let (baseline, bottom) = (top + (height + ascent - descent) / 2.0, top + height);
        self.size = [larger(self.size[0], width), larger(self.size[1], bottom)];
        self.stray += larger(0.0, ascent + descent - height - flow.line_spacing);
        self.characters += characters;
        self.lines.push(Line { items, first_character, x: 0.0, width, top, baseline, bottom });
    }

    /// Drops all that follows a line, and as much of it as the ellipsis needs. Returns where it then ends.
    #[inline(never)]
    fn cut_short(
        &mut self,
        first: usize,
        mut end: usize,
        runs: &[Run],
        flow: &Flow<'_>,
        scratch: &mut Scratch,
    ) -> usize {
        let (count, is_backward) = (self.items.len(), self.items[end - 1].level & BACKWARD_PARAGRAPH != 0);
        scratch.analysis.examine(
            flow.ellipsis,
            if is_backward { Direction::RightToLeft } else { Direction::LeftToRight },
        );
        let (mut width, mut own, mut index) = (span(&self.items[first..end]), 0.0, None);
        loop {
            // It is in the style of the last character that is kept.
            let last = self.items[end.max(first + 1) - 1];
            if index.replace(last.run) != Some(last.run) {
                let run = Run { end: flow.ellipsis.len(), ..runs[usize::from(last.run)].clone() };
                self.items.truncate(count);
                self.add_words(
                    flow.ellipsis,
                    &mut Cursor::default(),
                    (last.run, &run),
                    f64::INFINITY,
                    scratch,
                );
                own = span(&self.items[count..]);
            }
            let fits = width + own <= flow.wrap_width + SLACK && !last.is_space();
            if end == first || fits && self.items[end].flags & (CONTINUES | GLUED) == 0 {
                break;
            }
            end -= 1;
            width -= last.x + f64::from(last.advance);
        }
        let start = self.items[end].start;
        self.cut_at = Some(start);
        self.items.copy_within(count.., end);
        self.items.truncate(self.items.len() - (count - end));
        self.items[end..].iter_mut().for_each(|item| item.start = start);
        self.items.len()
    }
}

#[inline(always)]
fn paragraph_level(level: u8) -> u8 {
    level & BACKWARD_PARAGRAPH | level >> 7
}

/// The width of some items that have yet to be placed.
fn span(items: &[Item]) -> f64 {
    items.iter().map(|item| item.x + f64::from(item.advance)).sum()
}

/// How many items the next line takes. It also widens tabs to their stops.
#[inline(always)]
fn fill(items: &mut [Item], wrap_width: f64) -> usize {
    // The last places at which it may end: between words, and failing that between characters.
    let (mut pen, mut between_words, mut between_characters) = (0.0, 0, 0);
    if let Some(first) = items.first_mut() {
        first.x = 0.0;
    }
    let mut index = 0;
    while index < items.len() {
        let item = &mut items[index];
        if item.flags & NEWLINE != 0 {
            return index + 1;
        } else if item.flags & TAB != 0 && item.advance > 0.0 {
            // Its advance stays the distance between stops, in case it is tried again on the next line.
            let stop = f64::from(item.advance);
            item.x = -(pen - (pen / stop).floor() * stop);
        }
        between_words = if item.flags & BREAK != 0 { index } else { between_words };
        between_characters = if item.flags & (CONTINUES | GLUED) == 0 { index } else { between_characters };
        pen += item.x + f64::from(item.advance);
        if pen > wrap_width + SLACK && item.flags & SPACE == 0 && between_characters > 0 {
            return if between_words > 0 { between_words } else { between_characters };
        }
        index += 1;
    }
    index
}

/// `max` is a call in WebAssembly.
#[inline(always)]
fn larger(first: f64, second: f64) -> f64 {
    if second > first { second } else { first }
}

/// How much of the room that a line leaves lies on its left.
#[inline(always)]
fn indent(align: TextAlign, is_backward: bool, room: f64) -> f64 {
    match (align, is_backward) {
        (TextAlign::Center, _) => room / 2.0,
        (TextAlign::Left, _) | (TextAlign::Start | TextAlign::Justify, false) | (TextAlign::End, true) => 0.0,
        _ => room,
    }
}

/// Gives a line's items their places. Returns its width, and how many characters it has.
#[inline(always)]
fn place(items: &mut [Item], is_wrapped: bool, flow: &Flow<'_>, order: &mut Vec<u32>) -> (f64, usize) {
    let mut shown = items.len();
    while shown > 0 && items[shown - 1].flags & (SPACE | NEWLINE) != 0 {
        shown -= 1;
        items[shown].level = paragraph_level(items[shown].level);
    }
    if is_wrapped && flow.align == TextAlign::Justify {
        justify(&mut items[..shown], flow.wrap_width);
    }
    // Spaces at the end of a line hang past it, unless it ends by choice and they fit.
    let mut hanging = 0.0;
    if shown < items.len() {
        let (spaces, room) = (span(&items[shown..]), flow.wrap_width - span(&items[..shown]));
        hanging = if is_wrapped { spaces } else { (spaces - room.max(0.0)).max(0.0) };
    }

    let is_backward = items.first().is_some_and(|item| item.level & BACKWARD_PARAGRAPH != 0);
    let (mut levels, mut characters) = (0, 0);
    for item in items.iter() {
        levels |= item.level;
        characters += usize::from(item.starts_character());
    }
    let (mut pen, mut left) = (if is_backward { -hanging } else { 0.0 }, 0.0);
    if levels != 0 {
        reorder(items, order);
    }
    let mut index = 0;
    while index < items.len() {
        let item = &mut items[if levels == 0 { index } else { order[index] as usize }];
        let kerning = item.x;
        if item.flags & TAB != 0 {
            (left, item.advance) = (pen, item.advance + kerning as f32);
        } else if item.level & 1 != 0 {
            (left, pen) = (pen, pen + kerning);
        } else if item.starts_character() {
            (left, pen) = (pen + kerning, pen + kerning);
        }
        (item.x, pen, index) = (left, pen + f64::from(item.advance), index + 1);
    }
    (if is_backward { pen } else { pen - hanging }, characters)
}

/// Widens a line at its spaces, or if it has none, wherever it could have been broken.
#[inline(never)]
fn justify(items: &mut [Item], width: f64) {
    let spare = width - span(items);
    let has_spaces = items.iter().any(|item| item.flags & SPACE != 0);
    let is_gap = |item: &&mut Item| item.flags & if has_spaces { SPACE } else { BREAK } != 0;
    let share = spare / items.iter_mut().skip(1).filter(is_gap).count() as f64;
    for item in items.iter_mut().skip(1).filter(is_gap) {
        if has_spaces {
            item.advance += share as f32;
        } else {
            item.x += share;
        }
    }
}

/// Lists a line's items from left to right (UAX #9, rule L2).
#[inline(never)]
fn reorder(items: &[Item], order: &mut Vec<u32>) {
    let level = |index: u32| items[index as usize].level & !BACKWARD_PARAGRAPH;
    order.clear();
    order.extend(0..items.len() as u32);
    for least in (1..=order.iter().fold(0, |most, &index| level(index).max(most))).rev() {
        order.split_mut(|&index| level(index) < least).for_each(<[u32]>::reverse);
    }
}

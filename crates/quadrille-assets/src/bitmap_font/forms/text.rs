//! The text form: a record on each line.

use super::attributes::{Syntax, split_key, split_name};
use crate::Result;
use crate::bitmap_font::draft::{Draft, hint};
use crate::bitmap_font::invalid;
use crate::document::Within;

/// How many lines of comments may come before the first record.
const LONGEST_PREAMBLE: usize = 64;

pub(super) fn is_font(text: &str) -> bool {
    let mut records = lines(text).take(LONGEST_PREAMBLE).map(split_name);
    records.any(|(tag, rest)| matches!(tag, "info" | "common") && split_key(rest).is_some())
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<()> {
    // How many records the latest list has yet to give.
    let mut awaited = 0;
    for (line, number) in lines(text).zip(1..) {
        let (tag, mut rest) = split_name(line);
        if tag.is_empty() {
            continue;
        }
        let place = format_args!("line {number}");
        let record = Syntax::Text.read(&mut rest).within(place).map_err(invalid)?;
        draft.add(tag, &record, place)?;
        match tag {
            "chars" | "kernings" => awaited = hint(&record, "count"),
            "char" | "kerning" => awaited = awaited.saturating_sub(1),
            _ => {}
        }
    }
    // Only the count shows that a file was cut between lines, but generators are often out by one.
    if awaited > 1 {
        let last = lines(text.trim_end()).count();
        return Err(invalid(format!(
            "it ends too soon at line {last}, {awaited} records short of its `count`"
        )));
    }
    Ok(())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end().split('\r')).map(str::trim)
}

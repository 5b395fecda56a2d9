//! Where a line may break: UAX #14 as Chromium tailors it. A break may always follow a space, and between two ASCII
//! characters there are few, so that addresses and code stay whole.

use super::class::line::*;
use super::class::{Class, WIDE};
use super::{BREAK, CLUSTER, Letter};

/// The marks must have their clusters.
pub(super) fn mark(letters: &[Letter], marks: &mut [u8]) {
    let Some(&first) = letters.first() else { return };
    let (mut earlier, mut before) = (Letter { character: ' ', class: Class(SPACE.into()), ..first }, first);
    for (index, &after) in letters.iter().enumerate().skip(1) {
        let mark = &mut marks[after.at as usize];
        if *mark == CLUSTER && (after.class.line() != MARK || before.class.line() == SPACE) {
            let later = letters.get(index + 1).unwrap_or(&after);
            *mark |= if may_break(&earlier, &before, &after, later) { BREAK } else { 0 };
            (earlier, before) = (before, after);
        }
    }
}

fn may_break(earlier: &Letter, before: &Letter, after: &Letter, later: &Letter) -> bool {
    let is_wide = |letter: &Letter| letter.class.is(WIDE);
    match (before.class.line(), after.class.line()) {
        (NEWLINE, _) => true,
        (_, SPACE | NEWLINE | ZERO_WIDTH_SPACE) => false,
        (SPACE | ZERO_WIDTH_SPACE, _) => true,
        _ if before.character.is_ascii() && after.character.is_ascii() => {
            may_break_ascii(earlier.character, before.character, after.character)
        }
        (HYPHEN | BREAK_AFTER, GLUE) => true,
        (GLUE | OPEN | OPEN_QUOTE | QUOTE | BREAK_BEFORE, _) => false,
        (_, GLUE | CLOSE | CLOSE_PARENTHESIS | EXCLAMATION | INFIX | SLASH | CLOSE_QUOTE | QUOTE) => false,
        (_, HYPHEN | BREAK_AFTER | NON_STARTER) => false,
        (_, OPEN_QUOTE) => is_wide(before) && is_wide(later),
        (CLOSE_QUOTE, _) => is_wide(earlier) && is_wide(after),
        (DASH, DASH) | (HYPHEN | SLASH, NUMBER) => false,
        // A hyphen that starts a word stays with it.
        (HYPHEN, LETTER) => earlier.class.line() != SPACE,
        (LETTER | NUMBER | UNSPACED | MARK, OPEN) => is_wide(after),
        (CLOSE | CLOSE_PARENTHESIS, PREFIX | POSTFIX) => earlier.class.line() != NUMBER,
        (PREFIX | POSTFIX, OPEN) => later.class.line() != NUMBER,
        (PREFIX, IDEOGRAPH) | (IDEOGRAPH, POSTFIX) => false,
        (LETTER | NUMBER | UNSPACED | MARK, PREFIX | POSTFIX) => false,
        (LETTER | NUMBER | UNSPACED | MARK | PREFIX | POSTFIX | INFIX | CLOSE_PARENTHESIS, after) => {
            !matches!(after, LETTER | NUMBER | UNSPACED)
        }
        _ => true,
    }
}

fn may_break_ascii(earlier: char, before: char, after: char) -> bool {
    match (before, after) {
        (_, '!' | ')' | ',' | '.' | '/' | ':' | ';' | '?' | ']' | '}') | ('-', '$') | ('?', '"' | '\'') => {
            false
        }
        // Otherwise it is a minus sign.
        ('-', '0'..='9') => earlier.is_ascii_alphanumeric(),
        ('-' | '?', _) => true,
        ('$' | '\'' | '(' | '/' | '<' | '@' | '[' | '^' | '_' | '`' | '{', _) => false,
        (_, '(' | '<' | '[' | '{') => !before.is_ascii_alphanumeric(),
        _ => false,
    }
}

//! The `key=value` lists of the text and XML forms.
//!
//! Generators escape nothing, and write `letter="""` or `letter="<"` even in XML, which an XML parser would
//! refuse. So a quote ends a value only if another key or the end of the list follows it.

use super::record;
use crate::document::{Parsed, Value};

/// Far more than any record has.
const MOST_WORDS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    /// A list ends with its line.
    Text,
    /// A list ends with its tag.
    Xml,
}

/// Splits off the name that `text` begins with, which may be empty.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    let is_past = |letter: char| !(letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | ':' | '.'));
    text.split_at(text.find(is_past).unwrap_or(text.len()))
}

/// The key that `text` begins with, and what follows its `=`.
pub(super) fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = split_name(text.trim_start());
    (!key.is_empty()).then_some((key, rest.trim_start().strip_prefix('=')?))
}

impl Syntax {
    /// Reads a list from the start of `text`, and leaves what follows it.
    pub fn read(self, text: &mut &str) -> Parsed<Value> {
        let mut members = Vec::new();
        for _ in 0..MOST_WORDS {
            *text = text.trim_start();
            if self.is_end(text) {
                return Ok(record(members));
            }
            let Some((key, rest)) = split_key(text) else {
                *text = self.split_word(text).1;
                continue;
            };
            let value;
            (value, *text) =
                self.split_value(rest).ok_or_else(|| format!("the quotes of `{key:.40}` are not closed"))?;
            let unescaped = (self == Self::Xml).then(|| quick_xml::escape::unescape(value).ok()).flatten();
            members.push((key, Value::Text(unescaped.unwrap_or(value.into()).into())));
        }
        Err(format!("it has more than {MOST_WORDS} attributes"))
    }

    fn is_end(self, text: &str) -> bool {
        text.is_empty() || (self == Self::Xml && (text.starts_with('>') || text.starts_with("/>")))
    }

    fn split_word(self, text: &str) -> (&str, &str) {
        let end =
            text.char_indices().find(|&(at, letter)| letter.is_whitespace() || self.is_end(&text[at..]));
        text.split_at(end.map_or(text.len(), |(at, _)| at))
    }

    fn split_value(self, text: &str) -> Option<(&str, &str)> {
        if text.starts_with(char::is_whitespace) && split_key(text).is_some() {
            return Some(("", text));
        }
        let text = text.trim_start();
        // A lone quote is a value of its own: `char="`.
        let Some(quote) =
            ['"', '\''].into_iter().find(|&quote| text.starts_with(quote) && text[1..].contains(quote))
        else {
            return Some(self.split_word(text));
        };
        let mut splits = text.match_indices(quote).skip(1).map(|(at, _)| (&text[1..at], &text[at + 1..]));
        splits.find(|(_, rest)| self.is_end(rest.trim_start()) || split_key(rest).is_some())
    }
}

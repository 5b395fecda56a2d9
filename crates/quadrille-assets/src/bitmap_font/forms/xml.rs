//! The XML form: a record in each element of `<font>`, however those are nested.

use super::attributes::{Syntax, split_name};
use crate::Result;
use crate::bitmap_font::draft::Draft;
use crate::bitmap_font::invalid;
use crate::document::Within;

pub(super) fn is_font(text: &str) -> bool {
    next_tag(text).is_some_and(|tag| split_name(tag).0 == "font")
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<()> {
    match next_tag(text).map(|tag| split_name(tag).0) {
        Some("font") | None => {}
        Some(root) if root.eq_ignore_ascii_case("html") => return Err(invalid("it is an HTML page")),
        Some(root) => return Err(invalid(format!("its root element is <{root:.40}>, not <font>"))),
    }
    let (mut rest, mut counted, mut line) = (text, 0, 1);
    while let Some(tag) = next_tag(rest) {
        if tag.starts_with("/font") {
            return Ok(());
        }
        let at = text.len() - tag.len();
        line += text[counted..at].matches('\n').count();
        counted = at;
        let name;
        (name, rest) = split_name(tag);
        let place = format_args!("line {line}");
        let record = Syntax::Xml.read(&mut rest).within(place).map_err(invalid)?;
        if !rest.is_empty() {
            draft.add(name, &record, place)?;
        }
    }
    Err(invalid(format!("it ends too soon at line {}, with no </font>", text.lines().count())))
}

/// What follows the `<` of the next tag, past comments and declarations.
fn next_tag(mut text: &str) -> Option<&str> {
    loop {
        text = text.split_once('<')?.1;
        if text.starts_with("!--") {
            text = text.split_once("-->")?.1;
        } else if !text.starts_with(['!', '?']) {
            return Some(text);
        }
    }
}

//! The JSON forms: that of bmfont2json and msdf-bmfont, and whatever converters make of the XML.

use super::{atlas_gen, record};
use crate::Result;
use crate::bitmap_font::draft::Draft;
use crate::bitmap_font::invalid;
use crate::document::Value;

pub(super) fn is_font(text: &str) -> bool {
    // The search spares other files from being parsed.
    let has_key = ["xadvance\"", "\"planeBounds\""].iter().any(|key| text.contains(key));
    has_key && Value::from_json(text).ok().is_none_or(|root| is_bmfont(&root) || atlas_gen::is_font(&root))
}

fn is_bmfont(root: &Value) -> bool {
    root.has("common") || root.get("font").has("common")
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<()> {
    match Value::from_json(text).map_err(invalid)? {
        root if atlas_gen::is_font(&root) => atlas_gen::read(&root, draft),
        root if is_bmfont(&root) => visit("font", root, 0, draft),
        _ => Err(invalid("it is JSON, but has no `common`")),
    }
}

/// Finds the records in a value that has this key, and this position in its list.
fn visit(key: &str, value: Value, index: usize, draft: &mut Draft) -> Result<()> {
    let tag = match key {
        "pages" => "page",
        "chars" => "char",
        "kernings" => "kerning",
        other => other,
    };
    let place = format_args!("`{key}[{index}]`");
    // XML's `<chars count>` becomes an object around its records, or around nothing.
    let is_wrapper = value.has(tag) && !matches!(value.get(tag), Value::Text(_) | Value::Number(_))
        || value.members().all(|(name, _)| matches!(bare(name), "count" | "" | "attributes"));
    match value {
        Value::List(items) => (0..).zip(items).try_for_each(|(index, item)| visit(key, item, index, draft)),
        Value::Text(file) if tag == "page" => draft.add(tag, &record([("file", Value::Text(file))]), place),
        Value::Object(members) if key == "font" || (key != tag && is_wrapper) => {
            members.into_iter().try_for_each(|(key, member)| visit(&key, member, 0, draft))
        }
        Value::Object(members) => draft.add(tag, &attributes(members), place),
        _ => Ok(()),
    }
}

/// Converters mark attributes with a prefix, or gather them under `$` or `_attributes`.
fn attributes(members: Vec<(Box<str>, Value)>) -> Value {
    let mut attributes = Vec::with_capacity(members.len());
    for (key, value) in members {
        match (bare(&key), value) {
            ("" | "attributes", Value::Object(gathered)) => attributes.extend(gathered),
            (key, value) => attributes.push((key.into(), value)),
        }
    }
    Value::Object(attributes)
}

fn bare(key: &str) -> &str {
    key.trim_start_matches(['_', '@', '-', '$'])
}

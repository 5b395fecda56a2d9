//! Ordering and finding names as people read them.

use std::collections::BTreeMap;

use crate::{AssetError, Result};

const SUGGESTIONS: usize = 3;

/// What holds some named things, and what one is called.
type What = (&'static str, &'static str);

/// Looks up `name`, or explains which names come nearest.
pub(crate) fn find<'a, T>(items: &'a BTreeMap<String, T>, what: What, name: &str) -> Result<&'a T> {
    items.get(name).ok_or_else(|| unknown(items, what, name))
}

pub(crate) fn unknown<T>(items: &BTreeMap<String, T>, (holder, what): What, name: &str) -> AssetError {
    let wanted = name.to_lowercase();
    let mut ranked: Vec<_> =
        items.keys().map(|known| (strsim::sorensen_dice(&wanted, &known.to_lowercase()), known)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let similar = ranked.into_iter().take(SUGGESTIONS).map(|(_, known)| known.clone()).collect();
    AssetError::UnknownName { holder, what, name: name.into(), similar }
}

/// A key that sorts runs of digits by value, so that `run2` comes before `run10`.
#[cfg(feature = "atlas")]
pub(crate) fn natural_key(name: &str) -> Vec<(&[u8], usize, &[u8])> {
    let ends_number = |a: &u8, b: &u8| a.is_ascii_digit() && !b.is_ascii_digit();
    let parts = name.as_bytes().chunk_by(|a, b| !ends_number(a, b)).map(|part| {
        let (text, digits) = part.split_at(part.partition_point(|byte| !byte.is_ascii_digit()));
        let value = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
        (text, value.len(), value)
    });
    parts.collect()
}

//! Whether a font can draw a cluster, given what the shaper will do to help it.

use harfrust::unicode::{Decomposed, combining_class, compose, decompose};
use skrifa::Font;

pub(crate) fn has(font: &Font, cluster: &str) -> bool {
    let charmap = font.charmap();
    let is_mapped = |code: u32| charmap.map_unicode(code).is_some();
    let visible = || cluster.chars().filter(|&character| !is_ignorable(character)).map(u32::from);
    visible().all(|code| has_code(code, &is_mapped))
        || recompose(visible(), &is_mapped).into_iter().all(is_mapped)
}

/// Unicode's Default_Ignorable_Code_Point.
pub(crate) fn is_ignorable(character: char) -> bool {
    is_filler(character)
        || matches!(
            u32::from(character),
            0xAD | 0x34F | 0x61C | 0x17B4 | 0x17B5 | 0x180B..=0x180E | 0x200B..=0x200F | 0x202A..=0x202E
            | 0x2060..=0x206F | 0xFE00..=0xFE0F | 0xFEFF | 0xFFF0..=0xFFF8 | 0x1D173..=0x1D17A
            | 0xE0000..=0xE0FFF
        )
}

/// The ignorable characters that the shaper does not hide, because some fonts give them a width.
pub(super) fn is_filler(character: char) -> bool {
    matches!(u32::from(character), 0x115F | 0x1160 | 0x180F | 0x3164 | 0xFFA0 | 0x1BCA0..=0x1BCA3)
}

fn has_code(code: u32, is_mapped: &impl Fn(u32) -> bool) -> bool {
    is_mapped(code)
        || stand_in(code).is_some_and(is_mapped)
        || match decompose(code) {
            Some(Decomposed::Singleton(same)) => has_code(same, is_mapped),
            Some(Decomposed::Pair(base, mark)) => is_mapped(mark) && has_code(base, is_mapped),
            None => false,
        }
}

/// The shaper makes spaces of any width from the plain one, and a no-break hyphen from a hyphen.
fn stand_in(code: u32) -> Option<u32> {
    match code {
        0xA0 | 0x2000..=0x200A | 0x202F | 0x205F | 0x3000 => Some(0x20),
        0x2011 => Some(0x2010),
        _ => None,
    }
}

/// Unicode's composed form, using only the composites that the font has.
fn recompose(codes: impl Iterator<Item = u32>, is_mapped: &impl Fn(u32) -> bool) -> Vec<u32> {
    let mut parts = Vec::new();
    codes.for_each(|code| push_parts(code, &mut parts));
    for marks in parts.split_mut(|&code| combining_class(code) == 0) {
        marks.sort_by_key(|&mark| combining_class(mark));
    }
    let mut composed: Vec<u32> = Vec::new();
    let mut base = 0;
    for part in parts {
        let class = combining_class(part);
        let reaches_base =
            composed.last().is_some_and(|&last| composed.len() == base + 1 || combining_class(last) < class);
        if reaches_base && let Some(whole) = compose(composed[base], part).filter(|&whole| is_mapped(whole)) {
            composed[base] = whole;
            continue;
        }
        if class == 0 {
            base = composed.len();
        }
        composed.push(part);
    }
    composed
}

fn push_parts(code: u32, parts: &mut Vec<u32>) {
    match decompose(code) {
        Some(Decomposed::Singleton(same)) => push_parts(same, parts),
        Some(Decomposed::Pair(base, mark)) => {
            [base, mark].into_iter().for_each(|part| push_parts(part, parts))
        }
        None => parts.push(code),
    }
}

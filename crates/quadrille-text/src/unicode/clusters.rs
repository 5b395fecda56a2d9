//! Extended grapheme clusters (UAX #29), apart from the few signs that join the letter after them.

use super::class::UNLINKS;
use super::class::cluster::*;
use super::{CLUSTER, Letter};

pub(super) fn mark(letters: &[Letter], marks: &mut [u8]) {
    // The class of the cluster's last letter that extends nothing, and whether a linker has followed that.
    let (mut base, mut is_linked, mut last, mut last_character) = (CONTROL, false, CONTROL, '\0');
    for &Letter { character, at, class } in letters {
        let (unlinks, class) = (class.is(UNLINKS), class.cluster());
        let joins = match class {
            _ if last == CONTROL => (last_character, character) == ('\r', '\n'),
            EXTEND | JOINER | LINKER => true,
            CONSONANT => is_linked,
            PICTURE => base == PICTURE && last == JOINER,
            FLAG_LETTER => base == FLAG_LETTER && last == FLAG_LETTER,
            _ => false,
        };
        // A joiner joins only the picture that comes straight after it.
        base = if last == JOINER { OTHER } else { base };
        match class {
            LINKER => is_linked = true,
            EXTEND if character == '\u{200c}' => is_linked = false,
            EXTEND if unlinks => (base, is_linked) = (OTHER, false),
            EXTEND | JOINER => {}
            FLAG_LETTER if joins => (base, is_linked) = (OTHER, false),
            _ => (base, is_linked) = (class, false),
        }
        marks[at as usize] = if joins { 0 } else { CLUSTER };
        (last, last_character) = (class, character);
    }
}

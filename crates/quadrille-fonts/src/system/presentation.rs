//! Whether a cluster should look like an emoji or like text.

use unicode_properties::{EmojiStatus, UnicodeEmoji};

#[derive(Clone, Copy)]
pub(super) struct Presentation {
    pub is_emoji: bool,
    /// Whether the text asks for it, by a variation selector or a sequence that only an emoji font can join.
    pub is_explicit: bool,
}

impl Presentation {
    pub(super) fn of(cluster: &str) -> Self {
        let mut characters = cluster.chars();
        let Some(first) = characters.next().filter(|first| first.is_emoji_char()) else {
            return Self { is_emoji: false, is_explicit: false };
        };
        let rest = characters.as_str();
        if rest.starts_with('\u{FE0E}') {
            Self { is_emoji: false, is_explicit: true }
        } else if rest.contains(|next: char| next == '\u{FE0F}' || next.is_emoji_char()) {
            Self { is_emoji: true, is_explicit: true }
        } else {
            Self { is_emoji: is_emoji_by_default(first), is_explicit: false }
        }
    }
}

fn is_emoji_by_default(character: char) -> bool {
    matches!(
        character.emoji_status(),
        EmojiStatus::EmojiPresentation
            | EmojiStatus::EmojiPresentationAndModifierBase
            | EmojiStatus::EmojiPresentationAndEmojiComponent
            | EmojiStatus::EmojiPresentationAndModifierAndEmojiComponent
    )
}

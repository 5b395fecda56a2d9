//! The ways in which a texel holds a glyph, and the choice between them.

use super::survey::Survey;
use super::{ALPHA, Texel};
use crate::bitmap_font::BitmapFontKind;
use crate::bitmap_font::data::Role;

/// Numbers are channels.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    Keep,
    /// White, with this channel's coverage.
    Coverage(usize),
    /// White with a black outline, from a channel whose role is [`Role::Both`].
    Outlined(usize),
    /// White with a black outline, from a channel for each.
    Separate {
        glyph: usize,
        outline: usize,
    },
    Distance(usize),
}

impl Recipe {
    pub fn for_channel(channel: usize, role: Role) -> Self {
        if role == Role::Both { Self::Outlined(channel) } else { Self::Coverage(channel) }
    }

    pub fn for_plain(survey: &Survey, roles: [Role; 4]) -> Self {
        let is_constant = |channel: usize| roles[channel] == Role::Constant && !survey.varies[channel];
        let with_role = |role| (0..ALPHA).find(|&channel| roles[channel] == role && survey.varies[channel]);
        if survey.varies[ALPHA] {
            let has_no_color = survey.repeats_alpha || (survey.is_grey && (0..ALPHA).all(is_constant));
            return if has_no_color { Self::for_channel(ALPHA, roles[ALPHA]) } else { Self::Keep };
        }
        if survey.is_grey {
            // BMFont fills an 8-bit page with what it calls alpha.
            return Self::for_channel(
                0,
                if roles[ALPHA] == Role::Constant { roles[0] } else { roles[ALPHA] },
            );
        }
        match (with_role(Role::Both), with_role(Role::Glyph), with_role(Role::Outline)) {
            (_, Some(glyph), Some(outline)) => Self::Separate { glyph, outline },
            (Some(channel), ..) | (_, Some(channel), _) | (.., Some(channel))
                if (0..ALPHA).any(is_constant) =>
            {
                Self::for_channel(channel, roles[channel])
            }
            _ => Self::Keep,
        }
    }

    pub fn for_field(survey: &Survey, kind: BitmapFontKind) -> Self {
        match survey.varies {
            // Beside three channels, a soft alpha is the extra field of an MTSDF.
            _ if survey.has_soft_alpha && (kind == BitmapFontKind::Sdf || survey.is_grey) => {
                Self::Distance(ALPHA)
            }
            [false, false, false, true] => Self::Distance(ALPHA),
            [true, false, false, _] => Self::Distance(0),
            [false, true, false, _] => Self::Distance(1),
            [false, false, true, _] => Self::Distance(2),
            _ => Self::Keep,
        }
    }

    pub fn apply(self, texel: Texel) -> Texel {
        let grey = |value, alpha| [value, value, value, alpha];
        match self {
            Self::Keep => texel,
            Self::Coverage(channel) => grey(u8::MAX, texel[channel]),
            Self::Outlined(channel) => match texel[channel] {
                outline @ ..128 => grey(0, outline * 2),
                glyph => grey((glyph - 128) * 2 + 1, u8::MAX),
            },
            Self::Separate { glyph, outline } => grey(texel[glyph], texel[outline].max(texel[glyph])),
            Self::Distance(channel) => grey(texel[channel], u8::MAX),
        }
    }
}

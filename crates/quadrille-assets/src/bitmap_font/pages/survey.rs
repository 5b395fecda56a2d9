//! What is true of every texel of a font's pages.

use quadrille_scene::Image;

use super::{ALPHA, texels};

/// How far apart two values may be and count as the same. A browser's canvas rounds them.
const TOLERANCE: u32 = 2;

pub(super) struct Survey {
    /// Whether each of red, green, blue and alpha has more than one value.
    pub varies: [bool; 4],
    /// Whether alpha has values between nothing and all.
    pub has_soft_alpha: bool,
    pub is_grey: bool,
    /// Whether red, green and blue repeat alpha, as in premultiplied white.
    pub repeats_alpha: bool,
}

impl Survey {
    pub fn new(pages: &[Image]) -> Self {
        let all = || pages.iter().flat_map(texels);
        let first_alpha = all().next().map(|texel| texel[ALPHA]);
        let alpha_varies = all().any(|texel| Some(texel[ALPHA]) != first_alpha);
        // The fainter a texel is, the less of its colour survives a canvas.
        let differ = |a: u8, b: u8, alpha: u8| {
            u32::from(a.abs_diff(b)) * if alpha_varies { alpha.into() } else { 255 } > TOLERANCE * 255
        };
        let strongest =
            all().find(|texel| texel[ALPHA] == u8::MAX).or_else(|| all().max_by_key(|texel| texel[ALPHA]));
        let strongest = strongest.copied().unwrap_or_default();
        let varies =
            |channel: usize| all().any(|texel| differ(texel[channel], strongest[channel], texel[ALPHA]));
        let is_grey = !all().any(|&[r, g, b, a]| differ(r, g, a) || differ(g, b, a));
        Self {
            varies: [varies(0), varies(1), varies(2), alpha_varies],
            has_soft_alpha: alpha_varies && all().any(|texel| (1..u8::MAX).contains(&texel[ALPHA])),
            is_grey,
            repeats_alpha: is_grey && !all().any(|&[r, _, _, a]| differ(r, a, a)),
        }
    }
}

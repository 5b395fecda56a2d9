//! Cuts a list of quads into draws.

use std::ops::Range;

use quadrille_scene::BlendMode;

use crate::canvas::multiplying_steps;
use crate::plan::{Blend, Pipeline};
use crate::shader::ShaderId;
use crate::textures::Binding;

/// Quads that a cheaper shader could draw get a draw of their own if they cover this many pixels,
/// which is about where a phone saves more on them than the two extra draws cost.
const WORTH_A_DRAW: f32 = 32_768.0;

/// The sprite shaders, from the cheapest. Each can draw all that those before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Plain,
    Smooth,
    Minified,
    Full,
}

/// In the order of [`Tier`].
const SHADERS: [ShaderId; 4] =
    [ShaderId::SpritePlain, ShaderId::SpriteSmooth, ShaderId::SpriteMinified, ShaderId::SpriteFull];
const BLENDS: [Blend; 4] = [Blend::NORMAL, Blend::MULTIPLY, Blend::SCREEN, Blend::ERASE];

/// Every pipeline that quads are drawn with.
pub(crate) fn pipelines() -> impl Iterator<Item = Pipeline> {
    pipelines_of(&SHADERS)
}

/// Every pipeline of some shaders, which are in the order of [`Tier`].
pub(crate) fn pipelines_of(shaders: &[ShaderId; 4]) -> impl Iterator<Item = Pipeline> {
    (0..16).map(|key| Key(key).pipeline_among(shaders)).chain(multiplying_steps(shaders[3]))
}

/// What a quad needs of its draw: two bits of tier, two of blend state, and the binding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u32);

impl Key {
    #[inline(always)]
    pub fn new(binding: Binding, blend: BlendMode, tier: Tier) -> Self {
        let blend = match blend {
            BlendMode::Multiply => 1,
            BlendMode::Screen => 2,
            BlendMode::Erase => 3,
            _ => 0,
        };
        Self(binding.0 << 4 | blend << 2 | tier as u32)
    }

    pub fn binding(self) -> Binding {
        Binding(self.0 >> 4)
    }

    pub fn pipeline(self) -> Pipeline {
        self.pipeline_among(&SHADERS)
    }

    /// `shaders` are in the order of [`Tier`].
    #[inline(always)]
    pub fn pipeline_among(self, shaders: &[ShaderId; 4]) -> Pipeline {
        Pipeline { shader: shaders[self.0 as usize & 3], blend: Some(BLENDS[self.0 as usize >> 2 & 3]) }
    }

    pub fn can_share_with(self, other: Self) -> bool {
        self.0 >> 2 == other.0 >> 2
    }
}

#[cfg(feature = "effects")]
impl Key {
    /// Its tier and its blend state.
    #[inline(always)]
    pub fn state(self) -> u32 {
        self.0 & 15
    }

    #[inline(always)]
    pub fn multiplies(self) -> bool {
        self.0 >> 2 & 3 == 1
    }
}

/// Quads that are drawn together.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub key: Key,
    pub quads: Range<usize>,
}

/// Appends the runs of `quads`. `pixels` says how many one of them covers.
pub(super) fn cut(keys: &[Key], quads: Range<usize>, pixels: impl Fn(usize) -> f32, runs: &mut Vec<Run>) {
    let mut next = quads.start;
    for sharing in keys[quads].chunk_by(|a, b| a.can_share_with(*b)) {
        let dearest = sharing.iter().copied().max().unwrap_or_default();
        let mut can_extend = false;
        for alike in sharing.chunk_by(PartialEq::eq) {
            let (key, quads) = (alike[0], next..next + alike.len());
            next = quads.end;
            let mut covered = 0.0;
            let stands_alone = key < dearest
                && quads.clone().any(|quad| {
                    covered += pixels(quad);
                    covered >= WORTH_A_DRAW
                });
            match runs.last_mut() {
                Some(run) if can_extend && !stands_alone => {
                    (run.key, run.quads.end) = (run.key.max(key), next)
                }
                _ => runs.push(Run { key, quads }),
            }
            can_extend = !stands_alone;
        }
    }
}

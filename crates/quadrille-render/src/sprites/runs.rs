//! Cuts a list of quads into draws.

use std::ops::Range;

use quadrille_scene::BlendMode;

#[cfg(any(feature = "lighting", feature = "particles", feature = "meshes"))]
use super::LightBits;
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
/// For a run with no sprites: one that has paints, and then by its bits for boxes and for paths.
#[cfg(feature = "shapes")]
const SHAPE_SHADERS: [ShaderId; 4] =
    [ShaderId::Painted, ShaderId::Shape, ShaderId::Path, ShaderId::ShapeOrPath];
#[cfg(feature = "text")]
const GLYPH_SHADERS: [ShaderId; 2] = [ShaderId::Glyph, ShaderId::ExactGlyph];
const BLENDS: [Blend; 4] = [Blend::NORMAL, Blend::MULTIPLY, Blend::SCREEN, Blend::ERASE];

/// Every pipeline that quads are drawn with.
pub(crate) fn pipelines() -> impl Iterator<Item = Pipeline> {
    cfg_select! {
            feature = "shapes" => {
                let mixed = [ShaderId::SpriteOrShape, ShaderId::SpriteOrPainted];
                let mixed = (0..8).map(move |at| Pipeline { shader: mixed[at % 2], blend: Some(BLENDS[at / 2]) });
                let shapes = (0..16).map(|key| Key(key).pipeline_among(&SHAPE_SHADERS));
                let steps = [ShaderId::Painted, ShaderId::SpriteOrPainted].into_iter().flat_map(multiplying_steps);
                #[cfg(feature = "text")]
    let mixed = mixed.chain((0..8).map(|at| Pipeline { shader: GLYPH_SHADERS[at % 2], blend: Some(BLENDS[at / 2]) }));
                pipelines_of(&SHADERS).chain(mixed).chain(shapes).chain(steps)
            }
            _ => pipelines_of(&SHADERS),
        }
}

/// Every pipeline of some shaders, which are in the order of [`Tier`].
pub(crate) fn pipelines_of(shaders: &[ShaderId; 4]) -> impl Iterator<Item = Pipeline> {
    (0..16).map(|key| Key(key).pipeline_among(shaders)).chain(multiplying_steps(shaders[3]))
}

/// The top bits of a key say that it has boxes or limbs; plain tiles; paints or any other tiles; and no texture.
const BOXES: u32 = (cfg!(feature = "shapes") as u32) << 28;
const PATHS: u32 = BOXES << 1;
const PAINTS: u32 = BOXES << 2;
const UNTEXTURED: u32 = BOXES << 3;
const SHAPE_BITS: u32 = BOXES | PATHS | PAINTS | UNTEXTURED;
/// The bit below them says that it has pinned glyphs, which only the plain shader cannot place.
const PINS: u32 = (cfg!(feature = "text") as u32) << 27;
/// The next says that it has only those, with a texel for each pixel, so that nothing need be filtered.
const EXACT: u32 = PINS >> 1;
const GLYPH_BITS: u32 = PINS | EXACT;

/// The next says that it has lit quads. A list's own keys never do: that is read from their spaces as it is cut.
const LIT: u32 = (cfg!(feature = "lighting") as u32) << 25;

/// A quad with a material shares a draw with no shape, though that reads no texture.
const COATED: u32 = Binding::COATED << 4;

/// What a quad needs of its draw: two bits of tier, two of blend state, the binding, and the bits above.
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
        Binding((self.0 & !SHAPE_BITS & !GLYPH_BITS & !LIT) >> 4)
    }

    /// Whether its binding names a material.
    #[cfg(feature = "effects")]
    #[inline(always)]
    pub fn is_coated(self) -> bool {
        self.0 | COATED == self.0 && COATED != 0
    }

    #[cfg(feature = "user-shaders")]
    pub fn is_full(self) -> bool {
        self.0 & 3 == Tier::Full as u32
    }

    #[cfg(any(feature = "lighting", feature = "particles", feature = "meshes"))]
    #[inline(always)]
    pub fn lit_by(self, bits: LightBits) -> Self {
        Self(self.0 | (LIT * u32::from(bits.is_lit())))
    }

    #[cfg(feature = "lighting")]
    #[inline(always)]
    pub fn is_lit(self) -> bool {
        self.0 & LIT != 0
    }

    pub fn pipeline(self) -> Pipeline {
        #[cfg(feature = "lighting")]
        if self.binding() == Binding::GLOW {
            return self.pipeline_among(&[ShaderId::PointLight; 4]);
        }

        #[cfg(feature = "shapes")]
        if self.is_shape() {
            let is_full = self.0 & PAINTS != 0 || self.0 & 3 == Tier::Full as u32;
            let shader = match self.is_textured() {
                true if is_full || self.0 & PATHS != 0 => ShaderId::SpriteOrPainted,
                true => ShaderId::SpriteOrShape,
                false => SHAPE_SHADERS[if is_full { 0 } else { ((self.0 / BOXES) & 3) as usize }],
            };
            return self.pipeline_among(&[shader; 4]);
        }
        #[cfg(feature = "text")]
        if self.0 & (PINS | 3) == PINS {
            return self.pipeline_among(&[GLYPH_SHADERS[usize::from(self.0 & EXACT != 0)]; 4]);
        }
        self.pipeline_among(&SHADERS)
    }

    /// The one shader that draws both steps of multiplying, whatever the tier.
    pub fn step_shader(self) -> ShaderId {
        Self(self.0 | Tier::Full as u32).pipeline().shader
    }

    #[inline(always)]
    pub fn is_textured(self) -> bool {
        self.0 & !UNTEXTURED == self.0
    }

    /// `shaders` are in the order of [`Tier`].
    #[inline(always)]
    pub fn pipeline_among(self, shaders: &[ShaderId; 4]) -> Pipeline {
        Pipeline { shader: shaders[self.0 as usize & 3], blend: Some(BLENDS[self.0 as usize >> 2 & 3]) }
    }

    pub fn can_share_with(self, other: Self) -> bool {
        let must_match = if self.is_textured() && other.is_textured() {
            !3 & !SHAPE_BITS & !GLYPH_BITS & !LIT
        } else {
            12 | COATED
        };
        (self.0 ^ other.0) & must_match == 0
    }

    /// What a draw of both needs, if they can share one.
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        const BOTH: u32 = UNTEXTURED | EXACT;
        let either = (self.0 | other.0) & !3 & !BOTH;
        Self(either | (self.0 & 3).max(other.0 & 3) | self.0 & other.0 & BOTH)
    }
}

#[cfg(feature = "shapes")]
impl Key {
    /// `needs` is 0 for a box or a limb, 1 for a plain tile, and 2 for anything else.
    #[inline(always)]
    pub fn of_shape(needs: usize) -> Self {
        Self(BOXES << needs | UNTEXTURED)
    }

    pub fn of_textured_shape(binding: Binding) -> Self {
        Self(Self::new(binding, BlendMode::Normal, Tier::Full).0 | PAINTS)
    }

    #[cfg(feature = "text")]
    #[inline(always)]
    pub fn of_pinned(frame: &crate::textures::Resident, is_exact: bool) -> Self {
        let tier = if frame.is_plain { Tier::Plain } else { Tier::Smooth };
        Self(frame.binding.0 << 4 | tier as u32 | if is_exact { GLYPH_BITS } else { PINS })
    }

    #[cfg(feature = "text")]
    #[inline(always)]
    pub fn is_minified(self) -> bool {
        self.0 & 3 >= Tier::Minified as u32
    }

    #[inline]
    pub fn of_blend(blend: BlendMode) -> Self {
        Self::new(Binding(0), blend, Tier::Plain)
    }

    /// The same, which has no blend state yet, with that of another.
    #[inline(always)]
    pub fn blended(self, blend: Self) -> Self {
        Self(self.0 | blend.0)
    }

    #[inline(always)]
    pub fn is_shape(self) -> bool {
        self.0 & SHAPE_BITS != 0
    }
}

#[cfg(feature = "effects")]
impl Key {
    /// All of it but its binding.
    #[inline(always)]
    pub fn state(self) -> u32 {
        self.0 & (15 | SHAPE_BITS | GLYPH_BITS | LIT)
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
    while let Some((&(mut dearest), rest)) = keys[next..quads.end].split_first() {
        let mut count = 1;
        for &key in rest {
            if key != dearest {
                if !dearest.can_share_with(key) {
                    break;
                }
                dearest = dearest.with(key);
            }
            count += 1;
        }
        let sharing = &keys[next..next + count];
        let mut can_extend = false;
        for alike in sharing.chunk_by(PartialEq::eq) {
            let (key, quads) = (alike[0], next..next + alike.len());
            next = quads.end;
            let mut covered = 0.0;
            let stands_alone = key.0 | GLYPH_BITS != dearest.0 | GLYPH_BITS
                && quads.clone().any(|quad| {
                    covered += pixels(quad);
                    covered >= WORTH_A_DRAW
                });
            match runs.last_mut() {
                Some(run) if can_extend && !stands_alone => {
                    (run.key, run.quads.end) = (run.key.with(key), next)
                }
                _ => runs.push(Run { key, quads }),
            }
            can_extend = !stands_alone;
        }
    }
}

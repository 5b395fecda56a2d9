//! How each blend mode is done: by the hardware's factors, by a function of the backdrop, or by both.

use glam::Vec4;
use quadrille_scene::{BlendMode, CustomBlend};

use super::join::SnippetId;
use crate::plan::Factor::{self, DstAlpha, One, OneMinusDstAlpha, OneMinusSrcAlpha, SrcAlpha, Zero};
use crate::plan::{Blend, Equation, Operation};

/// How an isolated picture meets what is behind it.
#[derive(Clone, Copy)]
pub(super) struct Blending {
    pub state: Option<Blend>,
    /// What must first be done to the picture, given the backdrop.
    pub function: Option<SnippetId>,
    pub is_light: bool,
    /// Whether it changes the backdrop even where the node is not.
    pub is_unbounded: bool,
}

impl Blending {
    pub const NORMAL: Self =
        Self { state: Some(Blend::NORMAL), function: None, is_light: false, is_unbounded: false };

    #[inline]
    pub fn new(mode: BlendMode, custom: Option<CustomBlend>) -> Self {
        let both = |equation| Blend::new(equation, equation);
        let extreme = |operation| both(Equation { src: One, dst: One, operation });
        let state = match (mode, custom) {
            (_, Some(CustomBlend { color, alpha, write_mask })) => {
                return Self { state: Some(Blend { color, alpha, write_mask }), ..Self::NORMAL };
            }
            (BlendMode::Normal, _) => return Self::NORMAL,
            (BlendMode::Multiply, _) => Blend::MULTIPLY,
            (BlendMode::Screen, _) => Blend::SCREEN,
            (BlendMode::Min, _) => extreme(Operation::Min),
            (BlendMode::Max, _) => extreme(Operation::Max),
            _ => both(Equation::add(factors(mode).0, factors(mode).1)),
        };
        Self {
            state: Some(state),
            function: (mode as u8 >= BlendMode::Overlay as u8).then(|| function(mode)),
            is_light: mode == BlendMode::Add,
            is_unbounded: mode.is_unbounded(),
        }
    }

    /// An opaque surface may keep an alpha or not, so that is never used.
    #[inline]
    pub fn state_for(&self, is_opaque: bool) -> Option<Blend> {
        let solid = |factor| match factor {
            DstAlpha if is_opaque => One,
            OneMinusDstAlpha if is_opaque => Zero,
            other => other,
        };
        let state = self.state?;
        Some(Blend {
            color: Equation { src: solid(state.color.src), dst: solid(state.color.dst), ..state.color },
            ..state
        })
    }
}

/// Porter and Duff's weights for the top and for the base.
fn factors(mode: BlendMode) -> (Factor, Factor) {
    match mode {
        BlendMode::Erase => (Zero, OneMinusSrcAlpha),
        BlendMode::Lighter => (One, One),
        BlendMode::DestinationOver => (OneMinusDstAlpha, One),
        BlendMode::SourceAtop => (DstAlpha, OneMinusSrcAlpha),
        BlendMode::Xor => (OneMinusDstAlpha, OneMinusSrcAlpha),
        BlendMode::SourceIn => (DstAlpha, Zero),
        BlendMode::SourceOut => (OneMinusDstAlpha, Zero),
        BlendMode::DestinationIn => (Zero, SrcAlpha),
        BlendMode::DestinationAtop => (OneMinusDstAlpha, SrcAlpha),
        BlendMode::Copy | BlendMode::Replace => (One, Zero),
        _ => (One, OneMinusSrcAlpha),
    }
}

/// The same weights for a shader: each is a constant, and a multiple of the other's alpha.
pub(super) fn weights(mode: BlendMode) -> Vec4 {
    let line = |factor| match factor {
        Zero => glam::Vec2::ZERO,
        One => glam::Vec2::X,
        DstAlpha | SrcAlpha => glam::Vec2::Y,
        _ => glam::Vec2::new(1.0, -1.0),
    };
    (line(factors(mode).0), line(factors(mode).1)).into()
}

pub(super) fn function(mode: BlendMode) -> SnippetId {
    use BlendMode::*;
    match mode {
        Multiply => SnippetId::MODE_MULTIPLY,
        Screen => SnippetId::MODE_SCREEN,
        Overlay => SnippetId::MODE_OVERLAY,
        Darken | Min => SnippetId::MODE_DARKEN,
        Lighten | Max => SnippetId::MODE_LIGHTEN,
        ColorDodge => SnippetId::MODE_COLOR_DODGE,
        ColorBurn => SnippetId::MODE_COLOR_BURN,
        HardLight => SnippetId::MODE_HARD_LIGHT,
        SoftLight => SnippetId::MODE_SOFT_LIGHT,
        Difference => SnippetId::MODE_DIFFERENCE,
        Exclusion => SnippetId::MODE_EXCLUSION,
        Hue => SnippetId::MODE_HUE,
        Saturation => SnippetId::MODE_SATURATION,
        Color => SnippetId::MODE_COLOR,
        Luminosity => SnippetId::MODE_LUMINOSITY,
        Divide => SnippetId::MODE_DIVIDE,
        Subtract => SnippetId::MODE_SUBTRACT,
        Negation => SnippetId::MODE_NEGATION,
        LinearBurn => SnippetId::MODE_LINEAR_BURN,
        LinearDodge => SnippetId::MODE_LINEAR_DODGE,
        LinearLight => SnippetId::MODE_LINEAR_LIGHT,
        VividLight => SnippetId::MODE_VIVID_LIGHT,
        PinLight => SnippetId::MODE_PIN_LIGHT,
        HardMix => SnippetId::MODE_HARD_MIX,
        _ => SnippetId::MODE_NORMAL,
    }
}

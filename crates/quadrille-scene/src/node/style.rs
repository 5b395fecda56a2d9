use glam::DVec2;

use crate::{CameraId, Color, Container, NodeId, Rect};

/// How a picture's tint changes its colours. Every mode keeps the texture's alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum TintMode {
    /// Multiplies by the tint.
    #[default]
    Multiply,
    /// A flat silhouette in the tint.
    Fill,
    /// Adds the tint.
    Add,
    /// Lightens by the tint.
    Screen,
    /// Multiplies where the texture is dark and screens where it is light.
    Overlay,
    /// Multiplies where the tint is dark and screens where it is light.
    HardLight,
    /// Lights take the tint and darks take the second tint.
    MultiplyTwo,
    /// Multiplies by the tint, then adds the second tint.
    MultiplyAdd,
}

impl TintMode {
    /// Every mode, in order of declaration.
    pub const ALL: [Self; 8] = {
        use TintMode::*;
        [Multiply, Fill, Add, Screen, Overlay, HardLight, MultiplyTwo, MultiplyAdd]
    };
}

/// Properties that few nodes have, boxed so that the rest do not carry them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Extras {
    pub skew: DVec2,
    pub scroll_factor: DVec2,
    /// Whether the scroll factor applies to the middle of the view, not its top left.
    #[cfg(feature = "tiles")]
    pub is_parallax: bool,
    pub hidden_from: Vec<CameraId>,
    /// Whether a camera that snaps to pixels has followed it.
    pub is_apart: bool,
    pub guest: Option<Guest>,
    pub crop: Option<Rect>,
    pub tint_mode: TintMode,
    pub corner_tints: [Color; 4],
    pub corner_alphas: [f64; 4],
    pub second_tints: [Color; 4],
    pub animation_speed: f64,
    #[cfg(feature = "user-shaders")]
    pub material: Option<crate::Material>,
    #[cfg(feature = "lighting")]
    pub exposure: crate::lighting::ExposureSettings,
}

/// A node's place in a container that orders it without being its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Guest {
    pub layer: NodeId<Container>,
    pub sequence: f64,
}

static DEFAULT: Extras = Extras {
    skew: DVec2::ZERO,
    scroll_factor: DVec2::ONE,
    #[cfg(feature = "tiles")]
    is_parallax: false,
    hidden_from: Vec::new(),
    is_apart: false,
    guest: None,
    crop: None,
    tint_mode: TintMode::Multiply,
    corner_tints: [Color::WHITE; 4],
    corner_alphas: [1.0; 4],
    second_tints: [Color::BLACK; 4],
    animation_speed: 1.0,
    #[cfg(feature = "user-shaders")]
    material: None,
    #[cfg(feature = "lighting")]
    exposure: crate::lighting::ExposureSettings::INHERITED,
};

impl Extras {
    pub fn defaults() -> &'static Self {
        &DEFAULT
    }

    /// Whether one colour multiplied over the whole picture is all the tinting there is.
    pub fn has_plain_tint(&self) -> bool {
        self.tint_mode == TintMode::Multiply
            && self.corner_tints == DEFAULT.corner_tints
            && self.corner_alphas == DEFAULT.corner_alphas
    }
}

//! Makes a lit shader do only what a scene needs.
//!
//! A shader that could do everything would take registers, and on some drivers time, from scenes that use little of it. There
//! are too many choices to build each, so a constant is put into its text.

use std::ops::{BitOr, BitOrAssign};
use std::sync::{Mutex, PoisonError};

use quadrille_scene::display::MapSet;
use quadrille_scene::{Light, LightKind};

pub(crate) use crate::shader::lit_host;
use crate::shader::{Joined, Shader, ShaderId};

/// The bits of `features.wesl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u32);

impl Features {
    pub const BEAMS: Self = Self(8);
    pub const SHADOWS: Self = Self(16);
    pub const SELF_SHADOWS: Self = Self(32);
    pub const CONES: Self = Self(64);
    const NAMES: [&str; 7] = ["normals", "specular", "emissive", "beams", "shadows", "self-shadows", "cones"];

    /// One for each map of a set, in the order of their layers.
    pub fn of_each(maps: MapSet) -> impl Iterator<Item = Self> {
        (0..3).filter(move |&map| maps.has[map]).map(|map| Self(1 << map))
    }

    pub fn of_maps(maps: MapSet) -> Self {
        Self::of_each(maps).fold(Self::default(), BitOr::bitor)
    }

    pub fn of_light(light: &Light) -> Self {
        Self::BEAMS.given(light.shadows || light.kind != LightKind::Point)
            | Self::SHADOWS.given(light.shadows)
            | Self::CONES.given(matches!(light.kind, LightKind::Cone { .. }))
    }

    pub fn given(self, is_needed: bool) -> Self {
        Self(self.0 * u32::from(is_needed))
    }

    /// The statement that says which a shader has.
    pub fn statement(self) -> String {
        format!("the_features={}u;", self.0)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        (0..).zip(Self::NAMES).filter(move |(bit, _)| self.0 >> bit & 1 != 0).map(|(_, name)| name)
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The lit form of a shader, or for one that draws tiles, the form that paints their maps. Each is made once and lasts as long
/// as the process, as the built-in ones do.
pub(crate) fn with_features(shader: ShaderId, features: Features) -> ShaderId {
    static ALL: Mutex<Vec<(&str, Features, ShaderId)>> = Mutex::new(Vec::new());
    let Some((name, host)) = lit_host(shader) else { return shader };
    let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&(.., known)) = all.iter().find(|known| (known.1, known.0) == (features, name)) {
        return known;
    }
    #[cfg(any(feature = "wgsl", feature = "glsl"))]
    let chain = format!(" chain(){{{}}}", features.statement());
    let shader = Shader {
        #[cfg(feature = "wgsl")]
        wgsl: crate::shader::fill(host.wgsl, &["fn", &chain]),
        #[cfg(feature = "glsl")]
        glsl: crate::shader::Glsl {
            fragment: crate::shader::fill(host.glsl.fragment, &["void", &chain]),
            ..host.glsl
        },
        ..*host
    };
    let filters = [name].into_iter().chain(features.names()).collect();
    all.push_mut((name, features, ShaderId::Lit(Box::leak(Box::new(Joined { filters, shader }))))).2
}

//! How lights treat a node, which it inherits from its container unless it is told otherwise.

use crate::display::Change;
use crate::node::Nodes;
use crate::{BlendMode, Kind, NodeMut, NodeRef};

/// Treats the dark parts of a texture as hollows, which light that comes in low does not reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SelfShadow {
    /// The brightness from which a texel counts as level, from 0 to 1. A third by default.
    pub threshold: f64,
    /// How gradually a hollow darkens, from 0 to 1. A half by default.
    pub penumbra: f64,
}

impl Default for SelfShadow {
    fn default() -> Self {
        Self { threshold: 1.0 / 3.0, penumbra: 0.5 }
    }
}

impl SelfShadow {
    /// No hollows.
    pub const NONE: Self = Self { threshold: 0.0, penumbra: 0.0 };
    /// Both numbers are rounded to this many steps.
    pub const STEPS: u8 = 120;

    fn in_steps(self) -> [u8; 2] {
        let steps = |share: f64| ((share * f64::from(Self::STEPS)).round() as u8).min(Self::STEPS);
        match steps(self.threshold) {
            0 => [0; 2],
            threshold => [threshold, steps(self.penumbra)],
        }
    }
}

/// How lights treat some nodes, for renderers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exposure {
    /// Whether they do at all.
    pub is_lit: bool,
    /// A bit for each light layer.
    pub layers: u16,
    /// The threshold and the penumbra in [steps](SelfShadow::STEPS), or zeros.
    pub self_shadow: [u8; 2],
}

impl Default for Exposure {
    fn default() -> Self {
        Self { is_lit: false, layers: 1, self_shadow: [0; 2] }
    }
}

/// What a node does not take from its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExposureSettings {
    is_lit: Option<bool>,
    layers: Option<u16>,
    self_shadow: Option<SelfShadow>,
}

impl ExposureSettings {
    pub const INHERITED: Self = Self { is_lit: None, layers: None, self_shadow: None };

    /// The exposure of a node whose parent's is this.
    pub fn under(&self, parent: Exposure) -> Exposure {
        Exposure {
            is_lit: self.is_lit.unwrap_or(parent.is_lit),
            layers: self.layers.unwrap_or(parent.layers),
            self_shadow: self.self_shadow.map_or(parent.self_shadow, SelfShadow::in_steps),
        }
    }

    pub fn is_lit(&self) -> bool {
        self.is_lit == Some(true)
    }
}

impl Nodes {
    /// Masks, and nodes that add to or take from what is behind them, are not things for light to fall on. So they are lit
    /// only if they are told to be.
    pub(crate) fn own_exposure(&self, slot: u32) -> ExposureSettings {
        let body = &self.body[slot as usize];
        let is_matter = !self.serves_as_mask(slot) && body.blend.is_none_or(|mode| mode == BlendMode::Normal);
        let settings = body.extras().exposure;
        ExposureSettings { is_lit: settings.is_lit.or((!is_matter).then_some(false)), ..settings }
    }

    pub(super) fn serves_as_mask(&self, slot: u32) -> bool {
        self.effects(slot).is_some_and(|effects| effects.holds > 0)
    }

    /// A node's own settings, with its ancestors' in the gaps. The scene need not have settled.
    pub(crate) fn exposure_settings(&self, slot: u32) -> ExposureSettings {
        let settings = self.lineage(slot).map(|above| self.own_exposure(above));
        settings.fold(ExposureSettings::INHERITED, |own, above| ExposureSettings {
            is_lit: own.is_lit.or(above.is_lit),
            layers: own.layers.or(above.layers),
            self_shadow: own.self_shadow.or(above.self_shadow),
        })
    }
}

/// For each of these `None`, the default, follows the node's parent. So setting one on the root sets it for the whole scene.
impl<K: Kind> NodeMut<'_, K> {
    /// Has the scene's lights and its ambient light decide how bright it is. Nothing is lit to begin with, and a mask
    /// or a node with a blend mode of its own does not follow its parent.
    pub fn set_lit(&mut self, is_lit: impl Into<Option<bool>>) -> &mut Self {
        self.expose(ExposureSettings { is_lit: is_lit.into(), ..self.get().exposure() })
    }

    /// Puts it on some of 16 layers, with a bit for each. A light shines only on nodes, and is blocked only by casters, with
    /// which it shares one. Everything is on the first to begin with.
    pub fn set_light_layers(&mut self, layers: impl Into<Option<u16>>) -> &mut Self {
        self.expose(ExposureSettings { layers: layers.into(), ..self.get().exposure() })
    }

    /// Has the dark parts of its texture lose the light that comes in low.
    pub fn set_self_shadow(&mut self, shadow: impl Into<Option<SelfShadow>>) -> &mut Self {
        self.expose(ExposureSettings { self_shadow: shadow.into(), ..self.get().exposure() })
    }

    pub(crate) fn expose(&mut self, settings: ExposureSettings) -> &mut Self {
        if self.get().exposure() != settings {
            self.scene.nodes.edit_body(self.slot, Change::Relinked).extras_mut().exposure = settings;
        }
        self
    }
}

impl<K: Kind> NodeRef<'_, K> {
    /// Whether it is lit, unless that follows its parent.
    pub fn lit(&self) -> Option<bool> {
        self.exposure().is_lit
    }

    /// Its light layers, unless they follow its parent's.
    pub fn light_layers(&self) -> Option<u16> {
        self.exposure().layers
    }

    /// Its self-shadowing, unless that follows its parent's.
    pub fn self_shadow(&self) -> Option<SelfShadow> {
        self.exposure().self_shadow
    }

    fn exposure(&self) -> ExposureSettings {
        self.scene.nodes.body[self.slot as usize].extras().exposure
    }
}

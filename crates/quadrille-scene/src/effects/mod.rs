//! What is done to a node as a whole: filters, masks, clips, group opacity and the blend modes that need them.
//!
//! A node with any of these is *isolated*: it is drawn as one picture, which then passes through its filters,
//! its mask and its screen filters, and last is faded and blended. A clip alone isolates nothing.

mod color_matrix;
mod filter;
mod nodes;
mod reader;
#[cfg(feature = "painting")]
mod sampler;
mod store;

pub use color_matrix::ColorMatrix;
pub use filter::{
    BackdropBlur, Barrel, Blend, Blur, DropShadow, Edges, Filter, FilterKind, FilterType, Filters, Fxaa,
    Glow, Parallel, TiltShift, Vignette, VignetteMode,
};
pub use reader::{Mark, Reach};
#[cfg(feature = "painting")]
pub use sampler::{Sample, SampleReceiver, SampleRegion, Sampler};
pub(crate) use store::EffectStore;
pub use store::{Effects, Role};

use crate::{NodeId, Texture};

/// Shows a node or a camera only where something else is.
#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    /// What gives the coverage.
    pub source: MaskSource,
    /// Which part of its colour does.
    pub channel: MaskChannel,
    /// Shows what it would hide, and hides what it would show.
    pub invert: bool,
}

/// What a [`Mask`] is made from.
#[derive(Clone, Debug, PartialEq)]
pub enum MaskSource {
    /// A node with all that it holds, where it stands in the tree and with its own filters and mask. It must be
    /// on the stage, and is not itself drawn while it serves. Once it is destroyed, nothing is masked.
    Node(NodeId),
    /// A texture, stretched over the box of what is masked.
    Texture(Texture),
}

/// Which part of a mask's colour is its coverage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MaskChannel {
    /// Opaque shows, and clear hides.
    #[default]
    Alpha,
    /// White shows, and black or clear hides.
    Luminance,
}

impl Mask {
    /// A mask by the alpha of a node.
    pub fn node<K>(node: NodeId<K>) -> Self {
        Self { source: MaskSource::Node(node.any()), channel: MaskChannel::Alpha, invert: false }
    }

    /// A mask by the alpha of a texture.
    pub fn texture(texture: &Texture) -> Self {
        Self { source: MaskSource::Texture(texture.clone()), channel: MaskChannel::Alpha, invert: false }
    }

    /// The same, by luminance.
    pub fn by_luminance(self) -> Self {
        Self { channel: MaskChannel::Luminance, ..self }
    }

    /// The same, inverted.
    pub fn inverted(self) -> Self {
        Self { invert: !self.invert, ..self }
    }

    /// The node that it is made from, if it is made from one.
    pub fn source_node(&self) -> Option<NodeId> {
        if let MaskSource::Node(node) = self.source { Some(node) } else { None }
    }
}

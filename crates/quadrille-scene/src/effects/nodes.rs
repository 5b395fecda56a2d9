//! Setting and reading a node's effects.

use super::{Effects, Filter, Filters, Mask};
use crate::{BlendOperation, CustomBlend, Kind, NodeMut, NodeRef, Rect, Result, Scene, SceneError};

/// # Effects
impl<K: Kind> NodeMut<'_, K> {
    /// Appends to its [own filters](Self::filters_mut).
    pub fn add_filter(&mut self, filter: impl Into<Filter>) -> &mut Self {
        self.filters_mut().add(filter);
        self
    }

    /// Its own filters. They work in its box and its units, so they turn and scale with it.
    pub fn filters_mut(&mut self) -> &mut Filters {
        &mut self.effects_mut().filters
    }

    /// The filters that follow its own and its mask. They work in each camera's viewport and the surface's
    /// units, so they neither turn nor scale.
    pub fn screen_filters_mut(&mut self) -> &mut Filters {
        &mut self.effects_mut().screen_filters
    }

    /// Sets the box of its own filters and of a texture that masks it, in its own coordinates. `None`, the
    /// default, is the box around it and all that it shows.
    pub fn set_filter_area(&mut self, area: impl Into<Option<Rect>>) -> &mut Self {
        self.effects_mut().filter_area = area.into();
        self
    }

    /// Shows it only where a mask is. One node may mask many, and may lie inside what it masks.
    pub fn set_mask(&mut self, mask: impl Into<Option<Mask>>) -> Result<&mut Self> {
        let (mask, nodes) = (mask.into(), &mut self.scene.nodes);
        let source = mask.as_ref().and_then(Mask::source_node);
        if let Some(source) = source
            && nodes.is_within(self.slot, nodes.check(source)?)
        {
            return Err(SceneError::Invalid(
                "a node cannot be masked by itself, or by a container that holds it",
            ));
        }
        let old = std::mem::replace(&mut nodes.effects_mut(self.slot).mask, mask);
        nodes.hold(old.and_then(|old| old.source_node()), -1);
        nodes.hold(source, 1);
        Ok(self)
    }

    /// Shows only what lies in a rectangle of its own coordinates, after its filters. While that is upright on
    /// screen it costs no pass.
    pub fn set_clip(&mut self, clip: impl Into<Option<Rect>>) -> &mut Self {
        self.effects_mut().clip = clip.into();
        self
    }

    /// Has it drawn as one picture, which is then faded and blended, so that its parts hide one another at any
    /// alpha. Filters and masks do so by themselves.
    pub fn set_isolated(&mut self, is_isolated: bool) -> &mut Self {
        self.effects_mut().is_isolated = is_isolated;
        self
    }

    /// Blends it, as one picture, by a setting of the hardware in place of its blend mode.
    pub fn set_custom_blend(&mut self, blend: impl Into<Option<CustomBlend>>) -> Result<&mut Self> {
        let blend = blend.into();
        let is_possible = |equation: crate::BlendEquation| {
            !matches!(equation.operation, BlendOperation::Min | BlendOperation::Max)
                || [equation.src, equation.dst] == [crate::BlendFactor::One; 2]
        };
        if !blend.is_none_or(|blend| is_possible(blend.color) && is_possible(blend.alpha)) {
            return Err(SceneError::Invalid("blending by min or max takes no factors but one"));
        }
        self.effects_mut().custom_blend = blend;
        Ok(self)
    }

    fn effects_mut(&mut self) -> &mut Effects {
        self.scene.nodes.effects_mut(self.slot)
    }
}

impl<'a, K: Kind> NodeRef<'a, K> {
    /// Its filters, mask, clip and the like, if it has ever had any.
    pub fn effects(&self) -> Option<&'a Effects> {
        self.scene.nodes.effects(self.slot)
    }
}

impl Scene {
    /// Keeps the nodes that mask cameras from being drawn. A camera's mask is a plain field, so this looks.
    pub(crate) fn hold_camera_masks(&mut self) {
        let cameras = self.stages.iter().flat_map(|stage| &stage.cameras);
        let masks = cameras.filter_map(|(_, camera)| camera.mask.as_ref()?.source_node());
        if !masks.clone().eq(self.nodes.store.camera_masks.iter().copied()) {
            let old = std::mem::replace(&mut self.nodes.store.camera_masks, masks.clone().collect());
            old.into_iter().for_each(|node| self.nodes.hold(Some(node), -1));
            masks.for_each(|node| self.nodes.hold(Some(node), 1));
        }
    }
}

use std::marker::PhantomData;

use glam::{DVec2, dvec2};

use super::arena::Body;
use super::{BlendMode, Extras, Guest, NodeId, NodeRef, Nodes, TintMode};
use crate::display::Change;
use crate::{AnyNode, CameraId, Color, Container, Content, Kind, Picture, Rect, Result, Scene, Texture};

/// Edits one node. The setters chain.
///
/// Any number is accepted. A node whose transform holds a NaN or an infinity is not drawn or
/// picked, nor is anything in it, until that is put right.
pub struct NodeMut<'a, K = AnyNode> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) slot: u32,
    pub(crate) kind: PhantomData<fn() -> K>,
}

impl<K: Kind> NodeMut<'_, K> {
    /// The node's handle.
    pub fn id(&self) -> NodeId<K> {
        self.get().id()
    }

    /// Reads the node.
    #[inline]
    pub fn get(&self) -> NodeRef<'_, K> {
        NodeRef { scene: self.scene, slot: self.slot, kind: PhantomData }
    }

    /// Places its origin within its parent.
    #[inline]
    pub fn set_position(&mut self, x: f64, y: f64) -> &mut Self {
        self.edit(Change::Moved, |nodes, at| nodes.position[at] = dvec2(x, y))
    }

    /// Adds to its position.
    #[inline]
    pub fn translate(&mut self, x: f64, y: f64) -> &mut Self {
        self.edit(Change::Moved, |nodes, at| nodes.position[at] += dvec2(x, y))
    }

    /// Turns it clockwise about its origin.
    #[inline]
    pub fn set_rotation(&mut self, radians: f64) -> &mut Self {
        self.edit(Change::Reshaped, |nodes, at| nodes.rotation[at] = radians)
    }

    /// Adds to its rotation.
    #[inline]
    pub fn rotate(&mut self, radians: f64) -> &mut Self {
        self.edit(Change::Reshaped, |nodes, at| nodes.rotation[at] += radians)
    }

    /// Scales it about its origin.
    #[inline]
    pub fn set_scale(&mut self, x: f64, y: f64) -> &mut Self {
        self.edit(Change::Reshaped, |nodes, at| nodes.scale[at] = dvec2(x, y))
    }

    /// Leans its vertical axis towards `+x` by `x` radians, and its horizontal one towards `+y` by `y`.
    pub fn set_skew(&mut self, x: f64, y: f64) -> &mut Self {
        self.edit_extras(Change::Reshaped, |extras| extras.skew = dvec2(x, y))
    }

    /// Fades it, from 0 to 1. A container fades each child, so overlaps among them show, unless it is isolated.
    #[inline]
    pub fn set_alpha(&mut self, alpha: f64) -> &mut Self {
        self.edit(Change::Reshaped, |nodes, at| nodes.alpha[at] = alpha)
    }

    /// Colours it. A container's tint multiplies everything in it.
    #[inline]
    pub fn set_tint(&mut self, tint: Color) -> &mut Self {
        self.edit(Change::Reshaped, |nodes, at| nodes.tint[at] = tint)
    }

    /// Draws it over siblings of lower depth. Ties keep their order, and NaN counts as 0.
    #[inline]
    pub fn set_depth(&mut self, depth: f64) -> &mut Self {
        self.edit(Change::Reordered, |nodes, at| nodes.depth[at] = depth)
    }

    /// Shows or hides it, with everything in it.
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        if self.get().is_visible() == visible {
            return self;
        }
        self.edit_body(Change::Relinked, |body| body.visible = visible)
    }

    /// Sets how it meets what is behind it. `None`, the default, follows its parent.
    pub fn set_blend_mode(&mut self, mode: impl Into<Option<BlendMode>>) -> &mut Self {
        let mode = mode.into();
        if self.get().blend_mode() == mode {
            return self;
        }
        #[cfg(feature = "effects")]
        if [mode, self.get().blend_mode()].into_iter().flatten().any(BlendMode::isolates) {
            self.scene.nodes.effects_mut(self.slot);
        }
        self.edit_body(Change::Relinked, |body| body.blend = mode)
    }

    /// Scales the cameras' scroll for it: 0 pins it, and less than 1 makes it seem far away. Zoom
    /// and rotation still apply. A container's factor multiplies its children's.
    pub fn set_scroll_factor(&mut self, x: f64, y: f64) -> &mut Self {
        self.edit_extras(Change::Relinked, |extras| extras.scroll_factor = dvec2(x, y))
    }

    /// Sets its scroll factor, and has that apply to the middle of each view as in Tiled and LDtk: it
    /// lies where it was put when the view is centred on the world's origin, whatever the view's size.
    #[cfg(feature = "tiles")]
    pub fn set_parallax(&mut self, x: f64, y: f64) -> &mut Self {
        self.set_scroll_factor(x, y).edit_extras(Change::Relinked, |extras| extras.is_parallax = true)
    }

    /// Hides it, with everything in it, from one camera, or shows it to that camera again.
    pub fn set_hidden_from(&mut self, camera: CameraId, hidden: bool) -> &mut Self {
        if self.get().is_hidden_from(camera) == hidden {
            return self;
        }
        let mut cameras = self.scene.nodes.body[self.slot as usize].extras().hidden_from.clone();
        cameras.retain(|&other| other != camera && self.scene.camera(other).is_ok());
        cameras.extend(hidden.then_some(camera));
        self.edit_extras(Change::Relinked, |extras| extras.hidden_from = cameras)
    }

    /// Draws it among the children of `layer`, sorted with them, while everything else still comes
    /// from its parent. While the layer is on another stage or on none, or outside a container that
    /// filters, masks or clips the node, the parent orders it.
    pub fn set_layer(&mut self, layer: impl Into<Option<NodeId<Container>>>) -> Result<&mut Self> {
        let nodes = &mut self.scene.nodes;
        let mut guest = None;
        if let Some(layer) = layer.into() {
            nodes.check_can_hold(nodes.check(layer)?, self.slot)?;
            nodes.has_had_guests = true;
            #[cfg(feature = "painting")]
            nodes.spoil_caches_from(layer.slot);
            guest = Some(Guest { layer, sequence: nodes.next_sequence() });
            if let Some(branch) = nodes.branch_mut(layer.slot) {
                branch.is_layer = true;
            }
        }
        Ok(self.edit_extras(Change::Relinked, |extras| extras.guest = guest))
    }

    pub(crate) fn content_mut(&mut self) -> &mut Content {
        &mut self.scene.nodes.edit_body(self.slot, Change::Reshaped).content
    }

    #[inline]
    fn edit(&mut self, change: Change, edit: impl FnOnce(&mut Nodes, usize)) -> &mut Self {
        edit(&mut self.scene.nodes, self.slot as usize);
        self.scene.nodes.changes.mark(self.slot, change);
        self
    }

    fn edit_body(&mut self, change: Change, edit: impl FnOnce(&mut Body)) -> &mut Self {
        edit(self.scene.nodes.edit_body(self.slot, change));
        self
    }

    fn edit_extras(&mut self, change: Change, edit: impl FnOnce(&mut Extras)) -> &mut Self {
        self.edit_body(change, |body| edit(body.extras_mut()))
    }
}

impl NodeMut<'_, Container> {
    /// Draws children of equal depth in order of their `y`, so that lower ones stand in front.
    pub fn set_sort_by_y(&mut self, sort_by_y: bool) -> &mut Self {
        self.edit(Change::Reordered, |nodes, at| {
            if let Some(branch) = &mut nodes.branch[at] {
                branch.sort_by_y = sort_by_y;
            }
        })
    }
}

/// Corners are given as top left, top right, bottom left, bottom right, and flip with the picture.
impl<K: Picture> NodeMut<'_, K> {
    /// Shows another texture. A running animation replaces it at its next frame.
    #[inline]
    pub fn set_texture(&mut self, texture: &Texture) -> &mut Self {
        self.scene.nodes.show(self.slot, texture);
        self
    }

    /// Sets the point that its position, rotation and scale refer to, in fractions of its box. Until
    /// then it is the texture's pivot, or the centre.
    pub fn set_origin(&mut self, x: f64, y: f64) -> &mut Self {
        self.edit_body(Change::Reshaped, |body| body.origin = Some(dvec2(x, y)))
    }

    /// Mirrors the picture within its box, which stays where it is.
    pub fn set_flip(&mut self, x: bool, y: bool) -> &mut Self {
        self.edit_body(Change::Reshaped, |body| body.flip = [x, y])
    }

    /// Shows only this part, measured from the top left of the unflipped box. Nothing moves.
    pub fn set_crop(&mut self, crop: impl Into<Option<Rect>>) -> &mut Self {
        self.edit_extras(Change::Reshaped, |extras| extras.crop = crop.into())
    }

    /// Sets how its tint changes its colours.
    pub fn set_tint_mode(&mut self, mode: TintMode) -> &mut Self {
        self.edit_extras(Change::Reshaped, |extras| extras.tint_mode = mode)
    }

    /// Varies its tint across its box. These multiply the node's own tint.
    pub fn set_corner_tints(&mut self, tints: [Color; 4]) -> &mut Self {
        self.edit_extras(Change::Reshaped, |extras| extras.corner_tints = tints)
    }

    /// Varies its alpha across its box. These multiply the node's own alpha.
    pub fn set_corner_alphas(&mut self, alphas: [f64; 4]) -> &mut Self {
        self.edit_extras(Change::Reshaped, |extras| extras.corner_alphas = alphas)
    }

    /// Sets the second colour of [`TintMode::MultiplyTwo`] and [`TintMode::MultiplyAdd`].
    pub fn set_second_tint(&mut self, tint: Color) -> &mut Self {
        self.set_second_tints([tint; 4])
    }

    /// Sets the second colour for each corner.
    pub fn set_second_tints(&mut self, tints: [Color; 4]) -> &mut Self {
        self.edit_extras(Change::Reshaped, |extras| extras.second_tints = tints)
    }
}

impl Nodes {
    /// Gives a node and what it holds spaces that nothing else shares.
    pub(crate) fn set_apart(&mut self, slot: u32) {
        if !self.body[slot as usize].extras().is_apart {
            self.edit_body(slot, Change::Relinked).extras_mut().is_apart = true;
        }
    }

    #[inline]
    pub(crate) fn show(&mut self, slot: u32, texture: &Texture) {
        if let Some(shown) = self.body[slot as usize].content.texture_mut().filter(|shown| *shown != texture)
        {
            shown.clone_from(texture);
            self.edit_body(slot, Change::Reshaped);
        }
    }
}

impl Body {
    /// As [`local_box`](Self::local_box), with whatever it paints outside that.
    #[cfg(feature = "effects")]
    pub(crate) fn painted_box(&self) -> Option<Rect> {
        #[cfg(feature = "text")]
        if let Content::Text(text) = &self.content {
            return Some(text.painted_bounds());
        }
        self.local_box()
    }

    /// The box of what the node itself draws, about its origin.
    pub(crate) fn local_box(&self) -> Option<Rect> {
        match &self.content {
            Content::Container => None,
            #[cfg(feature = "painting")]
            Content::CaptureFrame(_) => None,
            Content::SpriteBatch(batch) => batch.bounds(),
            #[cfg(feature = "lighting")]
            Content::Light(_) | Content::ShadowCaster(_) => None,
            #[cfg(feature = "lighting")]
            Content::PointLight(glow) => Some(glow.bounds()),
            #[cfg(feature = "meshes")]
            Content::Mesh(mesh) => mesh.bounds(),
            #[cfg(feature = "shapes")]
            Content::Graphics(graphics) => graphics.bounds(),
            #[cfg(feature = "text")]
            Content::Text(text) => Some(text.bounds()),
            #[cfg(feature = "tiles")]
            Content::TileLayer(layer) => layer.reach_of(layer.area()),
            #[cfg(feature = "particles")]
            Content::GpuLayer(layer) => layer.bounds(),
            #[cfg(feature = "particles")]
            Content::Emitter(emitter) => crate::display::EmitterReader(emitter).reach(),
            picture => {
                let top_left: DVec2 = -self.origin() * picture.size();
                Some(Rect { min: top_left, max: top_left + picture.size() })
            }
        }
    }
}

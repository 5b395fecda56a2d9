//! Copies a part of one scene's tree into another.

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;

use crate::display::{Effects, View};
use crate::node::{NONE, Nodes};
use crate::{CameraId, Content, Mask, MaskSource, Scene};

/// How a tree is copied.
#[derive(Clone, Copy)]
pub(super) struct Copying {
    /// Takes the place of the tree's parent.
    pub transform: DAffine2,
    /// Whether the top's copy is a bare container of its children.
    pub contents_only: bool,
    /// Whether all of it takes the top's blend mode.
    pub has_one_mode: bool,
    /// Whether it is lit as it is where it stands, and not only by its own settings.
    #[cfg(feature = "lighting")]
    pub is_in_place: bool,
    /// A camera whose scrolling and hiding is kept, with its view and the map from its surface to the painting.
    pub camera: Option<(CameraId, View, DAffine2)>,
}

impl Copying {
    pub fn under(transform: DAffine2) -> Self {
        Self {
            transform,
            contents_only: false,
            has_one_mode: false,
            #[cfg(feature = "lighting")]
            is_in_place: false,
            camera: None,
        }
    }
}

/// Puts a copy of `top` under the root of `to`, and returns its slot. With a camera, `scene` has settled.
pub(super) fn copy_tree(scene: &Scene, top: u32, how: &Copying, to: &mut Scene) -> u32 {
    let from = &scene.nodes;
    let (root, Copying { transform, contents_only, .. }) = (to.root().slot, *how);
    let mut copier = Copier {
        from,
        to,
        how,
        copies: FxHashMap::default(),
        #[cfg(feature = "user-shaders")]
        materials: FxHashMap::default(),
        linked: Vec::new(),
    };
    let holder = copier.holder(root, copier.as_seen(top).unwrap_or(transform));
    let copy = copier.copy_subtree(top, holder, contents_only);
    let world_from_holder =
        if contents_only { from.world_from_local(top) } else { from.world_from_parent(top) };

    #[cfg(feature = "lighting")]
    if let Some(settings) = from.exposure_of_copy(top, how) {
        copier.to.at(copy).expose(settings);
        copier.bring_lights(
            top,
            transform * world_from_holder.inverse(),
            [&scene.fixtures, &scene.tile_layers],
        );
    }

    // Masks from outside come too, and lie where they did.
    while let Some((original, copy)) = copier.linked.pop() {
        let layer = copier
            .copies
            .get(&from.orderer(original))
            .filter(|_| from.orderer(original) != from.parent(original));
        if let Some(layer) = layer.map(|&layer| copier.to.nodes.typed_id(layer)) {
            _ = copier.to.at(copy).set_layer(layer);
        }
        let Some(mask) = from.effects(original).and_then(|effects| effects.mask.as_ref()) else { continue };
        let source = match mask.source_node().map(|source| from.check(source)) {
            None => mask.source.clone(),
            Some(Err(_)) => continue,
            Some(Ok(source)) => {
                let slot = copier.copies.get(&source).copied().unwrap_or_else(|| {
                    let beside = || transform * world_from_holder.inverse() * from.world_from_parent(source);
                    let holder = copier.holder(root, copier.as_seen(source).unwrap_or_else(beside));
                    copier.copy_subtree(source, holder, false)
                });
                MaskSource::Node(copier.to.nodes.id(slot))
            }
        };
        _ = copier.to.at(copy).set_mask(Mask { source, ..*mask });
    }
    // It takes its turn among the commands, and is drawn whatever else it is for.
    if to.nodes.effects(copy).is_some() {
        to.nodes.effects_mut(copy).holds = 0;
    }
    to.at(copy).set_visible(true).set_depth(0.0);
    copy
}

pub(super) struct Copier<'a> {
    pub from: &'a Nodes,
    pub to: &'a mut Scene,
    pub how: &'a Copying,
    /// For the nodes that others may name.
    copies: FxHashMap<u32, u32>,
    /// A copy of each material, so that editing one afterwards does not change what is painted.
    #[cfg(feature = "user-shaders")]
    materials: FxHashMap<usize, crate::Material>,
    /// The nodes that name others, and their copies.
    linked: Vec<(u32, u32)>,
}

impl Copier<'_> {
    /// From the coordinates of a node's parent to the painting's, as the camera places the node.
    pub fn as_seen(&self, slot: u32) -> Option<DAffine2> {
        let (_, view, painting_from_screen) = self.how.camera.as_ref()?;
        Some(
            *painting_from_screen
                * self.from.screen_from_world(slot, view)
                * self.from.world_from_parent(slot),
        )
    }

    /// What the copy of a node is put in: that of its parent, or a container between them that scrolls it.
    fn place_for(&mut self, original: u32, parent: u32) -> u32 {
        let body = &self.from.body[original as usize];
        let scrolls_apart =
            body.extras().scroll_factor != DVec2::ONE || matches!(body.content, Content::Stamp(_));
        let Some(seen) = scrolls_apart.then(|| self.as_seen(original)).flatten() else { return parent };
        let holder = self.holder(parent, self.to.nodes.world_from_local(parent).inverse() * seen);
        self.to.at(holder).set_depth(self.from.depth[original as usize]);
        holder
    }

    /// A container with this transform.
    pub fn holder(&mut self, parent: u32, DAffine2 { matrix2, translation }: DAffine2) -> u32 {
        let slot = self.to.add_content(parent, Content::Container);
        let (x_axis, y_axis) = (matrix2.x_axis, matrix2.y_axis);
        self.to
            .at(slot)
            .set_position(translation.x, translation.y)
            .set_scale(x_axis.length(), y_axis.length())
            .set_skew(y_axis.x.atan2(y_axis.y), x_axis.y.atan2(x_axis.x));
        slot
    }

    fn copy_subtree(&mut self, top: u32, holder: u32, contents_only: bool) -> u32 {
        let (mut pending, mut next, mut first) = (Vec::new(), Some((top, holder)), NONE);
        while let Some((original, parent)) = next {
            let parent = if original == top { parent } else { self.place_for(original, parent) };
            let content = cfg_select! {
                feature = "lighting" => self.from.content(original).without_fixtures(),
                _ => self.from.content(original).clone(),
            };
            let copy = self.to.add_content(parent, content);
            if original == top {
                first = copy;
            }
            if original != top || !contents_only {
                self.copy_properties(original, copy);
            }
            if let (Some(old), Some(new)) = (self.from.branch(original), self.to.nodes.branch_mut(copy)) {
                new.sort_by_y = old.sort_by_y;
                pending.extend(
                    self.from.ordered_children(original).into_iter().rev().map(|child| (child, copy)),
                );
            }
            if self.from.is_layer(original) || self.from.effects(original).is_some() {
                self.copies.insert(original, copy);
            }
            next = pending.pop();
        }
        first
    }

    fn copy_properties(&mut self, original: u32, copy: u32) {
        let (from, to, old, new) = (self.from, &mut self.to.nodes, original as usize, copy as usize);
        (to.position[new], to.rotation[new], to.scale[new]) =
            (from.position[old], from.rotation[old], from.scale[old]);
        (to.alpha[new], to.tint[new], to.depth[new]) = (from.alpha[old], from.tint[old], from.depth[old]);
        let (body, own) = (&from.body[old], &mut to.body[new]);
        (own.origin, own.flip, own.visible, own.blend) = (body.origin, body.flip, body.visible, body.blend);
        own.visible &=
            self.how.camera.is_none_or(|(camera, ..)| !body.extras().hidden_from.contains(&camera));
        own.blend = own.blend.filter(|_| !self.how.has_one_mode);
        own.extras = body.extras.clone();
        #[cfg(feature = "user-shaders")]
        if let Some(material) = own.material_mut() {
            *material =
                self.materials.entry(material.identity()).or_insert_with(|| material.duplicate()).clone();
        }
        let is_guest = own.extras.as_mut().and_then(|extras| extras.guest.take()).is_some();
        if let Some(effects) = from.effects(original) {
            let is_isolated = effects.is_isolated || effects.cache.is_some();
            *to.effects_mut(copy) =
                Effects { mask: None, cache: None, is_edited: true, is_isolated, ..effects.clone() };
        }
        if is_guest || from.effects(original).is_some() {
            self.linked.push((original, copy));
        }
    }
}

impl Nodes {
    pub(super) fn world_from_parent(&self, slot: u32) -> DAffine2 {
        if self.parent(slot) == NONE { DAffine2::IDENTITY } else { self.world_from_local(self.parent(slot)) }
    }
}

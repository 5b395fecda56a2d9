//! Effects as renderers read them.

use glam::DAffine2;

use super::Role;
use crate::display::{Display, Outline, Scope, Sides, View};
use crate::node::{NONE, Nodes};
use crate::{BlendMode, CameraId, Content, Rect, Texture};

/// At least as far as any filters carry a pixel, so that what lies just off screen still leaves its mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    /// In the world's units, by nodes' own filters.
    pub world: f64,
    /// In the surface's, by screen filters.
    pub screen: f64,
}

/// The start or the end of a node with effects, among what is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// The node's slot at its start, and [`NONE`] at its end.
    pub slot: u32,
    /// How many nodes are drawn before this.
    pub nodes_before: usize,
    /// How many rows of tiles are.
    pub rows_before: usize,
}

impl Display<'_> {
    /// The slot of the shown stage's root.
    pub fn root(&self) -> u32 {
        self.0.root().slot
    }

    /// The slots of the nodes that change what a camera shows even from out of its sight.
    pub fn unbounded(&self, camera: CameraId) -> impl Iterator<Item = u32> {
        let nodes = self.nodes();
        nodes.store.unbounded.iter().copied().filter(move |&slot| match nodes.branch(slot) {
            Some(own) => {
                own.inherited.shown
                    && own.inherited.stage == self.root()
                    && !own.inherited.scope.is_hidden_from(camera)
            }
            None => self.space(nodes.link[slot as usize].space, camera).is_some(),
        })
    }

    /// Has the next [`sort`](Self::sort) mark the places of the [unbounded](Self::unbounded) nodes, even of those
    /// that it is not given.
    pub fn queue_unbounded(&mut self, camera: CameraId, is_given: &dyn Fn(u32) -> bool) {
        let mut vacant = std::mem::take(&mut self.0.order.vacant);
        vacant.extend(self.unbounded(camera).filter(|&slot| !is_given(slot)));
        self.0.order.vacant = vacant;
    }

    /// How far the scene's filters reach.
    pub fn reach(&self) -> Reach {
        self.nodes().store.reach
    }
}

impl Texture {
    /// What it covers when it is stretched over the unit square of a map, from that map's origin, and the sides at
    /// which it was trimmed.
    pub fn stretched(&self, map: &glam::Affine2) -> (Outline, Sides) {
        let kept = Rect::from_size(self.size()).fractions_of(self.kept());
        (Outline::new(map.matrix2.as_dmat2(), kept.center(), kept.size()), self.trimmed_sides())
    }
}

impl Nodes {
    /// From a node's own coordinates to the world's. Something in it must be on a stage.
    pub fn settled_world_from_local(&self, slot: u32) -> DAffine2 {
        let group = self.branch(self.parent(slot)).map_or(NONE, |parent| parent.inherited.scope.group);
        let world_from_space = self.branch(group).and_then(|group| group.inherited.world_transform());
        world_from_space.unwrap_or(DAffine2::IDENTITY) * self.space_from_local(slot)
    }

    /// From the world to the units of the surface, as a view treats a node.
    pub fn screen_from_world(&self, slot: u32, view: &View) -> DAffine2 {
        let body = &self.body[slot as usize];
        let on_screen = matches!(body.content, Content::Stamp(_));
        let moor = |scope: &Scope| scope.moor(body.extras(), on_screen).screen_from_world(view);
        self.branch(self.parent(slot))
            .map_or_else(|| moor(&Scope::default()), |parent| moor(&parent.inherited.scope))
    }

    /// Whether a node is, or lies in, another.
    pub fn is_within(&self, slot: u32, outer: u32) -> bool {
        self.lineage(slot).any(|above| above == outer)
    }

    /// The alpha and the blend mode that an isolated node's picture takes, and whether that lies in another.
    pub fn finish(&self, slot: u32) -> (f32, BlendMode, bool) {
        let (alpha, blend) = (self.color(slot).w, self.body[slot as usize].blend);
        let Some(parent) = self.branch(self.parent(slot)).filter(|_| self.role(slot) != Role::Withheld)
        else {
            return (alpha, blend.unwrap_or_default(), self.parent(slot) != NONE);
        };
        let (parent, scope) = (&parent.inherited, &parent.inherited.scope);
        let group = self.branch(scope.group).filter(|_| !scope.is_isolated_in_group);
        let above = group.and_then(|group| group.inherited.world_color()).map_or(1.0, |color| color.w);
        (alpha * parent.color.w * above, blend.unwrap_or(parent.blend), scope.is_isolated)
    }

    /// The box that a node's own filters and mask work in, in its own coordinates.
    pub fn frame_box(&self, slot: u32) -> Option<Rect> {
        self.effects(slot).and_then(|effects| effects.filter_area).or_else(|| self.painted_box(slot, false))
    }

    /// The box of a node and all that it shows, in its own coordinates, perhaps with room for the filters within.
    pub(crate) fn painted_box(&self, top: u32, padded: bool) -> Option<Rect> {
        let mut all = self.body[top as usize].painted_box();
        if self.children(top).is_empty() {
            return all;
        }
        let mut pending = crate::texture::lock(&self.store.walk);
        pending.extend(self.children(top).iter().map(|&child| (child, DAffine2::IDENTITY, 0.0)));
        while let Some((slot, above, mut padding)) = pending.pop() {
            if !self.body[slot as usize].visible || self.role(slot) == Role::Withheld {
                continue;
            }
            let transform = above * self.parent_from_local(slot);
            if let Some(effects) = self.effects(slot).filter(|_| padded) {
                let scale = (transform.matrix2.abs() * glam::DVec2::ONE).max_element();
                padding += effects.filters.reach(Default::default()) * scale;
            }
            #[cfg(feature = "user-shaders")]
            if let Some(material) = self.material(slot).filter(|_| padded) {
                padding += material.reach() * (transform.matrix2.abs() * glam::DVec2::ONE).max_element();
            }
            pending.extend(self.children(slot).iter().map(|&child| (child, transform, padding)));
            let area = self.effects(slot).filter(|_| padded).and_then(|effects| effects.filter_area);
            let own = self.body[slot as usize]
                .painted_box()
                .into_iter()
                .chain(area)
                .reduce(|own, area| own.union(&area));
            let own = own.map(|own| own.transformed(&transform));
            if let Some(own) = own.filter(|own| own.size().is_finite()) {
                let own = Rect { min: own.min - padding, max: own.max + padding };
                all = Some(all.map_or(own, |all| all.union(&own)));
            }
        }
        all
    }

    /// What a node with buffers of its own covers in its own coordinates, unless that would take long to find.
    pub fn quick_box(&self, slot: u32) -> Option<Rect> {
        const MOST_MEMBERS: usize = 1024;
        match self.content(slot) {
            Content::SpriteBatch(batch) if batch.len() <= MOST_MEMBERS => {
                batch.bounds().or(Some(Rect::default()))
            }
            #[cfg(feature = "meshes")]
            Content::Mesh(mesh) => mesh.bounds().or(Some(Rect::default())),
            #[cfg(feature = "shapes")]
            Content::Graphics(graphics) => graphics.drawing().0.reach().or(Some(Rect::default())),
            #[cfg(feature = "tiles")]
            Content::TileLayer(layer) => layer.reach_of(layer.occupied()).or(Some(Rect::default())),
            #[cfg(feature = "particles")]
            Content::Emitter(_) => self.body[slot as usize].local_box().or(Some(Rect::default())),
            _ => None,
        }
    }
}

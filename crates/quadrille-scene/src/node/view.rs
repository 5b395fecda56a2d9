use std::marker::PhantomData;

use glam::{DAffine2, DVec2};

use super::arena::Body;
use super::{BlendMode, NONE, NodeId, TintMode};
use crate::{
    AnimationState, AnyNode, CameraId, Color, Container, Content, Kind, Picture, Rect, Scene, Texture,
};

/// Reads one node. [`NodeMut`](crate::NodeMut) explains each property.
pub struct NodeRef<'a, K = AnyNode> {
    pub(crate) scene: &'a Scene,
    pub(crate) slot: u32,
    pub(crate) kind: PhantomData<fn() -> K>,
}

impl<'a, K: Kind> NodeRef<'a, K> {
    #[inline]
    fn at(&self) -> usize {
        self.slot as usize
    }

    fn body(&self) -> &'a Body {
        &self.scene.nodes.body[self.at()]
    }

    /// The node's handle.
    pub fn id(&self) -> NodeId<K> {
        self.scene.nodes.typed_id(self.slot)
    }

    /// What the node is.
    pub fn content(&self) -> &'a Content {
        &self.body().content
    }

    /// The container that holds it.
    pub fn parent(&self) -> Option<NodeId<Container>> {
        let parent = self.scene.nodes.parent(self.slot);
        (parent != NONE).then(|| self.scene.nodes.typed_id(parent))
    }

    /// Its position within its parent.
    #[inline]
    pub fn position(&self) -> DVec2 {
        self.scene.nodes.position[self.at()]
    }

    /// Its rotation.
    #[inline]
    pub fn rotation(&self) -> f64 {
        self.scene.nodes.rotation[self.at()]
    }

    /// Its scale.
    pub fn scale(&self) -> DVec2 {
        self.scene.nodes.scale[self.at()]
    }

    /// Its skew.
    pub fn skew(&self) -> DVec2 {
        self.body().extras().skew
    }

    /// Its own alpha.
    pub fn alpha(&self) -> f64 {
        self.scene.nodes.alpha[self.at()]
    }

    /// Its own tint.
    pub fn tint(&self) -> Color {
        self.scene.nodes.tint[self.at()]
    }

    /// Its depth.
    pub fn depth(&self) -> f64 {
        self.scene.nodes.depth[self.at()]
    }

    /// Its own visibility, whatever its ancestors' may be.
    pub fn is_visible(&self) -> bool {
        self.body().visible
    }

    /// Its own blend mode; `None` follows its parent.
    pub fn blend_mode(&self) -> Option<BlendMode> {
        self.body().blend
    }

    /// Its own scroll factor.
    pub fn scroll_factor(&self) -> DVec2 {
        self.body().extras().scroll_factor
    }

    /// The container that orders it in place of its parent.
    pub fn layer(&self) -> Option<NodeId<Container>> {
        self.body().extras().guest.map(|guest| guest.layer).filter(|&layer| self.scene.contains(layer))
    }

    /// Whether it is itself hidden from `camera`.
    pub fn is_hidden_from(&self, camera: CameraId) -> bool {
        self.body().extras().hidden_from.contains(&camera)
    }

    /// From its own coordinates, whose zero is its origin, to the world's.
    pub fn world_transform(&self) -> DAffine2 {
        self.scene.nodes.world_from_local(self.slot)
    }

    /// Converts a point from its own coordinates to the world's.
    pub fn to_world(&self, local: DVec2) -> DVec2 {
        self.world_transform().transform_point2(local)
    }

    /// Converts a point from the world's coordinates to its own. It is NaN at a scale of zero.
    pub fn to_local(&self, world: DVec2) -> DVec2 {
        self.world_transform().inverse().transform_point2(world)
    }

    /// The world rectangle around it and its visible descendants. A trimmed frame counts as
    /// untrimmed. It is `None` where there is nothing to enclose.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds_under(self.world_transform())
    }

    /// As [`bounds`](Self::bounds), in its own coordinates.
    pub fn local_bounds(&self) -> Option<Rect> {
        self.bounds_under(DAffine2::IDENTITY)
    }

    fn bounds_under(&self, transform: DAffine2) -> Option<Rect> {
        let nodes = &self.scene.nodes;
        let mut all: Option<Rect> = None;
        let mut pending = vec![(self.slot, transform)];
        while let Some((slot, transform)) = pending.pop() {
            let shown = nodes.children(slot).iter().filter(|&&child| nodes.body[child as usize].visible);
            pending.extend(shown.map(|&child| (child, transform * nodes.parent_from_local(child))));
            let own = nodes.body[slot as usize].local_box().map(|own| own.transformed(&transform));
            if let Some(own) = own.filter(|own| own.size().is_finite()) {
                all = Some(all.map_or(own, |all| all.union(&own)));
            }
        }
        all
    }
}

impl NodeRef<'_, Container> {
    /// Its children in the order they were given, before any sorting by depth.
    pub fn children(&self) -> Vec<NodeId> {
        let nodes = &self.scene.nodes;
        nodes.ordered_children(self.slot).into_iter().map(|child| nodes.id(child)).collect()
    }

    /// How many children it has.
    pub fn child_count(&self) -> usize {
        self.scene.nodes.children(self.slot).len()
    }

    /// Whether children of equal depth are drawn from the top of the screen down.
    pub fn sorts_by_y(&self) -> bool {
        self.scene.nodes.branch(self.slot).is_some_and(|branch| branch.sort_by_y)
    }
}

impl<'a, K: Picture> NodeRef<'a, K> {
    /// The texture it shows.
    pub fn texture(&self) -> &'a Texture {
        self.content().texture().unwrap_or_else(|| unreachable!("handles are typed"))
    }

    /// The size of its box, before scaling.
    pub fn size(&self) -> DVec2 {
        self.content().size()
    }

    /// Its origin, whether set or taken from its texture.
    pub fn origin(&self) -> DVec2 {
        self.body().origin()
    }

    /// Whether it is mirrored left to right, and top to bottom.
    pub fn flip(&self) -> [bool; 2] {
        self.body().flip
    }

    /// Its crop.
    pub fn crop(&self) -> Option<Rect> {
        self.body().extras().crop
    }

    /// Its tint mode.
    pub fn tint_mode(&self) -> TintMode {
        self.body().extras().tint_mode
    }

    /// The tints of its corners.
    pub fn corner_tints(&self) -> [Color; 4] {
        self.body().extras().corner_tints
    }

    /// The alphas of its corners.
    pub fn corner_alphas(&self) -> [f64; 4] {
        self.body().extras().corner_alphas
    }

    /// The second tints of its corners.
    pub fn second_tints(&self) -> [Color; 4] {
        self.body().extras().second_tints
    }

    /// What multiplies the pace of its animations.
    pub fn animation_speed(&self) -> f64 {
        self.body().extras().animation_speed
    }

    /// How its animation stands, if it has one.
    pub fn animation(&self) -> Option<AnimationState<'a>> {
        self.scene.players.state(self.slot)
    }
}

//! Lighting as renderers read it.

use glam::Vec4;

use crate::display::{Display, Nodes, Space};
use crate::{CameraId, Color, Content, Light, NodeId, PointLight, Rect, Scene, ShadowCaster};

/// A kind of node that takes part in lighting, and draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Fixture {
    Light,
    Caster,
}

impl Content {
    pub(crate) fn fixture(&self) -> Option<Fixture> {
        match self {
            Self::Light(_) => Some(Fixture::Light),
            Self::ShadowCaster(_) => Some(Fixture::Caster),
            _ => None,
        }
    }
}

impl Scene {
    /// Notes a new node, if lighting may have to find it without a search.
    pub(crate) fn meet_for_lighting(&mut self, slot: u32) {
        let content = self.nodes.content(slot);
        let list = match content {
            Content::TileLayer(_) => &mut self.tile_layers,
            _ if content.fixture().is_some() => &mut self.fixtures,
            _ => return,
        };
        if list.len() == list.capacity() {
            list.retain(|&node| self.nodes.contains(node));
            list.reserve(list.len());
        }
        list.push(self.nodes.id(slot));
    }
}

impl Display<'_> {
    /// The shown stage's ambient light.
    pub fn ambient_light(&self) -> Color {
        self.0.ambient_light()
    }

    /// As [`space`](Self::space), for one that holds fixtures.
    pub fn fixture_space(&self, number: u32, camera: CameraId) -> Option<(&Space, Fixture)> {
        let space = self.0.spaces.get(number).filter(|space| space.is_seen_by(self.root(), camera))?;
        Some((space, space.fixture()?))
    }

    /// As [`find`](Self::find), lending the nodes too.
    pub fn find_with(&mut self, space: u32, region: &Rect, visit: &mut dyn FnMut(u32, &Nodes)) {
        let Scene { spaces, nodes, .. } = &mut *self.0;
        spaces.find(space, region, nodes, &mut |slot| visit(slot, nodes));
    }

    /// Whether the node in `slot` is a caster that is on a stage. It reads less than [`Nodes::caster`] does.
    #[inline]
    pub fn is_caster(&self, slot: u32) -> bool {
        self.0
            .spaces
            .get(self.nodes().link[slot as usize].space)
            .is_some_and(|space| space.fixture() == Some(Fixture::Caster))
    }

    /// The lights that were made after `known`, on whatever stage. It becomes the newest fixture.
    pub fn new_lights(&self, known: &mut Option<NodeId>) -> impl Iterator<Item = &Light> + use<'_> {
        let (Scene { fixtures, nodes, .. }, known) =
            (&*self.0, std::mem::replace(known, self.0.fixtures.last().copied()));
        let new = fixtures.iter().rev().take_while(move |&&node| Some(node) != known);
        new.filter_map(|&node| nodes.light(nodes.check(node).ok()?))
    }

    /// The layers that have solid tiles, on whatever stage.
    pub fn solid_layers(&self) -> impl Iterator<Item = NodeId> {
        let is_solid = |node: &NodeId| {
            self.nodes().contains(*node)
                && self.nodes().tile_layer(node.slot).is_some_and(|layer| layer.has_solids())
        };
        self.0.tile_layers.iter().copied().filter(is_solid)
    }
}

impl Nodes {
    /// The product of a node's tint and alpha and its ancestors', with nothing kept back by those that are isolated.
    pub fn full_color(&self, slot: u32) -> Vec4 {
        self.lineage(slot).map(|above| self.color(above)).product()
    }

    /// Whether a node is a mask or a part of one.
    pub fn is_in_mask(&self, slot: u32) -> bool {
        self.lineage(slot).any(|above| self.serves_as_mask(above))
    }

    /// The node in `slot`, if it is a light.
    #[inline]
    pub fn light(&self, slot: u32) -> Option<&Light> {
        if let Content::Light(light) = self.content(slot) { Some(light) } else { None }
    }

    /// The node in `slot`, if it is a caster.
    #[inline]
    pub fn caster(&self, slot: u32) -> Option<&ShadowCaster> {
        if let Content::ShadowCaster(caster) = self.content(slot) { Some(caster) } else { None }
    }

    /// The node in `slot`, if it is a glow.
    #[inline]
    pub fn point_light(&self, slot: u32) -> Option<&PointLight> {
        if let Content::PointLight(glow) = self.content(slot) { Some(glow) } else { None }
    }
}

//! Brings into a painting the lights that fall on what is painted.
//!
//! Whatever is copied comes without its lights and casters. If any of it is lit, all those of its tree that matter are then
//! brought beside it, so that fading or tinting the copy does not dim them.

use glam::{DAffine2, DVec2};

use super::copy::{Copier, Copying};
use crate::lighting::ExposureSettings;
use crate::node::Nodes;
use crate::{Color, Content, NodeId, Rect};

impl Nodes {
    /// Whether a node or anything in it is lit, if it has these settings.
    pub(super) fn holds_lit(&self, top: u32, settings: ExposureSettings) -> bool {
        settings.is_lit() || self.subtree(top).any(|slot| self.own_exposure(slot).is_lit())
    }

    /// The settings for the copy of a node, if any of that copy is lit.
    pub(super) fn exposure_of_copy(&self, top: u32, how: &Copying) -> Option<ExposureSettings> {
        let settings = if how.is_in_place { self.exposure_settings(top) } else { self.own_exposure(top) };
        (!how.has_one_mode && self.holds_lit(top, settings)).then_some(settings)
    }
}

impl Content {
    /// A copy that gives no light and casts no shadow.
    pub(super) fn without_fixtures(&self) -> Self {
        let mut copy = if self.fixture().is_some() { Self::Container } else { self.clone() };
        if let Self::TileLayer(layer) = &mut copy
            && layer.has_solids()
        {
            layer.set_solid(|_| false);
        }
        copy
    }
}

impl Copier<'_> {
    /// Copies those of some lights, casters and tile layers that lie in the same tree as `top`, and that can matter to the
    /// painting. `beside` leads from that tree's world to the painting.
    pub(super) fn bring_lights(&mut self, top: u32, beside: DAffine2, candidates: [&[NodeId]; 2]) {
        let (from, camera) = (self.from, self.how.camera.map(|(camera, ..)| camera));
        let is_shown = |slot: u32| {
            let body = &from.body[slot as usize];
            body.visible && camera.is_none_or(|camera| !body.extras().hidden_from.contains(&camera))
        };
        let tree = from.lineage(top).last();
        // What is painted need not be visible, so nor need its ancestors be.
        let is_near = |slot: &u32| {
            from.lineage(*slot).last() == tree
                && from.lineage(*slot).all(|above| is_shown(above) || from.is_within(top, above))
        };
        let near: Vec<(u32, DAffine2)> = (candidates.into_iter().flatten())
            .filter_map(|&node| from.check(node).ok())
            .filter(is_near)
            .map(|slot| {
                let parent = self.as_seen(slot).unwrap_or_else(|| beside * from.world_from_parent(slot));
                (slot, parent * from.parent_from_local(slot))
            })
            .collect();

        let canvas =
            self.to.main_camera().target().map(|target| Rect::from_size(target.size())).unwrap_or_default();
        let everywhere = Rect::around(DVec2::ZERO, DVec2::INFINITY);
        // Where a caster may block some light.
        let mut shaded: Option<Rect> = None;
        for &(slot, placed) in &near {
            let Some(light) = from.light(slot) else { continue };
            let reach = light.reach().map_or(everywhere, |reach| reach.transformed(&placed));
            if reach.touches(&canvas) {
                self.bring(slot, placed);
                if light.shadows {
                    shaded = Some(shaded.unwrap_or(reach).union(&reach));
                }
            }
        }
        let Some(shaded) = shaded else { return };
        for &(slot, placed) in &near {
            match from.content(slot) {
                Content::ShadowCaster(caster) if caster.bounds().transformed(&placed).touches(&shaded) => {
                    self.bring(slot, placed);
                }
                Content::TileLayer(layer) if layer.has_solids() => {
                    let copy = self.bring(slot, placed);
                    self.to.at(copy).set_alpha(0.0);
                }
                _ => {}
            }
        }
    }

    /// Copies one node with the colour and the layers that it inherits, and without its effects.
    fn bring(&mut self, slot: u32, placed: DAffine2) -> u32 {
        let (from, holder) = (self.from, self.holder(self.to.root().slot, placed));
        let copy = self.to.add_content(holder, from.content(slot).clone());
        self.to
            .at(copy)
            .set_tint(Color::from_vec4(from.full_color(slot)))
            .expose(from.exposure_settings(slot));
        copy
    }
}

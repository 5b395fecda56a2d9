//! Brings into a painting the lights that fall on what is painted.

use glam::DAffine2;

use super::copy::Copier;
use crate::node::Nodes;
use crate::{Content, NodeId, Rect};

impl Nodes {
    /// Whether a node or anything in it is lit or gives light, so that a painting of it has no room for another such.
    pub(super) fn involves_lights(&self, top: u32) -> bool {
        let is_lit = |slot: u32| self.body[slot as usize].extras().exposure.is_lit();
        self.exposure_settings(top).is_lit()
            || self.subtree(top).any(|slot| is_lit(slot) || self.content(slot).fixture().is_some())
    }
}

impl Copier<'_> {
    /// Copies those of some lights, casters and tile layers that lie in the same tree as `top` but outside it, and that can
    /// matter to the painting. `beside` leads from that tree's world to the painting.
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
                && !from.is_within(*slot, top)
                && from.lineage(*slot).all(|above| is_shown(above) || from.is_within(top, above))
        };
        let near: Vec<(u32, DAffine2)> = (candidates.into_iter().flatten())
            .filter_map(|&node| from.check(node).ok())
            .filter(is_near)
            .map(|slot| (slot, self.as_seen(slot).unwrap_or_else(|| beside * from.world_from_parent(slot))))
            .collect();

        let canvas =
            self.to.main_camera().target().map(|target| Rect::from_size(target.size())).unwrap_or_default();
        let mut casts_shadows =
            from.subtree(top).any(|slot| from.light(slot).is_some_and(|light| light.shadows));
        for &(slot, placed) in &near {
            let Some(light) = from.light(slot) else { continue };
            let reach =
                light.reach().map(|reach| reach.transformed(&(placed * from.parent_from_local(slot))));
            if reach.is_none_or(|reach| reach.touches(&canvas)) {
                casts_shadows |= light.shadows;
                self.bring(slot, placed);
            }
        }
        for &(slot, placed) in near.iter().filter(|_| casts_shadows) {
            match from.content(slot) {
                Content::ShadowCaster(_) => _ = self.bring(slot, placed),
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
        let from = self.from;
        let holder = self.holder(self.to.root().slot, placed * from.parent_from_local(slot));
        let copy = self.to.add_content(holder, from.content(slot).clone());
        let color = from.lineage(slot).map(|above| from.passed_on_color(above, from.color(above))).product();
        self.to.at(copy).set_tint(crate::Color::from_vec4(color)).expose(from.exposure_settings(slot));
        copy
    }
}

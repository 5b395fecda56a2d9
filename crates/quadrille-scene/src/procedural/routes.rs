//! Chooses how each procedural node is drawn in a frame.
//!
//! Mostly it is a sprite of a texture with the pixels that the cameras see. But a texture only adds a pass to a node
//! that changes in every frame, and blurs one that is too large for it. Those are drawn *directly* where that looks the
//! same: while the frame is planned, the node is a white sprite whose first filter is its shader.

use super::Recipe;
use super::node::texture_for;
use crate::display::Change;
use crate::painting::density_after;
use crate::texture::lock;
use crate::{Color, NodeId, Scene, Texture, TintMode};

/// No node's texture has a longer side than this, whatever the device can hold.
const LONGEST_SIDE: u32 = 4096;
/// Cameras count whose views are this near, in sizes of the view.
const MARGIN: f64 = 0.25;
/// A node that has changed in this many frames running is expected to go on.
const RESTLESS_FRAMES: u32 = 2;

/// What is remembered of a node from frame to frame.
pub(crate) struct Routed {
    node: NodeId,
    /// Its recipe's edition, and the time if it follows the clock.
    seen: Option<(u64, Option<f64>)>,
    changed_frames: u32,
    /// For one that was last drawn directly: white at its size, or while that stands in, its own texture.
    spare: Option<Texture>,
    is_swapped: bool,
}

impl Routed {
    pub fn new(node: NodeId) -> Self {
        Self { node, seen: None, changed_frames: 0, spare: None, is_swapped: false }
    }

    fn is_restless(&mut self, recipe: &Recipe, time: f64) -> bool {
        let condition = recipe.condition();
        let now = (condition.edition, condition.is_animated.then_some(time));
        let has_changed = self.seen.replace(now).is_some_and(|seen| seen != now || condition.is_live);
        self.changed_frames = if has_changed { self.changed_frames.saturating_add(1) } else { 0 };
        self.changed_frames >= RESTLESS_FRAMES
    }
}

impl Scene {
    pub(crate) fn route_procedurals(&mut self, pixel_ratio: f64, texture_size: u32) {
        let mut all = std::mem::take(&mut self.easel.procedurals);
        all.retain(|routed| self.nodes.check(routed.node).is_ok());
        if !all.is_empty() {
            self.settle();
        }
        for routed in &mut all {
            if self.is_drawn(routed.node) {
                self.route(routed, pixel_ratio, texture_size.min(LONGEST_SIDE));
            }
        }
        self.easel.procedurals = all;
    }

    /// Nothing is told of this, so that a run of direct frames leaves the node's place in each stream as it is.
    pub(crate) fn restore_procedurals(&mut self) {
        for routed in self.easel.procedurals.iter_mut().filter(|routed| routed.is_swapped) {
            let slot = routed.node.slot;
            if let (Some(shown), Some(own)) =
                (self.nodes.body[slot as usize].content.texture_mut(), &mut routed.spare)
            {
                std::mem::swap(shown, own);
            }
            if let Some(effects) = self.nodes.effects_unnoticed(slot) {
                effects.filters.remove(0);
                effects.is_filled = false;
            }
            routed.is_swapped = false;
        }
    }

    fn route(&mut self, routed: &mut Routed, pixel_ratio: f64, longest: u32) {
        let (slot, spare) = (routed.node.slot, routed.spare.take());
        if spare.is_some() {
            self.nodes.edit_body(slot, Change::Reshaped);
            self.nodes.effects_mut(slot);
        }
        let body = &self.nodes.body[slot as usize];
        let (Some(recipe), Some(bounds)) = (body.content.recipe(), body.local_box()) else { return };
        let is_restless = routed.is_restless(recipe, self.clock().time());
        let Some(needed) = self.density_of(slot, &bounds, MARGIN, pixel_ratio) else { return };
        let is_too_large = needed * recipe.size.max_element() > f64::from(longest);

        if (is_restless || is_too_large) && self.can_be_direct(slot, recipe) {
            let (shading, size) = (lock(&recipe.shading).clone(), recipe.size);
            let white = spare.filter(|white| white.size() == size).unwrap_or_else(|| {
                Texture::stretching(self.easel.white.get_or_insert_with(Texture::white).source(), size)
            });
            (routed.spare, routed.is_swapped) = (self.nodes.content(slot).texture().cloned(), true);
            self.nodes.show(slot, &white);
            let effects = self.nodes.effects_mut(slot);
            effects.filters.insert(0, shading.into());
            effects.is_filled = true;
        } else {
            let most = f64::from(longest) / recipe.size.min_element();
            let density = density_after(recipe.density.unwrap_or_default(), needed.min(most));
            if Some(density) != recipe.density {
                let texture = texture_for(&recipe.shading, recipe.size, density, longest);
                self.nodes.show(slot, &texture);
            }
        }
    }

    /// What a sprite or a light does to its texture would come before a filter, and a slanted one has soft edges.
    fn can_be_direct(&self, slot: u32, recipe: &Recipe) -> bool {
        let (nodes, body) = (&self.nodes, &self.nodes.body[slot as usize]);
        let (extras, world_from_local) = (body.extras(), nodes.world_from_local(slot));
        let is_upright = self.cameras().filter(|(_, camera)| camera.visible).all(|(_, camera)| {
            let axes = (nodes.screen_from_world(slot, &camera.view()) * world_from_local).matrix2;
            (axes.x_axis.y, axes.y_axis.x) == (0.0, 0.0)
        });
        #[cfg(feature = "lighting")]
        if nodes.exposure_settings(slot).is_lit() {
            return false;
        }
        is_upright
            && stays_in_its_box(&lock(&recipe.shading))
            && (body.flip, extras.crop, extras.tint_mode) == ([false; 2], None, TintMode::Multiply)
            && (extras.corner_tints, extras.corner_alphas) == ([Color::WHITE; 4], [1.0; 4])
            && nodes.lineage(slot).all(|above| nodes.tint[above as usize] == Color::WHITE)
            && nodes.effects(slot).is_none_or(|effects| effects.filter_area.is_none())
    }
}

/// A texture would cut off whatever did not.
fn stays_in_its_box(shading: &crate::shading::Shading) -> bool {
    shading.program().is_per_pixel() && shading.footprint(glam::DVec2::ONE).reach == glam::DVec2::ZERO
}

//! Containers that are kept as textures.

use std::sync::Arc;

use glam::{DAffine2, DVec2};

use crate::node::Nodes;
use crate::texture::Source;
use crate::{Content, Filter, FilterKind, MaskSource, Rect, Scene, Texture};

/// The longest side of a cache, which every device can hold. A larger container is drawn as if it had none.
const LONGEST_SIDE: f64 = 2048.0;
/// A cache is painted again once it would be shrunk or enlarged by more than these.
const TOLERATED_SCALES: [f64; 2] = [0.5, 1.05];

#[derive(Clone, Default)]
pub(crate) struct Cache {
    /// The texture, and where it lies in the container's coordinates.
    pub picture: Option<(Texture, Rect)>,
    pub is_stale: bool,
    /// The pixels to a unit and the device that it was last made for.
    made_for: (f64, u64),
    /// The pixels that went into it, and how often each had changed by then.
    sources: Vec<(Arc<Source>, u64)>,
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.picture.fmt(f)
    }
}

impl Scene {
    pub(super) fn refresh_caches(&mut self, pixel_ratio: f64, device: u64) {
        let mut index = 0;
        while let Some(&node) = self.nodes.store.caches.get(index) {
            if self.nodes.check(node).is_err() {
                self.nodes.store.caches.swap_remove(index);
                continue;
            }
            index += 1;
            self.settle();
            let inherited = self.nodes.branch(node.slot).map(|branch| &branch.inherited);
            if inherited.is_some_and(|own| own.shown && own.stage == self.root().slot) {
                self.refresh_cache(node.slot, pixel_ratio, device);
            }
        }
    }

    fn refresh_cache(&mut self, slot: u32, pixel_ratio: f64, device: u64) -> Option<()> {
        let linear = self.main_camera().view().linear * self.nodes.world_from_local(slot).matrix2;
        let needed = linear.x_axis.length().max(linear.y_axis.length()) * pixel_ratio;
        let cache = self.nodes.cache_mut(slot).filter(|_| needed > 0.0 && needed.is_finite())?;
        let fits = (TOLERATED_SCALES[0]..=TOLERATED_SCALES[1]).contains(&(needed / cache.made_for.0));
        let has_same_art = cache.sources.iter().all(|(source, changes)| source.changes() == *changes);
        if fits && has_same_art && cache.made_for.1 == device && !cache.is_stale {
            return None;
        }
        // What is growing is given room to grow further.
        let is_growing = cache.made_for.0 > 0.0 && needed > cache.made_for.0;
        let density = if fits { cache.made_for.0 } else { needed * if is_growing { 1.25 } else { 1.0 } };
        let old = std::mem::replace(cache, Cache { made_for: (density, device), ..Cache::default() }).picture;
        self.nodes.store.edits += 1;

        let (sources, bounds) = (self.nodes.sources_if_still(slot)?, self.nodes.painted_box(slot, true)?);
        // A clear rim lets soft edges fade, and the picture's own edge go unseen.
        let (min, max) = ((bounds.min * density).floor() - 2.0, (bounds.max * density).ceil() + 2.0);
        let size = (max - min).cmple(DVec2::splat(LONGEST_SIDE)).all().then(|| (max - min).as_uvec2())?;
        let texture = old
            .map(|(texture, _)| texture)
            .filter(|old| old.pixel_size() == size && old.resolution() == density)
            .or_else(|| Texture::render_target(size.x, size.y).ok()?.with_resolution(density).ok())?;
        let area = Rect { min: min / density, max: max / density };
        self.paint(&texture).ok()?.clear(None).copy_of(slot, DAffine2::from_translation(-area.min), true);
        let cache = self.nodes.cache_mut(slot)?;
        (cache.picture, cache.sources) = (Some((texture, area)), sources);
        Some(())
    }
}

impl Nodes {
    /// The pixels that a container's contents show. It is `None` if their picture depends on more than those and
    /// edits to them: on the clock, the camera, or nodes outside.
    fn sources_if_still(&self, top: u32) -> Option<Vec<(Arc<Source>, u64)>> {
        let mut sources: Vec<(Arc<Source>, u64)> = Vec::new();
        let mut note = |texture: &Texture| {
            if !sources.iter().rev().take(16).any(|(known, _)| Arc::ptr_eq(known, texture.source())) {
                sources.push((texture.source().clone(), texture.source().changes()));
            }
        };
        for slot in self.subtree(top) {
            let (body, is_top) = (&self.body[slot as usize], slot == top);
            let extras = body.extras();
            if self.is_layer(slot)
                || !is_top && (extras.scroll_factor != DVec2::ONE || !extras.hidden_from.is_empty())
            {
                return None;
            }
            match &body.content {
                Content::Container => {}
                Content::SpriteBatch(batch) => batch.textures().iter().for_each(&mut note),
                #[cfg(feature = "tiles")]
                Content::TileLayer(layer) if layer.usage().animated.is_empty() => {
                    layer
                        .usage()
                        .shown
                        .iter()
                        .for_each(|&index| note(&layer.tilesets().arts()[index as usize].texture));
                }
                Content::Stamp(_) => return None,
                other => note(other.texture()?),
            }
            let Some(effects) = self.effects(slot).filter(|_| !is_top) else { continue };
            match effects.mask.as_ref().map(|mask| &mask.source) {
                Some(MaskSource::Node(node)) if self.contains(*node) && !self.is_within(node.slot, top) => {
                    return None;
                }
                Some(MaskSource::Texture(texture)) => note(texture),
                _ => {}
            }
            visit_textures(&effects.filters, &mut note);
            visit_textures(&effects.screen_filters, &mut note);
        }
        Some(sources)
    }
}

fn visit_textures(filters: &[Filter], visit: &mut dyn FnMut(&Texture)) {
    for filter in filters {
        match &filter.kind {
            FilterKind::Blend(blend) => blend.texture.iter().for_each(&mut *visit),
            FilterKind::Parallel(both) => {
                [&both.top, &both.bottom].into_iter().for_each(|list| visit_textures(list, visit))
            }
            _ => {}
        }
    }
}

//! Containers that are kept as textures.

use glam::{DAffine2, DVec2};

use crate::{Rect, Scene, Texture};

/// The longest side of a cache, which every device can hold. A larger container is drawn as if it had none.
const LONGEST_SIDE: f64 = 2048.0;
/// A cache is painted again once it would be enlarged or shrunk by more than these.
const TOLERATED_SCALES: [f64; 2] = [0.5, 1.05];

#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    /// The texture, and where it lies in the container's coordinates.
    pub picture: Option<(Texture, Rect)>,
    pub is_stale: bool,
    /// The pixels to a unit and the device that it was last made for.
    made_for: (f64, u64),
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
        let cache = self.nodes.cache_mut(slot)?;
        let fits = (TOLERATED_SCALES[0]..=TOLERATED_SCALES[1]).contains(&(needed / cache.made_for.0));
        if fits && cache.made_for.1 == device && !cache.is_stale {
            return None;
        }
        // What is growing is given room to grow further.
        let is_growing = cache.made_for.0 > 0.0 && needed > cache.made_for.0;
        let density = if fits { cache.made_for.0 } else { needed * if is_growing { 1.25 } else { 1.0 } };
        let old = cache.picture.take().map(|(texture, _)| texture);
        (cache.is_stale, cache.made_for) = (false, (density, device));
        self.nodes.store.edits += 1;

        let bounds = self.nodes.painted_box(slot, true)?;
        // A clear rim lets soft edges fade, and the picture's own edge go unseen.
        let (min, max) = ((bounds.min * density).floor() - 2.0, (bounds.max * density).ceil() + 2.0);
        let size = (max - min).cmple(DVec2::splat(LONGEST_SIDE)).all().then(|| (max - min).as_uvec2())?;
        let texture = old
            .filter(|old| old.pixel_size() == size && old.resolution() == density)
            .or_else(|| Texture::render_target(size.x, size.y).ok()?.with_resolution(density).ok())?;
        let area = Rect { min: min / density, max: max / density };
        self.paint(&texture).ok()?.clear(None).copy_of(slot, DAffine2::from_translation(-area.min), true);
        self.nodes.cache_mut(slot)?.picture = Some((texture, area));
        Some(())
    }
}

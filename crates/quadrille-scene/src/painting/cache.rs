//! Containers that are kept as textures.

use std::sync::Arc;

use glam::{DAffine2, DVec2, Vec4};

use super::copy::Copying;
use crate::display::{Change, Effects};
use crate::node::Nodes;
use crate::texture::Source;
use crate::{
    Color, Container, Content, Filter, FilterKind, MaskSource, NodeMut, NodeRef, Rect, Sampling, Scene,
    Texture,
};

/// The longest side of a cache, which every device can hold. A larger container is drawn as if it had none.
const LONGEST_SIDE: f64 = 2048.0;
/// A cache is painted again once it would be shrunk or enlarged by more than these.
const TOLERATED_SCALES: [f64; 2] = [0.5, 1.05];

/// It is painted once it comes this near to a view, and given up once it is this far from all, in sizes of the view.
const MARGINS: [f64; 2] = [0.25, 1.0];

#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    /// The texture, and where it lies in the container's coordinates.
    pub picture: Option<(Texture, Rect)>,
    /// Whether anything in it has been edited since it was surveyed.
    pub is_stale: bool,
    /// `None` if its contents cannot be kept.
    survey: Option<Survey>,
    /// The pixels to a unit and the device that it was last painted for.
    made_for: (f64, u64),
}

/// What a container's contents are like.
#[derive(Clone, Default)]
struct Survey {
    bounds: Rect,
    /// The pixels that they show, and the edition of each.
    sources: Vec<(Arc<Source>, u64)>,
    /// Their materials, and how often each had been edited.
    #[cfg(feature = "user-shaders")]
    materials: Vec<(crate::Material, u64)>,
    has_filters: bool,
    has_hard_texels: bool,
}

impl std::fmt::Debug for Survey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.bounds.fmt(f)
    }
}

impl Cache {
    pub fn new() -> Self {
        Self { is_stale: true, ..Self::default() }
    }
}

/// The pixels to a unit for a picture that has had `old`, or zero if it is new.
pub(crate) fn density_after(old: f64, needed: f64) -> f64 {
    match () {
        _ if (TOLERATED_SCALES[0]..=TOLERATED_SCALES[1]).contains(&(needed / old)) => old,
        // What is growing is given room to grow further.
        _ if old > 0.0 && needed > old => needed * 1.25,
        _ => needed,
    }
}

impl NodeMut<'_, Container> {
    /// Keeps what it holds as a texture, so that moving, turning or fading it draws one quad. The texture is
    /// painted again when anything in it is edited, or when a camera sees it at another size.
    pub fn set_cached(&mut self, is_cached: bool) -> &mut Self {
        if self.get().is_cached() != is_cached {
            let (id, nodes) = (self.id().any(), &mut self.scene.nodes);
            nodes.effects_mut(self.slot).cache = is_cached.then(Cache::new);
            if is_cached {
                nodes.store.caches.push(id);
            } else {
                nodes.store.caches.retain(|&other| other != id);
            }
            nodes.changes.mark(self.slot, Change::Relinked);
        }
        self
    }
}

impl NodeRef<'_, Container> {
    /// Whether it is kept as a texture.
    pub fn is_cached(&self) -> bool {
        self.effects().is_some_and(Effects::is_cached)
    }
}

impl Scene {
    pub(super) fn refresh_caches(&mut self, pixel_ratio: f64, device: u64) {
        let mut caches = std::mem::take(&mut self.nodes.store.caches);
        caches.retain(|&node| self.nodes.check(node).is_ok());
        self.nodes.store.caches = caches;
        if !self.nodes.store.caches.is_empty() {
            self.settle();
        }
        for index in 0..self.nodes.store.caches.len() {
            let slot = self.nodes.store.caches[index].slot;
            let inherited = self.nodes.branch(slot).map(|branch| &branch.inherited);
            if inherited.is_some_and(|own| own.shown && own.stage == self.root().slot)
                && let Some(mut cache) = self.nodes.cache_mut(slot).map(std::mem::take)
            {
                let had_picture = cache.picture.is_some();
                let is_repainted =
                    self.refresh_cache(slot, &mut cache, pixel_ratio, device).unwrap_or_else(|| {
                        cache.picture = None;
                        had_picture
                    });
                self.nodes.store.edits += u64::from(is_repainted);
                self.nodes.cache_mut(slot).into_iter().for_each(|place| *place = std::mem::take(&mut cache));
            }
        }
    }

    /// Returns whether it painted the cache, or `None` if the container is to be drawn without one.
    fn refresh_cache(&mut self, slot: u32, cache: &mut Cache, pixel_ratio: f64, device: u64) -> Option<bool> {
        let has_new_art =
            |survey: &Survey| survey.sources.iter().any(|(source, seen)| source.condition().edition != *seen);
        #[cfg(feature = "user-shaders")]
        let has_new_art = |survey: &Survey| {
            has_new_art(survey) || survey.materials.iter().any(|(material, seen)| material.edits() != *seen)
        };
        let is_stale = std::mem::take(&mut cache.is_stale) || cache.survey.as_ref().is_some_and(has_new_art);
        if is_stale {
            cache.survey = self.nodes.survey(slot);
        }
        let (survey, nodes) = (cache.survey.as_ref()?, &self.nodes);
        // A tint comes before the filters within, and a cache above has no use for this one.
        let is_tinted = || nodes.lineage(slot).any(|above| nodes.tint[above as usize] != Color::WHITE);
        if survey.has_filters && is_tinted()
            || nodes.lineage(slot).skip(1).any(|above| nodes.cached_picture(above).is_some())
        {
            return None;
        }
        let needed = self.density_of(
            slot,
            &survey.bounds,
            MARGINS[usize::from(cache.picture.is_some())],
            pixel_ratio,
        )?;
        let density = density_after(cache.made_for.0, needed);
        if !is_stale && cache.made_for == (density, device) && cache.picture.is_some() {
            return Some(false);
        }
        cache.made_for = (density, device);

        // A clear rim lets soft edges fade, and the picture's own edge go unseen.
        let (min, max) =
            ((survey.bounds.min * density).floor() - 2.0, (survey.bounds.max * density).ceil() + 2.0);
        let size = (max - min).cmple(DVec2::splat(LONGEST_SIDE)).all().then(|| (max - min).as_uvec2())?;
        let sampling = if survey.has_hard_texels { Sampling::Nearest } else { Sampling::Linear };
        let suits =
            |old: &Texture| (old.pixel_size(), old.resolution(), old.sampling()) == (size, density, sampling);
        let texture = cache.picture.take().map(|(texture, _)| texture).filter(suits).or_else(|| {
            Texture::render_target(size.x, size.y).ok()?.with_sampling(sampling).with_resolution(density).ok()
        })?;
        let area = Rect { min: min / density, max: max / density };
        let copying =
            Copying { contents_only: true, ..Copying::under(DAffine2::from_translation(-area.min)) };
        self.paint(&texture).ok()?.clear(None).copy_of(slot, &copying);
        cache.picture = Some((texture, area));
        Some(true)
    }

    /// The most pixels to a node's unit among the cameras that have `bounds` within `margin` of their views.
    pub(crate) fn density_of(&self, slot: u32, bounds: &Rect, margin: f64, pixel_ratio: f64) -> Option<f64> {
        let world_from_local = self.nodes.world_from_local(slot);
        let densities = self.cameras().filter(|(_, camera)| camera.visible).filter_map(|(_, camera)| {
            let view = camera.view();
            let screen_from_local = self.nodes.screen_from_world(slot, &view) * world_from_local;
            let near = Rect::around(view.viewport.center(), view.viewport.size() * (0.5 + margin));
            let zoom =
                screen_from_local.matrix2.x_axis.length().max(screen_from_local.matrix2.y_axis.length());
            let density = zoom * camera.target().map_or(pixel_ratio, Texture::resolution);
            (bounds.transformed(&screen_from_local).touches(&near) && density > 0.0 && density.is_finite())
                .then_some(density)
        });
        densities.reduce(f64::max)
    }
}

impl Nodes {
    /// The picture of a cached node, where that lies in the node's coordinates, and its tint.
    pub fn cached_picture(&self, slot: u32) -> Option<(&Texture, Rect, Vec4)> {
        let (texture, area) = self.effects(slot)?.cache.as_ref()?.picture.as_ref()?;
        let tint = self.branch(slot)?.inherited.world_color()?;
        Some((texture, *area, tint.with_w(1.0)))
    }

    /// `None` if the picture of a container's contents depends on more than edits to them and their textures: on the
    /// clock, a camera, lights, or nodes outside.
    fn survey(&self, top: u32) -> Option<Survey> {
        #[cfg(feature = "lighting")]
        if self.holds_lit(top, self.exposure_settings(top)) {
            return None;
        }
        let (mut survey, mut has_filters, mut is_live) = (Survey::default(), false, false);
        // How a table or a map is sampled says nothing of how the picture should be.
        let is_looked_up = std::cell::Cell::new(false);
        let mut note = |texture: &Texture| {
            let source = texture.source();
            survey.has_hard_texels |=
                !is_looked_up.get() && matches!(texture.sampling(), Sampling::Nearest | Sampling::Point);
            if !survey.sources.iter().rev().take(16).any(|(known, _)| Arc::ptr_eq(known, source)) {
                let condition = source.condition();
                is_live |= condition.is_live || condition.is_animated;
                survey.sources.push((source.clone(), condition.edition));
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
            is_looked_up.set(false);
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
                #[cfg(feature = "meshes")]
                Content::Mesh(mesh) => note(mesh.texture()),
                #[cfg(feature = "shapes")]
                Content::Graphics(graphics) => graphics.drawing().0.textures().for_each(&mut note),
                #[cfg(feature = "text")]
                Content::Text(text) => text.textures().for_each(&mut note),
                #[cfg(feature = "lighting")]
                Content::PointLight(_) => {}
                Content::Stamp(_) => return None,
                other => note(other.texture()?),
            }
            is_looked_up.set(true);
            #[cfg(feature = "user-shaders")]
            if let Some(material) =
                body.material().filter(|&own| survey.materials.last().is_none_or(|(last, _)| last != own))
            {
                material.read(|program, inputs| {
                    inputs.textures().iter().flatten().for_each(|texture| note(texture));
                    (!program.is_ok_and(|program| program.is_animated())).then_some(())
                })?;
                survey.materials.push((material.clone(), material.edits()));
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
            has_filters |= effects.filters.any_enabled();
            if effects.screen_filters.any_enabled()
                || effects.filters.are_animated()
                || effects.filters.have_samplers()
            {
                return None;
            }
        }
        (!is_live).then_some(Survey { bounds: self.painted_box(top, true)?, has_filters, ..survey })
    }
}

fn visit_textures(filters: &[Filter], visit: &mut dyn FnMut(&Texture)) {
    for filter in filters {
        match &filter.kind {
            FilterKind::Blend(blend) => blend.texture.iter().for_each(&mut *visit),
            FilterKind::Shaded(shading) => {
                shading.inputs(DVec2::ZERO).textures().iter().flatten().for_each(|texture| visit(texture))
            }
            FilterKind::Parallel(both) => {
                [&both.top, &both.bottom].into_iter().for_each(|list| visit_textures(list, visit))
            }
            _ => {}
        }
    }
}

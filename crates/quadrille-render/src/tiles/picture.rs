//! A cached picture of the part of a layer in and near the view. It is drawn as any sprite is.

use glam::{DAffine2, DVec2, IVec2, Vec2};
use quadrille_scene::display::{Outline, Sides};
use quadrille_scene::{CellRect, Color, PixelRect, Rect, Sampling, Texture};

use super::coarse::Coarse;
use super::pages::{PAGE, Pages, area_of, centered_on, pages_over};
use super::painting::Job;
use super::scale::Scale;
use super::{Appearance, sampling_of};
use crate::builder::Builder;
use crate::mirror::Table;
use crate::sprites::{Lens, Look, QuadList, SPACE_ENTRIES, space_entries};
use crate::textures::{Resident, Textures};

/// The picture is this much wider and taller than the view, and two pages more.
const MARGIN: f64 = 0.125;
/// It is made smaller once it has this many times the pages that it would be given.
const ROOMIEST: u64 = 3;

pub(super) struct Picture {
    pub scale: Scale,
    pub pages: Pages,
    pub target: Option<Texture>,
    /// The target that it has just left, and the pages that that holds. What they share is copied.
    pub former: Option<(Texture, CellRect)>,
    /// The part of the target that the layer reaches.
    frame: Option<Texture>,
    pub quad: QuadList,
    /// The lens and blend mode that `quad` was written for.
    written_for: Option<(Lens, quadrille_scene::BlendMode)>,
    /// The cells that the layer occupied, and the alpha of its tiles, as the pages were painted.
    painted_with: (CellRect, u8),
    /// Working storage for painting.
    pub tiles: QuadList,
    pub jobs: Vec<Job>,
    /// For how many frames in a row the layer could have been drawn without it.
    pub unneeded_frames: u32,
}

impl Picture {
    pub fn new(scale: Scale) -> Self {
        let (pages, quad, painted_with, tiles, jobs) = Default::default();
        let (target, former, frame, written_for) = (None, None, None, None);
        Self {
            scale,
            pages,
            target,
            former,
            frame,
            quad,
            written_for,
            painted_with,
            tiles,
            jobs,
            unneeded_frames: 0,
        }
    }

    /// The part of the layer that it holds.
    pub fn area(&self) -> Rect {
        area_of(self.pages.held, self.scale.page())
    }

    /// Follows the view, and notes which pages need painting.
    pub fn update(
        &mut self,
        cells: &Coarse<'_>,
        visible: &Rect,
        seen: &Appearance,
        spaces: &mut Table,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let (page, reach) = (self.scale.page(), cells.reach());
        let texel = page / f64::from(PAGE);
        // Filtering reads a little past the view.
        let needed = pages_over(&Rect { min: visible.min - texel, max: visible.max + texel }, page);
        let all = pages_over(&reach, page);
        self.cover(needed.intersection(&all), all, builder);
        self.pages.needed = needed.intersection(&self.pages.held);
        let Some(target) = &self.target else { return };
        admit(target, textures, builder);

        // Where tiles can overlap, each fades by itself as it would if it were drawn straight to the target.
        let (alpha, color) = match self.scale.by_lookup {
            true => (u8::MAX, seen.color),
            false => (seen.color.a, Color { a: u8::MAX, ..seen.color }),
        };
        let (occupied, old_alpha) = std::mem::replace(&mut self.painted_with, (cells.occupied, alpha));
        // A lookup repeats the outermost cells, so what lay past them was never clear.
        if alpha != old_alpha || self.scale.by_lookup && occupied != cells.occupied {
            self.pages.spoil_all();
        }
        let area = self.area();
        cells.visit_stale(cells.cells_reaching(&area), true, &mut |stale| {
            self.pages.spoil(pages_over(&cells.layer.reach_of(stale).unwrap_or_default(), page));
        });

        // Clamping to the layer's own edge keeps it from fading, which would part it from the next one.
        let texels = |corner: DVec2| (corner - area.min) / texel;
        let whole = target.pixel_size();
        let first = (texels(reach.min) + 1e-6).as_uvec2().min(whole - 1);
        let region = PixelRect::at(
            first,
            (texels(reach.max) - 1e-6).ceil().as_uvec2().clamp(first + 1, whole) - first,
        );
        if self.frame.as_ref().is_none_or(|frame| frame.layout().region != region) {
            let sampling = if self.scale.is_shrunk() { Sampling::Linear } else { sampling_of(cells.layer) };
            (self.frame, self.written_for) = (target.with_sampling(sampling).frame(region).ok(), None);
        }

        let middle = area.min + (first.as_dvec2() + region.size().as_dvec2() / 2.0) * texel;
        let pixel_from_texel =
            seen.pixel_from_local * DAffine2::from_scale_angle_translation(texel, 0.0, middle);
        let brush = space_entries(&DAffine2::IDENTITY, Color { a: alpha, ..Color::WHITE }, false);
        spaces
            .entries
            .update(seen.entry, &seen.light_bits.mark(space_entries(&pixel_from_texel, color, false)));
        spaces.entries.update(seen.entry + SPACE_ENTRIES, &brush);

        // It has no levels, so however small it is drawn it needs no shader for them.
        let lens = Lens { least_scale: 1.0, ..Lens::new(&pixel_from_texel.matrix2) };
        if let Some(frame) = self.frame.as_ref().filter(|_| self.written_for != Some((lens, seen.blend))) {
            let size = region.size().as_vec2();
            let look = Look {
                outline: Outline { offset: Vec2::ZERO, x_axis: size * Vec2::X, y_axis: size * Vec2::Y },
                color: Color::WHITE,
                blend: seen.blend,
                trimmed: Sides::NONE,
                joined: Sides::NONE,
                frame: admit(frame, textures, builder),
                space: 0,
                detail: None,
            };
            self.quad.resize(1);
            self.quad.set(0, Vec2::ZERO, look, &lens);
            self.written_for = Some((lens, seen.blend));
        }
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.quad.free(builder);
        self.tiles.free(builder);
    }

    /// Sees that it holds the `needed` pages, which are among `all` that the layer has.
    fn cover(&mut self, needed: CellRect, all: CellRect, builder: &Builder) {
        let (held, limit) = (self.pages.held, IVec2::splat((builder.limits.texture_size / PAGE) as i32));
        let roomy = (needed.size().as_dvec2() * (1.0 + MARGIN)).as_ivec2() + 2;
        let wanted = roomy.min(all.size().as_ivec2()).min(limit).max(IVec2::ONE);
        let is_too_large = held.count() > wanted.as_uvec2().element_product() as u64 * ROOMIEST;
        if held.encloses(&needed) && !is_too_large {
            return;
        }
        let fits =
            !is_too_large && held.size().as_ivec2().cmpge(wanted.min(needed.size().as_ivec2() + 1)).all();
        let pages = centered_on(needed, if fits { held.size().as_ivec2() } else { wanted }, all);
        // At full size, painting a page costs about as much as copying it.
        let kept = if self.scale.is_shrunk() { held.intersection(&pages) } else { CellRect::default() };
        if !fits || !kept.is_empty() {
            let size = pages.size() * PAGE;
            let target = cfg_select! {
             feature = "lighting" => Texture::render_target_with(self.scale.maps, size.x, size.y),
             _ => Texture::render_target(size.x, size.y),
            };
            let former = std::mem::replace(&mut self.target, target.ok());
            (self.former, self.frame) =
                (former.filter(|_| !kept.is_empty()).map(|former| (former, held)), None);
        }
        self.pages.move_to(pages, kept);
    }
}

/// For a texture made in the course of a frame, which may have the slot of one that was dropped in it.
fn admit(texture: &Texture, textures: &mut Textures, builder: &mut Builder) -> Resident {
    textures.sweep(builder);
    textures.admit(texture, builder)
}

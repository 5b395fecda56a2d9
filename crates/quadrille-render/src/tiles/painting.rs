//! Paints the stale pages of a picture: straight into it, or larger in a scratch texture from which
//! they are averaged down.

use std::ops::Range;

use glam::{DVec2, IVec2, UVec2, Vec4, uvec2};
use quadrille_scene::{CellRect, Rect};

use super::coarse::Coarse;
use super::lookup::Lookup;
use super::pages::{PAGE, area_of};
use super::palette::Palette;
use super::picture::Picture;
use super::quads;
use super::scale::Scale;
use crate::canvas::Canvas;
use crate::mirror::Table;
use crate::plan::{Load, Pipeline, Region, Target, TextureId};
use crate::shader::ShaderId;
use crate::sprites::{QuadList, Tables};
use crate::studio::Studio;
use crate::textures::{Binding, Patch, draw_shrunk};

pub(super) const SCRATCH_SIDE: u32 = 1024;
pub(super) const CLEAR: Pipeline = Pipeline { shader: ShaderId::Fill, blend: None };
/// With more separate blocks than this to paint at full size, all that is in view is painted at once.
const MOST_BLOCKS: usize = 8;
/// Storage for more quads than this is given back at once, as it is seldom needed again.
const MOST_QUADS_KEPT: usize = 1 << 16;

/// A block of pages to paint.
pub(super) struct Job {
    pages: CellRect,
    /// Where it is painted.
    region: Region,
    /// Whether the texture that it is painted in is emptied first.
    starts_batch: bool,
    quads: Range<usize>,
}

/// The picture's colour or one of its maps, each of which is painted in turn.
#[derive(Clone, Copy)]
pub(super) struct Plane(#[cfg(feature = "lighting")] Option<(u32, crate::lighting::Features)>);

impl Plane {
    pub const COLOR: Self = Self(
        #[cfg(feature = "lighting")]
        None,
    );

    #[inline(always)]
    fn layer(self) -> u32 {
        cfg_select! { feature = "lighting" => self.0.map_or(0, |(layer, _)| layer), _ => 0, }
    }

    /// What paints it, given what paints colour.
    #[inline(always)]
    pub fn pipeline(self, pipeline: Pipeline) -> Pipeline {
        #[cfg(feature = "lighting")]
        if let Some((_, map)) = self.0 {
            return Pipeline { shader: crate::lighting::with_features(pipeline.shader, map), ..pipeline };
        }
        pipeline
    }
}

/// `space` is the table and entry of a space whose units are pixels.
pub(super) fn paint(
    picture: &mut Picture,
    cells: &Coarse<'_>,
    (palette, lookup): (&Palette, &Lookup),
    space: (&Table, usize),
    Studio { textures, builder, data, pool }: &mut Studio<'_>,
) {
    let Some(binding) = picture.target.as_ref().map(|target| Binding::own(target.source())) else { return };
    let Some((target, size)) = textures.texture(binding) else { return };
    plan_jobs(picture);
    let Picture { scale, pages, former, tiles, jobs, .. } = picture;
    let former = former.take().and_then(|(former, held)| Some((textures.render_target(&former)?, held)));
    if jobs.is_empty() && former.is_none() {
        return;
    }

    let tables = Tables { textures, spaces: space.0, first_space: space.1, details: space.0 };
    if !scale.by_lookup {
        tiles.resize(0);
        jobs.iter_mut().for_each(|job| job.quads = write_quads(job, scale, cells, palette, tiles));
        tiles.flush(jobs.iter().map(|job| job.quads.end), tables, builder);
    }
    let mut scratch = None;
    let mut paint_plane = |plane: Plane| {
        let mut former = former;
        let draw_jobs = |jobs: &[Job], needs_clearing: bool, canvas: &mut Canvas<'_>| {
            for job in jobs {
                canvas.scissor = job.region;
                if needs_clearing {
                    canvas.cover(CLEAR, Vec4::ZERO, None);
                }
                if scale.by_lookup {
                    let area = lookup.area(
                        cells,
                        sides_of(job.region),
                        &area_of(job.pages, scale.page()),
                        Vec4::ONE,
                    );
                    lookup.draw(&[area], scale.level, plane, palette, tables.textures, canvas);
                } else {
                    tiles.draw_with(
                        plane.pipeline(quads::PIPELINES[usize::from(scale.is_shrunk())]),
                        job.quads.clone(),
                        tables,
                        canvas,
                    );
                }
            }
        };
        let paints_all = jobs.iter().map(|job| job.pages.count()).sum::<u64>() == pages.held.count();
        let is_whole = paints_all || former.is_some() || !scale.is_shrunk() && jobs[0].starts_batch;
        let mut load = if is_whole { Load::Clear([0.0; 4]) } else { Load::Keep };

        let picture = Target::Layer(target, plane.layer());
        if scale.is_shrunk() {
            let scratch_size = UVec2::splat(SCRATCH_SIDE);
            let scratch = *scratch.get_or_insert_with(|| pool.borrow(scratch_size, builder));
            let mut batches = jobs.chunk_by(|_, next| !next.starts_batch).peekable();
            while batches.peek().is_some() || former.is_some() {
                let batch = batches.next().unwrap_or_default();
                let (layer, clear) = (Target::Layer(scratch, 0), Load::Clear([0.0; 4]));
                draw_jobs(
                    batch,
                    false,
                    &mut Canvas::begin("tiles", layer, scratch_size, clear, builder, data),
                );
                let mut canvas = Canvas::begin("tile picture", picture, size, load, builder, data);
                if let Some(former) = former.take() {
                    carry_over(former, plane.layer(), pages.held, &mut canvas);
                }
                for Job { pages: block, region, .. } in batch {
                    let larger = Patch {
                        origin: uvec2(region.x, region.y),
                        size: uvec2(region.width, region.height),
                        layer: 0,
                    };
                    draw_shrunk(
                        scratch,
                        &[larger.entry(), patch_of(*block, pages.held).entry()],
                        &mut canvas,
                    );
                }
                load = Load::Keep;
            }
        } else {
            draw_jobs(
                jobs,
                !is_whole,
                &mut Canvas::begin("tile picture", picture, size, load, builder, data),
            );
        }
    };
    paint_plane(Plane::COLOR);
    #[cfg(feature = "lighting")]
    (1..).zip(crate::lighting::Features::of_each(scale.maps)).for_each(|map| paint_plane(Plane(Some(map))));

    textures.redrawn(binding, false);
    if tiles.len() > MOST_QUADS_KEPT {
        std::mem::take(tiles).free(builder);
    }
}

/// Divides the stale pages into blocks, and finds each a place to be painted.
fn plan_jobs(Picture { scale, pages, jobs, .. }: &mut Picture) {
    let job = |pages: CellRect, origin: UVec2, starts_batch| Job {
        pages,
        region: Region::at(origin, pages.size() * scale.painted_page),
        starts_batch,
        quads: 0..0,
    };
    jobs.clear();
    if !pages.need_painting() {
        return;
    }
    if scale.is_shrunk() {
        let (mut next, mut bottom) = (UVec2::ZERO, 0);
        pages.take_stale((SCRATCH_SIDE / scale.painted_page).as_ivec2(), &mut |block| {
            let size = block.size() * scale.painted_page;
            if next.x + size.x > SCRATCH_SIDE {
                next = uvec2(0, bottom);
            }
            let is_full = next.y + size.y > SCRATCH_SIDE;
            if is_full {
                (next, bottom) = (UVec2::ZERO, 0);
            }
            jobs.push(job(block, next, is_full));
            (next.x, bottom) = (next.x + size.x, bottom.max(next.y + size.y));
        });
    } else {
        let held = pages.held;
        pages.take_stale(IVec2::MAX, &mut |block| jobs.push(job(block, patch_of(block, held).origin, false)));
        if jobs.len() > MOST_BLOCKS {
            jobs.clear();
            jobs.push(job(pages.needed, patch_of(pages.needed, held).origin, true));
            pages.keep_only_needed();
        }
    }
}

/// Appends the quads of the tiles that touch a job's pages, in the pixels of where it is painted.
fn write_quads(
    job: &Job,
    scale: &Scale,
    cells: &Coarse<'_>,
    palette: &Palette,
    list: &mut QuadList,
) -> Range<usize> {
    let area: Rect = area_of(job.pages, scale.page());
    let (per_unit, origin) = (scale.painted_per_unit, DVec2::new(job.region.x.into(), job.region.y.into()));
    let (first, factor) = (list.len(), per_unit.as_vec2());
    let (mut next, mut reader) = (first, cells.reader());
    for row in cells.rows(&area) {
        list.resize(next + row.len);
        for (cell, corner) in row.cells() {
            let code = reader.code(cell);
            if code.index().is_some() {
                let mut look = palette.look(cells.layer, code, reader.color(cell));
                let outline = &mut look.outline;
                (outline.offset, outline.x_axis, outline.y_axis) =
                    (outline.offset * factor, outline.x_axis * factor, outline.y_axis * factor);
                list.set_plain(next, ((corner - area.min) * per_unit + origin).as_vec2(), look);
                next += 1;
            }
        }
    }
    list.resize(next);
    first..next
}

/// Copies the pages that a former target shares with the new one.
fn carry_over(
    (former, was_held): (TextureId, CellRect),
    layer: u32,
    held: CellRect,
    canvas: &mut Canvas<'_>,
) {
    let shared = was_held.intersection(&held);
    draw_shrunk(
        former,
        &[Patch { layer, ..patch_of(shared, was_held) }.entry(), patch_of(shared, held).entry()],
        canvas,
    );
}

/// Where some pages lie in a picture that holds `held`.
fn patch_of(pages: CellRect, held: CellRect) -> Patch {
    Patch { origin: (pages.min - held.min).as_uvec2() * PAGE, size: pages.size() * PAGE, layer: 0 }
}

fn sides_of(Region { x, y, width, height }: Region) -> Vec4 {
    [x, y, x + width, y + height].map(|side| side as f32).into()
}

//! Keeps, for each light that casts shadows, a *mask*: how much of its lamp is hidden from each texel.
//!
//! A lit pixel then pays one read for a light's shadows, however many casters there are and however soft. A mask lies along the
//! world's axes, so it stays good while the camera scrolls or turns and while the light flickers. A row of distances for
//! each light would be smaller, but its hard edges are stepped and its soft ones take many reads.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec4};
use quadrille_scene::display::{Display, Revision};
use quadrille_scene::{NodeId, Rect};
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Room};
use super::casters::Casters;
use super::lamp::Lamp;
use super::sheet::{Rays, Sheet};
use super::vantage::{Lookout, Vantage};
use crate::PlanError;
use crate::builder::Builder;
use crate::canvas::Canvas;
use crate::plan::Factor::{One, OneMinusSrc, Zero};
use crate::plan::{Blend, Equation, Load, Pipeline, Region, Target, TextureId};
use crate::shader::ShaderId;
use crate::studio::Studio;

const fn pipeline(shader: ShaderId, equation: Equation) -> Pipeline {
    Pipeline { shader, blend: Some(Blend::new(equation, equation)) }
}

const WIPE_ALL: Pipeline = Pipeline { shader: ShaderId::Fill, blend: None };
const WIPE_CHANNEL: Pipeline = pipeline(ShaderId::Fill, Equation::add(Zero, OneMinusSrc));
const ADD_SHADOWS: Pipeline = pipeline(ShaderId::Shadow, Equation::add(One, One));
pub(super) const PIPELINES: [Pipeline; 3] = [WIPE_ALL, WIPE_CHANNEL, ADD_SHADOWS];

const MOST_BLOCKERS: usize = 1 << 20;

/// Where a lamp's mask lies, in fractions of the atlas.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct MaskPlace {
    /// The fraction for the middle of the view, and that in each unit.
    pub at_center: DVec2,
    pub scale: f64,
    pub channel: u32,
}

#[derive(Default)]
pub(super) struct Masks {
    atlas: Atlas,
    by_light: FxHashMap<NodeId, Mask>,
    casters: Casters,
    /// The lamps whose masks may be out of date, and what each should be.
    doubted: Vec<(usize, Sheet)>,
    jobs: Vec<Job>,
    /// The shader's `Blocker`s.
    blockers: Vec<[f32; 5]>,
}

struct Mask {
    sheet: Sheet,
    casters: u64,
    /// It has none if nothing is in the light's way.
    room: Option<Room>,
    is_used: bool,
}

struct Job {
    region: Region,
    /// The shader's `Shadow`.
    uniforms: [Vec4; 4],
    blockers: Range<usize>,
}

impl Masks {
    pub fn texture(&self) -> Option<TextureId> {
        self.atlas.texture()
    }

    /// Starts again if the atlas has long been too large, or the last frame drew nothing. Returns whether it did.
    pub fn begin_frame(&mut self) -> bool {
        let largest =
            || self.by_light.values().map(|mask| mask.sheet.size().max_element()).max().unwrap_or(0);
        let starts_again = !self.jobs.is_empty() || self.atlas.downgrade(largest);
        if starts_again {
            self.forget();
        }
        starts_again
    }

    /// Gives lamps their masks. Returns whether any is to be drawn.
    pub fn update(
        &mut self,
        display: &mut Display<'_>,
        since: Revision,
        vantages: &[Vantage],
        lookout: &Lookout,
        lamps: &mut [Lamp],
        builder: &mut Builder,
    ) -> bool {
        for lamp in lamps.iter().filter(|lamp| lamp.softness.is_some()) {
            self.by_light.entry(lamp.node).and_modify(|mask| mask.is_used = true);
        }
        for (_, mask) in self.by_light.extract_if(|_, mask| !std::mem::take(&mut mask.is_used)) {
            mask.room.into_iter().for_each(|room| self.atlas.release(room));
        }
        if lamps.iter().any(|lamp| lamp.softness.is_some()) {
            let is_stirred = self.casters.follow(display, since, vantages);
            // Starting again may be enough, if rooms have become scattered.
            let mut is_fresh = self.by_light.is_empty();
            while !self.revise(display, vantages, lookout, lamps, is_stirred, builder) {
                if std::mem::replace(&mut is_fresh, true) && !self.atlas.upgrade() {
                    let (needed, limit) = (lamps.len(), self.by_light.len());
                    builder.report(PlanError::TooMany { what: "lights with shadows", needed, limit });
                    break;
                }
                self.forget();
            }
        }
        self.atlas.flush(builder);
        let side = f64::from(self.atlas.side());
        for lamp in lamps.iter_mut().filter(|lamp| lamp.softness.is_some()) {
            lamp.mask = self.by_light.get(&lamp.node).and_then(|Mask { sheet, room, .. }| {
                let at_center =
                    ((lamp.center - sheet.area.min) * sheet.density + (*room)?.origin.as_dvec2()) / side;
                Some(MaskPlace { at_center, scale: sheet.density / side, channel: (*room)?.channel })
            });
        }
        !self.jobs.is_empty()
    }

    /// Returns false if the atlas is too full.
    fn revise(
        &mut self,
        display: &mut Display<'_>,
        vantages: &[Vantage],
        lookout: &Lookout,
        lamps: &[Lamp],
        is_stirred: bool,
        builder: &mut Builder,
    ) -> bool {
        let mut searched = None::<Rect>;
        self.doubted.clear();
        for (index, lamp) in lamps.iter().enumerate().filter(|(_, lamp)| lamp.softness.is_some()) {
            let old = self.by_light.get(&lamp.node).map(|mask| mask.sheet);
            let sheet = Sheet::following(old, lamp, lookout, self.atlas.fineness());
            if is_stirred || old != Some(sheet) {
                let area = sheet.search(lamp).seen_area();
                searched = Some(searched.map_or(area, |others| others.union(&area)));
                self.doubted.push((index, sheet));
            }
        }
        let Some(searched) = searched else { return true };
        self.casters.gather(display, vantages, &searched);

        for &(index, sheet) in &self.doubted {
            let (lamp, nodes) = (&lamps[index], display.nodes());
            let search = sheet.search(lamp);
            let (casters, is_edited) = self.casters.print(&search, nodes, vantages);
            if self
                .by_light
                .get(&lamp.node)
                .is_some_and(|mask| (mask.sheet, mask.casters) == (sheet, casters) && !is_edited)
            {
                continue;
            }
            let (first, rays) = (self.blockers.len(), Rays::new(lamp, &sheet, &search));
            self.casters.visit_blockers(&search, (nodes, vantages), builder, &mut |blocker| {
                if self.blockers.len() <= MOST_BLOCKERS {
                    self.blockers.extend(rays.record(blocker));
                }
            });
            if self.blockers.len() > MOST_BLOCKERS {
                builder.report(PlanError::TooMany {
                    what: "sides that cast shadows",
                    needed: self.blockers.len(),
                    limit: MOST_BLOCKERS,
                });
            }
            let mask =
                self.by_light.entry(lamp.node).or_insert(Mask { sheet, casters, room: None, is_used: false });
            let (size, is_clear) = (sheet.size(), self.blockers.len() == first);
            (mask.sheet, mask.casters) = (sheet, casters);
            mask.room
                .take_if(|room| is_clear || !room.suits(size))
                .into_iter()
                .for_each(|room| self.atlas.release(room));
            if is_clear {
                continue;
            }
            mask.room = mask.room.or_else(|| self.atlas.allocate(size));
            let Some(room) = mask.room else { return false };
            let uniforms = rays.uniforms(&room, size, self.atlas.side());
            self.jobs.push(Job {
                region: Region::at(room.origin, size),
                uniforms,
                blockers: first..self.blockers.len(),
            });
        }
        true
    }

    pub fn paint(&mut self, Studio { builder, data, .. }: &mut Studio<'_>) {
        let Some(texture) = self.atlas.texture().filter(|_| !self.jobs.is_empty()) else { return };
        let is_whole = self.jobs.len() == self.by_light.values().filter(|mask| mask.room.is_some()).count();
        let load = if is_whole { Load::Clear([0.0; 4]) } else { Load::Keep };
        let mut canvas = Canvas::begin(
            "shadows",
            Target::Layer(texture, 0),
            UVec2::splat(self.atlas.side()),
            load,
            builder,
            data,
        );
        // Some drivers leave stale texels beside what is drawn after a clear, so the ground is always drawn.
        if is_whole {
            let ends = self
                .jobs
                .iter()
                .map(|Job { region, .. }| UVec2::new(region.x + region.width, region.y + region.height));
            canvas.scissor = Region::at(UVec2::ZERO, ends.fold(UVec2::ZERO, UVec2::max));
            canvas.cover(WIPE_ALL, Vec4::ZERO, None);
        } else {
            for &Job { region, uniforms: [_, _, channel, _], .. } in &self.jobs {
                canvas.scissor = region;
                canvas.cover(WIPE_CHANNEL, channel, None);
            }
        }
        for Job { region, uniforms, blockers } in self.jobs.drain(..) {
            let records = canvas.data.instances(bytemuck::cast_slice(&self.blockers[blockers.clone()]));
            canvas.scissor = region;
            canvas.draw(ADD_SHADOWS, &uniforms, [None; _], [Some(records), None], blockers.len() as u32);
        }
        self.blockers.clear();
    }

    pub fn forget(&mut self) {
        self.atlas.empty();
        self.by_light.clear();
        self.jobs.clear();
        self.blockers.clear();
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.atlas.free(builder);
    }
}

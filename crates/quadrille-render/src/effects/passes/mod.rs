//! Records a graph as passes: one for each sheet at each step, with neighbouring jobs in one draw where they can be.

mod order;
mod recorder;

use std::ops::Range;

use order::Order;
pub(super) use recorder::Recorder;

use glam::{UVec2, Vec2, Vec2Swizzles, Vec4};
use quadrille_scene::Color;

use super::area::Area;
use super::graph::{Graph, Home, Job, Rectangle, Work};
use crate::builder::Builder;
use crate::canvas::Canvas;
use crate::mirror::{Entry, Table};
use crate::plan::{Blend, Load, Pipeline, Region, Target, TextureId};
use crate::shader::ShaderId;
use crate::sprites::{QuadList, SPACE_ENTRIES, Tables};
use crate::studio::Studio;
use crate::textures::Textures;

const WIPE: Pipeline = Pipeline { shader: ShaderId::Wipe, blend: None };
const POISON: Color = Color::hex(0xff00ff);
/// The shader fetches all the parameters that a record could have.
const SPARE_ENTRIES: usize = super::join::OWN_PARAMETERS;

enum Call {
    Pass {
        visit: u32,
    },
    Job(u32),
    Lones {
        visit: u32,
        shot: u32,
        quads: Range<usize>,
        scissor: Option<Area>,
    },
    Rectangles {
        visit: u32,
        pipeline: Pipeline,
        reads: [Option<(TextureId, UVec2)>; 2],
        common: Range<usize>,
        ids: Range<usize>,
    },
}

#[derive(Default)]
pub(super) struct Passes {
    order: Order,
    calls: Vec<Call>,
    entries: Vec<Vec4>,
    records: Table,
    ids: Vec<u32>,
    lones: QuadList,
    lone_count: usize,
    spaces: Table,
}

impl Passes {
    /// Works out the draws, and uploads their records.
    pub fn list(&mut self, recorder: &Recorder<'_>, studio: &mut Studio<'_>) {
        self.calls.clear();
        self.entries.clear();
        self.ids.clear();
        self.lone_count = 0;
        self.order.sort(recorder);
        self.list_calls(recorder, studio.textures);

        self.entries.extend([Vec4::ZERO; SPARE_ENTRIES]);
        self.records.entries.update(0, bytemuck::cast_slice::<Vec4, Entry>(&self.entries));
        self.records.flush(studio.builder);
        self.spaces.flush(studio.builder);
        self.lones.resize(self.lone_count);
        let tables =
            Tables { textures: studio.textures, spaces: &self.spaces, first_space: 0, details: &self.spaces };
        self.lones.flush(std::iter::empty(), tables, studio.builder);
    }

    /// Records what was last listed.
    pub fn record(&self, recorder: &Recorder<'_>, studio: &mut Studio<'_>) {
        for calls in self.calls.chunk_by(|_, next| !matches!(next, Call::Pass { .. })) {
            self.record_pass(calls, recorder, studio);
        }
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.records.free(builder);
        self.spaces.free(builder);
        self.lones.free(builder);
    }

    fn list_calls(&mut self, recorder: &Recorder<'_>, textures: &Textures) {
        let (graph, mut pass) = (recorder.graph, u64::MAX);
        for index in 0..self.order.numbers.len() {
            let (number, own_pass) = self.order.at(index);
            let Some(job) = (number as usize).checked_sub(graph.visits.len()) else {
                if std::mem::replace(&mut pass, own_pass) != own_pass {
                    self.calls.push(Call::Pass { visit: number });
                }
                self.wipe(number, recorder);
                continue;
            };
            let visit = graph.jobs[job].visit;
            match &graph.jobs[job].work {
                Work::Rectangle(rectangle) => self.add_rectangle(visit, rectangle, recorder, textures),
                Work::Lones { shot, lones, scissor } => {
                    self.add_lones(visit, *shot, lones.clone(), *scissor, recorder)
                }
                Work::Stream { .. } | Work::Fill { .. } => self.calls.push(Call::Job(job as u32)),
            }
        }
    }

    /// Some drivers leave stale pixels beside what is drawn after a clear, so a cell among others draws its ground.
    #[inline]
    fn wipe(&mut self, visit: u32, recorder: &Recorder<'_>) {
        let (cell, step) =
            (&recorder.graph.cells[recorder.cell(visit)], recorder.graph.visits[visit as usize].step);
        if let Some(ground) =
            cell.ground.filter(|_| step == cell.first_step && !recorder.is_cleared(recorder.cell(visit)))
        {
            self.add_instance(visit, WIPE, [None; 2], 0..0, recorder);
            self.entries.extend_from_slice(&[cell.area.moved(recorder.shift(visit)).sides(), ground]);
        }
    }

    #[inline]
    fn add_rectangle(
        &mut self,
        visit: u32,
        rectangle: &Rectangle,
        recorder: &Recorder<'_>,
        textures: &Textures,
    ) {
        let (source, source_corner) = recorder.read(rectangle.source, textures);
        let (other, other_corner) =
            rectangle.other.map_or((None, Vec4::ZERO), |other| recorder.read(other, textures));
        if source.is_none() {
            return;
        }
        self.add_instance(visit, rectangle.pipeline, [source, other], rectangle.common(), recorder);
        let first = self.entries.len();
        self.entries.extend_from_slice(&recorder.graph.numbers[rectangle.record()]);
        let record = &mut self.entries[first..first + 5];
        record[0] += recorder.sheets.places[recorder.cell(visit)].origin.as_vec2().xyxy();
        record[1] += source_corner;
        record[2] += source_corner;
        record[3] += other_corner;
        record[4] += other_corner;
    }

    /// For the record that is written next.
    #[inline]
    fn add_instance(
        &mut self,
        visit: u32,
        pipeline: Pipeline,
        reads: [Option<(TextureId, UVec2)>; 2],
        common: Range<usize>,
        recorder: &Recorder<'_>,
    ) {
        let (Graph { numbers, cells, .. }, id) =
            (recorder.graph, |read: Option<(TextureId, UVec2)>| read.map(|read| read.0));
        self.ids.push(self.entries.len() as u32);
        match self.calls.last_mut() {
            Some(Call::Rectangles {
                visit: known_visit,
                pipeline: known,
                reads: known_reads,
                common: known_common,
                ids,
            }) if *known == pipeline
                && (id(known_reads[0]), id(known_reads[1])) == (id(reads[0]), id(reads[1]))
                && (common.is_empty() || numbers[known_common.clone()] == numbers[common.clone()])
                && (*known_visit == visit
                    || !pipeline.multiplies() && pipeline.blend != Some(Blend::ERASE))
                && cells[recorder.cell(*known_visit)].is_opaque == cells[recorder.cell(visit)].is_opaque =>
            {
                ids.end += 1;
            }
            _ => self.calls.push(Call::Rectangles {
                visit,
                pipeline,
                reads,
                common,
                ids: self.ids.len() - 1..self.ids.len(),
            }),
        }
    }

    #[inline]
    fn add_lones(
        &mut self,
        visit: u32,
        shot: u32,
        lones: Range<usize>,
        scissor: Option<Area>,
        recorder: &Recorder<'_>,
    ) {
        let (first, shift) = (self.lone_count, recorder.shift(visit));
        self.lone_count += lones.len();
        if self.lones.len() < self.lone_count {
            self.lones.resize(self.lone_count);
        }
        for (index, lone) in (first..).zip(&recorder.graph.lones[lones]) {
            self.spaces.entries.update(index * SPACE_ENTRIES, &lone.moved(shift).space);
            self.lones.set_packed(index, lone.quad.in_space(index as u32), lone.key);
        }
        match self.calls.last_mut() {
            Some(Call::Lones { shot: known, quads, scissor: None, .. })
                if *known == shot && scissor.is_none() =>
            {
                quads.end = self.lone_count
            }
            _ => self.calls.push(Call::Lones { visit, shot, quads: first..self.lone_count, scissor }),
        }
    }

    fn record_pass(&self, calls: &[Call], recorder: &Recorder<'_>, studio: &mut Studio<'_>) {
        let Studio { textures, builder, data, pool } = studio;
        let Call::Pass { visit } = calls[0] else { return };
        let (graph, index) = (recorder.graph, recorder.cell(visit));
        let (cell, sheet) = (
            &graph.cells[index],
            recorder.sheets.places[index].sheet.map(|sheet| &recorder.sheets.all[sheet as usize]),
        );
        let load = match cell.ground {
            _ if graph.visits[visit as usize].step != cell.first_step => Load::Keep,
            _ if sheet.is_some_and(|sheet| sheet.has_kept_cells) => Load::Keep,
            Some(ground) if recorder.is_cleared(index) => Load::Clear(ground.into()),
            _ if cell.home == Home::Target => Load::Keep,
            _ => Load::Clear(if recorder.poisons { POISON.to_floats() } else { [0.0; 4] }),
        };
        let (label, (target, size)) = match (cell.home, recorder.texture(index as u32, textures)) {
            (Home::Target, _) | (_, None) => (recorder.root.label, (recorder.target, recorder.root.size)),
            (Home::Sheet, Some((texture, size))) => ("effects", (Target::Layer(texture, 0), size)),
            (Home::Capture(_), Some((texture, size))) => ("capture", (Target::Layer(texture, 0), size)),
        };
        let mut canvas = Canvas::begin(label, target, size, load, builder, data);
        canvas.may_glow = recorder.root.may_glow;
        calls[1..].iter().for_each(|call| self.record_call(call, recorder, textures, &mut canvas));
        if let Home::Capture(binding) = cell.home {
            textures.redrawn(binding, recorder.root.may_glow);
            textures.draw_levels(&[], builder, data, pool);
        }
    }

    fn record_call(
        &self,
        call: &Call,
        recorder: &Recorder<'_>,
        textures: &Textures,
        canvas: &mut Canvas<'_>,
    ) {
        let mut enter = |visit: u32, scissor: Option<&Area>| {
            let (shift, whole) = (recorder.shift(visit), Region::at(UVec2::ZERO, canvas.size));
            canvas.scissor = scissor.map_or(whole, |scissor| scissor.moved(shift).region());
            let cell = &recorder.graph.cells[recorder.cell(visit)];
            (canvas.is_opaque, canvas.defers_erasing, canvas.shift) =
                (cell.is_opaque, cell.defers_erasing, Vec2::ZERO);
            shift
        };
        match call {
            Call::Pass { .. } => {}
            Call::Job(job) => match &recorder.graph.jobs[*job as usize] {
                Job { visit, work: Work::Stream { shot, stretch, scissor } } => {
                    canvas.shift = enter(*visit, Some(scissor)).as_vec2();
                    recorder.shots.take(*shot).stream.draw(stretch, textures, canvas);
                }
                Job { visit, work: Work::Fill { color, scissor } } => {
                    enter(*visit, Some(scissor));
                    canvas.fill(*color);
                }
                _ => {}
            },
            Call::Lones { visit, shot, quads, scissor } => {
                enter(*visit, scissor.as_ref());
                let details = recorder.shots.take(*shot).stream.details();
                self.lones.draw(
                    quads.clone(),
                    Tables { textures, spaces: &self.spaces, first_space: 0, details },
                    canvas,
                );
            }
            Call::Rectangles { visit, pipeline, reads, common, ids } => {
                enter(
                    *visit,
                    pipeline.multiplies().then(|| &recorder.graph.cells[recorder.cell(*visit)].area),
                );
                let [source, other] = [reads[0], reads[1].or(reads[0])];
                if [source, other].iter().flatten().any(|read| canvas.target == Target::Layer(read.0, 0)) {
                    return;
                }
                let inverse = |read: Option<(TextureId, UVec2)>| {
                    read.map_or(Vec2::ZERO, |read| read.1.as_vec2().recip())
                };
                let mut uniforms = [Vec4::ZERO; 2 + super::join::COMMON_PARAMETERS];
                (uniforms[0], uniforms[1]) =
                    ((canvas.size.as_vec2().recip(), inverse(source)).into(), inverse(other).xyxy());
                uniforms[2..2 + common.len()].copy_from_slice(&recorder.graph.numbers[common.clone()]);
                let bound =
                    [source.map(|read| read.0), other.map(|read| read.0), self.records.texture(), None, None];
                canvas.blend(*pipeline, pipeline.shader, ids.clone(), Some, |pipeline, ids, canvas| {
                    let instances = canvas.data.instances(&self.ids[ids.clone()]);
                    canvas.draw(
                        pipeline,
                        &uniforms[..2 + common.len()],
                        bound,
                        [Some(instances), None],
                        ids.len() as u32,
                    );
                });
            }
        }
    }
}

//! A frame's smaller levels, which stand in for hardware mipmaps.
//!
//! No padding keeps an atlas's frames apart at every hardware level. So each frame that is drawn
//! small gets a block of its own in separate pages, with level 1 on the left and the rest stacked
//! beside it.
//!
//! A texture cannot be read while it is drawn into, and going back and forth for each level would
//! take two passes a level. Instead a shader averages up to 16 by 16 texels, which reaches four
//! levels down. Every fourth level is drawn into a scratch texture first, and then a single pass
//! draws all the levels of all the frames.

use glam::{UVec2, Vec4, uvec2};

use crate::builder::Builder;
use crate::canvas::{Canvas, FrameData};
use crate::mirror::Entry;
use crate::plan::{Load, Pipeline, Target, TextureId};
use crate::pool::Pool;
use crate::shader::ShaderId;

pub(crate) const PIPELINE: Pipeline = Pipeline { shader: ShaderId::Shrink, blend: None };
/// How many levels one averaging reaches.
const REACH: u32 = 4;
/// Holds level 4 of the largest image, and is within every device's limit.
const SCRATCH_SIDE: u32 = 1024;

/// A rectangle of one layer of a texture.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patch {
    pub origin: UVec2,
    pub size: UVec2,
    pub layer: u32,
}

impl Patch {
    /// As `frame_at` and `Job` in the shaders read it.
    pub fn entry(self) -> Entry {
        [self.origin.x | self.origin.y << 16, self.size.x | self.size.y << 16, self.layer, 0]
    }

    fn shrunk(self, level: u32) -> Self {
        Self { size: level_size(self.size, level), ..self }
    }
}

fn level_size(size: UVec2, level: u32) -> UVec2 {
    (size + (1 << level) - 1) >> level
}

/// How many halvings take `size` down to one texel.
pub(super) fn level_count(size: UVec2) -> u32 {
    size.max_element().next_power_of_two().ilog2()
}

/// Levels 1 and up of a frame of `size`, in a block at `origin`.
pub(super) fn layout(size: UVec2, origin: UVec2, layer: u32) -> impl Iterator<Item = Patch> {
    (1..=level_count(size)).scan(origin, move |next, level| {
        let patch = Patch { origin: *next, size: level_size(size, level), layer };
        *next += patch.size * if level == 1 { UVec2::X } else { UVec2::Y };
        Some(patch)
    })
}

pub(super) fn block_size(size: UVec2) -> UVec2 {
    layout(size, UVec2::ZERO, 0).fold(UVec2::ONE, |block, patch| block.max(patch.origin + patch.size))
}

/// A frame whose levels are to be drawn.
pub(super) struct Job {
    pub texture: TextureId,
    pub frame: Patch,
    /// The top left and the layer of its block.
    pub block: (UVec2, u32),
}

/// Draws levels. Its storage is kept, since a render target's are drawn every frame.
#[derive(Default)]
pub(super) struct Shrinker {
    pub jobs: Vec<Job>,
    scratch_places: Vec<UVec2>,
    steps: Vec<Step>,
    records: Vec<Entry>,
}

/// One averaging.
struct Step {
    texture: TextureId,
    larger: Patch,
    smaller: Patch,
}

impl Shrinker {
    /// Does the waiting jobs, whose blocks lie in `pages`.
    pub fn run(
        &mut self,
        pages: (TextureId, UVec2),
        builder: &mut Builder,
        data: &mut FrameData,
        pool: &mut Pool,
    ) {
        while !self.jobs.is_empty() {
            let scratch_size = self.share_out_scratch();
            let count = self.scratch_places.len();
            let deepest = self.jobs[..count].iter().map(|job| level_count(job.frame.size)).max().unwrap_or(0);
            let mut scratches = [TextureId(0); 4];
            let step = |scratches: &[TextureId; 4], job: &Job, place: UVec2, level: u32, smaller: Patch| {
                match (level - 1) / REACH {
                    0 => Step { texture: job.texture, larger: job.frame, smaller },
                    stage => {
                        let larger = Patch { origin: place, layer: 0, ..job.frame.shrunk(stage * REACH) };
                        Step { texture: scratches[stage as usize], larger, smaller }
                    }
                }
            };

            for level in (REACH..deepest).step_by(REACH as usize) {
                for (job, &place) in self.jobs.iter().zip(&self.scratch_places) {
                    let smaller = Patch { origin: place, layer: 0, ..job.frame.shrunk(level) };
                    self.steps.extend(
                        (level < level_count(job.frame.size))
                            .then(|| step(&scratches, job, place, level, smaller)),
                    );
                }
                let scratch = pool.borrow(scratch_size, builder);
                scratches[(level / REACH) as usize] = scratch;
                self.draw_steps((scratch, scratch_size), Load::Clear([0.0; 4]), builder, data);
            }

            // Stage by stage, so that steps which read the same texture share a draw.
            for stage in 0..deepest.div_ceil(REACH) {
                for (job, &place) in self.jobs.iter().zip(&self.scratch_places) {
                    let levels = (1..).zip(layout(job.frame.size, job.block.0, job.block.1));
                    let reached = levels.skip((stage * REACH) as usize).take(REACH as usize);
                    self.steps
                        .extend(reached.map(|(level, smaller)| step(&scratches, job, place, level, smaller)));
                }
            }
            self.draw_steps(pages, Load::Keep, builder, data);
            self.jobs.drain(..count);
        }
    }

    /// Gives as many jobs as fit a place in the scratch textures, in rows. Returns their size.
    fn share_out_scratch(&mut self) -> UVec2 {
        self.scratch_places.clear();
        let (mut next, mut used) = (UVec2::ZERO, UVec2::ONE);
        for job in &self.jobs {
            let size = level_size(job.frame.size, REACH);
            if next.x + size.x > SCRATCH_SIDE {
                next = uvec2(0, used.y);
            }
            if next.y + size.y > SCRATCH_SIDE {
                break;
            }
            self.scratch_places.push(next);
            used = used.max(next + size);
            next.x += size.x;
        }
        used.map(u32::next_power_of_two)
    }

    /// One pass for each layer that the steps write.
    fn draw_steps(
        &mut self,
        (target, size): (TextureId, UVec2),
        load: Load,
        builder: &mut Builder,
        data: &mut FrameData,
    ) {
        while let Some(layer) = self.steps.first().map(|step| step.smaller.layer) {
            let mut canvas = Canvas::begin("levels", Target::Layer(target, layer), size, load, builder, data);
            for steps in self.steps.chunk_by(|a, b| a.texture == b.texture) {
                self.records.clear();
                let here = steps.iter().filter(|step| step.smaller.layer == layer);
                self.records.extend(here.flat_map(|step| [step.larger.entry(), step.smaller.entry()]));
                if !self.records.is_empty() {
                    draw_shrunk(steps[0].texture, &self.records, &mut canvas);
                }
            }
            self.steps.retain(|step| step.smaller.layer != layer);
        }
    }
}

/// Averages patches of `source` into patches of the target. `records` has the entries of each pair.
pub(crate) fn draw_shrunk(source: TextureId, records: &[Entry], canvas: &mut Canvas<'_>) {
    let instances = canvas.data.instances(records.as_flattened());
    let uniforms = [canvas.size.as_vec2().extend(0.0).extend(0.0), Vec4::ZERO];
    let textures = [Some(source), None, None, None, None];
    canvas.draw(PIPELINE, &uniforms, textures, [Some(instances), None], records.len() as u32 / 2);
}

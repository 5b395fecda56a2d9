//! Puts a graph's visits and jobs in the order that they are recorded.

use super::Recorder;
use crate::effects::graph::{Home, Rectangle, Work};

const NOT_DUE: u64 = u64::MAX;
/// Beginnings, jobs in order, five sizes of blur, and filters.
const CLASSES: u64 = 8;

#[derive(Default)]
pub(super) struct Order {
    /// The step and sheet of each pass.
    passes: Vec<u64>,
    /// For each visit and job, its pass and its class within that.
    keys: Vec<u64>,
    bins: Vec<u32>,
    pub numbers: Vec<u32>,
}

impl Order {
    /// Orders the beginnings of the visits that are due, and the jobs, which are numbered after them. Within a pass the
    /// beginnings come first. A job that alone fills its cell goes with others of its shader, and the rest keep their order.
    pub fn sort(&mut self, recorder: &Recorder<'_>) {
        let (graph, Self { passes, keys, bins, numbers: order }) = (recorder.graph, self);
        passes.clear();
        keys.clear();
        for visit in 0..graph.visits.len() as u32 {
            let key = if recorder.sheets.places[recorder.cell(visit)].is_kept {
                NOT_DUE
            } else {
                recorder.pass_of(visit)
            };
            if key != NOT_DUE && !passes[passes.len().saturating_sub(8)..].contains(&key) {
                passes.push(key);
            }
            keys.push(key);
        }
        crate::effects::sort::sort(passes);
        passes.dedup();
        for key in keys.iter_mut().filter(|key| **key != NOT_DUE) {
            *key = passes.partition_point(|pass| pass < key) as u64 * CLASSES;
        }
        for job in &graph.jobs {
            let cell = &graph.cells[recorder.cell(job.visit)];
            let class = match &job.work {
                Work::Rectangle(Rectangle { pipeline, .. })
                    if cell.ground.is_none() && cell.home == Home::Sheet =>
                {
                    2 + crate::effects::blur::SHADERS
                        .iter()
                        .position(|shader| *shader == pipeline.shader)
                        .unwrap_or(5) as u64
                }
                _ => 1,
            };
            keys.push(keys[job.visit as usize].saturating_add(class));
        }

        bins.clear();
        bins.resize(passes.len() * CLASSES as usize + 1, 0);
        for &key in keys.iter().filter(|&&key| key != NOT_DUE) {
            bins[key as usize + 1] += 1;
        }
        (1..bins.len()).for_each(|bin| bins[bin] += bins[bin - 1]);
        order.resize(bins[bins.len() - 1] as usize, 0);
        for (number, &key) in (0..).zip(keys.iter()).filter(|&(_, &key)| key != NOT_DUE) {
            order[bins[key as usize] as usize] = number;
            bins[key as usize] += 1;
        }
    }

    /// The number of what comes at this place, and that of its pass.
    #[inline(always)]
    pub fn at(&self, index: usize) -> (u32, u64) {
        (self.numbers[index], self.keys[self.numbers[index] as usize] / CLASSES)
    }
}

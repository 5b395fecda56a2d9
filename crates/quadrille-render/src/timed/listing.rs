//! Lists the particles of emitters that share draws.

use std::ops::Range;

use quadrille_scene::ParticleOrder;
use quadrille_scene::display::EmitterReader;

use super::births::state;
use super::catalog::{Footage, cut_by_binding};
use crate::mirror::Entry;
use crate::textures::Binding;

/// `SIMULATED` in the shader.
const SIMULATED: u32 = 1 << 31;

/// This frame's shared ids, as they are gathered.
#[derive(Default)]
pub(super) struct Listing {
    /// A simulated particle's counts from the first state, until that is known.
    pub ids: Vec<u32>,
    pub states: Vec<Entry>,
    pub states_used: usize,
    /// For each of the present emitter's ids, the index of its birth, where that is needed.
    births: Vec<u32>,
    ranked: Vec<(u64, u32)>,
    pub stretches: Vec<(Binding, Range<usize>)>,
}

impl Listing {
    /// Appends an emitter's ids in order, and gives `stretches` for them.
    pub fn add(
        &mut self,
        emitter: EmitterReader<'_>,
        slots: &[u32],
        footages: &[Footage],
        footage: &Footage,
    ) {
        let (start, config) = (self.ids.len(), emitter.config());
        let needs_births = config.order != ParticleOrder::Newest || footage.bindings.len() > 1;
        self.births.clear();
        if emitter.is_simulated() {
            let (first, most) = (self.states_used, self.states_used + slots.len());
            self.states.resize(self.states.len().max(most), Entry::default());
            let (states, mut count) = (&mut self.states[first..most], 0);
            emitter.visit_simulated(
                #[inline(always)]
                |index, position, velocity| {
                    if index < slots.len() {
                        states[count] = state(slots[index], position, config.align.then_some(velocity));
                        count += 1;
                        if needs_births {
                            self.births.push(index as u32);
                        }
                    }
                },
            );
            self.states_used += count;
            self.ids.extend(SIMULATED + first as u32..SIMULATED + self.states_used as u32);
        } else {
            self.ids.extend_from_slice(slots);
            self.births.extend(0..if needs_births { slots.len() as u32 } else { 0 });
        }

        let ids = &mut self.ids[start..];
        if config.order == ParticleOrder::Oldest {
            ids.reverse();
            self.births.reverse();
        } else if config.order != ParticleOrder::Newest {
            self.ranked.clear();
            self.ranked.extend(self.births.iter().zip(&*ids).map(|(&birth, &id)| (emitter.rank(birth), id)));
            self.ranked.sort_unstable_by_key(|&(rank, _)| rank);
            for ((id, birth), &(rank, ranked_id)) in ids.iter_mut().zip(&mut self.births).zip(&self.ranked) {
                (*id, *birth) = (ranked_id, rank as u32);
            }
        }
        if let [binding] = footage.bindings[..] {
            self.stretches.extend((!ids.is_empty()).then_some((binding, 0..ids.len())));
        } else {
            let reels = self.births.iter().map(|&birth| usize::from(emitter.births()[birth as usize].reel));
            cut_by_binding(reels.map(|reel| &footages[reel].bindings[..]), &mut self.stretches);
        }
    }
}

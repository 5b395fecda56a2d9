//! The table of what records share.
//!
//! *Bodies*, such as animations and curves, come first and stay where they are put. The *heads* that
//! records name by number follow them.

use std::ops::Range;

use quadrille_scene::display::{Demands, ReelFrame};
use quadrille_scene::{DVec2, Reel, Texture};
use range_alloc::RangeAllocator;

use crate::builder::Builder;
use crate::mirror::{Entry, Table};
use crate::sprites::{Lens, MINIFIED_SQUARED};
use crate::textures::{Binding, Textures};

pub(super) struct Catalog {
    pub table: Table,
    /// It doubles, so that the heads seldom move.
    pub first_head: usize,
    room: RangeAllocator<u32>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self { table: Table::default(), first_head: 0, room: RangeAllocator::new(0..u32::MAX) }
    }
}

/// The entries that one owner's bodies take.
#[derive(Default)]
pub(super) struct Lease(Vec<Range<u32>>);

/// What drawing some reels involves.
#[derive(Default)]
pub(super) struct Footage {
    /// Those of the frames, without repeats.
    pub bindings: Vec<Binding>,
    is_unusual: bool,
    /// The most texels to a unit.
    resolution: f32,
}

impl Catalog {
    /// Returns the body's first entry.
    pub fn store(&mut self, body: &[Entry], lease: &mut Lease) -> u32 {
        let Some(Ok(range)) = (!body.is_empty()).then(|| self.room.allocate_range(body.len() as u32)) else {
            return 0;
        };
        self.first_head = self.first_head.max((range.end as usize).next_power_of_two());
        self.table.entries.update(range.start as usize, body);
        lease.0.push(range.clone());
        range.start
    }

    pub fn release(&mut self, lease: &mut Lease) {
        lease.0.drain(..).for_each(|range| self.room.free_range(range));
    }

    /// The `Shot` that stands for a reel in the shaders. An animation's frames are stored as a body.
    pub fn store_reel(
        &mut self,
        reel: &Reel,
        origin: Option<DVec2>,
        lease: &mut Lease,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> ([Entry; 2], Footage) {
        let (mut footage, mut shots, mut start) = (Footage::default(), Vec::new(), 0.0);
        for ReelFrame { texture, area, trimmed, end } in reel.frames(origin) {
            let frame = textures.admit(texture, builder);
            let is_drawable = frame.texels.x > 0.0 && (area.min.abs() + area.max.abs()).element_sum() < 1e12;
            let (center, size) = if is_drawable { (area.center(), area.size()) } else { Default::default() };
            shots.push(bytemuck::cast([center.as_vec2(), size.as_vec2()]));
            let [start, end] =
                [std::mem::replace(&mut start, end), end].map(|share| (share as f32).to_bits());
            shots.push([frame.entry, frame.binding.0 << 4 | u32::from(trimmed.0), start, end]);
            footage.join(&Footage {
                bindings: vec![frame.binding],
                is_unusual: !frame.is_plain || trimmed.0 != 0,
                resolution: texture.resolution() as f32,
            });
        }
        let Some(seconds) = reel.duration() else { return ([shots[0], shots[1]], footage) };
        let pace = (seconds.recip() as f32).min(1e9).to_bits();
        ([[pace, 0, 0, 0], [0, 0, shots.len() as u32 / 2, self.store(&shots, lease)]], footage)
    }
}

impl Footage {
    pub fn join(&mut self, other: &Self) {
        for binding in &other.bindings {
            if !self.bindings.contains(binding) {
                self.bindings.push(*binding);
            }
        }
        self.is_unusual |= other.is_unusual;
        self.resolution = self.resolution.max(other.resolution);
    }

    /// Whether some use of it is drawn small enough to need levels.
    pub fn is_minified(&self, demands: &Demands, lens: &Lens) -> bool {
        let least_scale = demands.least_scale * lens.least_scale;
        self.resolution * self.resolution > MINIFIED_SQUARED * least_scale * least_scale
    }

    /// Whether every use of it is an upright, whole frame in one colour.
    pub fn is_plain(&self, demands: &Demands, lens: &Lens) -> bool {
        !(self.is_unusual || demands.turns || demands.has_ambient) && lens.is_upright
    }
}

pub(super) fn want_levels(reel: &Reel, textures: &mut Textures) {
    reel.textures().iter().map(Texture::slot).for_each(|slot| textures.want_levels(slot));
}

/// Cuts instances into stretches that one binding draws, given the bindings that each may show.
///
/// One whose animation spans several is drawn once with each, and the shader leaves out all but the right one.
pub(super) fn cut_by_binding<'a>(
    instances: impl Iterator<Item = &'a [Binding]>,
    stretches: &mut Vec<(Binding, Range<usize>)>,
) {
    for (index, bindings) in instances.enumerate() {
        for &binding in bindings {
            match stretches.last_mut() {
                Some((last, stretch)) if *last == binding => stretch.end = index + 1,
                _ => stretches.push((binding, index..index + 1)),
            }
        }
    }
}

//! The records of one camera's particles, and how `particle.wesl` reads them.
//!
//! | Entry | Holds |
//! |-------|-------|
//! | 0 | Position and velocity at launch |
//! | 1 | The tick of birth; the lifespan; the tint; the emitter's number below the reel's |
//! | 2 | The ends of the `x` scale, the `y` scale, rotation and alpha, as half floats |
//! | 3 | Acceleration; the offset, as half floats; the share of life at launch below the hold |
//!
//! All emitters take slots from one pool, going round it. So a frame's births lie together, and are one
//! upload however many emitters they come from.

use glam::Vec2;
use half::f16;
use quadrille_scene::display::{Birth, CurveSample};

use crate::PlanError;
use crate::builder::Builder;
use crate::mirror::{Entry, Table};

const RECORD_ENTRIES: usize = 4;
const TICKS_IN_A_SECOND: f64 = 65_536.0;
const LEAST_SLOTS: usize = 256;

#[derive(Default)]
pub(super) struct Pool {
    pub table: Table,
    is_taken: Vec<bool>,
    taken: usize,
    next: usize,
}

impl Pool {
    /// Makes sure of room for more records, and returns how many fit.
    pub fn reserve(&mut self, more: usize, builder: &mut Builder) -> usize {
        let (needed, limit) = (self.taken + more, Table::most_entries(builder) / RECORD_ENTRIES);
        // A quarter to spare keeps the search for a free slot short.
        if needed * 4 > self.is_taken.len() * 3 && self.is_taken.len() < limit {
            self.next = self.is_taken.len();
            self.is_taken.resize((needed * 3 / 2).max(LEAST_SLOTS).min(limit), false);
            self.table.entries.resize(self.is_taken.len() * RECORD_ENTRIES);
        }
        if needed > limit {
            builder.report(PlanError::TooMany { what: "particles in view", needed, limit });
        }
        more.min(self.is_taken.len() - self.taken)
    }

    /// Room must have been [reserved](Self::reserve).
    #[inline]
    pub fn insert(&mut self, record: [Entry; RECORD_ENTRIES]) -> u32 {
        while self.is_taken.get(self.next) != Some(&false) {
            self.next = if self.next < self.is_taken.len() { self.next + 1 } else { 0 };
        }
        (self.is_taken[self.next], self.taken) = (true, self.taken + 1);
        let start = self.next * RECORD_ENTRIES;
        self.table.entries.edit(start..start + RECORD_ENTRIES).copy_from_slice(&record);
        self.next as u32
    }

    pub fn release(&mut self, slots: &[u32]) {
        slots.iter().for_each(|&slot| self.is_taken[slot as usize] = false);
        self.taken -= slots.len();
    }

    /// Whether it is large and nearly empty.
    pub fn is_wasteful(&self) -> bool {
        self.is_taken.len() > 64 * LEAST_SLOTS && self.taken < self.is_taken.len() / 16
    }
}

/// Ticks wrap, but their differences are right for nine hours.
#[inline(always)]
pub(super) fn ticks(time: f64) -> u32 {
    (time * TICKS_IN_A_SECOND + 0.5).floor() as i64 as u32
}

#[inline(always)]
fn halves(first: f32, second: f32) -> u32 {
    let half = |number: f32| u32::from(f16::from_f32(number.clamp(-6e4, 6e4)).to_bits());
    let low = half(first);
    low | if second == first { low } else { half(second) } << 16
}

/// `time` is the present on the emitter's clock.
#[inline]
pub(super) fn record(birth: &Birth, emitter: u32, drag: f64, time: f64) -> [Entry; RECORD_ENTRIES] {
    let launched = (birth.launched / birth.lifespan * 65_535.0) as u16;
    let motion = match birth.launched {
        0.0 => [birth.position, birth.velocity],
        _ => birth.motion_at(f64::from(launched) / 65_535.0 * f64::from(birth.lifespan), drag),
    };
    let is_shown = birth.death > time && (motion[0].abs() + motion[1].abs()).element_sum() < 1e15;
    let [start, end] = if is_shown { birth.scale } else { [Vec2::ZERO; 2] };
    let [across, down] = birth.acceleration.to_array().map(f32::to_bits);
    [
        bytemuck::cast(if is_shown { motion } else { [Vec2::ZERO; 2] }),
        [
            ticks(birth.time),
            birth.lifespan.to_bits(),
            u32::from_le_bytes(birth.tint.to_bytes()),
            emitter | u32::from(birth.reel) << 20,
        ],
        [
            halves(start.x, end.x),
            halves(start.y, end.y),
            halves(birth.rotation[0], birth.rotation[1]),
            halves(birth.alpha[0], birth.alpha[1]),
        ],
        [
            across,
            down,
            halves(birth.offset.x, birth.offset.y),
            halves(birth.hold, birth.hold) & 0xffff_0000 | u32::from(launched),
        ],
    ]
}

/// The entry for a simulated particle. Only an emitter that aligns needs `velocity`.
#[inline(always)]
pub(super) fn state(slot: u32, position: Vec2, velocity: Option<Vec2>) -> Entry {
    let heading = velocity.map_or(0, |velocity| {
        let heading = velocity * (32_767.0 / velocity.x.abs().max(velocity.y.abs()));
        u32::from(heading.x as i16 as u16) | u32::from(heading.y as i16 as u16) << 16
    });
    [
        crate::sprites::parked(position.x).to_bits(),
        crate::sprites::parked(position.y).to_bits(),
        heading,
        slot,
    ]
}

pub(super) fn curve_entries(sample: &CurveSample) -> [Entry; 2] {
    let CurveSample { scale, rotation, alpha, offset, color } = *sample;
    [
        [scale.x, scale.y, rotation, alpha].map(f32::to_bits),
        [offset.x.to_bits(), offset.y.to_bits(), u32::from_le_bytes(color.to_bytes()), 0],
    ]
}

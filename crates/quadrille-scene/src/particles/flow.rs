//! The beats at which an emitter bears particles.

use super::EmitterConfig;
use super::dice::{Dice, Purpose};
use crate::clock::TOLERANCE;

/// When more beats than this are skipped, the rest are taken to be as large on average.
const COUNTED_BEATS: u64 = 1 << 16;

/// How many beats and particles there have been. They number the next, and so decide its luck.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub beats: u64,
    pub particles: u64,
}

/// One spell of emitting, from a start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flow {
    pub started: f64,
    pub tally_at_start: Tally,
    /// The time of beat 0, and the number of the next. Multiplying does not drift as adding would.
    origin: f64,
    beat: u64,
    borne: u64,
    pub is_over: bool,
}

impl Flow {
    pub fn new(time: f64, tally: Tally) -> Self {
        Self { started: time, tally_at_start: tally, origin: time, beat: 0, borne: 0, is_over: false }
    }

    /// Keeps the share of the wait for the next beat that has passed.
    pub fn change_rate(&mut self, [old, new]: [f64; 2], time: f64) {
        let beats_to_wait = if old > 0.0 { self.beat as f64 - (time - self.origin) * old } else { 0.0 };
        (self.origin, self.beat) = (time + if new > 0.0 { beats_to_wait / new } else { 0.0 }, 0);
    }

    pub fn has_ended_by(&self, time: f64, config: &EmitterConfig) -> bool {
        time + TOLERANCE >= self.end(config) || self.remaining(config) == 0
    }

    /// When the next beat is, if there is one.
    #[inline]
    pub fn next_time(&self, config: &EmitterConfig) -> Option<f64> {
        let time = self.origin + self.beat as f64 / config.rate;
        (config.rate > 0.0 && !self.is_over && !self.has_ended_by(time, config)).then_some(time)
    }

    /// Takes the next beat, and returns how many particles it has.
    #[inline]
    pub fn take(&mut self, config: &EmitterConfig, seed: u32, tally: &mut Tally) -> u64 {
        let dice = Dice::new(seed, tally.beats);
        // A fraction of a particle is its chance of being born.
        let quantity = config.quantity.at(dice, Purpose::Quantity, 0.0) + dice.roll(Purpose::Quantity, 2);
        let quantity = (quantity as u64).min(self.remaining(config));
        (self.beat, tally.beats, self.borne) = (self.beat + 1, tally.beats + 1, self.borne + quantity);
        quantity
    }

    /// Takes back particles that found no room, so that they do not count towards stopping.
    pub fn refund(&mut self, particles: u64) {
        self.borne -= particles;
    }

    /// Counts the beats before `time` and their particles, without bearing any.
    pub fn skip_to(&mut self, time: f64, config: &EmitterConfig, seed: u32, tally: &mut Tally) {
        let due = ((time.min(self.end(config)) - self.origin) * config.rate) as u64;
        let (beats, before) = (due.saturating_sub(self.beat), self.borne);
        let counted = beats.min(COUNTED_BEATS);
        if beats == 0 || self.is_over {
            return;
        }
        (0..counted).for_each(|_| _ = self.take(config, seed, tally));
        let rest = (self.borne - before) as f64 / counted as f64 * (beats - counted) as f64;
        self.borne += (rest as u64).min(self.remaining(config));
        self.beat += beats - counted;
        tally.beats = tally.beats.wrapping_add(beats - counted);
        tally.particles = tally.particles.wrapping_add(self.borne - before);
    }

    fn end(&self, config: &EmitterConfig) -> f64 {
        config.duration.map_or(f64::INFINITY, |duration| self.started + duration)
    }

    fn remaining(&self, config: &EmitterConfig) -> u64 {
        config.stop_after.map_or(u64::MAX / 2, u64::from).saturating_sub(self.borne)
    }
}

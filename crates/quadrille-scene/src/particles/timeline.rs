//! Takes an emitter through time: its beats, the steps of its simulation, and what it reports.

use glam::DVec2;

use super::birth::Call;
use super::dice::{Dice, Purpose};
use super::flow::Flow;
use super::{Birth, Death, Emitter, EmitterEvent};
use crate::clock::TOLERANCE;

/// An emitter's clock stops here, three centuries on, where a step of a simulation can still be told from the next.
const END_OF_TIME: f64 = 1e10;

impl Emitter {
    /// Follows the scene's clock, while the source goes between two places.
    pub(super) fn tick(&mut self, clock_step: f64, way: [DVec2; 2], report: &mut dyn FnMut(EmitterEvent)) {
        let seconds = if self.paused { 0.0 } else { clock_step * self.time_scale };
        self.deaths.clear();
        self.warm_up(way[0]);
        match self.opening.take() {
            Some(opening) => self
                .flock
                .births
                .iter_mut()
                .for_each(|birth| birth.is_old_news = !opening.contains(&birth.number)),
            None => self.flock.newborn = self.flock.end(),
        }
        if seconds >= 0.0 {
            self.run(seconds, way);
            return self.notice_endings(report);
        }
        // What is replayed has been reported once already.
        let replayed = self.rewind(self.time + seconds);
        self.run_unreported(replayed, way[1]);
        self.flock.newborn = self.flock.end();
        self.notice_endings(&mut |_| {});
    }

    fn notice_endings(&mut self, report: &mut dyn FnMut(EmitterEvent)) {
        let config = &self.recipe.config;
        if let Some(flow) =
            self.flow.as_mut().filter(|flow| !flow.is_over && flow.has_ended_by(self.time, config))
        {
            flow.is_over = true;
            report(EmitterEvent::Stop);
        }
        if self.is_busy
            && !self.is_emitting()
            && self.flock.births.iter().all(|birth| birth.death <= self.time)
        {
            self.is_busy = false;
            report(EmitterEvent::Complete);
        }
    }

    pub(super) fn warm_up(&mut self, place: DVec2) {
        if !std::mem::replace(&mut self.is_warm, true) {
            let (first, prewarm) = (self.tally.particles, self.config().prewarm);
            self.run_unreported(prewarm, place);
            if prewarm > 0.0 {
                self.flock.newborn = self.flock.end();
            } else {
                self.opening = Some(first..self.tally.particles);
            }
        }
    }

    pub(super) fn run_unreported(&mut self, seconds: f64, place: DVec2) {
        let reports = std::mem::take(&mut self.reports);
        self.run(seconds, [place; 2]);
        self.set_reports(reports);
    }

    /// Goes back to its last start, or to `time` if that is earlier. Returns the seconds from there to `time`.
    fn rewind(&mut self, time: f64) -> f64 {
        self.time = time.max(-END_OF_TIME);
        if let Some(flow) = &mut self.flow {
            *flow = Flow::new(flow.started, flow.tally_at_start);
            (self.time, self.tally) = (self.time.min(flow.started), flow.tally_at_start);
        }
        self.clear();
        (time - self.time).max(0.0)
    }

    fn run(&mut self, seconds: f64, [from, to]: [DVec2; 2]) {
        let (begin, end, seed) = (self.time, (self.time + seconds).min(END_OF_TIME), self.seed());
        if let Some(flow) = &mut self.flow {
            let before = self.tally.particles;
            // What is born earlier is long dead, and no longer holds back others through `max_alive`.
            flow.skip_to(end - 2.0 * self.recipe.longest - 0.25, &self.recipe.config, seed, &mut self.tally);
            self.is_busy |= self.tally.particles != before;
        }
        self.flock.draw_near(to);
        let place_at = |time: f64| {
            if end > begin { from.lerp(to, ((time - begin) / (end - begin)).clamp(0.0, 1.0)) } else { to }
        };
        let mut is_moving = true;
        loop {
            let step_end =
                self.flock.simulation.as_ref().map_or(f64::INFINITY, |simulation| simulation.step_end());
            while let Some(flow) = &mut self.flow
                && let Some(time) = flow.next_time(&self.recipe.config)
                && time <= end + TOLERANCE
                && time + TOLERANCE < step_end
            {
                let count = flow.take(&self.recipe.config, seed, &mut self.tally);
                let unborn = self.bear(count, time, place_at(time));
                self.flow.iter_mut().for_each(|flow| flow.refund(unborn));
            }
            is_moving |= self.flock.simulate(&self.recipe, seed);
            let next_beat = self.flow.and_then(|flow| flow.next_time(&self.recipe.config)).unwrap_or(end);
            match &mut self.flock.simulation {
                Some(simulation) if step_end <= end + 2.0 * TOLERANCE => {
                    simulation.next_step((!is_moving).then_some(next_beat.min(end)));
                    is_moving = self.flock.simulate(&self.recipe, seed);
                }
                _ => break,
            }
        }
        self.time = end;
        self.report_deaths();
        self.flock.bury(end, if self.reports { self.flock.newborn } else { u64::MAX });
    }

    /// Returns how many found no room.
    #[inline]
    pub(super) fn bear(&mut self, count: u64, time: f64, place: DVec2) -> u64 {
        let (seed, first, anchor) = (self.seed(), self.tally.particles, self.flock.anchor);
        self.tally.particles = first.wrapping_add(count);
        for index in 0..count {
            if !self.flock.has_room(time, self.recipe.config.max_alive) {
                return count - index;
            }
            let call = Call {
                dice: Dice::new(seed, first.wrapping_add(index)),
                time,
                source: place - anchor,
                anchor,
            };
            self.flock.push(Birth::new(&self.recipe, self.reels.len(), &call), &self.recipe, seed);
            self.is_busy = true;
        }
        0
    }

    /// When a particle was asked for, before its delay.
    pub(super) fn beat_of(&self, birth: &Birth) -> f64 {
        birth.time - self.config().delay.at(Dice::new(self.seed(), birth.number), Purpose::Delay, 0.0)
    }

    fn report_deaths(&mut self) {
        for index in 0..if self.reports { self.flock.births.len() } else { 0 } {
            let birth = &mut self.flock.births[index];
            if birth.death <= self.time && !std::mem::replace(&mut birth.is_reported_dead, true) {
                let zone = birth.zone.map(usize::from);
                self.deaths
                    .push(Death { particle: self.flock.particle(index, self.time, &self.recipe), zone });
            }
        }
    }
}

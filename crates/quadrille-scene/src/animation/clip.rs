use std::ops::Range;

use super::{Animation, Playback, Repeat, Step};
use crate::{Result, SceneError};

/// An animation at its place on a player's timeline.
#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub animation: Animation,
    playback: Playback,
    pub start: f64,
}

/// Where a clip stands at one time.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Moment {
    pub phase: Phase,
    pub frame: usize,
    /// The times for which the rest holds.
    pub lasts: Range<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Waiting,
    Cycle(u64),
    Complete,
}

impl Clip {
    pub fn new(animation: &Animation, playback: Playback, start: f64) -> Result<Self> {
        if !(playback.speed > 0.0 && playback.speed.is_finite()) {
            return Err(SceneError::Invalid("a playback speed must be a finite number above zero"));
        }
        if ![playback.delay, playback.repeat_delay].iter().all(|&delay| delay >= 0.0 && delay.is_finite()) {
            return Err(SceneError::Invalid("a delay must be a finite number, zero or above"));
        }
        let len = animation.frames().len();
        if playback.start_frame >= len {
            return Err(SceneError::OutOfRange { what: "frames", index: playback.start_frame, len });
        }
        Ok(Self { animation: animation.clone(), playback, start })
    }

    /// Makes an endless clip end with the cycle that it is in at `time`. Returns when it ends.
    pub fn finish_after(&mut self, time: f64) -> f64 {
        if self.playback.repeat == Repeat::Forever {
            self.playback.repeat = Repeat::Times(((time - self.first_cycle()) / self.period()) as u32);
        }
        self.end()
    }

    fn end(&self) -> f64 {
        self.first_cycle() + self.cycles() * self.period() - self.playback.repeat_delay
    }

    pub fn at(&self, time: f64) -> Moment {
        let (steps, begins, ends) = (self.steps(), self.start + self.playback.delay, self.end());
        // A yoyo's cycle leaves out its return to the first frame, which the next cycle shows.
        let resting = steps[if self.playback.yoyo { 0 } else { steps.len() - 1 }].frame;
        if time < begins {
            let frame = steps[self.playback.start_frame].frame;
            return Moment { phase: Phase::Waiting, frame, lasts: f64::NEG_INFINITY..begins };
        }
        if time >= ends {
            return Moment { phase: Phase::Complete, frame: resting, lasts: ends..f64::INFINITY };
        }
        let cycle = ((time - self.first_cycle()) / self.period()) as u64;
        let cycle_start = self.first_cycle() + cycle as f64 * self.period();
        let step = steps.partition_point(|step| step.end <= (time - cycle_start) * self.playback.speed);
        let (frame, until) = match steps.get(step) {
            Some(current) => (current.frame, self.step_start(step + 1)),
            None => (resting, self.period()),
        };
        let from = (cycle_start + self.step_start(step)).max(begins);
        Moment { phase: Phase::Cycle(cycle), frame, lasts: from..cycle_start + until }
    }

    fn steps(&self) -> &[Step] {
        self.animation.steps(&self.playback)
    }

    fn step_start(&self, step: usize) -> f64 {
        step.checked_sub(1).map_or(0.0, |before| self.steps()[before].end / self.playback.speed)
    }

    /// When the first cycle would have begun, had it skipped no frames.
    fn first_cycle(&self) -> f64 {
        self.start + self.playback.delay - self.step_start(self.playback.start_frame)
    }

    fn period(&self) -> f64 {
        self.step_start(self.steps().len()) + self.playback.repeat_delay
    }

    fn cycles(&self) -> f64 {
        match self.playback.repeat {
            Repeat::Times(times) => f64::from(times) + 1.0,
            Repeat::Forever => f64::INFINITY,
        }
    }
}

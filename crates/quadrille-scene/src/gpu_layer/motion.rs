//! Animation that members share.

use std::sync::Arc;

use glam::DVec2;

use crate::reel::PROGRESS_TOLERANCE;
use crate::{Curve, Ease, Result, SceneError};

/// The most tracks in one [`Motion`].
pub const MAX_TRACKS: usize = 16;
/// Stands for no limit, and can still be multiplied in 32 bits.
const ENDLESS: f64 = 1e12;

/// What a [`Track`] animates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Added to the member's `x`.
    X,
    /// Added to its `y`.
    Y,
    /// Added to its rotation.
    Rotation,
    /// Leans it clockwise by an angle while the row through its origin stays put, as a plant's base does.
    Sway,
    /// Multiplies its width.
    ScaleX,
    /// Multiplies its height.
    ScaleY,
    /// Multiplies its alpha.
    Alpha,
    /// How much of its tint and ambient colour shows, from 0 to 1.
    Tint,
    /// How much of its animation has played, from 0 to 1. Without this it loops at its own pace.
    Frame,
    /// For how many seconds it has moved at its velocity. Without this that is its age.
    Flight,
}

impl Channel {
    /// How many there are.
    pub const COUNT: usize = 10;

    /// Its value where no track animates it.
    pub fn rest(self) -> f64 {
        f64::from(matches!(self, Self::ScaleX | Self::ScaleY | Self::Alpha | Self::Tint))
    }
}

/// What a [`Track`] does at the end of its duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cycle {
    /// Plays backwards, and so on without end.
    #[default]
    Yoyo,
    /// Starts again.
    Loop,
    /// Stays at its end. Before it starts, it waits at its beginning.
    Once,
    /// Starts again from where it got to, as a wheel turns.
    Accumulate,
}

/// One value's course through a member's life.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    /// What it animates. Where tracks share a channel, their effects add up.
    pub channel: Channel,
    /// The value at the start.
    pub from: f64,
    /// The value after `duration`.
    pub to: f64,
    /// The seconds that it takes one way.
    pub duration: f64,
    /// The seconds by which it is late.
    pub delay: f64,
    /// How it gets there.
    pub ease: Ease,
    /// What it does then.
    pub cycle: Cycle,
}

impl Track {
    /// Goes steadily there and back, without end.
    pub fn new(channel: Channel, from: f64, to: f64, duration: f64) -> Self {
        Self { channel, from, to, duration, delay: 0.0, ease: Ease::Linear, cycle: Cycle::Yoyo }
    }

    /// The tracks that throw a member at its own velocity under `gravity`, again every `duration`.
    pub fn flight(gravity: DVec2, duration: f64) -> impl Iterator<Item = Self> {
        let fall = gravity * duration * duration / 2.0;
        let falling = |channel, to| Self::new(channel, 0.0, to, duration).with_ease(Ease::In(Curve::Quad));
        [
            Self::new(Channel::Flight, 0.0, duration, duration),
            falling(Channel::X, fall.x),
            falling(Channel::Y, fall.y),
        ]
        .into_iter()
        .filter(|track| track.channel == Channel::Flight || track.to != 0.0)
        .map(|track| track.with_cycle(Cycle::Loop))
    }

    /// The same track with another ease.
    pub fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// The same track with another way of going on.
    pub fn with_cycle(self, cycle: Cycle) -> Self {
        Self { cycle, ..self }
    }

    /// The same track, this many seconds late.
    pub fn with_delay(self, delay: f64) -> Self {
        Self { delay, ..self }
    }

    /// Its value for a member of this age.
    pub fn value_at(&self, age: f64) -> f64 {
        let cycles = (age - self.delay) / self.duration;
        let whole = (cycles + PROGRESS_TOLERANCE).floor();
        let progress = match self.cycle {
            Cycle::Yoyo => self.ease.apply((cycles - (cycles / 2.0).round() * 2.0).abs()),
            Cycle::Loop => self.ease.apply(cycles - whole),
            Cycle::Once => self.ease.apply(cycles),
            Cycle::Accumulate => whole + self.ease.apply(cycles - whole),
        };
        self.from + (self.to - self.from) * progress
    }

    /// Whether a member's strength multiplies its effect.
    pub fn takes_strength(&self) -> bool {
        self.cycle != Cycle::Accumulate && !matches!(self.channel, Channel::Frame | Channel::Flight)
    }

    /// The least and the most that it ever adds to its channel's rest.
    pub(super) fn extremes(&self) -> DVec2 {
        let overshoot = match self.cycle {
            Cycle::Accumulate => ENDLESS,
            _ => self.ease.overshoot(),
        };
        let reach = ((self.to - self.from).abs() * (0.5 + overshoot)).min(ENDLESS);
        DVec2::new(-reach, reach) + self.from.midpoint(self.to) - self.channel.rest()
    }

    fn check(&self) -> Result<()> {
        if ![self.from, self.to, self.delay].iter().all(|number| number.abs() <= 1e9) {
            return Err(SceneError::Invalid(
                "a track's from, to and delay must lie within a billion of zero",
            ));
        }
        if !(1e-3..=1e9).contains(&self.duration) {
            return Err(SceneError::Invalid("a track's duration must be from 0.001 to a billion seconds"));
        }
        Ok(())
    }
}

/// Tracks that any number of members play. Clones are cheap, and a layer stores each once.
///
/// Members vary it through their `start`, `speed`, `strength` and `velocity`.
#[derive(Clone, Debug)]
pub struct Motion(Arc<[Track]>);

impl Motion {
    /// A motion of up to [`MAX_TRACKS`] tracks.
    pub fn new(tracks: impl IntoIterator<Item = Track>) -> Result<Self> {
        let tracks: Arc<[Track]> = tracks.into_iter().take(MAX_TRACKS + 1).collect();
        if tracks.len() > MAX_TRACKS {
            return Err(SceneError::TooMany { what: "tracks in a motion", limit: MAX_TRACKS });
        }
        tracks.iter().try_for_each(Track::check)?;
        Ok(Self(tracks))
    }

    /// Its tracks.
    pub fn tracks(&self) -> &[Track] {
        &self.0
    }
}

impl PartialEq for Motion {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

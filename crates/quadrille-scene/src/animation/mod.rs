//! Frame animation. What a node shows is a function of the clock, so setting the clock replays it.

mod clip;
mod players;

use std::sync::Arc;

pub use players::AnimationState;
pub(crate) use players::Players;

use crate::{Result, SceneError, Texture};

/// Frames and how long each is shown. Clones are cheap, and any number of nodes can play one.
#[derive(Clone, Debug)]
pub struct Animation(Arc<Frames>);

#[derive(Debug)]
struct Frames {
    textures: Vec<Texture>,
    /// One cycle for each way of playing: by `reverse`, then by `yoyo`.
    cycles: [[Vec<Step>; 2]; 2],
}

#[derive(Clone, Copy, Debug)]
struct Step {
    frame: usize,
    /// Seconds into the cycle.
    end: f64,
}

impl Animation {
    /// Shows `rate` frames a second.
    pub fn new(frames: impl IntoIterator<Item = Texture>, rate: f64) -> Result<Self> {
        Self::with_durations(frames.into_iter().map(|frame| (frame, rate.recip())))
    }

    /// Shows each frame for its own number of seconds.
    pub fn with_durations(frames: impl IntoIterator<Item = (Texture, f64)>) -> Result<Self> {
        let (textures, durations): (Vec<_>, Vec<f64>) = frames.into_iter().unzip();
        if textures.is_empty() {
            return Err(SceneError::Invalid("an animation needs at least one frame"));
        }
        if !durations.iter().all(|&seconds| seconds > 0.0 && seconds.is_finite()) {
            return Err(SceneError::Invalid("a frame rate or duration must be a finite number above zero"));
        }
        let last = textures.len() - 1;
        let cycle = |reverse: bool, yoyo: bool| {
            let back = (1..if yoyo { last } else { 0 }).rev();
            let frames = (0..=last).chain(back).map(|frame| if reverse { last - frame } else { frame });
            let mut end = 0.0;
            let step = |frame: usize| {
                end += durations[frame];
                Step { frame, end }
            };
            frames.map(step).collect()
        };
        let cycles = [false, true].map(|reverse| [false, true].map(|yoyo| cycle(reverse, yoyo)));
        Ok(Self(Arc::new(Frames { textures, cycles })))
    }

    /// The frames, in their forward order.
    pub fn frames(&self) -> &[Texture] {
        &self.0.textures
    }

    /// The seconds that it takes to play once.
    pub fn duration(&self) -> f64 {
        self.steps(&Playback::ONCE).last().map_or(0.0, |step| step.end)
    }

    /// The seconds from its start to the end of a frame.
    #[cfg(feature = "particles")]
    pub(crate) fn end_of(&self, frame: usize) -> f64 {
        self.steps(&Playback::ONCE)[frame].end
    }

    fn steps(&self, playback: &Playback) -> &[Step] {
        &self.0.cycles[usize::from(playback.reverse)][usize::from(playback.yoyo)]
    }
}

impl PartialEq for Animation {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// How often an animation plays again after its first time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// This many more times.
    Times(u32),
    /// Without end.
    Forever,
}

/// A way of playing an [`Animation`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// How often it plays again.
    pub repeat: Repeat,
    /// Plays to the last frame and back to the first each time.
    pub yoyo: bool,
    /// Plays from the last frame to the first.
    pub reverse: bool,
    /// Seconds for which the first frame waits.
    pub delay: f64,
    /// Seconds between one time and the next.
    pub repeat_delay: f64,
    /// Multiplies the frame rate, but not the delays.
    pub speed: f64,
    /// How many frames to skip the first time.
    pub start_frame: usize,
}

impl Playback {
    /// Plays once and stays on the last frame. This is the default.
    pub const ONCE: Self = Self {
        repeat: Repeat::Times(0),
        yoyo: false,
        reverse: false,
        delay: 0.0,
        repeat_delay: 0.0,
        speed: 1.0,
        start_frame: 0,
    };
    /// Plays without end.
    pub const LOOP: Self = Self { repeat: Repeat::Forever, ..Self::ONCE };
}

impl Default for Playback {
    fn default() -> Self {
        Self::ONCE
    }
}

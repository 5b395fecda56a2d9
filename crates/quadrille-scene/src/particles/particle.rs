//! A particle as programs see it.

use glam::DVec2;

use super::{Birth, CurveSample};
use crate::Color;

/// One particle as it is now, in its emitter's coordinates.
///
/// In [`Emitter::edit_particles`](super::Emitter::edit_particles) every field from `position` on can be
/// changed. Values that change over life carry on from what they were given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// How many particles the emitter had before it.
    pub number: u64,
    /// Seconds since it appeared. It is negative during its delay.
    pub age: f64,
    /// The age at which its life ends and its hold begins.
    pub lifespan: f64,
    /// Where its pivot is.
    pub position: DVec2,
    /// Units a second.
    pub velocity: DVec2,
    /// Its turn, apart from any alignment.
    pub rotation: f64,
    /// Its scale.
    pub scale: DVec2,
    /// Its alpha.
    pub alpha: f64,
    /// Its own colour, which the emitter's `colors` multiply.
    pub tint: Color,
    /// Which of the emitter's reels it shows.
    pub reel: usize,
    /// Its place in [`ParticleOrder::Depth`](super::ParticleOrder::Depth).
    pub depth: f64,
    /// Set this to false to end it.
    pub alive: bool,
}

/// A particle as it was when it died.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Death {
    /// The particle.
    pub particle: Particle,
    /// The index of the death zone that it died in, if any.
    pub zone: Option<usize>,
}

impl Particle {
    /// `motion` is its position from the node's origin and its velocity.
    pub(super) fn new(birth: &Birth, time: f64, motion: [DVec2; 2], curves: &CurveSample) -> Self {
        let mix = |[start, end]: [f32; 2], share: f32| f64::from(start + (end - start) * share);
        Self {
            number: birth.number,
            age: time.min(birth.death) - birth.time,
            lifespan: birth.lifespan.into(),
            position: motion[0] + (birth.offset * curves.offset).as_dvec2(),
            velocity: motion[1],
            rotation: mix(birth.rotation, curves.rotation),
            scale: (birth.scale[0] + (birth.scale[1] - birth.scale[0]) * curves.scale).as_dvec2(),
            alpha: mix(birth.alpha, curves.alpha),
            tint: birth.tint,
            reel: birth.reel.into(),
            depth: birth.depth.into(),
            alive: time < birth.death,
        }
    }

    /// Whether it can be drawn, given how many reels there are.
    pub(super) fn is_sound(&self, reels: usize) -> bool {
        let looks = self.rotation.abs() + self.scale.abs().element_sum() + self.alpha.abs();
        (self.position.abs() + self.velocity.abs()).element_sum() < 1e12
            && looks < 1e5
            && !self.depth.is_nan()
            && self.reel < reels
    }

    /// Gives a birth the looks that turn `was` into this.
    pub(super) fn restyle(&self, was: &Self, birth: &mut Birth) {
        birth.rotation = birth.rotation.map(|end| end + (self.rotation - was.rotation) as f32);
        birth.scale = birth.scale.map(|end| end + (self.scale - was.scale).as_vec2());
        birth.alpha = birth.alpha.map(|end| end + (self.alpha - was.alpha) as f32);
        (birth.tint, birth.reel, birth.depth) = (self.tint, self.reel as u16, self.depth as f32);
    }
}

//! The plain data that describes an emitter.

use std::f64::consts::TAU;

use super::{DeathZone, EmitZone, Value};
use crate::{Color, Ease, TintMode};

/// The most particles that one emitter has at a time.
pub const MAX_PARTICLES: usize = 1 << 20;

/// All that an [`Emitter`](super::Emitter) does, apart from its textures. With the `serde` feature it
/// serialises as the TypeScript package's object of the same name.
///
/// Lengths are in the emitter node's own coordinates. The values from `x` on may change over a particle's
/// life; those before are drawn once.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
pub struct EmitterConfig {
    /// Decides all that is random. Without one, each emitter takes its place among the scene's.
    pub seed: Option<u32>,
    /// Beats a second, the first of them at once; 60. At 0 there are only bursts.
    pub rate: f64,
    /// Particles in each beat; 1.
    pub quantity: Value,
    /// The seconds after which it stops.
    pub duration: Option<f64>,
    /// The number of particles after which it stops.
    pub stop_after: Option<u32>,
    /// No particle is born while this many are alive.
    pub max_alive: Option<u32>,
    /// The seconds for which it has already run when it first appears.
    pub prewarm: f64,

    /// Where particles are born, in turn. With none they are born at the source.
    pub zones: Vec<EmitZone>,
    /// The seconds that a particle lives; 1.
    pub lifespan: Value,
    /// The seconds for which it is unseen first.
    pub delay: Value,
    /// The seconds for which it stays as it ended.
    pub hold: Value,
    /// The direction of its `speed`; any.
    pub angle: Value,
    /// Units a second at birth.
    pub speed: Value,
    /// Added to that.
    pub velocity_x: Value,
    /// Added to that.
    pub velocity_y: Value,
    /// Its colour.
    pub tint: Tint,
    /// How many particles show each of the emitter's reels in turn. At 0 each picks one at random.
    pub reel_turn: u32,

    /// Added to where it is born and has moved to.
    pub x: Value,
    /// Added to where it is born and has moved to.
    pub y: Value,
    /// It is aimed to arrive here as its life ends, in place of its speed along `x`.
    pub move_to_x: Option<Value>,
    /// The same along `y`.
    pub move_to_y: Option<Value>,
    /// Added to gravity.
    pub acceleration_x: Value,
    /// Added to gravity.
    pub acceleration_y: Value,
    /// Limits its speed along `x`.
    pub max_velocity_x: Option<Value>,
    /// Limits its speed along `y`.
    pub max_velocity_y: Option<Value>,
    /// The share of its speed that it keeps when it meets the bounds.
    pub bounce: Value,
    /// Its turn.
    pub rotation: Value,
    /// Its size; 1.
    pub scale: Value,
    /// Takes the place of `scale` along `x`.
    pub scale_x: Option<Value>,
    /// Takes the place of `scale` along `y`.
    pub scale_y: Option<Value>,
    /// Its alpha; 1.
    pub alpha: Value,
    /// Multiply its tint, spread evenly over its life.
    pub colors: Vec<Color>,
    /// How it gets through the colours.
    pub color_ease: Ease,

    /// Units a second, each second.
    pub gravity_x: f64,
    /// Units a second, each second.
    pub gravity_y: f64,
    /// How quickly speed is lost: after `1 / drag` seconds, 37% is left. It is at most 60.
    pub drag: f64,
    /// Walls that particles bounce off.
    pub bounds: Bounds,
    /// Points that pull or push them.
    pub wells: Vec<Well>,
    /// Where they die early.
    pub death_zones: Vec<DeathZone>,

    /// Whether each is turned so that its `+x` points the way it is going, before its `rotation`.
    pub align: bool,
    /// How animated reels play.
    pub playing: Playing,
    /// Which are drawn on top.
    pub order: ParticleOrder,
    /// How tints change the textures' colours. The second tint is black.
    pub tint_mode: TintMode,
}

impl Default for EmitterConfig {
    fn default() -> Self {
        let [zero, one] = [0.0, 1.0].map(|number| move || Value::Fixed(number));
        Self {
            seed: None,
            rate: 60.0,
            quantity: one(),
            duration: None,
            stop_after: None,
            max_alive: None,
            prewarm: 0.0,
            zones: Vec::new(),
            lifespan: one(),
            delay: zero(),
            hold: zero(),
            angle: (0.0..TAU).into(),
            speed: zero(),
            velocity_x: zero(),
            velocity_y: zero(),
            tint: Tint::Fixed(Color::WHITE),
            reel_turn: 0,
            x: zero(),
            y: zero(),
            move_to_x: None,
            move_to_y: None,
            acceleration_x: zero(),
            acceleration_y: zero(),
            max_velocity_x: None,
            max_velocity_y: None,
            bounce: zero(),
            rotation: zero(),
            scale: one(),
            scale_x: None,
            scale_y: None,
            alpha: one(),
            colors: Vec::new(),
            color_ease: Ease::Linear,
            gravity_x: 0.0,
            gravity_y: 0.0,
            drag: 0.0,
            bounds: Bounds::default(),
            wells: Vec::new(),
            death_zones: Vec::new(),
            align: false,
            playing: Playing::Loop,
            order: ParticleOrder::Newest,
            tint_mode: TintMode::Multiply,
        }
    }
}

/// A colour that may differ among particles.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(untagged, deny_unknown_fields, expecting = "expected a colour, a list of colours or {min, max}")
)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Tint {
    /// The same for all.
    Fixed(Color),
    /// One of these at random.
    Pick(Vec<Color>),
    /// A random mixture of two.
    Random { min: Color, max: Color },
}

impl From<Color> for Tint {
    fn from(color: Color) -> Self {
        Self::Fixed(color)
    }
}

/// The walls that there are. They stop particles' origins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Bounds {
    pub left: Option<f64>,
    pub top: Option<f64>,
    pub right: Option<f64>,
    pub bottom: Option<f64>,
}

/// A point that pulls particles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Well {
    /// Where it is.
    pub x: f64,
    /// Where it is.
    pub y: f64,
    /// The acceleration within its radius. A negative one pushes.
    pub strength: f64,
    /// Beyond this its pull weakens with the square of the distance.
    pub radius: f64,
}

/// How a particle plays an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Playing {
    /// At the animation's pace, over and over.
    Loop,
    /// At the animation's pace, and then it stays on the last frame.
    Once,
    /// Once, stretched over the particle's life.
    Life,
}

/// Which of an emitter's particles are drawn on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum ParticleOrder {
    /// The last to be born.
    Newest,
    /// The first to be born.
    Oldest,
    /// Those furthest down.
    Y,
    /// Those that were given the greatest [`depth`](super::Particle::depth).
    Depth,
}

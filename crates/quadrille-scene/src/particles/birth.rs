//! What is settled when a particle is born, and its motion in closed form.

use glam::{DVec2, Vec2, dvec2};

use super::Value;
use super::curves::curved_values;
use super::dice::{Dice, Purpose};
use super::recipe::Recipe;
use super::zone::Nest;
use crate::Color;
use crate::clock::TOLERANCE;
use crate::geometry::direction;

/// The shortest life, which keeps a share of it finite.
const INSTANT: f64 = TOLERANCE;

/// One particle's whole life. Each pair is a value where its curve is 0 and where it is 1.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "`EmitterConfig` explains the rest")]
pub struct Birth {
    /// How many came before it.
    pub number: u64,
    /// When it appears, on its emitter's clock.
    pub time: f64,
    /// When it is gone.
    pub death: f64,
    pub lifespan: f32,
    pub hold: f32,
    /// The age at which it has this position and velocity.
    pub launched: f32,
    /// From its emitter's anchor.
    pub position: Vec2,
    pub velocity: Vec2,
    /// With gravity.
    pub acceleration: Vec2,
    /// What its curve displaces it by.
    pub offset: Vec2,
    pub rotation: [f32; 2],
    pub scale: [Vec2; 2],
    pub alpha: [f32; 2],
    pub tint: Color,
    pub depth: f32,
    pub reel: u16,
    /// The death zone that it is to die in.
    pub(super) zone: Option<u8>,
    pub(super) is_reported_dead: bool,
    /// Whether it lies among the newborn though it is not one.
    pub(super) is_old_news: bool,
}

/// Where and when a particle is asked for.
pub(super) struct Call {
    pub dice: Dice,
    pub time: f64,
    /// From the anchor.
    pub source: DVec2,
    pub anchor: DVec2,
}

/// How far a unit of velocity, and a unit of acceleration, carry a particle in some seconds.
#[inline(always)]
pub(super) fn travel(seconds: f64, drag: f64) -> [f64; 2] {
    let loss = seconds * drag;
    let accelerated = if loss < 0.1 {
        // The exact form would cancel to nothing.
        seconds * seconds * (0.5 - loss * (1.0 / 6.0 - loss * (1.0 / 24.0 - loss / 120.0)))
    } else {
        (seconds - (1.0 - (-loss).exp()) / drag) / drag
    };
    [seconds - drag * accelerated, accelerated]
}

impl Birth {
    #[inline]
    pub(super) fn new(recipe: &Recipe, reels: usize, call: &Call) -> Self {
        use Purpose::*;
        let (config, dice) = (&recipe.config, call.dice);
        let first = |value: &Value, purpose| value.at(dice, purpose, 0.0);
        let ends = |value: &Value, purpose| {
            let [start, end] = value.ends(dice, purpose);
            [start as f32, end as f32]
        };
        let lifespan = first(&config.lifespan, Lifespan).max(INSTANT);
        let (time, hold) = (call.time + first(&config.delay, Delay), first(&config.hold, Hold));

        let ([x, last_x], [y, last_y]) = (config.x.ends(dice, X), config.y.ends(dice, Y));
        let position = call.source + Nest::place_among(&recipe.nests, dice) + dvec2(x, y);
        let own =
            dvec2(first(&config.acceleration_x, AccelerationX), first(&config.acceleration_y, AccelerationY));
        let acceleration = recipe.gravity() + own;
        let mut velocity = dvec2(first(&config.velocity_x, VelocityX), first(&config.velocity_y, VelocityY));
        let speed = first(&config.speed, Speed);
        if speed != 0.0 {
            velocity += direction(first(&config.angle, Angle)) * speed;
        }
        for (axis, target, purpose) in [(0, &config.move_to_x, MoveToX), (1, &config.move_to_y, MoveToY)] {
            if let Some(target) = target {
                let [coasted, accelerated] = travel(lifespan, config.drag);
                let way = first(target, purpose) - call.anchor[axis] - position[axis];
                velocity[axis] = (way - acceleration[axis] * accelerated) / coasted;
            }
        }

        let scale = ends(&config.scale, Scale);
        let across = config.scale_x.as_ref().map_or(scale, |own| ends(own, ScaleX));
        let down = config.scale_y.as_ref().map_or(scale, |own| ends(own, ScaleY));
        Self {
            number: dice.number,
            time,
            death: time + lifespan + hold - TOLERANCE,
            lifespan: lifespan as f32,
            hold: hold as f32,
            launched: 0.0,
            position: position.as_vec2(),
            velocity: velocity.as_vec2(),
            acceleration: acceleration.as_vec2(),
            offset: dvec2(last_x - x, last_y - y).as_vec2(),
            rotation: ends(&config.rotation, Rotation),
            scale: [Vec2::new(across[0], down[0]), Vec2::new(across[1], down[1])],
            alpha: ends(&config.alpha, Alpha),
            tint: match &config.tint {
                super::Tint::Fixed(color) => *color,
                super::Tint::Pick(colors) => dice.pick(Purpose::Tint, 0, colors),
                super::Tint::Random { min, max } => min.mix(*max, dice.roll(Purpose::Tint, 0)),
            },
            depth: 0.0,
            reel: match config.reel_turn {
                0 => (dice.roll(Reel, 0) * reels as f64) as u16,
                turn => (dice.number / u64::from(turn) % reels as u64) as u16,
            },
            zone: None,
            is_reported_dead: false,
            is_old_news: false,
        }
    }

    /// Keys are values themselves where other curves are shares, so the ends of one are no use to the other.
    /// Where that changes, this takes what it would have been born with.
    pub(super) fn rekey(&mut self, [old, new]: [&Recipe; 2], dice: Dice) {
        let call = Call { dice, time: 0.0, source: DVec2::ZERO, anchor: DVec2::ZERO };
        let is_keyed =
            |recipe: &Recipe| curved_values(&recipe.config).map(|value| matches!(value, Value::Keys { .. }));
        let (was_keyed, is_keyed) = (is_keyed(old), is_keyed(new));
        if was_keyed == is_keyed {
            return;
        }
        let fresh = Self::new(new, 1, &call);
        for value in (0..is_keyed.len()).filter(|&value| was_keyed[value] != is_keyed[value]) {
            match value {
                0 | 1 => {
                    (self.scale[0][value], self.scale[1][value]) =
                        (fresh.scale[0][value], fresh.scale[1][value])
                }
                2 => self.rotation = fresh.rotation,
                3 => self.alpha = fresh.alpha,
                _ => {
                    let (axis, purpose) = (value - 4, [Purpose::X, Purpose::Y][value - 4]);
                    let start = |recipe: &Recipe| curved_values(&recipe.config)[value].ends(dice, purpose)[0];
                    self.position[axis] += (start(new) - start(old)) as f32;
                    self.offset[axis] = fresh.offset[axis];
                }
            }
        }
    }

    /// Gives it back the life that a death zone was about to take.
    pub(super) fn reprieve(&mut self, time: f64) {
        if self.death > time && self.zone.take().is_some() {
            self.death = self.time + f64::from(self.lifespan) + f64::from(self.hold) - TOLERANCE;
        }
    }

    /// Its position and velocity at an age, where the forces on it are constant.
    pub fn motion_at(&self, age: f64, drag: f64) -> [Vec2; 2] {
        let [coasted, accelerated] = travel(age - f64::from(self.launched), drag);
        let (velocity, acceleration) = (self.velocity.as_dvec2(), self.acceleration.as_dvec2());
        [
            self.position + (velocity * coasted + acceleration * accelerated).as_vec2(),
            (velocity + (acceleration - velocity * drag) * coasted).as_vec2(),
        ]
    }

    /// For how many seconds it has been moving at a time.
    #[inline(always)]
    pub(super) fn age_at(&self, time: f64) -> f64 {
        (time.min(self.death) - self.time).clamp(0.0, self.lifespan.into())
    }
}

//! The arithmetic of a simulation's step, for four particles at a time.
//!
//! Forces are taken at the middle of a step and velocities are averaged over it. That is exact under
//! constant acceleration, so it agrees with the closed form, and orbits about wells keep their energy.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};
use wide::f32x4;

use super::dice::{Dice, Purpose};
use super::recipe::Recipe;
use super::simulation::Setting;
use super::{Bounds, Value};

pub(super) const STEP: f64 = 1.0 / 60.0;
pub(super) const LANES: usize = 4;
/// Stands for no limit.
pub(super) const VAST: f32 = 1e15;

/// A call that a build for size would not inline costs more than a step's arithmetic.
#[inline(always)]
pub(super) const fn splat(number: f32) -> f32x4 {
    f32x4::from_array([number; LANES])
}

/// Four particles. Pairs are `x` and `y`, and times are in steps from the beginning of this one.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quartet {
    /// As they are at `start`.
    pub position: [f32x4; 2],
    pub velocity: [f32x4; 2],
    /// As they are at `stop`, or at the end of the step.
    pub next_position: [f32x4; 2],
    pub next_velocity: [f32x4; 2],
    pub acceleration: [f32x4; 2],
    max_velocity: [f32x4; 2],
    bounce: f32x4,
    pub start: f32x4,
    pub stop: f32x4,
    pub gone: f32x4,
}

pub(super) type Columns = [[f32; LANES]; size_of::<Quartet>() / size_of::<f32x4>()];

#[inline(always)]
pub(super) fn get(pair: &[f32x4; 2], lane: usize) -> Vec2 {
    vec2(pair[0].as_array()[lane], pair[1].as_array()[lane])
}

#[inline(always)]
pub(super) fn set(pair: &mut [f32x4; 2], lane: usize, value: Vec2) {
    (pair[0].as_mut_array()[lane], pair[1].as_mut_array()[lane]) = (value.x, value.y);
}

/// What acts on every particle alike, ready for four at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
    /// The near and the far one for each axis.
    walls: [[f32x4; 2]; 2],
    /// Each one's `x` and `y`, its radius squared, and that times its strength.
    wells: Vec<[f32x4; 4]>,
    drag: f32x4,
}

/// What a step found of some quartets.
pub(super) struct Survey {
    pub low: [f32x4; 2],
    pub high: [f32x4; 2],
    pub last_stop: f32x4,
}

impl Surroundings {
    pub fn describe(&mut self, Setting { recipe, anchor, .. }: Setting<'_>) {
        let Bounds { left, top, right, bottom } = recipe.config.bounds;
        let wall = |wall: Option<f64>, anchor: f64, none: f32| {
            splat(wall.map_or(none, |wall| (wall - anchor) as f32))
        };
        self.walls = [
            [wall(left, anchor.x, -VAST), wall(right, anchor.x, VAST)],
            [wall(top, anchor.y, -VAST), wall(bottom, anchor.y, VAST)],
        ];
        self.drag = splat(recipe.config.drag as f32);
        self.wells.clear();
        self.wells.extend(recipe.config.wells.iter().map(|well| {
            let core = well.radius * well.radius;
            [well.x - anchor.x, well.y - anchor.y, core, core * well.strength]
                .map(|number| splat(number as f32))
        }));
    }
}

/// Works out a step for some quartets, once they have caught up by `elapsed` steps.
#[inline(never)]
pub(super) fn step_all(
    quartets: &mut [Quartet],
    elapsed: f32,
    surroundings: &Surroundings,
    survey: &mut Survey,
) {
    for quartet in quartets {
        if elapsed > 0.0 {
            quartet.catch_up(splat(elapsed));
        }
        quartet.step(surroundings);
        let ([x, y], [next_x, next_y]) = (quartet.position, quartet.next_position);
        survey.low = [survey.low[0].fast_min(x.fast_min(next_x)), survey.low[1].fast_min(y.fast_min(next_y))];
        survey.high =
            [survey.high[0].fast_max(x.fast_max(next_x)), survey.high[1].fast_max(y.fast_max(next_y))];
        survey.last_stop = survey.last_stop.fast_max(quartet.stop);
    }
}

impl Quartet {
    pub fn limit(&mut self, lane: usize, recipe: &Recipe, dice: Dice, lived: f64) {
        let config = &recipe.config;
        let most = |limit: &Option<Value>, purpose| {
            limit.as_ref().map_or(VAST, |limit| limit.at(dice, purpose, lived).max(0.0) as f32)
        };
        let limits = vec2(
            most(&config.max_velocity_x, Purpose::MaxVelocityX),
            most(&config.max_velocity_y, Purpose::MaxVelocityY),
        );
        set(&mut self.max_velocity, lane, limits);
        self.bounce.as_mut_array()[lane] = config.bounce.at(dice, Purpose::Bounce, lived).max(0.0) as f32;
    }

    #[inline(always)]
    pub fn catch_up(&mut self, steps: f32x4) {
        (self.position, self.velocity) = (self.next_position, self.next_velocity);
        self.start = (self.start - steps).fast_max(f32x4::ZERO);
        (self.stop, self.gone) = (self.stop - steps, self.gone - steps);
    }

    #[inline(always)]
    fn step(&mut self, surroundings: &Surroundings) {
        let half =
            (self.stop.fast_min(f32x4::ONE) - self.start).fast_max(f32x4::ZERO) * splat(STEP as f32 / 2.0);
        let velocity = [self.limited(0, self.velocity[0]), self.limited(1, self.velocity[1])];
        let (middle, mut force) = (
            [self.position[0] + velocity[0] * half, self.position[1] + velocity[1] * half],
            self.acceleration,
        );
        for &[x, y, core, power] in surroundings.wells.as_slice() {
            let (across, down) = (x - middle[0], y - middle[1]);
            let squared = across * across + down * down + splat(1e-12);
            let pull = power / (squared.fast_max(core) * squared.sqrt());
            force = [force[0] + across * pull, force[1] + down * pull];
        }
        let loss = half * surroundings.drag;
        let (kept, scale) = (f32x4::ONE - loss, f32x4::ONE / (f32x4::ONE + loss));
        let velocity = [
            (velocity[0] * kept + force[0] * (half + half)) * scale,
            (velocity[1] * kept + force[1] * (half + half)) * scale,
        ];
        self.finish(0, [middle[0], velocity[0], force[0]], half, surroundings);
        self.finish(1, [middle[1], velocity[1], force[1]], half, surroundings);
    }

    #[inline(always)]
    fn limited(&self, axis: usize, speed: f32x4) -> f32x4 {
        speed.fast_min(self.max_velocity[axis]).fast_max(-self.max_velocity[axis])
    }

    /// Goes the second half of a step along one axis, as far as the walls allow.
    #[inline(always)]
    fn finish(
        &mut self,
        axis: usize,
        [middle, speed, force]: [f32x4; 3],
        half: f32x4,
        surroundings: &Surroundings,
    ) {
        let ([near, far], mut speed) = (surroundings.walls[axis], self.limited(axis, speed));
        let free = middle + speed * half;
        let held = free.fast_min(far).fast_max(near);
        let hits = free.simd_ne(held) & half.simd_gt(f32x4::ZERO);
        if hits.any() {
            // What it gained beyond the wall is not its to keep, or it would bounce ever higher.
            let at_wall = (speed * speed - force * (free - held) * splat(2.0)).fast_max(f32x4::ZERO).sqrt();
            let is_outward = (speed * (free - held)).simd_gt(f32x4::ZERO);
            speed = (hits & is_outward)
                .select((at_wall.fast_min(speed.abs()) * self.bounce).copysign(held - free), speed);
        }
        (self.next_position[axis], self.next_velocity[axis]) = (hits.select(held, free), speed);
    }

    /// Positions and velocities.
    #[inline(always)]
    pub fn motion_at(&self, now: f32x4) -> [[f32x4; 2]; 2] {
        let span = (self.stop.fast_min(f32x4::ONE) - self.start).fast_max(splat(1e-9));
        let share = ((now - self.start) / span).fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        [
            between(&self.position, &self.next_position, share),
            between(&self.velocity, &self.next_velocity, share),
        ]
    }
}

#[inline(always)]
fn between(from: &[f32x4; 2], to: &[f32x4; 2], share: f32x4) -> [f32x4; 2] {
    [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]
}

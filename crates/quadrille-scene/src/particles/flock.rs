//! An emitter's particles, from the oldest to the newest.
//!
//! Births are only appended, and dropped from the front once dead, so a renderer keeps up by their
//! *serial* numbers. The dead that lie among the living are left there until they are the greater part.
//! Whatever else changes a birth gives the flock a new version, and renderers start again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};

use super::birth::travel;
use super::dice::Dice;
use super::recipe::Recipe;
use super::simulation::{Setting, Simulation};
use super::{Birth, CurveSample, MAX_PARTICLES, Particle};
use crate::clock::TOLERANCE;
use crate::edit_log::Identity;
use crate::gpu_layer::Demands;

/// The anchor moves once births are this far from it, which keeps positions good to a 256th of a unit.
const FARTHEST_ANCHOR: f64 = 32_768.0;
const NOWHERE: Vec4 = Vec4::new(f32::MAX, f32::MAX, f32::MIN, f32::MIN);

#[derive(Clone, Debug)]
pub(super) struct Flock {
    pub births: VecDeque<Birth>,
    /// The serial number of the first.
    pub first: u64,
    pub version: Identity,
    /// No renderer has read the births from this serial number on.
    pub unread: u64,
    /// The serial number of the first birth since the clock last moved.
    pub newborn: u64,
    /// What positions are measured from.
    pub anchor: DVec2,
    pub simulation: Option<Simulation>,
    pub demands: Demands,
    /// The greatest scale, and the furthest that a curve displaces any.
    pub largest: [f32; 2],
    /// Encloses the closed-form paths of the births before `reach_divide`, and of the rest.
    reaches: [Vec4; 2],
    reach_divide: u64,
    census: Option<Census>,
    /// How many births there may be before the dead are counted.
    roomy_until: usize,
}

/// When the living will die. Those in `revoked` are in `deaths` too, and cancel them.
#[derive(Clone, Debug, Default)]
struct Census {
    deaths: BinaryHeap<Reverse<i64>>,
    revoked: BinaryHeap<Reverse<i64>>,
}

fn instant(time: f64) -> Reverse<i64> {
    Reverse((time / TOLERANCE) as i64)
}

fn union(a: Vec4, b: Vec4) -> Vec4 {
    a.min(b).with_zw(a.max(b).zw())
}

impl Flock {
    pub fn new(recipe: &Recipe, time: f64) -> Self {
        Self {
            births: VecDeque::new(),
            first: 0,
            version: Identity::default(),
            unread: 0,
            newborn: 0,
            anchor: DVec2::ZERO,
            simulation: recipe.is_simulated.then(|| Simulation::new(time)),
            demands: Demands::NONE,
            largest: [0.0; 2],
            reaches: [NOWHERE; 2],
            reach_divide: 0,
            census: None,
            roomy_until: 0,
        }
    }

    /// The serial number of the next birth.
    pub fn end(&self) -> u64 {
        self.first + self.births.len() as u64
    }

    /// The indices of the births from a serial number on.
    pub fn since(&self, serial: u64) -> Range<usize> {
        serial.saturating_sub(self.first) as usize..self.births.len()
    }

    /// The least `x` and `y` that any particle has now, then the most, before curves displace it.
    pub fn reach(&self) -> Vec4 {
        self.simulation
            .as_ref()
            .map_or(union(self.reaches[0], self.reaches[1]), |simulation| simulation.reach)
    }

    /// Whether a particle can be born at a time, which is no earlier than when this was last asked.
    #[inline]
    pub fn has_room(&mut self, time: f64, max_alive: Option<u32>) -> bool {
        // A long stride of the clock buries its dead only at its end.
        let (Some(most), true) = (max_alive, self.births.len() < 3 * MAX_PARTICLES) else {
            return self.births.len() < 3 * MAX_PARTICLES;
        };
        let census = self.census.get_or_insert_with(|| Census {
            deaths: self.births.iter().map(|birth| instant(birth.death)).collect(),
            ..Census::default()
        });
        for heap in [&mut census.deaths, &mut census.revoked] {
            while heap.peek().is_some_and(|&death| death >= instant(time + TOLERANCE)) {
                heap.pop();
            }
        }
        census.deaths.len() - census.revoked.len() < MAX_PARTICLES.min(most as usize)
    }

    #[inline]
    pub fn push(&mut self, birth: Birth, recipe: &Recipe, seed: u32) {
        self.births.push_back(birth);
        if let Some(census) = &mut self.census {
            census.deaths.push(instant(birth.death));
        }
        self.launch(self.births.len() - 1, recipe, seed);
    }

    /// Takes in a birth that is new or has changed.
    #[inline(always)]
    fn launch(&mut self, index: usize, recipe: &Recipe, seed: u32) {
        let birth = &self.births[index];
        if let Some(simulation) = &mut self.simulation {
            simulation.put(index, birth, Setting { recipe, seed, anchor: self.anchor });
        } else {
            let [coasted, accelerated] = travel((birth.lifespan - birth.launched).into(), recipe.config.drag);
            let (coasted, accelerated) =
                (birth.velocity * coasted as f32, birth.acceleration * accelerated as f32);
            let low = birth.position + coasted.min(Vec2::ZERO) + accelerated.min(Vec2::ZERO);
            let high = birth.position + coasted.max(Vec2::ZERO) + accelerated.max(Vec2::ZERO);
            self.reaches[1] = union(self.reaches[1], (low, high).into());
        }
        let (curves, growth) = (&recipe.curves, birth.scale[1] - birth.scale[0]);
        let (one, other) =
            (birth.scale[0] + growth * curves.scales[0], birth.scale[0] + growth * curves.scales[1]);
        let least = one.min(other).max(-one.max(other)).max(Vec2::ZERO).min_element();
        self.demands.least_scale = self.demands.least_scale.min(least);
        self.demands.turns |= birth.rotation != [0.0; 2];
        let shift = birth.offset.abs() * curves.offsets[0].abs().max(curves.offsets[1].abs());
        self.largest = [
            self.largest[0].max(one.abs().max(other.abs()).max_element()),
            self.largest[1].max(shift.max_element()),
        ];
    }

    /// Works out the present step for the births that lack it. Returns whether any of those still moves.
    pub fn simulate(&mut self, recipe: &Recipe, seed: u32) -> bool {
        let Self { simulation: Some(simulation), births, census, anchor, .. } = self else { return false };
        simulation.work_out(births, Setting { recipe, seed, anchor: *anchor }, &mut |[old, new]| {
            if let Some(census) = census {
                census.revoked.push(instant(old));
                census.deaths.push(instant(new));
            }
        })
    }

    /// A birth's position from the anchor, and its velocity.
    fn motion_of(&self, index: usize, time: f64, recipe: &Recipe) -> [Vec2; 2] {
        let birth = &self.births[index];
        match &self.simulation {
            Some(simulation) => simulation.motion_of(index, time),
            None => birth.motion_at(birth.age_at(time), recipe.config.drag),
        }
    }

    /// How far below the anchor a particle is.
    pub fn height_of(&self, index: usize, time: f64, recipe: &Recipe) -> f32 {
        let (birth, [position, _]) = (&self.births[index], self.motion_of(index, time, recipe));
        position.y
            + birth.offset.y * recipe.config.y.curve(birth.age_at(time) / f64::from(birth.lifespan)) as f32
    }

    pub fn particle(&self, index: usize, time: f64, recipe: &Recipe) -> Particle {
        let (birth, [position, velocity]) = (&self.births[index], self.motion_of(index, time, recipe));
        let curves = CurveSample::at(&recipe.config, birth.age_at(time) / f64::from(birth.lifespan));
        Particle::new(birth, time, [self.anchor + position.as_dvec2(), velocity.as_dvec2()], &curves)
    }

    /// Makes a birth, which is the particle `was` at `time`, into `wanted`.
    pub fn amend(
        &mut self,
        index: usize,
        [was, wanted]: [&Particle; 2],
        time: f64,
        recipe: &Recipe,
        seed: u32,
    ) {
        let [position, _] = self.motion_of(index, time, recipe);
        self.touch(index);
        let birth = &mut self.births[index];
        birth.reprieve(time);
        wanted.restyle(was, birth);
        birth.relaunch(
            time,
            [position + (wanted.position - was.position).as_vec2(), wanted.velocity.as_vec2()],
        );
        if !wanted.alive {
            birth.death = time;
        }
        self.census = None;
        self.launch(index, recipe, seed);
    }

    /// Moves a birth, as if it had been born elsewhere.
    pub fn shift(&mut self, index: usize, by: Vec2) {
        self.touch(index);
        self.births[index].position += by;
        if let Some(simulation) = &mut self.simulation {
            simulation.shift(index, by);
        }
    }

    /// Allows for births having been [shifted](Self::shift) by up to this much.
    pub fn widen_reach(&mut self, by: Vec2) {
        let growth = Vec4::from((by.min(Vec2::ZERO), by.max(Vec2::ZERO)));
        self.reaches = self.reaches.map(|reach| reach + growth);
        if let Some(simulation) = &mut self.simulation {
            simulation.reach += growth;
        }
    }

    fn touch(&mut self, index: usize) {
        if self.first + (index as u64) < self.unread {
            (self.version, self.unread) = (Identity::default(), 0);
        }
    }

    /// Moves the anchor to `place`, if that is far from it.
    pub fn draw_near(&mut self, place: DVec2) {
        if (place - self.anchor).abs().max_element() > FARTHEST_ANCHOR {
            let by = (self.anchor - place).as_vec2();
            self.anchor = if self.births.is_empty() { place } else { self.anchor - by.as_dvec2() };
            (0..self.births.len()).for_each(|index| self.shift(index, by));
            self.widen_reach(by);
        }
    }

    /// Has the living carry on from where they are under another recipe.
    pub fn convert(&mut self, [old, new]: [&Recipe; 2], time: f64, seed: u32) {
        let (mut flock, newborn) =
            (Self { anchor: self.anchor, ..Self::new(new, time) }, self.since(self.newborn));
        for (index, &(mut birth)) in self.births.iter().enumerate() {
            birth.relaunch(time, self.motion_of(index, time, old));
            birth.reprieve(time);
            birth.rekey([old, new], Dice::new(seed, birth.number));
            birth.acceleration += (new.gravity() - old.gravity()).as_vec2();
            flock.push(birth, new, seed);
        }
        *self = Self { newborn: newborn.start as u64, ..flock };
    }

    pub fn forget_census(&mut self) {
        self.census = None;
    }

    /// Drops the dead from before the serial number `kept`.
    pub fn bury(&mut self, time: f64, kept: u64) {
        let buriable = self.since(kept).start.min(self.births.len());
        let is_buried = |&(index, birth): &(usize, &Birth)| index < buriable && birth.death <= time;
        let dead = self.births.iter().enumerate().take_while(is_buried).count();
        self.births.drain(..dead);
        self.first += dead as u64;
        if let Some(simulation) = &mut self.simulation {
            simulation.drop_first(dead);
        }
        if self.first >= self.reach_divide {
            self.reaches = [if self.births.is_empty() { NOWHERE } else { self.reaches[1] }, NOWHERE];
            self.reach_divide = self.end();
        }
        if self.births.len() > self.roomy_until {
            self.compact(time, buriable - dead);
            self.roomy_until = self.births.len() * 3 / 2 + 64;
        }
        self.roomy_until = self.roomy_until.min(self.births.len() * 2 + 64);
    }

    /// Drops the dead from among the first `buriable` births, if they are the greater part.
    fn compact(&mut self, time: f64, buriable: usize) {
        let is_kept =
            |births: &VecDeque<Birth>, index: usize| index >= buriable || births[index].death > time;
        let kept: Vec<usize> = match (0..self.births.len()).filter(|&index| is_kept(&self.births, index)) {
            kept if kept.clone().count() * 2 > self.births.len() => return,
            kept => kept.collect(),
        };
        if let Some(simulation) = &mut self.simulation {
            simulation.retain(kept.iter().copied());
        }
        let newborn = self.since(self.newborn).start;
        self.newborn = self.first + kept.partition_point(|&index| index < newborn) as u64;
        self.births = kept.into_iter().map(|index| self.births[index]).collect();
        (self.version, self.unread) = (Identity::default(), 0);
        (self.reaches, self.reach_divide) = ([union(self.reaches[0], self.reaches[1]), NOWHERE], self.end());
    }
}

impl Birth {
    fn relaunch(&mut self, time: f64, [position, velocity]: [Vec2; 2]) {
        (self.launched, self.position, self.velocity) = (self.age_at(time) as f32, position, velocity);
    }
}

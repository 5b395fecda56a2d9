//! Moves particles that have no closed form.
//!
//! Steps lie on a fixed grid of the emitter's clock, and the step that holds the present is worked out in
//! advance. What is drawn lies between its two ends, so it is smooth at any frame rate and never pokes
//! through a wall. A particle that is born or stops within a step moves for just its share of it.

use std::collections::VecDeque;

use bytemuck::Zeroable;
use glam::{DVec2, Vec2, Vec4, vec2};
use wide::f32x4;

use super::Birth;
use super::dice::{Dice, Purpose};
use super::quartet::{Columns, LANES, Quartet, STEP, Surroundings, Survey, VAST, get, set, splat, step_all};
use super::recipe::Recipe;

/// What a step needs to know of the emitter.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub recipe: &'a Recipe,
    pub seed: u32,
    /// What positions are measured from.
    pub anchor: DVec2,
}

/// It has a lane for each of a flock's births, in the same order.
#[derive(Clone, Debug)]
pub(super) struct Simulation {
    quartets: VecDeque<Quartet>,
    /// How many lanes come before the first birth's.
    skipped: usize,
    /// The number of the step that holds the present.
    step: f64,
    /// The births from here on have not had this step worked out.
    unstepped: usize,
    /// The steps that the quartets have yet to be told have passed. That waits, so that a step reads them once.
    elapsed: f32,
    surroundings: Surroundings,
    /// The least `x` and `y` in this step, then the most.
    pub reach: Vec4,
}

impl Simulation {
    pub fn new(time: f64) -> Self {
        let step = (time / STEP).floor();
        Self {
            quartets: VecDeque::new(),
            skipped: 0,
            step,
            unstepped: 0,
            elapsed: 0.0,
            surroundings: Surroundings::default(),
            reach: Vec4::ZERO,
        }
    }

    /// When the present step ends.
    pub fn step_end(&self) -> f64 {
        (self.step + 1.0) * STEP
    }

    fn in_steps(&self, time: f64) -> f32 {
        (time / STEP - self.step) as f32
    }

    fn lane_of(&self, index: usize) -> (usize, usize) {
        ((self.skipped + index) / LANES, (self.skipped + index) % LANES)
    }

    /// Starts a birth's lane, or starts it again, from its position and velocity.
    pub fn put(&mut self, index: usize, birth: &Birth, setting: Setting<'_>) {
        let times =
            [f64::from(birth.launched), birth.lifespan.into()].map(|age| (birth.time + age).min(birth.death));
        let [start, stop, gone] = [times[0], times[1], birth.death].map(|time| self.in_steps(time));
        let (at, lane) = self.lane_of(index);
        if at == self.quartets.len() {
            self.quartets.push_back(Quartet::zeroed());
        }
        let quartet = &mut self.quartets[at];
        for pair in [&mut quartet.position, &mut quartet.next_position] {
            set(pair, lane, birth.position);
        }
        for pair in [&mut quartet.velocity, &mut quartet.next_velocity] {
            set(pair, lane, birth.velocity);
        }
        set(&mut quartet.acceleration, lane, birth.acceleration);
        quartet.start.as_mut_array()[lane] = start.max(0.0);
        (quartet.stop.as_mut_array()[lane], quartet.gone.as_mut_array()[lane]) = (stop, gone);
        quartet.limit(lane, setting.recipe, Dice::new(setting.seed, birth.number), 0.0);
        self.unstepped = self.unstepped.min(index);
    }

    /// Moves a lane, as if it had been born elsewhere.
    pub fn shift(&mut self, index: usize, by: Vec2) {
        let (at, lane) = self.lane_of(index);
        let quartet = &mut self.quartets[at];
        for pair in [&mut quartet.position, &mut quartet.next_position] {
            set(pair, lane, get(pair, lane) + by);
        }
    }

    pub fn drop_first(&mut self, births: usize) {
        self.quartets.drain(..(self.skipped + births) / LANES);
        self.skipped = (self.skipped + births) % LANES;
        self.unstepped = self.unstepped.saturating_sub(births);
    }

    /// Keeps only the lanes of these births, which ascend.
    pub fn retain(&mut self, kept: impl Iterator<Item = usize>) {
        let mut count = 0;
        for index in kept {
            let ((from, from_lane), (to, to_lane)) = (self.lane_of(index), self.lane_of(count));
            let source: Columns = bytemuck::cast(self.quartets[from]);
            for (column, source) in
                bytemuck::cast_mut::<_, Columns>(&mut self.quartets[to]).iter_mut().zip(source)
            {
                column[to_lane] = source[from_lane];
            }
            count += 1;
        }
        let (last, used) = self.lane_of(count);
        self.quartets.truncate(last + usize::from(used > 0));
        if let Some(quartet) = self.quartets.get_mut(last) {
            bytemuck::cast_mut::<_, Columns>(quartet).iter_mut().for_each(|column| column[used..].fill(0.0));
        }
        self.unstepped = count;
    }

    /// Goes on to the next step, which must then be [worked out](Self::work_out). If nothing moves until
    /// `idle_until`, it goes on to that time's.
    pub fn next_step(&mut self, idle_until: Option<f64>) {
        let steps = idle_until.map_or(1.0, |time| ((time / STEP).floor() - self.step).max(1.0));
        (self.step, self.elapsed, self.unstepped) = (self.step + steps, steps as f32, 0);
    }

    /// Works out this step for the births that lack it. `died` is told the old and the new time of each
    /// death that a zone brings forward. Returns whether any of them has yet to stop.
    pub fn work_out(
        &mut self,
        births: &mut VecDeque<Birth>,
        setting: Setting<'_>,
        died: &mut dyn FnMut([f64; 2]),
    ) -> bool {
        let (first, config) = (std::mem::replace(&mut self.unstepped, births.len()), &setting.recipe.config);
        let mut elapsed = std::mem::take(&mut self.elapsed);
        if first >= births.len() {
            return false;
        }
        if setting.recipe.is_steered {
            if elapsed > 0.0 {
                self.quartets.iter_mut().for_each(|quartet| quartet.catch_up(splat(elapsed)));
                elapsed = 0.0;
            }
            (first..births.len()).for_each(|index| self.steer(index, &births[index], setting));
        }
        self.surroundings.describe(setting);
        let (first_quartet, first_lane) = self.lane_of(first);
        // The lanes that share a quartet with the first keep the step that they have.
        let earlier: Columns = bytemuck::cast(self.quartets[first_quartet]);
        let first_lane = if first == 0 { 0 } else { first_lane };
        let mut survey = Survey { low: [splat(VAST); 2], high: [splat(-VAST); 2], last_stop: f32x4::ZERO };
        let (front, back) = self.quartets.as_mut_slices();
        let (skipped_in_front, skipped_in_back) =
            (first_quartet.min(front.len()), first_quartet.saturating_sub(front.len()));
        for quartets in [&mut front[skipped_in_front..], &mut back[skipped_in_back..]] {
            step_all(quartets, elapsed, &self.surroundings, &mut survey);
        }
        let Survey { low, high, last_stop } = survey;
        for (column, earlier) in
            bytemuck::cast_mut::<_, Columns>(&mut self.quartets[first_quartet]).iter_mut().zip(earlier)
        {
            column[..first_lane].copy_from_slice(&earlier[..first_lane]);
        }
        let [mut low, mut high] =
            [Vec2::from(low.map(f32x4::reduce_min)), high.map(f32x4::reduce_max).into()];
        if first > 0 {
            (low, high) =
                (low.min(self.reach.truncate().truncate()), high.max(vec2(self.reach.z, self.reach.w)));
        }
        self.reach = (low, high).into();
        if !config.death_zones.is_empty() {
            (first..)
                .zip(births.range_mut(first..))
                .for_each(|(index, birth)| self.judge(index, birth, setting, died));
        }
        last_stop.reduce_max() > 0.0
    }

    /// A birth's position and velocity at a time within this step.
    pub fn motion_of(&self, index: usize, time: f64) -> [Vec2; 2] {
        let (at, lane) = self.lane_of(index);
        let [position, velocity] = self.quartets[at].motion_at(splat(self.in_steps(time)));
        [get(&position, lane), get(&velocity, lane)]
    }

    /// Visits the index, position and velocity of each birth that is to be seen at a time within this step.
    #[inline(always)]
    pub fn visit_shown(&self, time: f64, births: usize, mut visit: impl FnMut(usize, Vec2, Vec2)) {
        let now = splat(self.in_steps(time));
        for (at, quartet) in self.quartets.iter().enumerate() {
            let [position, velocity] = quartet.motion_at(now);
            let shown = now.simd_lt(quartet.gone).to_bitmask();
            for lane in 0..LANES {
                let index = (at * LANES + lane).wrapping_sub(self.skipped);
                if shown >> lane & 1 != 0 && index < births {
                    visit(index, get(&position, lane), get(&velocity, lane));
                }
            }
        }
    }

    /// Gives a lane the values that change over life, as they are in the middle of its step.
    fn steer(&mut self, index: usize, birth: &Birth, Setting { recipe, seed, anchor }: Setting<'_>) {
        let (at, lane) = self.lane_of(index);
        let (quartet, config, dice) = (&mut self.quartets[at], &recipe.config, Dice::new(seed, birth.number));
        let (start, stop) = (quartet.start.as_array()[lane], quartet.stop.as_array()[lane]);
        if start >= stop.min(1.0) {
            return;
        }
        let lived_at =
            |steps: f32| birth.age_at((self.step + f64::from(steps)) * STEP) / f64::from(birth.lifespan);
        let lived = lived_at(start.midpoint(stop.min(1.0)));
        let own = DVec2::new(
            config.acceleration_x.at(dice, Purpose::AccelerationX, lived),
            config.acceleration_y.at(dice, Purpose::AccelerationY, lived),
        );
        set(&mut quartet.acceleration, lane, (recipe.gravity() + own).as_vec2());
        quartet.limit(lane, recipe, dice, lived);
        for (axis, target, purpose) in
            [(0, &config.move_to_x, Purpose::MoveToX), (1, &config.move_to_y, Purpose::MoveToY)]
        {
            if let Some(target) = target.as_ref().filter(|target| target.changes_over_life()) {
                let target = (target.at(dice, purpose, lived_at(stop.min(1.0))) - anchor[axis]) as f32;
                let way = target - quartet.position[axis].as_array()[lane];
                quartet.velocity[axis].as_mut_array()[lane] = way / ((stop - start) * STEP as f32);
            }
        }
    }

    /// Ends a particle at the point where this step takes it into a death zone, if it does.
    #[inline(always)]
    fn judge(
        &mut self,
        index: usize,
        birth: &mut Birth,
        setting: Setting<'_>,
        died: &mut dyn FnMut([f64; 2]),
    ) {
        let ((at, lane), config) = (self.lane_of(index), &setting.recipe.config);
        let quartet = &mut self.quartets[at];
        let (start, stop) = (quartet.start.as_array()[lane], quartet.stop.as_array()[lane].min(1.0));
        if start >= stop {
            return;
        }
        let (from, to) = (get(&quartet.position, lane), get(&quartet.next_position, lane));
        let time_at = |share: f32| (self.step + f64::from(start + (stop - start) * share)) * STEP;
        let zone_at = |share: f32| {
            let mut point = setting.anchor + from.lerp(to, share).as_dvec2();
            if birth.offset != Vec2::ZERO {
                let lived = birth.age_at(time_at(share)) / f64::from(birth.lifespan);
                point += birth.offset.as_dvec2() * DVec2::new(config.x.curve(lived), config.y.curve(lived));
            }
            config.death_zones.iter().position(|zone| zone.shape.contains(point) != zone.on_leave)
        };
        let Some(zone) = zone_at(1.0) else { return };
        let halvings = (1..=10).map(|halving| 1.0 / (1 << halving) as f32);
        let share = halvings
            .fold(0.0, |safe, stride| if zone_at(safe + stride).is_none() { safe + stride } else { safe });
        let death = time_at(share);

        set(&mut quartet.next_position, lane, from.lerp(to, share));
        quartet.stop.as_mut_array()[lane] = start + (stop - start) * share;
        quartet.gone.as_mut_array()[lane] = start + (stop - start) * share;
        died([birth.death, death]);
        (birth.death, birth.zone) = (death, Some(zone as u8));
    }
}

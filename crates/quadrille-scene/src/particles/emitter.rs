use std::ops::Range;

use glam::DVec2;

use super::flock::Flock;
use super::flow::{Flow, Tally};
use super::nodes::Following;
use super::recipe::Recipe;
use super::{Birth, Curves, Death, EmitterConfig, MAX_PARTICLES, Particle};
use crate::edit_log::Version;
use crate::{Reel, Result, SceneError};

/// The most reels that one [`Emitter`] chooses among.
pub const MAX_REELS: usize = 4096;

/// Something that an emitter did by itself. See [`Event`](crate::Event).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EmitterEvent {
    /// Its `duration` or `stop_after` was reached.
    Stop,
    /// Its last particle died, and it is not emitting.
    Complete,
}

/// A node that bears particles as the scene's clock moves.
///
/// They live in the node's own coordinates, so moving the node carries them along. To leave a trail, move
/// its [source](Self::set_source) or have it [follow](crate::NodeMut::follow) another node.
///
/// ```
/// use quadrille_scene::*;
///
/// # let spark = Texture::new(Image::from_fn(4, 4, |_, _| Color::WHITE)?);
/// let config = EmitterConfig {
///     rate: 200.0,
///     speed: (50.0..150.0).into(),
///     gravity_y: 300.0,
///     alpha: Value::tween(1.0, 0.0),
///     ..Default::default()
/// };
/// let mut scene = Scene::new();
/// let sparks = scene.add(Emitter::new([&spark], config)?).set_position(400.0, 300.0).id();
/// scene.advance(0.5);
/// assert_eq!(scene.node(sparks)?.emitter().alive_count(), 101);
/// # Ok::<(), SceneError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Emitter {
    /// While true, the scene's clock does not move it.
    pub paused: bool,
    pub(super) time_scale: f64,
    pub(super) reels: Vec<Reel>,
    /// Tells these reels from any others.
    pub(super) reels_version: Version,
    /// How far any frame reaches from its pivot.
    pub(super) radius: f64,
    pub(super) recipe: Recipe,
    pub(super) flock: Flock,
    /// `None` once it has been told to stop.
    pub(super) flow: Option<Flow>,
    pub(super) tally: Tally,
    pub(super) time: f64,
    pub(super) spare_seed: u32,
    pub(super) source: DVec2,
    pub(super) following: Following,
    pub(super) is_warm: bool,
    /// The numbers of the particles in its first beat, which may be drawn before the clock moves and must still be reported.
    pub(super) opening: Option<Range<u64>>,
    pub(super) is_busy: bool,
    pub(super) reports: bool,
    pub(super) deaths: Vec<Death>,
}

/// # Setting up
impl Emitter {
    /// An emitter whose particles show textures or animations from `reels`. It is emitting.
    pub fn new(reels: impl IntoIterator<Item: Into<Reel>>, config: EmitterConfig) -> Result<Self> {
        Self::of_reels(reels.into_iter().take(MAX_REELS + 1).map(Into::into).collect(), config)
    }

    fn of_reels(reels: Vec<Reel>, config: EmitterConfig) -> Result<Self> {
        if reels.len() > MAX_REELS {
            return Err(SceneError::TooMany { what: "reels in an emitter", limit: MAX_REELS });
        }
        let corners =
            reels.iter().map(|reel| reel.area(None)).map(|area| area.min.abs().max(area.max.abs()).length());
        let radius = corners
            .reduce(f64::max)
            .ok_or(SceneError::Invalid("an emitter needs a texture or an animation"))?;
        let recipe = Recipe::new(config, None)?;
        Ok(Self {
            paused: false,
            time_scale: 1.0,
            reels,
            reels_version: Version::fresh(),
            radius,
            flock: Flock::new(&recipe, 0.0),
            recipe,
            flow: Some(Flow::new(0.0, Tally::default())),
            tally: Tally::default(),
            time: 0.0,
            spare_seed: 0,
            source: DVec2::ZERO,
            following: Following::default(),
            is_warm: false,
            opening: None,
            is_busy: false,
            reports: false,
            deaths: Vec::new(),
        })
    }

    /// What its particles choose among.
    pub fn reels(&self) -> &[Reel] {
        &self.reels
    }

    /// What it does.
    pub fn config(&self) -> &EmitterConfig {
        &self.recipe.config
    }

    /// Changes what it does. The living keep what they were born with, and take the new curves and
    /// surroundings.
    pub fn set_config(&mut self, config: EmitterConfig) -> Result<()> {
        let recipe = Recipe::new(config, Some(&self.recipe))?;
        let (old, seed) = (std::mem::replace(&mut self.recipe, recipe), self.seed());
        let new = &self.recipe;
        let forces = |recipe: &Recipe| {
            let EmitterConfig { drag, max_velocity_x, max_velocity_y, bounce, .. } = &recipe.config;
            (
                recipe.gravity(),
                *drag,
                recipe.is_simulated,
                [max_velocity_x.clone(), max_velocity_y.clone()],
                bounce.clone(),
            )
        };
        if forces(&old) != forces(new) || !Curves::are_alike(&old.config, &new.config) {
            self.flock.convert([&old, new], self.time, seed);
            self.flock.simulate(new, seed);
        }
        if old.config.max_alive != new.config.max_alive {
            self.flock.forget_census();
        }
        if let Some(flow) = self.flow.as_mut().filter(|_| old.config.rate != new.config.rate) {
            flow.change_rate([old.config.rate, new.config.rate], self.time);
        }
        Ok(())
    }

    /// Changes part of what it does, such as where a well is.
    pub fn configure(&mut self, edit: impl FnOnce(&mut EmitterConfig)) -> Result<()> {
        let mut config = self.config().clone();
        edit(&mut config);
        self.set_config(config)
    }

    /// Where particles are born: from the node's origin, or from the node that it follows.
    pub fn source(&self) -> DVec2 {
        self.source
    }

    /// Moves the source. The births of a frame are spread along the way.
    pub fn set_source(&mut self, source: DVec2) -> Result<()> {
        check_place(source).map(|()| self.source = source)
    }

    /// Seconds on its own clock for each on the scene's.
    pub fn time_scale(&self) -> f64 {
        self.time_scale
    }

    /// Speeds it up or slows it down.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<()> {
        check_seconds(scale).map(|()| self.time_scale = scale)
    }

    pub(super) fn seed(&self) -> u32 {
        self.config().seed.unwrap_or(self.spare_seed)
    }
}

/// # Emitting
impl Emitter {
    /// Whether its flow is on.
    pub fn is_emitting(&self) -> bool {
        self.flow.is_some_and(|flow| !flow.is_over) && self.config().rate > 0.0
    }

    /// Starts its flow afresh, with all of its `duration` and `stop_after` to come.
    pub fn start(&mut self) {
        self.flow = Some(Flow::new(self.time, self.tally));
        self.following.break_trail();
    }

    /// Stops its flow. The living live on.
    pub fn stop(&mut self) {
        self.flow = None;
    }

    /// Bears particles now at the source, whether or not it is emitting.
    pub fn burst(&mut self, count: usize) -> Result<()> {
        self.burst_at(count, self.following.place(self.source))
    }

    /// Bears particles now as if the source were at `place`.
    pub fn burst_at(&mut self, count: usize, place: DVec2) -> Result<()> {
        check_place(place)?;
        let held = self.flock.births.len();
        if count > MAX_PARTICLES || held + count > MAX_PARTICLES && self.alive_count() + count > MAX_PARTICLES
        {
            return Err(SceneError::TooMany { what: "particles at once", limit: MAX_PARTICLES });
        }
        if self.config().prewarm > 0.0 {
            self.warm_up(self.following.place(self.source));
        }
        self.flock.draw_near(place);
        self.bear(count as u64, self.time, place);
        self.flock.simulate(&self.recipe, self.seed());
        Ok(())
    }

    /// As [`burst_at`](Self::burst_at), and lets `edit` change each new particle, such as to colour this burst alone.
    pub fn burst_with(
        &mut self,
        count: usize,
        place: DVec2,
        mut edit: impl FnMut(&mut Particle),
    ) -> Result<()> {
        // That sees to any prewarming, whose particles are not this burst's.
        self.burst_at(0, place)?;
        let first = self.flock.end();
        self.burst_at(count, place)?;
        self.edit_since(first, |_| true, &mut edit)
    }

    /// Runs it for some seconds at once, and reports none of their deaths.
    pub fn fast_forward(&mut self, seconds: f64) -> Result<()> {
        check_seconds(seconds).map(|()| self.run_unreported(seconds, self.following.place(self.source)))
    }

    /// Removes every particle, and reports none of them.
    pub fn clear(&mut self) {
        self.flock = Flock::new(&self.recipe, self.time);
    }
}

/// # Particles
impl Emitter {
    /// How many particles are alive, counting those that are delayed or held.
    pub fn alive_count(&self) -> usize {
        self.flock.births.iter().filter(|birth| birth.death > self.time).count()
    }

    /// The living particles, oldest first.
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        let living = (0..self.flock.births.len()).filter(|&index| self.flock.births[index].death > self.time);
        living.map(|index| self.flock.particle(index, self.time, &self.recipe))
    }

    /// Visits the living particles, and keeps what is changed. An edit that cannot be drawn is left out, and
    /// gives an error once the rest are done.
    pub fn edit_particles(&mut self, mut edit: impl FnMut(&mut Particle)) -> Result<()> {
        self.edit_since(self.flock.first, |_| true, &mut edit)
    }

    /// The particles that were born when the clock last moved, or have been since.
    pub fn newborn(&self) -> impl Iterator<Item = Particle> {
        let news =
            self.flock.since(self.flock.newborn).filter(|&index| !self.flock.births[index].is_old_news);
        news.map(|index| self.flock.particle(index, self.time, &self.recipe))
    }

    /// As [`edit_particles`](Self::edit_particles), for the living among the [`newborn`](Self::newborn).
    /// Until they are first drawn, this uploads nothing more.
    pub fn edit_newborn(&mut self, mut edit: impl FnMut(&mut Particle)) -> Result<()> {
        self.edit_since(self.flock.newborn, |birth| !birth.is_old_news, &mut edit)
    }

    /// The particles that died when the clock last moved, if it [reports](Self::set_reports).
    pub fn deaths(&self) -> &[Death] {
        &self.deaths
    }

    /// Has it list [`deaths`](Self::deaths), and keep even the shortest-lived among the
    /// [`newborn`](Self::newborn). That costs a look at each particle in each frame.
    pub fn set_reports(&mut self, reports: bool) {
        if reports && !self.reports {
            self.flock.births.iter_mut().for_each(|birth| birth.is_reported_dead = birth.death <= self.time);
        }
        self.reports = reports;
    }

    fn edit_since(
        &mut self,
        serial: u64,
        is_wanted: fn(&Birth) -> bool,
        edit: &mut dyn FnMut(&mut Particle),
    ) -> Result<()> {
        let (seed, mut outcome) = (self.seed(), Ok(()));
        for index in self.flock.since(serial) {
            if self.flock.births[index].death <= self.time || !is_wanted(&self.flock.births[index]) {
                continue;
            }
            let was = self.flock.particle(index, self.time, &self.recipe);
            let mut wanted = was;
            edit(&mut wanted);
            if wanted != was && wanted.is_sound(self.reels.len()) {
                self.flock.amend(index, [&was, &wanted], self.time, &self.recipe, seed);
            } else if wanted != was {
                outcome = Err(SceneError::Invalid(
                    "a particle's numbers must be finite, and its reel one of the emitter's",
                ));
            }
        }
        self.flock.simulate(&self.recipe, seed);
        outcome
    }
}

fn check_place(place: DVec2) -> Result<()> {
    let is_sound = place.abs().element_sum() < 1e12;
    is_sound.then_some(()).ok_or(SceneError::Invalid("an emitter's source must be finite and not vast"))
}

fn check_seconds(seconds: f64) -> Result<()> {
    let is_sound = seconds >= 0.0 && seconds.is_finite();
    is_sound
        .then_some(())
        .ok_or(SceneError::Invalid("seconds and time scales must be finite numbers, zero or above"))
}

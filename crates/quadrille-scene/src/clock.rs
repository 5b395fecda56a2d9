/// Times are taken as this much later, so that steps whose sum falls a little short, as it does by
/// more on an old clock, still reach the moment that they add up to.
pub(crate) const TOLERANCE: f64 = 1e-6;

/// The time that animations and camera effects are a function of.
///
/// Move it with [`Scene::advance`](crate::Scene::advance) or
/// [`Scene::set_time`](crate::Scene::set_time).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// While true, `advance` leaves the time alone.
    pub paused: bool,
    /// Seconds on this clock for each second given to `advance`.
    pub scale: f64,
    pub(crate) time: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { paused: false, scale: 1.0, time: 0.0 }
    }
}

impl Clock {
    /// Seconds so far.
    pub fn time(&self) -> f64 {
        self.time
    }
}

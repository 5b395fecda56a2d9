//! The twin of `parts/noise.wgsl`.

use glam::{DVec2, DVec4, dvec3};

use super::luck::{packed_normal, read_seed};
use super::{Numbers, Twin};

pub struct Noise {
    origin: DVec4,
    span: DVec2,
    pub seed: u32,
    pub period: DVec4,
    colors: [DVec4; 2],
    nudge: DVec2,
    relief: f64,
    is_normal_map: bool,
}

impl Noise {
    pub fn new(numbers: &mut Numbers<'_>) -> Self {
        Self {
            origin: numbers.vector::<_, 4>(),
            span: numbers.vector::<_, 2>(),
            seed: read_seed(numbers),
            period: numbers.vector::<DVec4, 4>().floor(),
            colors: [(); 2].map(|()| numbers.vector::<_, 4>()),
            nudge: numbers.vector::<_, 2>(),
            relief: numbers.one(),
            is_normal_map: numbers.whole() > 1,
        }
    }

    fn place(&self, point: DVec2, nudge: DVec2) -> DVec4 {
        self.origin + DVec4::from((point * self.span + nudge * self.nudge, DVec2::ZERO))
    }
}

/// A noise that repeats.
pub trait Periodic: Send + Sync {
    fn noise(&self) -> &Noise;
    /// The place is in periods.
    fn value_in_periods(&self, place: DVec4) -> f64;
}

impl<T: Periodic> Twin for T {
    fn value_at(&self, point: DVec2) -> f64 {
        self.value_in_periods(self.noise().place(point, DVec2::ZERO))
    }

    fn color_at(&self, point: DVec2) -> DVec4 {
        let (noise, value) = (self.noise(), self.value_at(point));
        if !noise.is_normal_map {
            return noise.colors[0].lerp(noise.colors[1], value);
        }
        let [across, down] =
            DVec2::AXES.map(|axis| (self.value_in_periods(noise.place(point, axis)) - value) * noise.relief);
        packed_normal(dvec3(-across, down, 1.0).normalize())
    }
}

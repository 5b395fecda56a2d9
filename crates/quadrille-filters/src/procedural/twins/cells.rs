//! The twin of `parts/cells.wgsl`. It searches every neighbour, so it also checks what that passes over.

use glam::DVec4;

use super::Numbers;
use super::luck::{luck, next_seed, swing};
use super::noise::{Noise, Periodic};

pub struct Params {
    dimensions: usize,
    noise: Noise,
    variation: DVec4,
    octaves: u32,
    is_flat: bool,
    hardness: f64,
}

impl Params {
    pub fn new(dimensions: usize, numbers: &mut Numbers<'_>) -> Self {
        Self {
            dimensions,
            noise: Noise::new(numbers),
            variation: numbers.vector::<_, 4>(),
            octaves: numbers.whole(),
            is_flat: numbers.one() != 0.0,
            hardness: numbers.one(),
        }
    }

    fn octave_at(&self, place: DVec4, period: DVec4, seed: u32) -> f64 {
        let (exact, axes, least) = (place.fract_gl() * period, 0..self.dimensions, (-self.hardness).exp2());
        let (mut nearest, mut shade, mut weight) = (f64::INFINITY, 0, least);
        for neighbour in 0..3u32.pow(self.dimensions as u32) {
            let cell = exact.floor()
                + DVec4::from([1, 3, 9, 27].map(|digit| f64::from(neighbour / digit % 3)))
                - 1.0;
            let luck = luck(seed, axes.clone().map(|axis| (cell[axis], period[axis])));
            let way = |axis| cell[axis] + 0.5 + swing(luck, 6 * axis) * self.variation[axis] - exact[axis];
            let distance = axes.clone().map(|axis| way(axis).powi(2)).sum::<f64>().sqrt();
            if self.hardness > 0.0 {
                weight += ((-self.hardness * distance).exp2() - least).max(0.0);
            } else if distance < nearest {
                (nearest, shade) = (distance, luck as u8);
            }
        }
        match () {
            _ if self.hardness > 0.0 => (weight.log2() / -self.hardness).max(0.0),
            _ if self.is_flat => f64::from(shade) / 255.0,
            _ => nearest.min(1.0),
        }
    }
}

impl Periodic for Params {
    fn noise(&self) -> &Noise {
        &self.noise
    }

    fn value_in_periods(&self, place: DVec4) -> f64 {
        let (mut period, mut seed, mut sum, mut weights) = (self.noise.period, self.noise.seed, 0.0, 0.0);
        for _ in 0..self.octaves {
            (sum, weights) = (sum * 2.0 + self.octave_at(place, period, seed), weights * 2.0 + 1.0);
            (period, seed) = (period * 2.0, next_seed(seed));
        }
        sum / weights
    }
}

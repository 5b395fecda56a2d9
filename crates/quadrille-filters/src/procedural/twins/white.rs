//! The twin of `white_noise.wgsl`.

use glam::{DVec2, DVec4, dvec2};

use super::luck::{luck, packed_normal, read_seed, swing};
use super::{Numbers, Twin};
use crate::procedural::WhiteNoiseMode;

pub struct Params {
    grains: DVec2,
    offset: DVec2,
    seed: u32,
    colors: [DVec4; 2],
    power: f64,
    mode: u32,
}

impl Params {
    pub fn new(numbers: &mut Numbers<'_>) -> Self {
        let [grains, fraction, whole]: [DVec2; 3] = [(); 3].map(|()| numbers.vector::<_, 2>());
        let (seed, colors) = (read_seed(numbers), [(); 2].map(|()| numbers.vector::<_, 4>()));
        Self {
            grains,
            offset: fraction + whole.floor(),
            seed,
            colors,
            power: numbers.one(),
            mode: numbers.whole(),
        }
    }

    fn luck_at(&self, point: DVec2) -> u32 {
        let grain = (point * self.grains + self.offset).floor().to_array();
        luck(self.seed, grain.map(|cell| (cell, 65536.0)))
    }
}

impl Twin for Params {
    fn value_at(&self, point: DVec2) -> f64 {
        (f64::from(self.luck_at(point) >> 24) / 255.0).powf(self.power)
    }

    fn color_at(&self, point: DVec2) -> DVec4 {
        let (luck, [start, end]) = (self.luck_at(point), self.colors);
        let shares = (DVec4::from(luck.to_be_bytes().map(f64::from)) / 255.0).powf(self.power);
        match self.mode {
            mode if mode == WhiteNoiseMode::Blend as u32 => start.lerp(end, shares.x),
            mode if mode == WhiteNoiseMode::Channels as u32 => start + (end - start) * shares,
            _ => {
                let sideways = dvec2(swing(luck, 8), swing(luck, 20)).normalize_or_zero();
                packed_normal((sideways * (1.0 - shares.x * shares.x).sqrt()).extend(shares.x))
            }
        }
    }
}

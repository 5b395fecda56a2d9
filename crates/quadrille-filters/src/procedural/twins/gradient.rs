//! The twin of `gradient.wgsl`.

use std::f64::consts::TAU;

use glam::{DVec2, DVec4, dvec2};

use super::{Numbers, Table, Twin};
use crate::procedural::{GradientRepeat, GradientShape};

pub struct Params {
    ramp: Table,
    start: DVec2,
    along: DVec2,
    across: DVec2,
    offset: f64,
    shape: u32,
    repeat: u32,
}

impl Params {
    pub fn new(ramp: Table, numbers: &mut Numbers<'_>) -> Self {
        let _picture: [f64; 4] = numbers.vector::<_, 4>();
        let [start, along, across] = [(); 3].map(|()| numbers.vector::<_, 2>());
        Self {
            ramp,
            start,
            along,
            across,
            offset: numbers.one(),
            shape: numbers.whole(),
            repeat: numbers.whole(),
        }
    }

    /// Before it is repeated.
    fn progress(&self, point: DVec2) -> f64 {
        let way = dvec2((point - self.start).dot(self.along), (point - self.start).dot(self.across));
        let turns = || way.y.atan2(way.x) / TAU;
        let progress = match self.shape {
            shape if shape == GradientShape::Linear as u32 => way.x,
            shape if shape == GradientShape::Bilinear as u32 => way.x.abs(),
            shape if shape == GradientShape::Radial as u32 => way.length(),
            shape if shape == GradientShape::ConicSymmetric as u32 => turns().abs() * 2.0,
            _ => turns().rem_euclid(1.0),
        };
        progress - self.offset
    }
}

impl Twin for Params {
    fn value_at(&self, point: DVec2) -> f64 {
        let free = self.progress(point);
        match self.repeat {
            repeat if repeat == GradientRepeat::Sawtooth as u32 => free.rem_euclid(1.0),
            repeat if repeat == GradientRepeat::Triangular as u32 => 1.0 - (free.rem_euclid(2.0) - 1.0).abs(),
            _ => free.clamp(0.0, 1.0),
        }
    }

    fn color_at(&self, point: DVec2) -> DVec4 {
        let is_cut =
            self.repeat == GradientRepeat::Truncate as u32 && !(0.0..=1.0).contains(&self.progress(point));
        if is_cut { DVec4::ZERO } else { self.ramp.at(self.value_at(point)) }
    }
}

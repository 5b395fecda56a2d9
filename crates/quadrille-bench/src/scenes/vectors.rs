//! What the vector scenes draw, as `bench/scenes/vectors.ts` has it.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use serde::Deserialize;

use super::{HEIGHT, Scene, WIDTH};

pub const COLORS: [u32; 8] = [0xe4572e, 0xf2c14e, 0x4fb8a8, 0x76b041, 0x5b8def, 0xc86bfa, 0xf4e6c4, 0xff8fa3];
const CONTOUR: usize = 100;
const ZOOM_FRAMES: f64 = 240.0;

/// `bench/scenes/vectors.ts` describes the fields.
#[derive(Clone, Copy, Deserialize)]
pub struct Vectors {
    pub kind: VectorKind,
    pub alpha: Option<f64>,
    #[serde(default)]
    pub points: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VectorKind {
    Shapes,
    Stars,
    Nodes,
    Drawing,
    Chart,
}

pub struct VectorWorld {
    pub vectors: Vectors,
    pub size: f64,
    pub zigzag: Vec<DVec2>,
    pub star: Vec<DVec2>,
    samples: Vec<f64>,
    frame: usize,
}

impl VectorWorld {
    pub fn new(scene: &Scene) -> Option<Self> {
        let (vectors, size) = (scene.vectors?, f64::from(scene.size));
        let zigzag =
            (0..8).map(|at| dvec2(f64::from(at * 2 - 7) / 10.0, (f64::from(at % 2) - 0.5) / 2.0) * size);
        let sample = |at: f64| {
            f64::from(HEIGHT) / 2.0 + (at / 300.0).sin() * 200.0 + (at * 1.7).sin() * (at / 41.0).sin() * 12.0
        };
        Some(Self {
            vectors,
            size,
            zigzag: zigzag.collect(),
            star: around(10, |index| size / [2.0, 4.0][index % 2]),
            samples: (0..vectors.points * 2).map(|index| sample(index as f64)).collect(),
            frame: 0,
        })
    }

    pub fn advance(&mut self) {
        self.frame += 1;
    }

    pub fn zoom(&self) -> f64 {
        (0.5 - 1.5 * (self.frame as f64 / ZOOM_FRAMES * TAU).cos()).exp2()
    }

    pub fn chart(&self) -> impl Iterator<Item = DVec2> {
        let points = self.vectors.points;
        let samples = &self.samples[self.frame % points..];
        (0..points).map(move |index| dvec2(index as f64 / points as f64 * f64::from(WIDTH), samples[index]))
    }

    pub fn contour(&self, index: usize) -> Vec<DVec2> {
        around(CONTOUR, |step| {
            let lobes = (step as f64 / CONTOUR as f64 * TAU * (3 + index % 5) as f64).sin();
            self.size * (0.4 + 0.1 * lobes + 0.01 * (step as f64 * 2.3 + index as f64).sin())
        })
    }
}

fn around(count: usize, radius: impl Fn(usize) -> f64) -> Vec<DVec2> {
    (0..count).map(|index| DVec2::from_angle(index as f64 / count as f64 * TAU) * radius(index)).collect()
}

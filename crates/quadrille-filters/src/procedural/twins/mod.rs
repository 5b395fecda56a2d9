//! The generators' shaders again, for the CPU.
//!
//! Each twin reads the very numbers that its shader is given, in the order of that shader's `Params`. So the formulas
//! are not written twice, and parameters need no type: a web page's core has none of the structs.

mod cells;
mod gradient;
mod luck;
mod noise;
mod simplex;
mod white;

use glam::{DVec2, DVec4};
use quadrille_scene::Color;
use quadrille_scene::shading::{Geometry, Inputs, Shaded, evaluate};

use super::band::rounded;
use super::ramp::Table;
use super::{CellNoise2d, CellNoise3d, CellNoise4d, Gradient, SimplexNoise2d, SimplexNoise3d, WhiteNoise};

/// A filter that makes a picture of its own, which the CPU can make too.
pub trait Generator: Shaded + Sized {
    /// Its picture in a frame of this size in units. Keep the result to ask it about many points.
    fn probe(&self, width: f64, height: f64) -> Probe {
        Probe::new(self, DVec2::new(width, height)).unwrap_or(Probe(None))
    }
}

impl Generator for Gradient {}
impl Generator for WhiteNoise {}
impl Generator for CellNoise2d {}
impl Generator for CellNoise3d {}
impl Generator for CellNoise4d {}
impl Generator for SimplexNoise2d {}
impl Generator for SimplexNoise3d {}

/// A generator's picture, worked out on the CPU, without dithering. Points are in fractions of the frame, and may lie
/// outside it. If a parameter is not finite, it is white, as the picture is.
pub struct Probe(Option<Box<dyn Twin>>);

impl Probe {
    /// `None` unless `generator` has the program of a [`Generator`].
    pub fn new(generator: &dyn Shaded, size: DVec2) -> Option<Self> {
        let (program, mut inputs) = (generator.program(), Inputs::default());
        generator.write(&mut inputs);
        inputs.set(Geometry::Size, &size.to_array());
        let stage = program.stages().first()?;
        let outputs = evaluate(stage.parameters, &inputs);
        let numbers = &mut Numbers(outputs.iter());
        let twin: Box<dyn Twin> = match stage.snippet?.name {
            "gradient" => Box::new(gradient::Params::new(Table::new(*inputs.textures().first()?), numbers)),
            "white_noise" => Box::new(white::Params::new(numbers)),
            "cell_noise_2d" => Box::new(cells::Params::new(2, numbers)),
            "cell_noise_3d" => Box::new(cells::Params::new(3, numbers)),
            "cell_noise_4d" => Box::new(cells::Params::new(4, numbers)),
            "simplex_noise_2d" => Box::new(simplex::Params::new(simplex::in_two, numbers)),
            "simplex_noise_3d" => Box::new(simplex::Params::new(simplex::in_three, numbers)),
            _ => return None,
        };
        let is_sound =
            program.footprint(&inputs).is_some() && outputs.iter().all(|number| number.is_finite());
        Some(Self(is_sound.then_some(twin)))
    }

    /// What chooses the colour, from 0 to 1: a noise's value, or the place along a gradient's ramp.
    pub fn value_at(&self, point: DVec2) -> f64 {
        self.twin_at(point).map_or(1.0, |twin| twin.value_at(point))
    }

    /// The colour.
    pub fn color_at(&self, point: DVec2) -> Color {
        self.twin_at(point).map_or(Color::WHITE, |twin| rounded(twin.color_at(point)))
    }

    fn twin_at(&self, point: DVec2) -> Option<&dyn Twin> {
        self.0.as_deref().filter(|_| point.is_finite())
    }
}

trait Twin: Send + Sync {
    fn value_at(&self, point: DVec2) -> f64;
    /// With straight alpha.
    fn color_at(&self, point: DVec2) -> DVec4;
}

/// What a shader is given.
struct Numbers<'a>(std::slice::Iter<'a, f64>);

impl Numbers<'_> {
    fn one(&mut self) -> f64 {
        self.0.next().copied().unwrap_or_default()
    }

    fn whole(&mut self) -> u32 {
        self.one() as u32
    }

    fn vector<V: From<[f64; N]>, const N: usize>(&mut self) -> V {
        std::array::from_fn(|_| self.one()).into()
    }
}

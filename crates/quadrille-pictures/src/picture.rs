//! Pictures in a form that formulas can work on, and how two are compared.

use anyhow::{Result, ensure};
use glam::{DVec2, UVec2, Vec4, uvec2};
use quadrille::{Color, Image, Rect, Texture};

use crate::oracle::{ink, over};

/// Stands in an expected picture for a pixel that may be anything.
pub const ANY: Vec4 = Vec4::NAN;

// Tolerances, in 255ths. Every pixel must be within them.
pub const EXACT: f32 = 0.0;
/// For arithmetic that is rounded to 8 bits on the way.
pub const ROUNDING: f32 = 2.0;
/// For blends of unlike texels, which devices weigh with only a few bits.
pub const FILTERED: f32 = 4.0;

/// How many times the pictures of a [`Mismatch`] are enlarged.
const ENLARGEMENT: u32 = 6;

/// Premultiplied pixels, from 0 to 1.
#[derive(Clone)]
pub struct Picture {
    size: UVec2,
    pixels: Vec<Vec4>,
}

#[derive(Debug, thiserror::Error)]
#[error("{count} pixels differ; the worst, at {at}, is {actual:.0} and should be {expected:.0}")]
pub struct Mismatch {
    count: usize,
    at: UVec2,
    actual: Vec4,
    expected: Vec4,
    /// The expected picture, the actual one and their difference.
    pub png: Vec<u8>,
}

impl From<&Image> for Picture {
    fn from(image: &Image) -> Self {
        let pixels = image.pixels().as_chunks().0.iter().map(|&[r, g, b, a]| ink(Color::new(r, g, b, a)));
        Self { size: image.size(), pixels: pixels.collect() }
    }
}

impl Picture {
    /// Asks for the colour at the centre of each pixel.
    pub fn from_fn(size: UVec2, color_at: impl Fn(DVec2) -> Vec4) -> Self {
        Self { size, pixels: places(size).map(|at| color_at(at.as_dvec2() + 0.5)).collect() }
    }

    /// Asks for a new colour given each pixel's centre and colour.
    pub fn map(&self, color_at: impl Fn(DVec2, Vec4) -> Vec4) -> Self {
        Self::from_fn(self.size, |point| color_at(point, self.at(point)))
    }

    pub fn size(&self) -> DVec2 {
        self.size.as_dvec2()
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: DVec2::ZERO, max: self.size() }
    }

    /// The pixel that holds `point`, or the nearest one.
    pub fn at(&self, point: DVec2) -> Vec4 {
        let at = point.as_uvec2().min(self.size - 1);
        self.pixels[(at.y * self.size.x + at.x) as usize]
    }

    /// Each pixel's centre and colour.
    pub fn pixels(&self) -> impl Iterator<Item = (DVec2, Vec4)> {
        places(self.size).map(|at| at.as_dvec2() + 0.5).zip(self.pixels.iter().copied())
    }

    pub fn image(&self) -> Image {
        let straight =
            |pixel: &Vec4| Color::from_floats((*pixel / pixel.w).with_w(pixel.w).into()).to_bytes();
        Image::new(self.size.x, self.size.y, self.pixels.iter().flat_map(straight).collect())
            .expect("pictures have sizes that images can")
    }

    pub fn texture(&self) -> Texture {
        Texture::new(self.image())
    }

    pub fn is_all(&self, color: Vec4, tolerance: f32) -> Result<()> {
        self.compare(&self.map(|_, _| color), tolerance)
    }

    /// Refuses a featureless `expected`, so that two routes cannot agree by both drawing nothing.
    pub fn matches(&self, expected: &Self, tolerance: f32) -> Result<()> {
        let mut known = expected.pixels.iter().filter(|pixel| !pixel.is_nan());
        let first = known.next();
        ensure!(known.any(|pixel| Some(pixel) != first), "the expected picture shows nothing");
        self.compare(expected, tolerance)
    }

    /// As [`matches`](Self::matches), where one pixel in a hundred may be as far off as `worst`.
    pub fn mostly_matches(&self, expected: &Self, tolerance: f32, worst: f32) -> Result<()> {
        let off = self.errors(expected).filter(|&error| error.round() > tolerance).count();
        self.matches(expected, if off * 100 > self.pixels.len() { tolerance } else { worst })
    }

    /// In 255ths.
    pub fn mean_error(&self, expected: &Self) -> f32 {
        self.errors(expected).sum::<f32>() / self.pixels.len() as f32
    }

    fn errors(&self, expected: &Self) -> impl Iterator<Item = f32> {
        std::iter::zip(&self.pixels, &expected.pixels)
            .map(|(own, other)| (*own - *other).abs().max_element() * 255.0)
    }

    /// An exact Gaussian along one direction, which is a pixel long or more. Past the edge, the outermost pixels go on.
    pub fn blurred_along(&self, way: glam::IVec2, sigma: f64) -> Self {
        let (reach, last) = ((sigma * 4.0).ceil() as i32, self.size.as_ivec2() - 1);
        let weights: Vec<f32> = (-reach..=reach)
            .map(|at| (-f64::from(at * at) / (2.0 * sigma * sigma).max(1e-9)).exp() as f32)
            .collect();
        let total: f32 = weights.iter().sum();
        let blur = |at: UVec2| {
            let (mut sum, mut x, mut y) =
                (Vec4::ZERO, at.x as i32 - way.x * reach, at.y as i32 - way.y * reach);
            for &weight in &weights {
                sum +=
                    self.pixels[(y.clamp(0, last.y) * (last.x + 1) + x.clamp(0, last.x)) as usize] * weight;
                (x, y) = (x + way.x, y + way.y);
            }
            sum / total
        };
        Self { size: self.size, pixels: places(self.size).map(blur).collect() }
    }

    pub fn blurred(&self, sigma: f64) -> Self {
        self.blurred_along(glam::IVec2::X, sigma).blurred_along(glam::IVec2::Y, sigma)
    }

    fn compare(&self, expected: &Self, tolerance: f32) -> Result<()> {
        ensure!(self.size == expected.size, "the size is {} and should be {}", self.size, expected.size);
        let error_at = |point| {
            let error = (self.at(point) - expected.at(point)).abs() * 255.0;
            if error.is_nan() { 0.0 } else { error.max_element().round() }
        };
        let wrong: Vec<_> =
            self.pixels().map(|(point, _)| point).filter(|&at| error_at(at) > tolerance).collect();
        let Some(&worst) = wrong.iter().max_by(|&&a, &&b| error_at(a).total_cmp(&error_at(b))) else {
            return Ok(());
        };
        let difference = self.map(|point, _| match error_at(point) {
            error if error > tolerance => Vec4::new(0.4 + error / 255.0, 0.0, 0.0, 1.0),
            _ => Vec4::W,
        });
        Err(Mismatch {
            count: wrong.len(),
            at: worst.as_uvec2(),
            actual: self.at(worst) * 255.0,
            expected: expected.at(worst) * 255.0,
            png: quadrille::assets::encode_png(&side_by_side([expected, self, &difference]).image())?,
        }
        .into())
    }
}

fn places(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

/// Enlarged, over a chequered ground that shows where they are clear or may be anything.
fn side_by_side(pictures: [&Picture; 3]) -> Picture {
    let cell = pictures[0].size + UVec2::X;
    Picture::from_fn(cell * uvec2(3, 1) * ENLARGEMENT, |point| {
        let ground = Vec4::splat(0.5 + ((point / 4.0).as_uvec2().element_sum() % 2) as f32 * 0.2).with_w(1.0);
        let at = point.as_uvec2() / ENLARGEMENT;
        let (picture, point) = (pictures[(at.x / cell.x) as usize], (at % cell).as_dvec2());
        let color = picture.at(point);
        if picture.bounds().contains(point) && !color.is_nan() { over(color, ground) } else { ground }
    })
}

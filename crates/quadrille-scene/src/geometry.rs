use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};
use std::fmt;

use glam::{DAffine2, DMat2, DVec2, UVec2, dvec2, uvec2};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Rect {
    /// The top left corner.
    pub min: DVec2,
    /// The bottom right corner.
    pub max: DVec2,
}

impl Rect {
    /// A rectangle from its top left corner and size.
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { min: dvec2(x, y), max: dvec2(x + width, y + height) }
    }

    /// The rectangle that reaches `reach` each way from `center`.
    #[inline]
    pub fn around(center: DVec2, reach: DVec2) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether it covers anything. False if any number in it is NaN.
    pub fn has_area(&self) -> bool {
        self.min.cmplt(self.max).all()
    }

    /// Whether `point` is inside. The top and left edges count, the others do not.
    #[inline]
    pub fn contains(&self, point: DVec2) -> bool {
        (self.min.cmple(point) & point.cmplt(self.max)).all()
    }

    /// Whether all of `other` is inside.
    pub fn encloses(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// Whether the two share a point.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that both cover, if there is one.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        (self.touches(other) && shared.has_area()).then_some(shared)
    }

    /// The smallest upright rectangle that holds this one after `transform`.
    pub fn transformed(&self, transform: &DAffine2) -> Self {
        Self::around(transform.transform_point2(self.center()), transform.matrix2.abs() * self.size() * 0.5)
    }

    /// Grows to hold the box between two corners, which are not NaN.
    #[cfg(feature = "shapes")]
    #[inline(always)]
    pub fn enclose(&mut self, low: DVec2, high: DVec2) {
        // `min` and `max` are calls in WebAssembly.
        let (min, max) = (&mut self.min, &mut self.max);
        (min.x, min.y) =
            (if low.x < min.x { low.x } else { min.x }, if low.y < min.y { low.y } else { min.y });
        (max.x, max.y) =
            (if high.x > max.x { high.x } else { max.x }, if high.y > max.y { high.y } else { max.y });
    }

    pub(crate) fn from_size(size: DVec2) -> Self {
        Self { min: DVec2::ZERO, max: size }
    }

    /// Where `other` lies, in fractions of this rectangle.
    pub(crate) fn fractions_of(&self, other: &Self) -> Self {
        Self { min: (other.min - self.min) / self.size(), max: (other.max - self.min) / self.size() }
    }

    /// The part of this rectangle between those fractions of it.
    pub(crate) fn part(&self, fractions: &Self) -> Self {
        Self { min: self.min + fractions.min * self.size(), max: self.min + fractions.max * self.size() }
    }

    /// Maps the unit square onto this rectangle.
    pub(crate) fn unit_map(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(DMat2::from_diagonal(self.size()), self.min)
    }
}

/// Whole pixels of an image, from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct PixelRect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl PixelRect {
    /// A rectangle from its top left corner and size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The top left corner.
    pub const fn origin(&self) -> UVec2 {
        uvec2(self.x, self.y)
    }

    /// The width and height.
    pub const fn size(&self) -> UVec2 {
        uvec2(self.width, self.height)
    }

    /// A rectangle from its top left corner and size.
    pub const fn at(origin: UVec2, size: UVec2) -> Self {
        Self::new(origin.x, origin.y, size.x, size.y)
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        let origin = self.origin().min(other.origin());
        Self::at(origin, (self.origin() + self.size()).max(other.origin() + other.size()) - origin)
    }

    pub(crate) fn check_within(self, size: UVec2) -> crate::Result<()> {
        if self.size().min_element() > 0 && self.origin().saturating_add(self.size()).cmple(size).all() {
            Ok(())
        } else {
            Err(crate::SceneError::Region { region: self, width: size.x, height: size.y })
        }
    }
}

impl fmt::Display for PixelRect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

/// Distances inward from the four sides of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Insets {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Insets {
    /// The same distance from every side.
    pub const fn all(inset: f64) -> Self {
        Self { left: inset, top: inset, right: inset, bottom: inset }
    }
}

/// The matrix that scales and then turns.
#[inline(always)]
pub(crate) fn turn_and_scale(angle: f64, scale: DVec2) -> DMat2 {
    let x_axis = direction(angle);
    DMat2::from_cols(x_axis * scale.x, x_axis.perp() * scale.y)
}

/// `transform_point2`, spelled out so that it is inlined in a build for size too.
#[cfg(feature = "shapes")]
#[inline(always)]
pub(crate) fn apply(DAffine2 { matrix2, translation }: &DAffine2, DVec2 { x, y }: DVec2) -> DVec2 {
    let DMat2 { x_axis, y_axis } = matrix2;
    dvec2(x_axis.x * x + y_axis.x * y + translation.x, x_axis.y * x + y_axis.y * y + translation.y)
}

/// The least and the most that a matrix stretches any length.
#[inline(always)]
pub fn stretches(&DMat2 { x_axis, y_axis }: &DMat2) -> [f64; 2] {
    // It is the sum of a turn and a reflection, whose scales these are.
    let (turn, reflection) =
        ((x_axis - y_axis.perp()).length() / 2.0, (x_axis + y_axis.perp()).length() / 2.0);
    [(turn - reflection).abs(), turn + reflection]
}

/// The unit vector at `angle`, good to 1e-13 for any angle that a game reaches.
///
/// Every turning sprite needs this every frame. It is quicker than `f64::sin_cos`, and gives
/// the same bits on every platform.
#[inline]
pub fn direction(angle: f64) -> DVec2 {
    if angle == 0.0 {
        return DVec2::X;
    }
    // Adding this pushes the fraction out of an f64, leaving the nearest integer in its low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let quarters = angle * FRAC_2_PI + ROUNDER;
    let rest = angle - (quarters - ROUNDER) * FRAC_PI_2;
    // The Taylor series of the cosine and of the sine over its angle, as polynomials in `square`.
    let square = rest * rest;
    let term = |cosine: f64, sine: f64| dvec2(1.0 / cosine, 1.0 / sine);
    let low = DVec2::ONE - term(2.0, 6.0) * square;
    let middle = term(24.0, 120.0) - term(720.0, 5040.0) * square;
    let high = term(40_320.0, 362_880.0) - term(3_628_800.0, 39_916_800.0) * square;
    let highest = term(479_001_600.0, 6_227_020_800.0) - term(87_178_291_200.0, 1_307_674_368_000.0) * square;
    let fourth = square * square;
    let series = low + middle * fourth + (high + highest * fourth) * (fourth * fourth);
    const QUARTER_TURNS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    QUARTER_TURNS[quarters.to_bits() as usize & 3].rotate(dvec2(series.x, series.y * rest))
}

/// `powf`, whose tables would cost a web page several kilobytes.
pub(crate) fn power(base: f64, exponent: f64) -> f64 {
    (base.ln() * exponent).exp()
}

/// What is left of `value` after whole periods. `%` would cost a web page a kilobyte.
pub(crate) fn wrap(value: f64, period: f64) -> f64 {
    value - (value / period).floor() * period
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn direction_agrees_with_the_standard_library() {
        for step in -20_000..20_000 {
            let angle = f64::from(step) * 0.003_7;
            assert!(direction(angle).abs_diff_eq(DVec2::from_angle(angle), 1e-13), "at {angle}");
        }
        let thirty_days = 30.0 * 86_400.0;
        assert!(direction(thirty_days).abs_diff_eq(DVec2::from_angle(thirty_days), 1e-9));
        assert!(direction(f64::INFINITY).is_nan());
    }
}

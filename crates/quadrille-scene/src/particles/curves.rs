//! What all of an emitter's particles share of how they look over life.
//!
//! A renderer gets this as samples, so that its shader need know no ease and no interpolation.

use glam::{Vec2, vec2};

use super::{EmitterConfig, Value};
use crate::edit_log::Version;
use crate::{Color, Ease};

const INTERVALS: u32 = 256;

/// How far each value has got from a particle's start to its end, at one point in life.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct CurveSample {
    pub scale: Vec2,
    pub rotation: f32,
    pub alpha: f32,
    pub offset: Vec2,
    /// Multiplies the tint.
    pub color: Color,
}

/// Samples from birth to the end of life.
#[derive(Clone, Debug)]
pub struct Curves {
    /// Evenly spaced. There are none if every value goes straight and there are no colours.
    pub samples: Vec<CurveSample>,
    /// Tells these curves from any others.
    pub version: Version,
    /// The least of the samples' scales, and the most.
    pub(super) scales: [Vec2; 2],
    pub(super) offsets: [Vec2; 2],
}

/// The two scales, rotation, alpha, `x` and `y`.
pub(super) fn curved_values(config: &EmitterConfig) -> [&Value; 6] {
    let [scale_x, scale_y] =
        [&config.scale_x, &config.scale_y].map(|own| own.as_ref().unwrap_or(&config.scale));
    [scale_x, scale_y, &config.rotation, &config.alpha, &config.x, &config.y]
}

impl CurveSample {
    pub(super) fn at(config: &EmitterConfig, lived: f64) -> Self {
        let [scale_x, scale_y, rotation, alpha, x, y] =
            curved_values(config).map(|value| value.curve(lived) as f32);
        let color = color_at(&config.colors, config.color_ease, lived);
        Self { scale: vec2(scale_x, scale_y), rotation, alpha, offset: vec2(x, y), color }
    }
}

fn color_at(colors: &[Color], ease: Ease, lived: f64) -> Color {
    let Some(last) = colors.len().checked_sub(1) else { return Color::WHITE };
    let place = ease.apply(lived).clamp(0.0, 1.0) * last as f64;
    colors[place as usize].mix(colors[(place as usize + 1).min(last)], place - place.floor())
}

impl Curves {
    pub(super) fn new(config: &EmitterConfig) -> Self {
        let is_straight =
            config.colors.is_empty() && curved_values(config).into_iter().all(Value::is_straight);
        let count = if is_straight { 0 } else { INTERVALS + 1 };
        let samples: Vec<_> =
            (0..count).map(|at| CurveSample::at(config, f64::from(at) / f64::from(INTERVALS))).collect();
        let span = |of: fn(&CurveSample) -> Vec2| match samples.first().map(of) {
            Some(first) => {
                samples.iter().map(of).fold([first; 2], |[low, high], next| [low.min(next), high.max(next)])
            }
            None => [Vec2::ZERO, Vec2::ONE],
        };
        let (scales, offsets) = (span(|sample| sample.scale), span(|sample| sample.offset));
        Self { samples, version: Version::fresh(), scales, offsets }
    }

    /// Whether two configurations have the same curves.
    pub(super) fn are_alike(one: &EmitterConfig, other: &EmitterConfig) -> bool {
        let is_alike =
            |(one, other): (&Value, &Value)| one == other || one.is_straight() && other.is_straight();
        (&one.colors, one.color_ease) == (&other.colors, other.color_ease)
            && curved_values(one).into_iter().zip(curved_values(other)).all(is_alike)
    }
}

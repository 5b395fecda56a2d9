use std::f64::consts::{FRAC_PI_2, TAU};

use crate::geometry::{direction, power};

/// A step is taken this share of it early, so that rounding cannot decide which side a time falls on.
const STEP_TOLERANCE: f64 = 1.0 / 1024.0;

/// How progress from 0 to 1 is spread over a duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ease {
    /// At a steady rate.
    #[default]
    Linear,
    /// The curve shapes the start.
    In(Curve),
    /// The curve shapes the end.
    Out(Curve),
    /// The curve shapes both ends.
    InOut(Curve),
    /// In this many equal jumps, the last at the very end.
    Steps(u16),
}

/// The shape of an [`Ease`], as it leaves its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// The square of time.
    Quad,
    /// The cube of time.
    Cubic,
    /// The fourth power of time.
    Quart,
    /// The fifth power of time.
    Quint,
    /// A quarter of a sine wave.
    Sine,
    /// Doubles ten times over.
    Expo,
    /// A quarter of a circle.
    Circ,
    /// Draws back by a tenth first.
    Back,
    /// Three hops, each four times as high as the last, then a leap.
    Bounce,
    /// A swing that grows as `Expo` does, like a spring played backwards.
    Elastic,
    /// Half of the cubic that is level at both ends.
    Smoothstep,
}

impl Ease {
    /// The progress at `time`, which is clamped to between 0 and 1.
    pub fn apply(self, time: f64) -> f64 {
        let time = time.clamp(0.0, 1.0);
        match self {
            _ if time == 0.0 || time == 1.0 => time,
            Self::Linear => time,
            Self::Steps(steps) => {
                let steps = f64::from(steps.max(1));
                (time * steps + STEP_TOLERANCE).floor() / steps
            }
            Self::In(curve) => curve.at(time),
            Self::Out(curve) => 1.0 - curve.at(1.0 - time),
            Self::InOut(curve) if time < 0.5 => curve.at(time * 2.0) / 2.0,
            Self::InOut(curve) => 1.0 - curve.at(2.0 - time * 2.0) / 2.0,
        }
    }

    /// How far it strays below 0 or above 1, at most.
    #[cfg(feature = "particles")]
    pub(crate) fn overshoot(self) -> f64 {
        let (Self::In(curve) | Self::Out(curve) | Self::InOut(curve)) = self else { return 0.0 };
        match curve {
            Curve::Back => 0.11,
            Curve::Elastic => 0.38,
            _ => 0.0,
        }
    }
}

impl Curve {
    /// Every curve, in order of declaration.
    pub const ALL: [Self; 11] = {
        use Curve::*;
        [Quad, Cubic, Quart, Quint, Sine, Expo, Circ, Back, Bounce, Elastic, Smoothstep]
    };

    fn at(self, time: f64) -> f64 {
        const DRAW_BACK: f64 = 1.70158;
        match self {
            Self::Quad => time.powi(2),
            Self::Cubic => time.powi(3),
            Self::Quart => time.powi(4),
            Self::Quint => time.powi(5),
            Self::Sine => 1.0 - direction(time * FRAC_PI_2).x,
            Self::Expo => (power(2.0, 10.0 * time) - 1.0) / 1023.0,
            Self::Circ => 1.0 - (1.0 - time * time).sqrt(),
            Self::Back => time * time * ((DRAW_BACK + 1.0) * time - DRAW_BACK),
            Self::Elastic => Self::Expo.at(time) * direction((time - 1.0) * (TAU / 0.3)).x,
            Self::Smoothstep => time * time * (1.5 - time / 2.0),
            Self::Bounce => {
                // Parabolas under one gravity, each as its middle and half its width.
                let hops = [(0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0)];
                let heights =
                    hops.map(|(middle, half): (f64, f64)| half * half - (time * 2.75 - middle).powi(2));
                heights.into_iter().fold(0.0, f64::max)
            }
        }
    }
}

/// As the TypeScript package names them: `linear`, `quad-in-out`, `steps-4`.
#[cfg(feature = "serde")]
mod names {
    use serde::de::Error;

    use super::{Curve, Ease};

    fn name(ease: Ease) -> String {
        match ease {
            Ease::Linear => "linear".into(),
            Ease::In(curve) => format!("{curve:?}-in"),
            Ease::Out(curve) => format!("{curve:?}-out"),
            Ease::InOut(curve) => format!("{curve:?}-in-out"),
            Ease::Steps(steps) => format!("steps-{steps}"),
        }
        .to_lowercase()
    }

    impl serde::Serialize for Ease {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_str(&name(*self))
        }
    }

    impl<'de> serde::Deserialize<'de> for Ease {
        fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let text = String::deserialize(deserializer)?;
            let steps = text.strip_prefix("steps-").and_then(|steps| steps.parse().ok()).map(Self::Steps);
            let curved = Curve::ALL
                .into_iter()
                .flat_map(|curve| [Self::In(curve), Self::Out(curve), Self::InOut(curve)]);
            let found = curved.chain([Self::Linear]).chain(steps).find(|&ease| name(ease) == text);
            found.ok_or_else(|| D::Error::custom(format_args!("there is no ease {text:?}")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Curve::*;
    use super::*;

    #[test]
    fn every_ease_runs_from_zero_to_one_without_a_jump() {
        for curve in Curve::ALL {
            for ease in [Ease::In(curve), Ease::Out(curve), Ease::InOut(curve)] {
                let values: Vec<f64> =
                    (0..=10_000).map(|step| ease.apply(f64::from(step) / 10_000.0)).collect();
                assert_eq!((values[0], values[10_000]), (0.0, 1.0));
                assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.015), "{ease:?}");
                #[cfg(feature = "particles")]
                assert!(values.iter().all(|value| (value - 0.5).abs() <= 0.5 + ease.overshoot()), "{ease:?}");
            }
        }
        assert_eq!(Ease::In(Quad).apply(0.5), 0.25);
        assert_eq!(Ease::Out(Cubic).apply(0.5), 0.875);
        assert_eq!(Ease::InOut(Smoothstep).apply(0.25), 0.156_25);
        assert_eq!([0.2, 0.25, 0.99].map(|time| Ease::Steps(4).apply(time)), [0.0, 0.25, 0.75]);
    }
}

//! The forms that an emitter's numbers take.

use std::ops::{Range, RangeInclusive};

use super::dice::{Dice, Purpose};
use crate::Ease;

/// The most numbers in a list.
pub(super) const MAX_LIST: usize = 256;

/// A number that may differ among particles, and change over each one's life.
///
/// A number, a range and an array convert into one: `speed: (50.0..80.0).into()`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(
        untagged,
        deny_unknown_fields,
        expecting = "expected a number, a list, {min, max, integer?}, {start, end, steps, yoyo?}, \
            {start, end, ease?} or {keys, interpolation?, ease?}"
    )
)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Value {
    /// The same for all.
    Fixed(f64),
    /// One of these at random.
    Pick(Vec<f64>),
    /// At random from `min` to `max`, and a whole number if `integer`.
    Random {
        min: f64,
        max: f64,
        #[cfg_attr(feature = "serde", serde(default))]
        integer: bool,
    },
    /// Successive particles take `steps` evenly spaced numbers from `start` to `end`. Then they start
    /// again, or go back if `yoyo`.
    Stepped {
        start: f64,
        end: f64,
        steps: u32,
        #[cfg_attr(feature = "serde", serde(default))]
        yoyo: bool,
    },
    /// From `start` to `end` over each particle's life. Both take any of the forms above.
    Tween {
        start: Box<Value>,
        end: Box<Value>,
        #[cfg_attr(feature = "serde", serde(default))]
        ease: Ease,
    },
    /// By way of `keys`, which are spread evenly over each particle's life.
    Keys {
        keys: Vec<f64>,
        #[cfg_attr(feature = "serde", serde(default))]
        interpolation: Interpolation,
        #[cfg_attr(feature = "serde", serde(default))]
        ease: Ease,
    },
}

/// How a [`Value`] gets from key to key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Interpolation {
    /// In straight lines.
    #[default]
    Linear,
    /// Along one smooth curve, which touches only the first and the last.
    Bezier,
    /// Smoothly through each.
    CatmullRom,
}

impl Value {
    /// Steadily from `start` to `end` over each particle's life.
    pub fn tween(start: impl Into<Self>, end: impl Into<Self>) -> Self {
        Self::eased(start, end, Ease::Linear)
    }

    /// From `start` to `end` over each particle's life, with an ease.
    pub fn eased(start: impl Into<Self>, end: impl Into<Self>, ease: Ease) -> Self {
        Self::Tween { start: Box::new(start.into()), end: Box::new(end.into()), ease }
    }

    /// In straight lines through `keys` over each particle's life.
    pub fn keys(keys: impl Into<Vec<f64>>) -> Self {
        Self::Keys { keys: keys.into(), interpolation: Interpolation::Linear, ease: Ease::Linear }
    }

    pub(super) fn changes_over_life(&self) -> bool {
        matches!(self, Self::Tween { .. } | Self::Keys { .. })
    }

    /// A particle's value where [`curve`](Self::curve) is 0, and where it is 1.
    #[inline(always)]
    pub(super) fn ends(&self, dice: Dice, purpose: Purpose) -> [f64; 2] {
        match self {
            Self::Tween { start, end, .. } => [start.draw(dice, purpose, 0), end.draw(dice, purpose, 1)],
            Self::Keys { .. } => [0.0, 1.0],
            _ => [self.draw(dice, purpose, 0); 2],
        }
    }

    /// A particle's value once this share of its life has passed.
    #[inline(always)]
    pub(super) fn at(&self, dice: Dice, purpose: Purpose, lived: f64) -> f64 {
        let [start, end] = self.ends(dice, purpose);
        if start == end { start } else { start + (end - start) * self.curve(lived) }
    }

    /// What all particles share of its course.
    pub(super) fn curve(&self, lived: f64) -> f64 {
        match self {
            Self::Tween { ease, .. } => ease.apply(lived),
            Self::Keys { keys, interpolation, ease } => interpolation.apply(keys, ease.apply(lived)),
            _ => lived,
        }
    }

    pub(super) fn is_straight(&self) -> bool {
        !self.changes_over_life() || matches!(self, Self::Tween { ease: Ease::Linear, .. })
    }

    #[inline(always)]
    fn draw(&self, dice: Dice, purpose: Purpose, index: u32) -> f64 {
        if let Self::Fixed(value) = self { *value } else { self.draw_by_chance(dice, purpose, index) }
    }

    fn draw_by_chance(&self, dice: Dice, purpose: Purpose, index: u32) -> f64 {
        match *self {
            Self::Pick(ref choices) => dice.pick(purpose, index, choices),
            Self::Random { min, max, integer: false } => min + (max - min) * dice.roll(purpose, index),
            Self::Random { min, max, integer: true } => {
                (min.ceil() + (max.floor() - min.ceil() + 1.0) * dice.roll(purpose, index)).floor()
            }
            Self::Stepped { start, end, steps, yoyo } => {
                start
                    + (end - start) * f64::from(step_of(dice.number, steps, yoyo))
                        / f64::from(steps.max(2) - 1)
            }
            Self::Fixed(_) | Self::Tween { .. } | Self::Keys { .. } => unreachable!("values are checked"),
        }
    }

    /// The least and the most of the numbers that it names, or what is wrong with it.
    pub(super) fn extremes(&self) -> Result<[f64; 2], &'static str> {
        let span = |numbers: &[f64]| match numbers.len() {
            1..=MAX_LIST if numbers.iter().all(|number| !number.is_nan()) => Ok(numbers
                .iter()
                .fold([f64::MAX, f64::MIN], |[low, high], &next| [low.min(next), high.max(next)])),
            1..=MAX_LIST => Err("must not be NaN"),
            _ => Err("must list from 1 to 256 numbers"),
        };
        match *self {
            Self::Fixed(value) => span(&[value]),
            Self::Pick(ref numbers) | Self::Keys { keys: ref numbers, .. } => span(numbers),
            Self::Random { min, max, integer } if min > max || integer && min.ceil() > max.floor() => {
                Err("has nothing to choose between its min and its max")
            }
            Self::Random { min, max, .. } => span(&[min, max]),
            Self::Stepped { steps: 0, .. } => Err("must have at least one step"),
            Self::Stepped { start, end, .. } => span(&[start, end]),
            Self::Tween { ref start, ref end, .. }
                if start.changes_over_life() || end.changes_over_life() =>
            {
                Err("must have a start and an end that do not change over life themselves")
            }
            Self::Tween { ref start, ref end, .. } => {
                span([start.extremes()?, end.extremes()?].as_flattened())
            }
        }
    }
}

/// Counts up to `steps`, and then starts again or counts back.
pub(super) fn step_of(number: u64, steps: u32, yoyo: bool) -> u32 {
    let steps = u64::from(steps.max(1));
    let period = if yoyo { (2 * steps - 2).max(1) } else { steps };
    let step = number % period;
    (if step < steps { step } else { period - step }) as u32
}

impl Interpolation {
    fn apply(self, keys: &[f64], progress: f64) -> f64 {
        let last = keys.len() - 1;
        let place = progress * last as f64;
        let index = (place as usize).min(last.saturating_sub(1));
        let (share, key) = (place - index as f64, |index: usize| keys[index.min(last)]);
        let (before, from, to, after) =
            (key(index.saturating_sub(1)), key(index), key(index + 1), key(index + 2));
        match self {
            Self::Linear => from + (to - from) * share,
            Self::CatmullRom => {
                let (rise, leaving, arriving) = (to - from, (to - before) / 2.0, (after - from) / 2.0);
                let bend = 3.0 * rise - 2.0 * leaving - arriving + share * (leaving + arriving - 2.0 * rise);
                from + share * (leaving + share * bend)
            }
            Self::Bezier => {
                // Horner's rule over the Bernstein polynomials.
                let (mut sum, mut weight) = (keys[0], 1.0);
                for (index, key) in keys.iter().enumerate().skip(1) {
                    weight *= progress * (last + 1 - index) as f64 / index as f64;
                    sum = sum * (1.0 - progress) + weight * key;
                }
                sum
            }
        }
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Fixed(value)
    }
}

impl From<Range<f64>> for Value {
    fn from(Range { start, end }: Range<f64>) -> Self {
        Self::Random { min: start, max: end, integer: false }
    }
}

impl From<RangeInclusive<i32>> for Value {
    fn from(range: RangeInclusive<i32>) -> Self {
        Self::Random { min: (*range.start()).into(), max: (*range.end()).into(), integer: true }
    }
}

impl<const N: usize> From<[f64; N]> for Value {
    fn from(choices: [f64; N]) -> Self {
        Self::Pick(choices.into())
    }
}

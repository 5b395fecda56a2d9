//! Numbers, which even in JSON exporters also write as strings.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, Unexpected, Visitor};

/// The number that some text gives for `key`.
pub(super) fn parse(key: &str, text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e9);
    number.ok_or_else(|| format!("`{key}` must be a number, not {:.40}", format!("{text:?}")))
}

/// Any finite number.
#[derive(Clone, Copy)]
pub(super) struct Number(pub f64);

/// A whole number of pixels, however it is spelled: `2`, `2.0` or `"2"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Number")]
pub(super) struct Pixels(pub u32);

impl TryFrom<Number> for Pixels {
    type Error = String;

    fn try_from(Number(number): Number) -> Result<Self, String> {
        let whole = number as u32;
        if f64::from(whole) == number {
            Ok(Self(whole))
        } else {
            Err(format!("{number} is not a whole number of pixels, zero or above"))
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor).map(Self)
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E>(self, number: f64) -> Result<f64, E> {
        Ok(number)
    }

    fn visit_i64<E>(self, number: i64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_u64<E>(self, number: u64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<f64, E> {
        serde_json::from_str(text).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}

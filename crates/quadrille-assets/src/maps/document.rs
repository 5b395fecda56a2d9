//! The ways of reading a document that only maps need.

use quadrille_scene::{Color, DVec2, dvec2};

use crate::document::FARTHEST;
pub(super) use crate::document::{Parsed, Value, Within};

impl Value {
    pub fn parse(bytes: &[u8]) -> Parsed<Self> {
        let text = text_of(bytes)?.trim_start();
        match text.chars().next() {
            Some('<') => super::xml::parse(text),
            Some('{') => Self::from_json(text),
            Some(_) => Err("it is neither XML nor JSON".into()),
            None => Err("it is empty".into()),
        }
    }

    pub fn point_or(&self, x: &str, y: &str, default: f64) -> Parsed<DVec2> {
        Ok(dvec2(self.number_or(x, default)?, self.number_or(y, default)?))
    }

    /// A whole number that must be there.
    pub fn whole(&self, key: &str) -> Parsed<u32> {
        if self.has(key) { self.whole_or(key, 0) } else { Err(format!("`{key}` is missing")) }
    }

    pub fn flag_or(&self, key: &str, default: bool) -> Parsed<bool> {
        match self.get(key) {
            Self::Null => Ok(default),
            value => value.as_flag().ok_or_else(|| format!("`{key}` must be true or false, not {value}")),
        }
    }

    /// A member that is a list of `N` numbers.
    pub fn numbers<const N: usize>(&self, key: &str) -> Parsed<[f64; N]> {
        let at = |index: usize| match self.get(key) {
            Self::Wholes(wholes) => wholes.get(index).map(|&whole| f64::from(whole)),
            Self::List(items) => items.get(index)?.as_number().filter(|number| number.abs() <= FARTHEST),
            _ => None,
        };
        let numbers = std::array::from_fn(|index| at(index).unwrap_or(f64::NAN));
        if numbers.iter().any(|number| number.is_nan()) {
            Err(format!("`{key}` must be {N} numbers"))
        } else {
            Ok(numbers)
        }
    }

    /// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
    pub fn color(&self, key: &str) -> Parsed<Option<Color>> {
        let text = self.text(key);
        let digits = text.trim().trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (0, _) => Ok(None),
            (6, Ok(rgb)) => Ok(Some(Color::hex(rgb))),
            (8, Ok(argb)) => Ok(Some(Color { a: (argb >> 24) as u8, ..Color::hex(argb) })),
            _ => Err(format!("`{key}` must be a colour, not {text:?}")),
        }
    }

    /// The one of `choices` that a member names. The first is the default.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Parsed<T> {
        let name = self.text(key);
        let found =
            if name.is_empty() { choices.first() } else { choices.iter().find(|(known, _)| *known == name) };
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let known: Vec<_> = choices.iter().map(|(known, _)| *known).collect();
            format!("`{key}` is {name:?}, and only these are supported: {}", known.join(", "))
        })
    }
}

pub(super) fn text_of(bytes: &[u8]) -> Parsed<&str> {
    Ok(str::from_utf8(bytes).within("it is not UTF-8 text")?.trim_start_matches('\u{feff}'))
}

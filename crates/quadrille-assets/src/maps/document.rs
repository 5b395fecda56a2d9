//! A map file as a tree in the shape of its JSON form, and ways to read it that forgive spelling.
//!
//! XML is read into the same shape, so each format is interpreted once. Unlike `serde_json::Value`, an
//! array of tile ids takes four bytes for each.

use std::fmt::{self, Display};

use quadrille_scene::{Color, DVec2, dvec2};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// A result whose error says what is wrong, and gains where as it is passed up.
pub(super) type Parsed<T> = Result<T, String>;

/// No length in a map is greater than this.
const FARTHEST: f64 = 1e15;

pub(super) trait Within<T> {
    fn within(self, place: impl Display) -> Parsed<T>;
}

impl<T, E: Display> Within<T> for Result<T, E> {
    fn within(self, place: impl Display) -> Parsed<T> {
        self.map_err(|cause| format!("{place}: {cause}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    /// A list of nothing but whole numbers that fit.
    Wholes(Vec<u32>),
    List(Vec<Value>),
    Object(Vec<(Box<str>, Value)>),
}

impl Value {
    pub fn parse(bytes: &[u8]) -> Parsed<Self> {
        let text = text_of(bytes)?.trim_start();
        match text.chars().next() {
            Some('<') => super::xml::parse(text),
            Some('{') => serde_json::from_str(text).within("it is not well-formed JSON"),
            Some(_) => Err("it is neither XML nor JSON".into()),
            None => Err("it is empty".into()),
        }
    }

    /// A member, or null.
    pub fn get(&self, key: &str) -> &Self {
        self.members().find(|(name, _)| *name == key).map_or(&Self::Null, |(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        *self.get(key) != Self::Null
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        let members = if let Self::Object(members) = self { members.as_slice() } else { &[] };
        members.iter().map(|(name, value)| (&**name, value))
    }

    /// The items of a member that lists objects.
    pub fn list(&self, key: &str) -> Parsed<&[Self]> {
        match self.get(key) {
            Self::List(items) => Ok(items),
            Self::Null => Ok(&[]),
            Self::Wholes(none) if none.is_empty() => Ok(&[]),
            _ => Err(format!("`{key}` must be a list")),
        }
    }

    /// A member's text, which is empty if it has none.
    pub fn text(&self, key: &str) -> &str {
        if let Self::Text(text) = self.get(key) { text } else { "" }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub fn number_or(&self, key: &str, default: f64) -> Parsed<f64> {
        match self.get(key) {
            Self::Null => Ok(default),
            value => {
                let number = value.as_number().filter(|number| number.abs() <= FARTHEST);
                number.ok_or_else(|| format!("`{key}` must be a number, not {value}"))
            }
        }
    }

    pub fn point_or(&self, x: &str, y: &str, default: f64) -> Parsed<DVec2> {
        Ok(dvec2(self.number_or(x, default)?, self.number_or(y, default)?))
    }

    pub fn whole_or<T: TryFrom<i64> + Into<f64>>(&self, key: &str, default: T) -> Parsed<T> {
        let number = self.number_or(key, default.into())?;
        let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        whole.ok_or_else(|| format!("`{key}` cannot be {number}"))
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

    pub fn as_flag(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Text(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Self::Text(text) if text.eq_ignore_ascii_case("false") => Some(false),
            other => other.as_number().map(|number| number != 0.0),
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

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(number) => write!(f, "{number:e}"),
            Self::Text(text) => write!(f, "\"{text:.40}\""),
            Self::Wholes(_) | Self::List(_) => f.write_str("a list"),
            Self::Object(_) => f.write_str("an object"),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut wholes = Vec::new();
        while let Some(item) = items.next_element()? {
            match item {
                Value::Number(number) if f64::from(number as u32) == number => wholes.push(number as u32),
                other => {
                    let mut list: Vec<_> =
                        wholes.into_iter().map(|whole| Value::Number(whole.into())).collect();
                    list.push(other);
                    while let Some(item) = items.next_element()? {
                        list.push(item);
                    }
                    return Ok(Value::List(list));
                }
            }
        }
        Ok(Value::Wholes(wholes))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = entries.next_entry()? {
            members.push(member);
        }
        members.shrink_to_fit();
        Ok(Value::Object(members))
    }
}

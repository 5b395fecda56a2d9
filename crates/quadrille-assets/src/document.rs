//! A file as a tree in the shape of its JSON form, and ways to read it that forgive spelling.
//!
//! Its other forms are read into the same shape, so each format is interpreted once. Unlike
//! `serde_json::Value`, an array of tile ids takes four bytes for each.

use std::fmt::{self, Display};

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// A result whose error says what is wrong, and gains where as it is passed up.
pub(crate) type Parsed<T> = Result<T, String>;

/// No length in a file is greater than this.
pub(crate) const FARTHEST: f64 = 1e15;

pub(crate) trait Within<T> {
    fn within(self, place: impl Display) -> Parsed<T>;
}

impl<T, E: Display> Within<T> for Result<T, E> {
    fn within(self, place: impl Display) -> Parsed<T> {
        self.map_err(|cause| format!("{place}: {cause}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Value {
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
    pub fn from_json(text: &str) -> Parsed<Self> {
        serde_json::from_str(text).within("it is not well-formed JSON")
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

    pub fn whole_or<T: TryFrom<i64> + Into<f64>>(&self, key: &str, default: T) -> Parsed<T> {
        let number = self.number_or(key, default.into())?;
        let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        whole.ok_or_else(|| format!("`{key}` cannot be {number}"))
    }

    pub fn as_flag(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Text(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Self::Text(text) if text.eq_ignore_ascii_case("false") => Some(false),
            other => other.as_number().map(|number| number != 0.0),
        }
    }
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

use std::collections::BTreeMap;

use crate::Color;

/// Values that a game attaches to a tile, a layer, an object or a map, by name.
pub type Properties = BTreeMap<String, Property>;

/// One custom value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Property {
    /// A value that was left unset.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number, or the id of an object.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, a path, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// Values in order.
    List(Vec<Property>),
    /// Values by name, such as the members of a class.
    Group(Properties),
}

impl Property {
    /// The value, if it is true or false.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = *self { Some(value) } else { None }
    }

    /// The value, if it is a number of either kind.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(value) = self { Some(value) } else { None }
    }
}

macro_rules! conversions {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Property {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(bool => Bool, i32 => Int, i64 => Int, f64 => Float, &str => Text, String => Text, Color => Color);

//! What uniforms are set to.

use glam::{DVec2, Vec2};

use super::{ShaderError, Uniform};
use crate::shading::MAX_NUMBERS;
use crate::{Color, Texture};

/// A shader is given whole numbers as floats, which hold them up to this.
const GREATEST_WHOLE: f64 = (1 << 24) as f64;
/// A renderer passes over a filter with numbers much greater than this.
const GREATEST: f64 = 1e12;

/// A number, a `bool`, a vector, an array or slice of numbers or of `bool`s, a [`Color`] or a [`Texture`].
///
/// A matrix is its columns in turn, and an array its items. A colour is straight, and fills a `vec4f` or a `vec3f`.
#[derive(Clone, Debug)]
pub struct UniformValue {
    kind: Kind,
    numbers: [f64; MAX_NUMBERS],
    len: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Numbers,
    Switches,
    Color,
    Texture(Option<Texture>),
}

impl UniformValue {
    fn new(kind: Kind, given: impl IntoIterator<Item = f64>) -> Self {
        let mut value = Self { kind, numbers: [0.0; _], len: 0 };
        for (place, number) in value.numbers.iter_mut().zip(given) {
            (*place, value.len) = (number, value.len + 1);
        }
        value
    }

    pub(super) fn texture_for(self, uniform: &Uniform) -> Result<Option<Texture>, ShaderError> {
        if let Kind::Texture(texture) = self.kind {
            Ok(texture)
        } else {
            Err(wrong(uniform, "a texture".into()))
        }
    }

    pub(super) fn numbers_for(&self, uniform: &Uniform) -> Result<&[f64], ShaderError> {
        let &Uniform { type_name, width, .. } = uniform;
        let is_color = self.kind == Kind::Color && ["vec3<f32>", "vec4<f32>"].contains(&type_name);
        let numbers = &self.numbers[..if is_color { width } else { self.len }];
        let (kind, range, noun) = match () {
            _ if type_name.contains("bool") => (Kind::Switches, 0.0..=1.0, "true or false"),
            _ if type_name.contains("u32") => {
                (Kind::Numbers, 0.0..=GREATEST_WHOLE, "whole, from 0 to 16777216")
            }
            _ if type_name.contains("i32") => {
                (Kind::Numbers, -GREATEST_WHOLE..=GREATEST_WHOLE, "whole, within 16777216 of 0")
            }
            _ => (Kind::Numbers, -GREATEST..=GREATEST, "a number within 1e12 of 0"),
        };
        let fits =
            |number: &f64| range.contains(number) && (type_name.contains("f32") || number.fract() == 0.0);
        if (is_color || self.kind == kind) && numbers.len() == width && numbers.iter().all(fits) {
            return Ok(numbers);
        }
        Err(wrong(
            uniform,
            if width == 1 { format!("one value, {noun}") } else { format!("{width} values, each {noun}") },
        ))
    }
}

fn wrong(&Uniform { name, type_name, .. }: &Uniform, expected: String) -> ShaderError {
    ShaderError::WrongValue { name, type_name, expected }
}

macro_rules! scalars {
    ($($type:ty: $kind:ident),*) => {$(
        impl From<$type> for UniformValue {
            fn from(value: $type) -> Self {
                [value].into()
            }
        }

        impl<const N: usize> From<[$type; N]> for UniformValue {
            fn from(values: [$type; N]) -> Self {
                values[..].into()
            }
        }

        impl From<&[$type]> for UniformValue {
            fn from(values: &[$type]) -> Self {
                Self::new(Kind::$kind, values.iter().map(|&value| value.into()))
            }
        }
    )*};
}

scalars!(f64: Numbers, f32: Numbers, i32: Numbers, u32: Numbers, bool: Switches);

impl From<DVec2> for UniformValue {
    fn from(vector: DVec2) -> Self {
        vector.to_array().into()
    }
}

impl From<Vec2> for UniformValue {
    fn from(vector: Vec2) -> Self {
        vector.to_array().into()
    }
}

impl From<Color> for UniformValue {
    fn from(color: Color) -> Self {
        Self::new(Kind::Color, color.to_floats().map(f64::from))
    }
}

impl From<&Texture> for UniformValue {
    fn from(texture: &Texture) -> Self {
        Some(texture).into()
    }
}

impl From<Option<&Texture>> for UniformValue {
    fn from(texture: Option<&Texture>) -> Self {
        Self::new(Kind::Texture(texture.cloned()), [])
    }
}

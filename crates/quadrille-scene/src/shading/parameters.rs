//! A filter's struct is its one description: its defaults, its numbers for a shader, its TypeScript class and its page
//! in the manual all come from that.

use glam::DVec2;

use super::inputs::{FIRST_NUMBER, FIRST_TEXTURE};
use super::{Formula, Inputs};
use crate::{BlendMode, Color, ColorMatrix, Filters, Texture};

/// A length for each axis. In TypeScript one number can stand for both.
pub type Pair = DVec2;

/// A struct of parameters, as it was written.
#[derive(Debug)]
pub struct Description {
    /// The struct's name.
    pub name: &'static str,
    /// Its documentation, line by line.
    pub docs: &'static [&'static str],
    /// Its fields, in order.
    pub fields: &'static [FieldDescription],
}

/// One field of a [`Description`].
#[derive(Debug)]
pub struct FieldDescription {
    /// The field's name.
    pub name: &'static str,
    /// The name of its type.
    pub type_name: &'static str,
    /// Its documentation, line by line.
    pub docs: &'static [&'static str],
    /// The variants of an enum.
    pub choices: &'static [Choice],
    /// How many numbers it has.
    pub numbers: usize,
    /// How many textures.
    pub textures: usize,
}

/// A variant of an enum that [`choices!`](crate::choices) declared.
#[derive(Debug)]
pub struct Choice {
    /// The variant's name.
    pub name: &'static str,
    /// Its documentation, line by line.
    pub docs: &'static [&'static str],
}

/// A struct that [`parameters!`](crate::parameters) declared.
pub trait Parameters: Default {
    /// How it was written.
    const DESCRIPTION: Description;
    /// Appends the numbers and textures of each field.
    fn write_fields<'a>(&'a self, inputs: &mut Inputs<'a>);
}

/// What a field of [`Parameters`] can be.
pub trait Field {
    /// How many numbers it writes.
    const NUMBERS: usize;
    /// How many textures.
    const TEXTURES: usize = 0;
    /// The variants of an enum, whose number is its place among them.
    const CHOICES: &'static [Choice] = &[];
    /// Appends its numbers and textures.
    fn write<'a>(&'a self, inputs: &mut Inputs<'a>);
}

/// Hands out formulas for [`Inputs`], in the order that they are written.
#[derive(Default)]
pub struct Places {
    numbers: usize,
    textures: usize,
}

impl Places {
    /// The next numbers.
    pub fn numbers(&mut self, count: usize) -> Formula {
        self.numbers += count;
        Formula::inputs(FIRST_NUMBER + self.numbers - count..FIRST_NUMBER + self.numbers)
    }

    /// The places of the next textures, each of four numbers. The width of one that is missing is zero.
    pub fn textures(&mut self, count: usize) -> Formula {
        self.textures += count;
        Formula::inputs(FIRST_TEXTURE + 4 * (self.textures - count)..FIRST_TEXTURE + 4 * self.textures)
    }

    /// The next field's numbers, and then its textures.
    pub fn field<F: Field>(&mut self) -> Formula {
        self.numbers(F::NUMBERS).and(self.textures(F::TEXTURES))
    }
}

macro_rules! numeric_fields {
    ($($type:ty: $count:literal, $numbers:expr;)*) => {$(
        impl Field for $type {
            const NUMBERS: usize = $count;

            fn write<'a>(&'a self, inputs: &mut Inputs<'a>) {
                let numbers: fn(&Self) -> [f64; $count] = $numbers;
                inputs.push(&numbers(self));
            }
        }
    )*};
}

numeric_fields! {
    f64: 1, |&number| [number];
    u32: 1, |&count| [count.into()];
    bool: 1, |&is_set| [is_set.into()];
    DVec2: 2, DVec2::to_array;
    Color: 4, |color| color.to_bytes().map(|byte| f64::from(byte) / 255.0);
    BlendMode: 1, |&mode| [f64::from(mode as u8)];
    ColorMatrix: 20, |matrix| {
        let rows = matrix.effective_rows();
        std::array::from_fn(|at| rows[at / 5][at % 5].into())
    };
    Filters: 0, |_| [];
}

impl<T: Field, const N: usize> Field for [T; N] {
    const NUMBERS: usize = N * T::NUMBERS;
    const TEXTURES: usize = N * T::TEXTURES;

    fn write<'a>(&'a self, inputs: &mut Inputs<'a>) {
        self.iter().for_each(|item| item.write(inputs));
    }
}

impl Field for Option<Texture> {
    const NUMBERS: usize = 0;
    const TEXTURES: usize = 1;

    fn write<'a>(&'a self, inputs: &mut Inputs<'a>) {
        inputs.push_texture(self.as_ref());
    }
}

/// Declares structs of [`Parameters`](crate::shading::Parameters), each field with its default.
#[macro_export]
macro_rules! parameters {
    ($(
        $(#[doc = $doc:literal])*
        $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $type:ty = $default:expr,)* }
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {$(
            $(#[doc = $field_doc])*
            #[doc = concat!("\n\nBy default `", stringify!($default), "`.")]
            pub $field: $type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::shading::Parameters for $name {
            const DESCRIPTION: $crate::shading::Description = $crate::shading::Description {
                name: stringify!($name),
                docs: &[$($doc),*],
                fields: &[$($crate::shading::FieldDescription {
                    name: stringify!($field),
                    type_name: stringify!($type),
                    docs: &[$($field_doc),*],
                    choices: <$type as $crate::shading::Field>::CHOICES,
                    numbers: <$type as $crate::shading::Field>::NUMBERS,
                    textures: <$type as $crate::shading::Field>::TEXTURES,
                }),*],
            };

            fn write_fields<'a>(&'a self, inputs: &mut $crate::shading::Inputs<'a>) {
                $($crate::shading::Field::write(&self.$field, inputs);)*
            }
        }
    )*};
}

/// Declares enums that can be a [`Field`](crate::shading::Field). The first variant is the default.
#[macro_export]
macro_rules! choices {
    ($(
        $(#[doc = $doc:literal])*
        $name:ident { $(#[doc = $first_doc:literal])* $first:ident, $($(#[doc = $variant_doc:literal])* $variant:ident,)* }
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = $first_doc])*
            #[default]
            $first,
            $($(#[doc = $variant_doc])* $variant,)*
        }

        impl $crate::shading::Field for $name {
            const NUMBERS: usize = 1;
            const CHOICES: &'static [$crate::shading::Choice] = &[
                $crate::shading::Choice { name: stringify!($first), docs: &[$($first_doc),*] },
                $($crate::shading::Choice { name: stringify!($variant), docs: &[$($variant_doc),*] }),*
            ];

            fn write<'a>(&'a self, inputs: &mut $crate::shading::Inputs<'a>) {
                inputs.push(&[f64::from(*self as u8)]);
            }
        }
    )*};
}

/// Declares filters: the [`parameters!`] of each, and after `=>` its [`Draft`](crate::shading::Draft), in which each
/// field's name stands for its [`Formula`](crate::shading::Formula).
#[cfg(feature = "shading")]
#[macro_export]
macro_rules! shaded {
    ($(
        $(#[doc = $doc:literal])*
        $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $type:ty = $default:expr,)* } => $draft:block
    )*) => {$(
        $crate::parameters! {
            $(#[doc = $doc])*
            $name { $($(#[doc = $field_doc])* $field: $type = $default,)* }
        }

        impl $crate::shading::Shaded for $name {
            fn program(&self) -> &'static $crate::shading::Program {
                static PROGRAM: std::sync::LazyLock<&$crate::shading::Program> = std::sync::LazyLock::new(|| {
                    let mut places = $crate::shading::Places::default();
                    $(let $field = &places.field::<$type>();)*
                    $crate::shading::Draft::finish($draft, &[$((stringify!($field), $field.clone())),*])
                });
                *PROGRAM
            }

            fn write<'a>(&'a self, inputs: &mut $crate::shading::Inputs<'a>) {
                $crate::shading::Parameters::write_fields(self, inputs);
            }

            fn boxed(&self) -> Box<dyn $crate::shading::Shaded> {
                Box::new(self.clone())
            }
        }
    )*};
}

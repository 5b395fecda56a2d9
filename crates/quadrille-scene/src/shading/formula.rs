//! Arithmetic on a filter's parameters, kept as code for the [stack machine](super::evaluate).

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::machine::{op, share_repeats};

/// A number or a vector that follows from a filter's [inputs](super::Inputs). Operators work on each component, and a
/// single number stands for all.
#[derive(Clone, Debug, Default)]
pub struct Formula(Vec<Vec<f64>>);

impl From<f64> for Formula {
    fn from(number: f64) -> Self {
        Self(vec![vec![op::NUMBER as f64, number]])
    }
}

impl From<&Self> for Formula {
    fn from(formula: &Self) -> Self {
        formula.clone()
    }
}

macro_rules! unary {
    ($($(#[$doc:meta])* $name:ident: $op:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> Self {
            Self(self.0.iter().map(|code| [code, &[op::$op as f64][..]].concat()).collect())
        }
    )*};
}

impl Formula {
    /// The inputs at these places.
    pub fn inputs(places: std::ops::Range<usize>) -> Self {
        Self(places.map(|place| vec![(op::LOAD + place) as f64]).collect())
    }

    /// Its components, followed by those of another.
    pub fn and(&self, next: impl Into<Self>) -> Self {
        Self([self.0.clone(), next.into().0].concat())
    }

    /// How many components it has.
    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Some of its components.
    pub fn part(&self, components: std::ops::Range<usize>) -> Self {
        Self(self.0[components].to_vec())
    }

    /// Its first component.
    pub fn x(&self) -> Self {
        self.part(0..1)
    }

    /// Its second component.
    pub fn y(&self) -> Self {
        self.part(1..2)
    }

    unary! {
        /// Without its sign.
        abs: ABS,
        /// Rounded down.
        floor: FLOOR,
        /// Its square root.
        sqrt: SQRT,
        /// Its cosine.
        cos: COS,
        /// Its sine.
        sin: SIN,
    }

    /// Rounded up.
    pub fn ceil(&self) -> Self {
        -(-self).floor()
    }

    /// What it has above a whole number.
    pub fn fract(&self) -> Self {
        self - self.floor()
    }

    /// The cosine and the sine of an angle.
    pub fn direction(&self) -> Self {
        self.cos().and(self.sin())
    }

    /// The greater.
    pub fn max(&self, other: impl Into<Self>) -> Self {
        self.with(other.into(), op::MAX)
    }

    /// The lesser.
    pub fn min(&self, other: impl Into<Self>) -> Self {
        self.with(other.into(), op::MIN)
    }

    /// Held between two others.
    pub fn clamp(&self, low: impl Into<Self>, high: impl Into<Self>) -> Self {
        self.max(low).min(high)
    }

    /// 1 where it is the greater, and otherwise 0.
    pub fn exceeds(&self, other: impl Into<Self>) -> Self {
        other.into().with(self.clone(), op::LESS)
    }

    /// `then` where it is 1, and `otherwise` where it is 0.
    pub fn select(&self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        self * then + (1.0 - self) * otherwise
    }

    /// 1 where it is the number of this variant of an enum, and otherwise 0.
    pub fn is(&self, variant: u8) -> Self {
        (self - f64::from(variant)).abs().with(0.5.into(), op::LESS)
    }

    /// The sum of its components.
    pub fn sum(&self) -> Self {
        self.reduce(op::ADD)
    }

    /// The greatest of its components.
    pub fn greatest(&self) -> Self {
        self.reduce(op::MAX)
    }

    /// Its length as a vector.
    pub fn length(&self) -> Self {
        (self * self).sum().sqrt()
    }

    /// What [`evaluate`](super::evaluate) runs, to leave each component on the stack in turn.
    pub fn code(&self) -> Vec<f64> {
        share_repeats(&self.0.concat())
    }

    fn reduce(&self, op: usize) -> Self {
        let components = (0..self.width()).map(|at| self.part(at..at + 1));
        components.reduce(|all, next| all.with(next, op)).unwrap_or_default()
    }

    fn with(&self, other: Self, op: usize) -> Self {
        let at = |formula: &Self, at: usize| formula.0[at % formula.width()].clone();
        let component = |index| [at(self, index), at(&other, index), vec![op as f64]].concat();
        Self((0..self.width().max(other.width())).map(component).collect())
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident: $op:ident,)*) => {$(
        operators!(@for $trait $method $op Formula, &Formula);

        impl $trait<Formula> for f64 {
            type Output = Formula;

            fn $method(self, other: Formula) -> Formula {
                Formula::from(self).with(other, op::$op)
            }
        }

        impl $trait<&Formula> for f64 {
            type Output = Formula;

            fn $method(self, other: &Formula) -> Formula {
                Formula::from(self).with(other.clone(), op::$op)
            }
        }
    )*};
    (@for $trait:ident $method:ident $op:ident $($type:ty),*) => {$(
        impl<T: Into<Formula>> $trait<T> for $type {
            type Output = Formula;

            fn $method(self, other: T) -> Formula {
                self.with(other.into(), op::$op)
            }
        }
    )*};
}

operators! {
    Add add: ADD,
    Sub sub: SUBTRACT,
    Mul mul: MULTIPLY,
    Div div: DIVIDE,
}

impl Neg for &Formula {
    type Output = Formula;

    fn neg(self) -> Formula {
        0.0 - self
    }
}

impl Neg for Formula {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shading::machine::geometry_read_by;
    use crate::shading::{Inputs, Places, evaluate};

    #[test]
    fn code_gives_what_its_formula_says() {
        let mut inputs = Inputs::default();
        inputs.push(&[3.0, -4.0, 0.5]);
        let mut places = Places::default();
        let (way, angle) = (places.numbers(2), places.numbers(1));
        let formula = way.length().and(10.0 - &way / 2.0).and(way.abs().greatest()).and(way.clamp(-1.0, 2.0));
        let formula =
            formula.and(way.exceeds(0.0)).and((&way * 0.3).fract()).and(angle.ceil()).and(angle.direction());
        let expected =
            [5.0, 8.5, 12.0, 4.0, 2.0, -1.0, 1.0, 0.0, 0.9, 0.8, 1.0, 0.5f64.cos(), 0.5f64.sin(), 0.0];
        for (found, expected) in evaluate(&formula.code(), &inputs).iter().zip(expected) {
            assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
        }
    }

    #[test]
    fn what_is_used_again_is_worked_out_once() {
        let mut inputs = Inputs::default();
        inputs.push(&[1.5]);
        let doubled = (0..10).fold(Places::default().numbers(1), |sum, _| &sum + &sum);
        let code = doubled.and(&doubled * 2.0).code();
        assert!(code.len() < 40, "{code:?}");
        assert_eq!(evaluate(&code, &inputs)[..3], [1536.0, 3072.0, 0.0]);
    }

    #[test]
    fn a_literal_is_not_taken_for_an_input() {
        let load = Formula::inputs(3..4).code();
        assert_eq!(geometry_read_by(&load), 1 << 3);
        assert_eq!(geometry_read_by(&Formula::from(load[0]).code()), 0);
        assert_eq!(geometry_read_by(&Formula::from(0.0).and(Formula::inputs(3..4)).code()), 1 << 3);
    }
}

//! A program together with values for its parameters.

use std::any::Any;
use std::fmt;

use glam::DVec2;

use super::{Footprint, Geometry, Inputs, Program};
use crate::Texture;

/// The parameters of a filter that a [`Program`] draws. [`shaded!`](crate::shaded) implements it.
pub trait Shaded: Any + Send + Sync {
    /// What draws it.
    fn program(&self) -> &'static Program;
    /// Appends its numbers and textures.
    fn write<'a>(&'a self, inputs: &mut Inputs<'a>);
    /// A copy.
    fn boxed(&self) -> Box<dyn Shaded>;
}

/// Any [`Shaded`] filter.
pub struct Shading(Box<dyn Shaded>);

impl Shading {
    /// Hides the type of `parameters`.
    pub fn new(parameters: impl Shaded) -> Self {
        Self(Box::new(parameters))
    }

    /// What draws it.
    #[inline]
    pub fn program(&self) -> &'static Program {
        self.0.program()
    }

    /// Its parameters, if they are of this type.
    pub fn parameters<T: Shaded>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// The same, to edit.
    pub fn parameters_mut<T: Shaded>(&mut self) -> Option<&mut T> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }

    /// What its formulas read, in a frame of this size in units.
    pub fn inputs(&self, frame: DVec2) -> Inputs<'_> {
        let mut inputs = Inputs::default();
        self.0.write(&mut inputs);
        inputs.set(Geometry::Size, &frame.to_array());
        inputs
    }

    /// What it reads and covers, in a frame of this size in units.
    #[inline(never)]
    pub fn footprint(&self, frame: DVec2) -> Footprint {
        self.program().footprint(&self.inputs(frame)).unwrap_or_default()
    }
}

impl<T: Shaded> From<T> for Shading {
    fn from(parameters: T) -> Self {
        Self::new(parameters)
    }
}

impl Clone for Shading {
    fn clone(&self) -> Self {
        Self(self.0.boxed())
    }
}

impl PartialEq for Shading {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (self.inputs(DVec2::ZERO), other.inputs(DVec2::ZERO));
        std::ptr::eq(self.program(), other.program())
            && own.numbers() == others.numbers()
            && own.textures() == others.textures()
    }
}

impl fmt::Debug for Shading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name =
            self.program().stages().last().and_then(|stage| stage.snippet).map_or("", |last| last.name);
        write!(f, "{name}{:?}", self.inputs(DVec2::ZERO).numbers())
    }
}

/// Parameters with no type of their own.
#[derive(Clone, Debug)]
pub struct Values {
    /// What draws them.
    pub program: &'static Program,
    /// All the numbers, in order.
    pub numbers: Vec<f64>,
    /// All the textures.
    pub textures: Vec<Option<Texture>>,
}

impl Shaded for Values {
    fn program(&self) -> &'static Program {
        self.program
    }

    fn write<'a>(&'a self, inputs: &mut Inputs<'a>) {
        inputs.push(&self.numbers);
        self.textures.iter().for_each(|texture| inputs.push_texture(texture.as_ref()));
    }

    fn boxed(&self) -> Box<dyn Shaded> {
        Box::new(self.clone())
    }
}

//! What a renderer is told of a filter. Programs last as long as the process, as compiled shaders do.

use glam::{DVec2, dvec2};

use super::machine::geometry_read_by;
use super::{Geometry, Inputs, evaluate};
use crate::Rect;

/// What a snippet reads of its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reads {
    /// Its own pixel.
    Own,
    /// One other place.
    Displaced,
    /// Any number of places.
    Around,
    /// Nothing: it is the blend mode of the snippet that follows it.
    Mode,
}

/// Shader functions with names that no other snippet has, so that any run of them can be joined as text.
///
/// They are `{name}_warp(point, …)` if it displaces, and `{name}_shade(color, point, …)` if it shades. Their further
/// arguments are its parameters, each a vector of four.
#[derive(Clone, Copy, Debug)]
pub struct Snippet {
    /// What all its names begin with.
    pub name: &'static str,
    /// What it reads of its input.
    pub reads: Reads,
    /// Whether it has a `shade`.
    pub shades: bool,
    /// Whether it may change places with a neighbour that also may: a colour filter is then put off until after a
    /// displaced read. That is exact only where the filter is linear.
    pub commutes: bool,
    /// Whether its `shade` takes the place in the frame.
    pub uses_point: bool,
    /// Whether it reads a second picture.
    pub uses_other: bool,
    /// Whether that holds the filter's textures, each at its own size.
    pub looks_up: bool,
    /// How many vectors it takes.
    pub parameters: u8,
    /// Its text. A build may leave out the language that it has no use for.
    pub wgsl: &'static str,
    /// The same in GLSL ES 3.00.
    pub glsl: &'static str,
}

/// One pass of a filter.
///
/// Each reads the result of the one before it, or at first the filter's input. The last is at full size, and can be
/// joined to the filters after it. If that one takes a second picture, it reads the filter's input after all, and the
/// second is the result of the stage before; or if there is none, the first texture, stretched over the frame.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// `None` is a Gaussian blur, whose parameters are its standard deviations in units.
    pub snippet: Option<&'static Snippet>,
    /// Code for the side of its texels in pixels. At zero the stage is passed over, and below that the filter
    /// refuses its textures.
    pub texel: &'static [f64],
    /// Code for the snippet's parameters.
    pub parameters: &'static [f64],
}

/// A kind of filter.
#[derive(Debug)]
pub struct Program {
    footprint: &'static [f64],
    stages: Vec<Stage>,
    uses_box: bool,
    is_animated: bool,
}

/// What a filter reads and covers, in the units of its frame and from that frame's corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footprint {
    /// How far it carries a pixel.
    pub reach: DVec2,
    /// Where any pixel may be read by any other.
    pub mixes: Rect,
    /// A place that every pixel reads toward, and never past.
    pub toward: Option<DVec2>,
    /// Whether it may draw anywhere in its frame, even over nothing.
    pub fills: bool,
    /// Whether it stays within its frame, as if the outermost pixels went on for ever.
    pub clamps: bool,
}

impl Program {
    /// `footprint` is code for the fields of a [`Footprint`], in order. A [`Draft`](super::Draft) writes all this.
    pub fn new(footprint: &'static [f64], stages: Vec<Stage>) -> &'static Self {
        let (mut read, mut uses_point) = (geometry_read_by(footprint), false);
        for stage in &stages {
            read |= geometry_read_by(stage.texel) | geometry_read_by(stage.parameters);
            uses_point |= stage.snippet.is_some_and(|snippet| snippet.uses_point);
        }
        // The size, the sides and the corner come first.
        let uses_box = uses_point || read.trailing_zeros() < Geometry::Corner.places().end as u32;
        let is_animated = read >> Geometry::Time.places().start & 1 != 0;
        Box::leak(Box::new(Self { footprint, stages, uses_box, is_animated }))
    }

    /// Its passes, in order.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The code of its footprint.
    pub fn footprint_code(&self) -> &'static [f64] {
        self.footprint
    }

    /// Whether it depends on where its frame's sides are, and not only on the frame's scale and direction.
    pub fn uses_box(&self) -> bool {
        self.uses_box
    }

    /// Whether it depends on the clock.
    pub fn is_animated(&self) -> bool {
        self.is_animated
    }

    /// Whether it gives each pixel a colour from its own alone, unless its footprint says that it fills.
    pub fn is_per_pixel(&self) -> bool {
        matches!(self.stages[..], [Stage { snippet: Some(Snippet { reads: Reads::Own, .. }), .. }])
    }

    /// `None` if some number is not finite, in which case the filter does nothing.
    pub fn footprint(&self, inputs: &Inputs<'_>) -> Option<Footprint> {
        let outputs = evaluate(self.footprint, inputs);
        let size: f64 = outputs[..8].iter().chain(inputs.numbers()).map(|number| number.abs()).sum();
        let pair = |at: usize| dvec2(outputs[at], outputs[at + 1]);
        (size < 1e15).then(|| Footprint {
            reach: pair(0),
            mixes: Rect { min: pair(2), max: pair(4) },
            toward: (outputs[8] != 0.0).then(|| pair(6)),
            fills: outputs[9] != 0.0,
            clamps: outputs[10] != 0.0,
        })
    }
}

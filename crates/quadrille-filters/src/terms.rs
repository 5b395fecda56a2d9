//! The types and formulas that several filters share.

use quadrille_scene::Edges;
use quadrille_scene::shading::{Formula, Geometry};

/// A number for each of four channels. In TypeScript one can stand for all.
pub type Channels = [f64; 4];
/// A switch for each of red, green, blue and alpha. In TypeScript one can stand for the first three.
pub type Switches = [bool; 4];
/// Multipliers of red, green, blue and alpha.
pub type Gains = [f64; 4];
/// Three rows of three.
pub type Matrix3 = [[f64; 3]; 3];

/// The frame's width and height, in units.
pub fn frame_size() -> Formula {
    Geometry::Size.formula()
}

/// The most pixels to a unit.
pub fn density() -> Formula {
    Geometry::Density.formula() * Geometry::Texel.formula()
}

/// The pixels to a unit along each axis of the frame.
pub fn axis_densities() -> Formula {
    let axes = Geometry::Axes.formula() * Geometry::Texel.formula();
    axes.part(0..2).length().and(axes.part(2..4).length())
}

pub fn time() -> Formula {
    Geometry::Time.formula()
}

pub fn is_clamped(edges: &Formula) -> Formula {
    edges.is(Edges::Clamp as u8)
}

/// 1 if a texture is there, and otherwise 0.
pub fn is_given(texture: &Formula) -> Formula {
    texture.part(2..3).exceeds(0.0)
}

pub fn premultiplied(color: &Formula) -> Formula {
    color.part(0..3).and(1.0) * color.part(3..4)
}

/// The slope of a ramp of this width, which may be a step.
pub fn sharpness(width: impl Into<Formula>) -> Formula {
    1.0 / width.into().max(1e-6)
}

/// How far the frame's farthest sides are from a place in it, in units.
pub fn farthest_from(place: &Formula) -> Formula {
    ((place - 0.5).abs() + 0.5) * frame_size()
}

/// What a point's way from the middle is multiplied by, to run from -0.5 to 0.5 across the frame in a direction.
pub fn across_frame(direction: &Formula) -> Formula {
    direction * frame_size() / (direction * frame_size()).abs().sum().max(1e-6)
}

/// A seed that is another `rate` times a second. It is worked out in 64 bits, so it is as good after a month.
pub fn changing(seed: &Formula, rate: &Formula) -> Formula {
    const SEEDS: f64 = 1_048_576.0;
    ((seed + (time() * rate).floor() * 7.0) / SEEDS).fract() * SEEDS
}

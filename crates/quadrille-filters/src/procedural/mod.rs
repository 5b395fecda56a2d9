//! Gradients and noise.
//!
//! A *generator* is a filter that multiplies its input by a picture of its own. Over white, as a `Procedural` node or
//! a `ShaderTexture` has it, that is the picture; on any other node it colours what the node draws. Places are
//! fractions of the frame. Hashes are of integers, so every GPU gives the picture that a [`Probe`] gives on the CPU.

mod band;
mod gradients;
mod noises;
mod ramp;
mod twins;

pub use band::{BandCurve, BandSpace, ColorBand};
pub use gradients::{Gradient, GradientMap, GradientRepeat, GradientShape};
pub use noises::{
    Axes3, Axes4, CellMode, CellNoise2d, CellNoise3d, CellNoise4d, SimplexNoise2d, SimplexNoise3d,
    WhiteNoise, WhiteNoiseMode,
};
pub use ramp::{ColorRamp, MAX_SPLIT_STEPS};
pub use twins::{Generator, Probe};

/// Calls a macro with the type of every generator, in the order of the manual.
#[macro_export]
macro_rules! every_generator {
    ($call:ident) => {
        $crate::every_generator!(@with $call
            Gradient WhiteNoise CellNoise2d CellNoise3d CellNoise4d SimplexNoise2d SimplexNoise3d
        )
    };
    (@with $call:ident $($name:ident)*) => {
        $call!($($crate::procedural::$name),*)
    };
}

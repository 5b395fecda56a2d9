//! Quadrille's library of filters.
//!
//! Each is a struct of parameters, which any list of filters takes, and a shader or a few in `shaders`. After the
//! struct's `=>` stands what the filter reads, and how its shaders' numbers follow from its fields. That is
//! [data](quadrille_scene::shading), so a renderer needs no code for any of them.
//!
//! A filter works in a *frame*. That of a node's own filters is its box, so lengths are in the node's units and turn
//! and scale with it. That of screen filters is the viewport. Places are fractions of the frame.

mod blurs;
mod colors;
mod distortions;
mod highlights;
mod kernels;
mod levels;
mod mosaics;
mod normals;
pub mod procedural;
mod reveals;
mod screens;
mod terms;

pub use blurs::{Bokeh, MotionBlur, RadialBlur, ZoomBlur};
pub use colors::{Adjustment, ColorLookup, ColorReplace, CombineColorMatrix, Hsl};
pub use distortions::{Displacement, RgbSplit, Shockwave, Twist};
pub use highlights::{Bloom, BloomMode, Godrays, Shine};
pub use kernels::{Convolution, Outline, Shadow};
pub use levels::{ColorKey, Quantize, QuantizeMode, Threshold};
pub use mosaics::{Blocky, Pixelate};
pub use normals::{ImageLight, NormalTools, PanoramaBlur};
pub use reveals::{MaskFigure, MaskFit, MaskShape, Wipe};
pub use screens::{Crt, FilmGrain, Glitch, GlitchFill};
pub use terms::{Channels, Gains, Matrix3, Switches};

/// What the build script made of each shader.
mod shaders {
    use quadrille_scene::shading::{Reads, Snippet, Translation};

    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

/// Calls a macro with the type of every filter of the library, in the order of the manual.
#[macro_export]
macro_rules! every_filter {
    ($call:ident) => {
        $crate::every_filter!(@with $call
            Adjustment Hsl ColorLookup ColorReplace CombineColorMatrix Threshold Quantize ColorKey
            MotionBlur ZoomBlur RadialBlur Bokeh Blocky Pixelate Convolution Outline Shadow
            Displacement Twist Shockwave RgbSplit Glitch Crt FilmGrain Bloom Shine Godrays Wipe MaskShape
            NormalTools ImageLight PanoramaBlur
        )
    };
    (@with $call:ident $($name:ident)*) => {
        $call!($($crate::$name),*)
    };
}

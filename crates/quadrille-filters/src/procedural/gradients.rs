//! What looks colours up in a ramp.

use quadrille_scene::shading::Draft;
use quadrille_scene::{DVec2, choices, shaded};

use super::ColorRamp;
use crate::shaders::{GRADIENT, GRADIENT_MAP};
use crate::terms::{Gains, frame_size};

shaded! {
    /// A ramp, laid along a vector.
    Gradient {
        /// Its colours.
        ramp: ColorRamp = ColorRamp::default(),
        /// How they lie about the vector.
        shape: GradientShape = GradientShape::Linear,
        /// Where the vector starts.
        start: DVec2 = DVec2::ZERO,
        /// From there to the end of the ramp, in fractions of the frame.
        vector: DVec2 = DVec2::X,
        /// Slides the colours toward the end, in lengths of the ramp.
        offset: f64 = 0.0,
        /// What lies beyond the ends.
        repeat: GradientRepeat = GradientRepeat::Extend,
        /// Keeps circles round and angles true in a frame that is not square.
        keep_aspect: bool = false,
        /// Hides the steps between levels with interleaved gradient noise.
        dither: bool = false,
    } => {
        let scale = keep_aspect.select(frame_size(), 1.0);
        let way = vector * &scale;
        let inverse = scale / (&way * &way).sum().max(1e-12);
        let repeats = repeat.exceeds(f64::from(GradientRepeat::Truncate as u8));
        let stage = GRADIENT
            .stage()
            .with("along", &way * &inverse)
            .with("across", (-way.y()).and(way.x()) * inverse)
            .with("offset", offset - (offset / 2.0).floor() * 2.0 * repeats)
            .with("shape", shape + 0.5)
            .with("repeat", repeat + 0.5);
        Draft::new([stage])
    }

    /// Looks each pixel's brightness up in a ramp.
    GradientMap {
        /// The colours, from dark to light.
        ramp: ColorRamp = ColorRamp::default(),
        /// What red, green, blue and alpha each add to the brightness.
        weights: Gains = [0.3, 0.6, 0.1, 0.0],
        /// Is added to the brightness.
        offset: f64 = 0.0,
        /// How much of the change is made.
        amount: f64 = 1.0,
        /// Without this, a translucent pixel counts as darker.
        unpremultiply: bool = true,
        /// Hides the steps between the ramp's levels with interleaved gradient noise.
        dither: bool = false,
    } => {
        Draft::new([GRADIENT_MAP.stage()])
    }
}

choices! {
    /// How the colours of a [`Gradient`] lie about its vector.
    GradientShape {
        /// In lines across it.
        Linear,
        /// The same, mirrored at its start.
        Bilinear,
        /// In rings about its start.
        Radial,
        /// By the angle from it either way, to half a turn.
        ConicSymmetric,
        /// By the angle from it clockwise, to a whole turn.
        ConicAsymmetric,
    }

    /// What a [`Gradient`] has beyond the ends of its ramp.
    GradientRepeat {
        /// The colours of the ends.
        Extend,
        /// Nothing.
        Truncate,
        /// The ramp again.
        Sawtooth,
        /// The ramp backward and forward in turn.
        Triangular,
    }
}

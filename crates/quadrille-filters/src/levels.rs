//! Filters that cut colour off at some level.

use quadrille_scene::shading::Draft;
use quadrille_scene::{Color, choices, shaded};

use crate::shaders::{KEY, QUANTIZE, THRESHOLD};
use crate::terms::{Channels, Switches, sharpness};

shaded! {
    /// Takes each channel to 0 below an edge and to 1 above it.
    Threshold {
        /// Up to this a channel becomes 0.
        edge1: Channels = [0.5; 4],
        /// From this it becomes 1, with a ramp in between. Unless it is above `edge1` there is no ramp.
        edge2: Channels = [0.0; 4],
        /// Swaps 0 and 1.
        invert: Switches = [false; 4],
    } => {
        let paints_clear_pixels = invert.part(3..4) + (-edge1.part(3..4)).exceeds(0.0);
        let stage = THRESHOLD.stage().with("edge1", edge1 + 1e-5).with("sharpness", sharpness(edge2 - edge1));
        Draft::new([stage]).filling(paints_clear_pixels)
    }

    /// Leaves each channel only a few levels.
    Quantize {
        /// How many levels there are, from 2 up.
        steps: Channels = [8.0; 4],
        /// Above 1, more of them are light.
        gamma: Channels = [1.0; 4],
        /// Moves them all.
        offset: Channels = [0.0; 4],
        /// What the channels are.
        mode: QuantizeMode = QuantizeMode::Rgba,
        /// Hides the bands with interleaved gradient noise.
        dither: bool = false,
    } => {
        let stage = QUANTIZE
            .stage()
            .with("gaps", (steps - 1.0).max(1.0))
            .with("gamma", gamma.clamp(0.01, 100.0))
            .with("has_gamma", (gamma - 1.0).abs().sum())
            .with("is_hsv", mode.is(QuantizeMode::Hsva as u8))
            // A little under a whole step, so that a colour that is on a level stays there.
            .with("dither", dither * 0.99);
        Draft::new([stage])
    }

    /// Removes a colour, or keeps only that. Phaser calls it Key.
    ColorKey {
        /// The colour.
        color: Color = Color::WHITE,
        /// How far another may be from it, where black is 1 from red.
        threshold: f64 = 0.0625,
        /// How much further the change fades out.
        feather: f64 = 0.0,
        /// How much of the change is made.
        amount: f64 = 1.0,
        /// Keeps the colour, and removes the rest.
        isolate: bool = false,
    } => {
        Draft::new([KEY.stage().with("threshold", threshold + 1e-4).with("sharpness", sharpness(feather))])
    }
}

choices! {
    /// The channels of a [`Quantize`].
    QuantizeMode {
        /// Red, green, blue and alpha.
        Rgba,
        /// Hue, saturation, value and alpha.
        Hsva,
    }
}

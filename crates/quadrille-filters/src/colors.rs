//! Filters that grade colour.

use quadrille_scene::shading::{Draft, Formula};
use quadrille_scene::{Color, ColorMatrix, Texture, shaded};

use crate::shaders::{ADJUSTMENT, COLOR_LOOKUP, COLOR_REPLACE, COMBINE_COLOR_MATRIX, HSL};
use crate::terms::{Channels, Gains, is_given, sharpness};

shaded! {
    /// Gamma, saturation, contrast and brightness, in that order. At 1 each changes nothing.
    Adjustment {
        /// Above 1 lightens the middle tones.
        gamma: f64 = 1.0,
        /// 0 is grey.
        saturation: f64 = 1.0,
        /// 0 is all middle grey.
        contrast: f64 = 1.0,
        /// 0 is black.
        brightness: f64 = 1.0,
        /// Multiplies red, green, blue and alpha.
        color: Gains = [1.0; 4],
    } => {
        let gains = (color.part(0..3) * brightness).and(color.part(3..4).clamp(0.0, 1.0));
        Draft::new([ADJUSTMENT.stage().with("gains", gains).with("exponent", 1.0 / gamma.max(1e-3))])
    }

    /// Changes hue, saturation and lightness.
    Hsl {
        /// Turns hues from red toward green, in radians.
        hue: f64 = 0.0,
        /// -1 is grey, and 1 doubles it.
        saturation: f64 = 0.0,
        /// -1 is black, and 1 is white.
        lightness: f64 = 0.0,
        /// Starts every pixel from a half-saturated red, so that all end with one hue.
        colorize: bool = false,
        /// How much of the change is made.
        amount: f64 = 1.0,
    } => {
        let stage = HSL.stage().with("turns", (hue / std::f64::consts::TAU).fract());
        Draft::new([stage.with("saturation", saturation.max(-1.0)).with("lightness", lightness.clamp(-1.0, 1.0))])
    }

    /// Grades colour by a lookup table.
    ColorLookup {
        /// A cube of colours, cut into a square slice for each level of blue. Red grows to the right and green
        /// downward. The slices lie in a row, a column or a grid, as in 256×16 or 512×512 pixels.
        table: Option<Texture> = None,
        /// How much of the change is made.
        amount: f64 = 1.0,
    } => {
        let size = table.part(2..4).abs();
        let entries = size.x() * size.y();
        // The cube root is what a number becomes if it is multiplied by this and its fourth root taken, again and again.
        let root = (0..6).fold(Formula::from(16.0), |root, _| (root * &entries).sqrt().sqrt());
        let side = (root + 0.5).floor().max(2.0);
        let misfit = (&entries / &side / &side - &side).abs() + (size.x() / &side).fract() + (size.y() / &side).fract();
        let stage = COLOR_LOOKUP.stage().with("columns", size.x() / &side).with("side", side);
        Draft::new([stage.only_if(is_given(table)).refusing_unless(1.0 - misfit.exceeds(1e-6))])
    }

    /// Replaces a colour and those near it, keeping their shading. Several in a list are one shader.
    ColorReplace {
        /// What is replaced.
        original: Color = Color::hex(0xff0000),
        /// What it becomes.
        replacement: Color = Color::BLACK,
        /// How far a colour may be from the original, where black is 1 from red.
        tolerance: f64 = 0.4,
        /// How much further the change fades out.
        feather: f64 = 0.0,
    } => {
        let stage = COLOR_REPLACE.stage().with("tolerance", tolerance + 1e-4);
        Draft::new([stage.with("sharpness", sharpness(feather))])
    }

    /// Grades the picture and a texture, and takes a weighted sum and product of the two in each channel. It can give
    /// one the other's brightness as its alpha.
    CombineColorMatrix {
        /// It is stretched over the frame. `None` is plain white.
        texture: Option<Texture> = None,
        /// Grades the picture.
        own_matrix: ColorMatrix = ColorMatrix::default(),
        /// Grades the texture.
        texture_matrix: ColorMatrix = ColorMatrix::default(),
        /// The weights of their sum.
        additions: Channels = [1.0, 1.0, 1.0, 0.0],
        /// The weights of their product.
        multiplications: Channels = [0.0, 0.0, 0.0, 1.0],
    } => {
        let columns = |matrix: &Formula, part: std::ops::Range<usize>| {
            (0..4).fold(Formula::default(), |all, row| all.and(matrix.part(row * 5 + part.start..row * 5 + part.end)))
        };
        let stage = COMBINE_COLOR_MATRIX
            .stage()
            .with("own_weights", columns(own_matrix, 0..4))
            .with("own_constants", columns(own_matrix, 4..5))
            .with("texture_weights", columns(texture_matrix, 0..4))
            .with("texture_constants", columns(texture_matrix, 4..5));
        Draft::new([stage]).filling(1.0)
    }
}

//! Filters that search or weigh a pixel's neighbours.

use quadrille_scene::shading::{Draft, Pair};
use quadrille_scene::{Color, DVec2, Edges, shaded};

use crate::shaders::{CONVOLUTION, OUTLINE, OUTLINE_ROWS, SHADOW};
use crate::terms::{Matrix3, axis_densities, farthest_from, frame_size, is_clamped, premultiplied};

/// In pixels. A distance must fit in a byte, and each pixel of width costs four reads.
const WIDEST_OUTLINE: f64 = 128.0;

shaded! {
    /// Makes each pixel a weighted sum of itself and its eight neighbours: sharpening, embossing, finding edges.
    Convolution {
        /// The weights, in rows from the top.
        kernel: Matrix3 = [[0.0, -1.0, 0.0], [-1.0, 5.0, -1.0], [0.0, -1.0, 0.0]],
        /// How far the neighbours are.
        step: Pair = DVec2::ONE,
        /// Is added to red, green and blue.
        bias: f64 = 0.0,
        /// Leaves alpha as it is, as weights that add up to zero need.
        keeps_alpha: bool = true,
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        Draft::new([CONVOLUTION.stage()]).reaching(step.abs()).clamping(is_clamped(edges))
    }

    /// A line round the silhouette, with round corners and a smooth edge. It misses no speck, however thick it is.
    Outline {
        /// Its width, up to 128 pixels. On a stretched node it goes by the lesser scale.
        thickness: f64 = 1.0,
        /// Its colour.
        color: Color = Color::BLACK,
        /// Pixels with less alpha than this are not part of the silhouette. It is at least 0.02.
        threshold: f64 = 0.1,
        /// Leaves only the line.
        knockout: bool = false,
    } => {
        // The distance to the silhouette is found along rows, and then from those along columns.
        let scales = axis_densities();
        let width = (thickness * scales.x().min(scales.y())).clamp(0.0, WIDEST_OUTLINE);
        let rows = OUTLINE_ROWS.stage().with("reach", width.ceil()).with("threshold", threshold.clamp(0.02, 1.0));
        let ink = premultiplied(color) * thickness.exceeds(0.0);
        let columns = OUTLINE.stage().with("width", width).with("ink", ink).with("kept", 1.0 - knockout);
        Draft::new([rows, columns]).reaching(thickness.max(0.0))
    }

    /// Smears the silhouette away from a light, behind what casts it.
    Shadow {
        /// Where the light is. It may lie outside the frame.
        light: DVec2 = DVec2::ZERO,
        /// How much of the way to the light a pixel looks for something that shades it, up to 0.9.
        length: f64 = 0.1,
        /// How much the shadow fades along that way, from 0 to 1.
        decay: f64 = 0.0,
        /// Multiplies its darkness.
        power: f64 = 1.0,
        /// Its colour.
        color: Color = Color::BLACK,
        /// How many copies of the silhouette it is made of, up to 64.
        samples: u32 = 12,
    } => {
        let (length, samples) = (length.clamp(0.0, 0.9), samples.clamp(1.0, 64.0));
        let reach = farthest_from(light) * &length / (1.0 - &length);
        let stage = SHADOW.stage().with("ink", premultiplied(color)).with("stride", length / &samples);
        Draft::new([stage.with("samples", samples)]).reaching(reach).toward(light * frame_size())
    }
}

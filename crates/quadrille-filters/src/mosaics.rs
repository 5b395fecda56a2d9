//! Filters that give each cell of a grid one colour.

use quadrille_scene::shading::{Draft, Formula, Geometry, Pair};
use quadrille_scene::{DVec2, Edges, shaded};

use crate::shaders::{BLOCKY, PIXELATE, PIXELATE_MEANS};
use crate::terms::{axis_densities, is_clamped};

/// A larger cell's mean is taken from this many reads each way.
const MOST_TAPS: f64 = 16.0;

shaded! {
    /// A mosaic of the pixel in the middle of each cell. It adds no colours, so it suits pixel art.
    Blocky {
        /// The size of a cell.
        size: Pair = DVec2::splat(4.0),
        /// Moves the grid.
        offset: DVec2 = DVec2::ZERO,
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| Geometry::Sides.formula().part(at..at + 1));
        let inverse = d.and(-&b).and(-&c).and(&a) / (a * d - b * c);
        let stage = BLOCKY.stage().with("cell", cell(size, offset)).with("point_from_pixel", inverse);
        Draft::new([stage]).reaching(size.abs() / 2.0).clamping(is_clamped(edges))
    }

    /// A mosaic of the mean colour of each cell.
    Pixelate {
        /// The size of a cell.
        size: Pair = DVec2::splat(4.0),
        /// Moves the grid.
        offset: DVec2 = DVec2::ZERO,
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        let pixels = axis_densities() * size.abs();
        // One read does for two pixels, where their number is even.
        let whole = (&pixels + 0.5).floor();
        let taps = (&whole / 2.0 + (&whole / 2.0).fract() * whole.min(9.0)).ceil().clamp(1.0, MOST_TAPS);
        // However the grid is turned, the texel at the middle of a cell then lies within that cell.
        let texel = (pixels.x().min(pixels.y()) * 0.7).max(1.0);
        let means = PIXELATE_MEANS.stage().with("cell", cell(size, offset)).with("taps", taps).at_texel(texel);
        let stages = [means, PIXELATE.stage().with("cell", cell(size, offset))];
        Draft::new(stages).reaching(size.abs()).clamping(is_clamped(edges))
    }
}

fn cell(size: &Formula, offset: &Formula) -> Formula {
    let size = size.abs().max(1e-3);
    size.and((offset / &size).fract() * &size)
}

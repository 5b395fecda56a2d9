//! Grows a colour glyph, by tracing where it is half opaque and growing that as an outline.

use glam::{DAffine2, DVec2, dvec2};
use tiny_skia::Pixmap;

use super::Window;
use super::coverage::Coverage;

/// What lies around the window grows into it too, so a wide growth is traced on a coarser grid, on which it
/// spans this many cells.
const MAX_GROWTH_IN_CELLS: f64 = 64.0;
const HALF_OPAQUE: f64 = 127.5;

/// The coverage of a window that shows `colours` before they grow. `paint` paints any other window.
pub(super) fn grow(
    colours: &Pixmap,
    window: Window,
    growth: f64,
    paint: impl FnOnce(Window) -> Option<Pixmap>,
) -> Vec<u8> {
    // The grid is fixed to the glyph, so that neighbouring windows agree.
    let cell = (growth / MAX_GROWTH_IN_CELLS).max(1.0);
    let margin = growth / cell + 2.0;
    let origin = window.pixels_from_units.translation;
    let shift = (margin + origin / cell).ceil() - origin / cell;
    let cells_from_pixels = DAffine2::from_cols(DVec2::X / cell, DVec2::Y / cell, shift);
    let size = window.size.map(|pixels| (f64::from(pixels) / cell + 2.0 * margin + 2.0) as u32);

    let mut coverage = Coverage::new(window.size, growth);
    if let Some(grid) =
        paint(Window { size, pixels_from_units: cells_from_pixels * window.pixels_from_units })
    {
        trace(&grid, |from, to| coverage.add_edge((from - shift) * cell, (to - shift) * cell));
    }
    // What is too faint to be traced still covers itself.
    coverage.finish().iter().zip(colours.pixels()).map(|(&grown, own)| grown.max(own.alpha())).collect()
}

/// Marching squares, with nothing beyond the picture so that every ring closes.
fn trace(picture: &Pixmap, mut add_edge: impl FnMut(DVec2, DVec2)) {
    let (width, height) = (i64::from(picture.width()), i64::from(picture.height()));
    let pixels = picture.pixels();
    let alpha_at = |(x, y): (i64, i64)| {
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        if is_inside { f64::from(pixels[(y * width + x) as usize].alpha()) } else { 0.0 }
    };
    for (x, y) in (-1..height).flat_map(|y| (-1..width).map(move |x| (x, y))) {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        let alphas = corners.map(alpha_at);
        let is_opaque = |corner: usize| alphas[corner % 4] > HALF_OPAQUE;
        let centre = |corner: usize| dvec2(corners[corner].0 as f64, corners[corner].1 as f64) + 0.5;
        let crossing = |side: usize| {
            let (from, to) = (side % 4, (side + 1) % 4);
            centre(from).lerp(centre(to), (HALF_OPAQUE - alphas[from]) / (alphas[to] - alphas[from]))
        };
        for leaving in (0..4).filter(|&side| is_opaque(side) && !is_opaque(side + 1)) {
            if let Some(entering) = (leaving + 1..leaving + 4).find(|&side| is_opaque(side + 1)) {
                add_edge(crossing(leaving), crossing(entering));
            }
        }
    }
}

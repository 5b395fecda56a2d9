//! Colour ramps. Their bands cross as arrays, since the wire has room for only so many.

use quadrille::Color;
use quadrille::procedural::{BandCurve, BandSpace, ColorBand, ColorRamp};
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::encode;

const CURVES: [BandCurve; 5] = {
    use BandCurve::*;
    [Linear, Curved, Sinusoidal, CurveStart, CurveEnd]
};
const SPACES: [BandSpace; 4] = {
    use BandSpace::*;
    [Rgba, HsvaNearest, HsvaPlus, HsvaMinus]
};

/// Each band is the numbers of its fields, in order.
#[wasm_bindgen]
pub fn create_ramp(bands: Vec<f64>) -> Result<u32> {
    let bands = bands.as_chunks().0.iter().map(|&[from, to, start, end, middle, curve, space]| {
        let (curve, space) = (CURVES[curve as usize % CURVES.len()], SPACES[space as usize % SPACES.len()]);
        ColorBand { color_start: unpacked(from), color_end: unpacked(to), start, end, middle, curve, space }
    });
    let ramp = ColorRamp::new(bands)?;
    Ok(arena::with(|arena| arena.ramps.add(ramp)))
}

#[wasm_bindgen]
pub fn release_ramp(id: u32) {
    arena::with(|arena| arena.ramps.release(id));
}

/// Answers on the wire.
#[wasm_bindgen]
pub fn ramp_color(id: u32, place: f64) -> Result {
    ramp(id).map(|ramp| encode(ramp.color_at(place)))
}

#[wasm_bindgen]
pub fn ramp_table(id: u32) -> Result<u32> {
    arena::with(|arena| Ok(arena.share_texture(arena.ramps.get(id)?.table().clone())))
}

/// Returns the new bands, as do the next two.
#[wasm_bindgen]
pub fn split_ramp(id: u32, index: usize, steps: u32, flat: bool) -> Result<Vec<f64>> {
    Ok(numbers_of(&ramp(id)?.split(index, steps, flat)?))
}

#[wasm_bindgen]
pub fn refit_ramp(id: u32, start: f64, end: f64) -> Result<Vec<f64>> {
    Ok(numbers_of(&ramp(id)?.refit(start, end)?))
}

#[wasm_bindgen]
pub fn ramp_through(colors: Vec<f64>) -> Result<Vec<f64>> {
    Ok(numbers_of(&ColorRamp::through(&colors.into_iter().map(unpacked).collect::<Vec<_>>())?))
}

fn ramp(id: u32) -> Result<ColorRamp> {
    arena::with(|arena| arena.ramps.get(id))
}

fn numbers_of(ramp: &ColorRamp) -> Vec<f64> {
    let numbers = |&ColorBand { color_start, color_end, start, end, middle, curve, space }| {
        let [from, to] = [color_start, color_end].map(|color| u32::from_le_bytes(color.to_bytes()).into());
        [from, to, start, end, middle, (curve as u8).into(), (space as u8).into()]
    };
    ramp.bands().iter().flat_map(numbers).collect()
}

fn unpacked(color: f64) -> Color {
    let [r, g, b, a] = (color as u32).to_le_bytes();
    Color::new(r, g, b, a)
}

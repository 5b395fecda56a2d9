//! Paints glyphs from distance fields.
//!
//! They join the same cache as the glyphs of outline fonts, and are not resolved by a shader. So they batch with
//! sprites in the cheapest one, take the same outlines and blurs, and stay clean when they are smaller than their field.

use glam::{DVec2, Vec2, vec2};
use quadrille_fonts::Brush;

use super::BitmapGlyph;
use crate::Image;
use crate::geometry::direction;

/// A pixel averages at most this many samples each way.
const MOST_SAMPLES: f32 = 6.0;
/// An outline that is wider than the field reaches is made of this many copies around a circle.
const COPIES: u32 = 16;

pub(super) struct Field<'a> {
    pub page: &'a Image,
    pub glyph: &'a BitmapGlyph,
    /// Texels to an em.
    pub size: f32,
    pub range: f32,
}

impl Field<'_> {
    pub fn paint(&self, &Brush { size: [width, height], origin, em, growth }: &Brush) -> Vec<u8> {
        let pixel = (f64::from(self.size) / em) as f32;
        let samples = pixel.ceil().clamp(1.0, MOST_SAMPLES) as u32;
        let (step, growth) = (pixel / samples as f32, growth as f32 * pixel);
        let first = (DVec2::from(origin) * f64::from(-pixel)).as_vec2() - self.glyph.offset + step / 2.0;
        let (edge, known) =
            (step.min(self.range), ((self.range - step) / 2.0 - 0.5).clamp(0.0, 1e3).min(growth));
        let copies = if growth > known { COPIES } else { 0 };
        let mut shifts = [Vec2::ZERO; COPIES as usize + 1];
        for (copy, shift) in (0..copies).zip(&mut shifts[1..]) {
            *shift = direction(f64::from(copy) * std::f64::consts::TAU / f64::from(COPIES)).as_vec2()
                * (growth - known);
        }

        let mut pixels = vec![u8::MAX; (width * height * 4) as usize];
        for (index, [.., alpha]) in (0..).zip(pixels.as_chunks_mut::<4>().0) {
            let mut sum = 0.0;
            for sample in 0..samples * samples {
                let x = first.x + (index % width * samples + sample % samples) as f32 * step;
                let y = first.y + (index / width * samples + sample / samples) as f32 * step;
                let mut nearest = f32::MIN;
                for shift in &shifts[..=copies as usize] {
                    let distance = self.distance(vec2(x + shift.x, y + shift.y));
                    nearest = if distance > nearest { distance } else { nearest };
                }
                sum += ((nearest + known) / edge + 0.5).clamp(0.0, 1.0);
            }
            *alpha = (sum / (samples * samples) as f32 * 255.0 + 0.5) as u8;
        }
        pixels
    }

    /// How many texels inside the glyph a place in its region is.
    #[inline(always)]
    fn distance(&self, Vec2 { x, y }: Vec2) -> f32 {
        let region = self.glyph.region;
        if !(x >= 0.0 && y >= 0.0 && x <= region.width as f32 && y <= region.height as f32) {
            return f32::MIN;
        }
        let (x, y) = (if x < 0.5 { 0.0 } else { x - 0.5 }, if y < 0.5 { 0.0 } else { y - 0.5 });
        let (column, row, stride) = (x as u32, y as u32, self.page.width());
        let at = (((region.y + row) * stride + region.x + column) * 4) as usize;
        let right = if column + 1 < region.width { 4 } else { 0 };
        let below = if row + 1 < region.height { stride as usize * 4 } else { 0 };
        let (texels, across, down) = (self.page.pixels(), x - column as f32, y - row as f32);
        let along =
            |at: usize| f32::from(texels[at]) * (1.0 - across) + f32::from(texels[at + right]) * across;
        let channel = |at: usize| along(at) * (1.0 - down) + along(at + below) * down;
        let (red, green, blue) = (channel(at), channel(at + 1), channel(at + 2));
        let (low, high) = if red < green { (red, green) } else { (green, red) };
        let median = if blue < low {
            low
        } else if blue > high {
            high
        } else {
            blue
        };
        (median / 255.0 - 0.5) * self.range
    }
}

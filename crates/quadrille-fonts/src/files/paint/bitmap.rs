//! Glyphs that are PNG images, from `CBDT` and `sbix` tables.

use std::io::Cursor;

use glam::{DVec2, Vec4};
use skrifa::font::glyph::bitmap::{BitmapGlyph, Pixels};
use skrifa::{Font, GlyphId};
use tiny_skia::Pixmap;

use super::{Window, corners};

/// The most pixels on a side of an image. Real ones have a few hundred.
const MAX_SIDE: u32 = 2048;

/// The glyph at each size that the font has.
pub(super) fn all(font: &Font, glyph: GlyphId) -> impl Iterator<Item = BitmapGlyph<'_>> {
    let images = font.bitmap_strikes().iter().filter_map(move |strike| strike.get(glyph));
    images.filter(|image| matches!(image.pixels(), Pixels::Png(_)))
}

/// The smallest that need not be enlarged, or else the largest.
pub(super) fn best(font: &Font, glyph: GlyphId, em: f64) -> Option<BitmapGlyph<'_>> {
    all(font, glyph).min_by_key(|image| {
        let size = i32::from(image.ppem());
        if f64::from(size) >= em { (false, size) } else { (true, -size) }
    })
}

/// In ems, if its largest image has one.
pub(crate) fn advance(font: &Font, glyph: GlyphId) -> Option<f32> {
    let image = best(font, glyph, f64::INFINITY).filter(|image| image.ppem() > 0)?;
    Some(image.h_advance()? as f32 / f32::from(image.ppem()))
}

pub(super) fn paint(glyph: &BitmapGlyph<'_>, window: Window) -> Option<Pixmap> {
    let Pixels::Png(png) = glyph.pixels() else { return None };
    let (width, texels) = decode(png)?;
    let height = texels.len() / width;
    let [top_left, top_right, _, bottom_left] =
        corners(&glyph.extents()).map(|corner| window.pixels_from_units.transform_point2(corner));
    let (across, down): (f64, DVec2) = (top_right.x - top_left.x, bottom_left - top_left);

    // A glyph may lean but never turns, so each row of pixels is one blend of the image's rows, slid sideways.
    let mut picture = Pixmap::new(window.size[0], window.size[1])?;
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_exact_mut(window.size[0] as usize);
    let (mut blend, mut taps) = (vec![Vec4::ZERO; width], Vec::new());
    for (y, row) in (0..).map(f64::from).zip(rows) {
        find_taps(y - top_left.y, down.y, height, &mut taps);
        if taps.is_empty() {
            continue;
        }
        blend.fill(Vec4::ZERO);
        for &(source, weight) in &taps {
            blend.iter_mut().zip(&texels[source * width..]).for_each(|(sum, texel)| *sum += texel * weight);
        }
        let left = top_left.x + down.x * (y + 0.5 - top_left.y) / down.y;
        for (x, pixel) in (0..).map(f64::from).zip(row) {
            find_taps(x - left, across, width, &mut taps);
            let colour: Vec4 = taps.iter().map(|&(source, weight)| blend[source] * weight).sum();
            // The filter overshoots, and no channel may pass alpha.
            *pixel = colour.to_array().map(|channel| (channel.min(colour.w) + 0.5) as u8);
        }
    }
    Some(picture)
}

/// The texels that make the pixel which begins `start` into an image `length` pixels long, and their weights.
fn find_taps(start: f64, length: f64, texels: usize, taps: &mut Vec<(usize, f32)>) {
    taps.clear();
    let (from, to) = (start.max(0.0), (start + 1.0).min(length));
    if from >= to {
        return;
    }
    let texels_per_pixel = texels as f64 / length;
    let (centre, spread) = (from.midpoint(to) * texels_per_pixel, texels_per_pixel.max(1.0));
    let reached = (centre - 2.0 * spread) as usize..((centre + 2.0 * spread + 1.0) as usize).min(texels);
    taps.extend(reached.map(|texel| (texel, catmull_rom(((texel as f64 + 0.5 - centre) / spread) as f32))));
    let scale = (to - from) as f32 / taps.iter().map(|(_, weight)| weight).sum::<f32>();
    taps.iter_mut().for_each(|(_, weight)| *weight *= scale);
}

fn catmull_rom(offset: f32) -> f32 {
    match offset.abs() {
        x @ ..1.0 => (1.5 * x - 2.5) * x * x + 1.0,
        x @ ..2.0 => ((-0.5 * x + 2.5) * x - 4.0) * x + 2.0,
        _ => 0.0,
    }
}

/// The width of an image, and its texels, premultiplied and out of 255.
fn decode(png: &[u8]) -> Option<(usize, Vec<Vec4>)> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().ok()?;
    if reader.info().width.max(reader.info().height) > MAX_SIDE {
        return None;
    }
    let mut bytes = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut bytes).ok()?;
    let texels = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(|texel| {
        let [red, green, blue, alpha] = match *texel {
            [red, green, blue, alpha] => [red, green, blue, alpha].map(f32::from),
            [grey, alpha] => [grey, grey, grey, alpha].map(f32::from),
            _ => [0.0; 4],
        };
        Vec4::new(red, green, blue, 255.0) * (alpha / 255.0)
    });
    Some((frame.width as usize, texels.collect()))
}

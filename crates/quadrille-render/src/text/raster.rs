//! Paints a glyph, its outline or its shadow.

use glam::{DVec2, IVec2, UVec2, dvec2};
use quadrille_scene::Image;
use quadrille_scene::display::{Brush, GlyphId, Shaper};

/// A glyph with a side of more pixels than this is painted in tiles.
const LARGEST_WHOLE: u32 = 512;
pub(super) const TILE: i32 = 256;
/// The widest blur, as a standard deviation in pixels. A wider one is painted smaller.
pub(super) const WIDEST_BLUR: f32 = 4.0;
/// Stands for the whole of a glyph in place of a tile.
pub(super) const WHOLE: IVec2 = IVec2::MIN;
/// An outline is solid under a glyph that hides this many quarters of it.
pub(super) const SOLID: u32 = 4;

/// All that decides a picture of a glyph. Lengths are its pixels.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Request {
    pub shaper: u32,
    pub glyph: u32,
    pub em: f32,
    /// How far right of a whole pixel its origin lies.
    pub phase: f32,
    pub growth: f32,
    /// A standard deviation.
    pub blur: f32,
    /// Whether it keeps any colours of its own.
    pub is_colored: u32,
    /// For an outline, how many quarters of it the glyph on top will hide.
    pub hidden: u32,
    pub tile: IVec2,
}

#[derive(Default)]
pub(super) struct Painted {
    pub corner: IVec2,
    pub size: UVec2,
    pub image: Option<Image>,
    pub is_tiled: bool,
    /// How many pixels were painted for it.
    pub work: u32,
}

impl Request {
    #[inline(always)]
    fn words(&self) -> [u64; 5] {
        bytemuck::cast(*self)
    }

    #[inline(always)]
    pub fn is(&self, other: &Self) -> bool {
        let ([a, b, c, d, e], [f, g, h, i, j]) = (self.words(), other.words());
        (a ^ f) | (b ^ g) | (c ^ h) | (d ^ i) | (e ^ j) == 0
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let [a, b, c, d, e] = self.words();
        let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mix(mix(mix(mix(mix(0, a), b), c), d), e).rotate_left(29)
    }

    pub fn paint(&self, shaper: &Shaper) -> Painted {
        let (glyph, em, growth) = (GlyphId(self.glyph), f64::from(self.em), f64::from(self.growth));
        let Some([left, top, right, bottom]) = shaper.ink(glyph).map(|ink| ink.map(f64::from)) else {
            return Painted::default();
        };
        let apron = (self.blur * 3.0).ceil() as i32;
        // One pixel is for the phase, and one is left clear so that a quad needs no soft edge.
        let pad = growth + f64::from(apron) + 2.0;
        let whole = |corner: DVec2| corner.floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).as_ivec2();
        let (mut corner, end) =
            (whole(dvec2(left, top) * em - pad), whole(dvec2(right, bottom) * em + pad) + 1);
        let mut size = (end - corner).max(IVec2::ONE).as_uvec2();
        if self.tile != WHOLE {
            (corner, size) = (self.tile * TILE, UVec2::splat(TILE as u32));
        } else if size.max_element() > LARGEST_WHOLE {
            return Painted { corner, size, is_tiled: true, ..Painted::default() };
        }

        // A tile is blurred with what lies around it.
        let apron = if self.tile == WHOLE { 0 } else { apron as u32 };
        let (wide, origin) =
            (size + apron * 2, (apron as i32 - corner).as_dvec2() + dvec2(self.phase.into(), 0.0));
        let brush = Brush { size: wide.into(), origin: origin.into(), em, growth };
        let paint = |brush: &Brush| {
            let mut pixels = shaper.paint(glyph, brush);
            pixels.resize(wide.element_product() as usize * 4, 0);
            pixels
        };
        let mut pixels = paint(&brush);
        if self.hidden < SOLID {
            hollow(&mut pixels, &paint(&Brush { growth: 0.0, ..brush }), self.hidden);
        }
        if self.blur > 0.0 {
            let (width, height) = (wide.x as usize, wide.y as usize);
            blur(&mut pixels, self.blur, (width, 4), (height, width * 4));
            blur(&mut pixels, self.blur, (height, width * 4), (width, 4));
        }

        let Some([low, high]) = painted_part(&pixels, wide.x) else { return Painted::default() };
        let (low, high) =
            (low.saturating_sub(UVec2::ONE).max(UVec2::splat(apron)), (high + 2).min(size + apron));
        let size = high.saturating_sub(low);
        let mut kept = Vec::with_capacity(size.element_product() as usize * 4);
        for row in low.y..high.y {
            kept.extend_from_slice(&pixels[((row * wide.x + low.x) * 4) as usize..][..size.x as usize * 4]);
        }
        if self.is_colored == 0 {
            kept.as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|pixel: &mut [u8; 4]| *pixel = [255, 255, 255, pixel[3]]);
        }
        let image = Image::new(size.x, size.y, kept).ok();
        let corner = corner + low.as_ivec2() - apron as i32;
        Painted {
            corner,
            size: if image.is_some() { size } else { UVec2::ZERO },
            image,
            is_tiled: false,
            work: wide.element_product(),
        }
    }
}

/// The first and the last column and row that are not clear.
fn painted_part(pixels: &[u8], width: u32) -> Option<[UVec2; 2]> {
    let (mut low, mut high) = (UVec2::MAX, UVec2::ZERO);
    for (row, pixels) in (0..).zip(pixels.as_chunks::<4>().0.chunks(width as usize)) {
        let is_painted = |pixel: &[u8; 4]| pixel[3] > 0;
        if let (Some(first), Some(last)) =
            (pixels.iter().position(is_painted), pixels.iter().rposition(is_painted))
        {
            (low, high) = (low.min(UVec2::new(first as u32, row)), high.max(UVec2::new(last as u32, row)));
        }
    }
    (low != UVec2::MAX).then_some([low, high])
}

/// Takes a glyph out of its outline, leaving what will make up the whole once the glyph is drawn over it.
fn hollow(outline: &mut [u8], glyph: &[u8], hidden: u32) {
    for at in (3..outline.len()).step_by(4) {
        let (whole, inner) = (u32::from(outline[at]), u32::from(glyph[at]));
        outline[at] =
            (whole.saturating_sub(inner) * 255 * SOLID / (255 * SOLID - inner * hidden)).min(255) as u8;
    }
}

/// Blurs alpha along one axis. Each axis is given as its length and the bytes between its pixels.
fn blur(
    pixels: &mut [u8],
    deviation: f32,
    (length, step): (usize, usize),
    (lines, line_step): (usize, usize),
) {
    let radius = (deviation * 3.0).ceil() as usize;
    let weight =
        |tap: usize| (-0.5 * ((tap as f64 - radius as f64) / f64::from(deviation)).powi(2)).exp() as f32;
    let weights: Vec<f32> = (0..=radius * 2).map(weight).collect();
    let (total, mut line) = (weights.iter().sum::<f32>(), vec![0.0; length + radius * 2]);
    for first in (0..lines).map(|line| line * line_step + 3) {
        for at in 0..length {
            line[at + radius] = pixels[first + at * step].into();
        }
        for at in 0..length {
            let mut sum = 0.0;
            for (weight, value) in weights.iter().zip(&line[at..]) {
                sum += weight * value;
            }
            pixels[first + at * step] = (sum / total + 0.5) as u8;
        }
    }
}

use glam::{DAffine2, DVec2, UVec2, uvec2};

use super::bounds;
use super::coverage::Coverage;
use super::outline::Outline;

/// Coverage within a box of pixels. An emoji may have a thousand small layers, and each costs only its box.
pub(super) struct Clip {
    start: UVec2,
    size: UVec2,
    coverage: Vec<u8>,
}

impl Clip {
    pub(super) fn whole(size: [u32; 2]) -> Self {
        Self {
            start: UVec2::ZERO,
            size: size.into(),
            coverage: vec![255; size[0] as usize * size[1] as usize],
        }
    }

    pub(super) fn narrowed(&self, outline: &Outline, pixels_from_units: DAffine2) -> Self {
        let [min, max] = bounds(outline.curves(pixels_from_units).flatten());
        let end = self.start + self.size;
        let start = min.as_uvec2().clamp(self.start, end);
        let size = max.ceil().as_uvec2().clamp(start, end) - start;

        let mut coverage = Coverage::new(size.into(), 0.0);
        coverage.add_outline(outline, DAffine2::from_translation(-DVec2::from(start)) * pixels_from_units);
        let mut coverage = coverage.finish();
        for (inner, pixel) in coverage.iter_mut().zip(pixels(start, size)) {
            let within = (pixel - self.start).as_usizevec2();
            // A product would thin an edge that both share, as a glyph and its box do.
            *inner = self.coverage[within.y * self.size.x as usize + within.x].min(*inner);
        }
        Self { start, size, coverage }
    }

    /// The pixels that it lets anything through to, and how much.
    pub(super) fn covered(&self) -> impl Iterator<Item = (UVec2, u8)> {
        pixels(self.start, self.size).zip(self.coverage.iter().copied()).filter(|&(_, covered)| covered > 0)
    }
}

fn pixels(start: UVec2, size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| start + uvec2(x, y)))
}

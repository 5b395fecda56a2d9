//! Measures a mesh's positions, which one that bends needs in every frame.

use glam::{Vec2, dvec2};
use wide::f32x4;

use super::{MeshReader, VAST};
use crate::Rect;

#[derive(Clone, Debug)]
pub(super) struct Extent {
    /// The box around the sound ones.
    pub bounds: Option<Rect>,
    /// Whether all are sound.
    pub is_whole: bool,
}

impl Extent {
    pub fn of(positions: &[Vec2]) -> Self {
        let (mut extent, mut span) = (Self { bounds: None, is_whole: true }, Span::EMPTY);
        let (pairs, rest) = positions.as_chunks::<2>();
        for &pair in pairs {
            span.add(bytemuck::cast(pair));
        }
        rest.iter().for_each(|&last| span.add(bytemuck::cast([last; 2])));
        if span.sum_of_sizes.reduce_add().is_nan() || !span.corners().into_iter().all(MeshReader::is_sound) {
            (extent.is_whole, span) = (positions.is_empty(), Span::EMPTY);
            let sound = positions.iter().filter(|&&position| MeshReader::is_sound(position));
            sound.for_each(|&position| span.add(bytemuck::cast([position; 2])));
        }
        let [min, max] = span.corners().map(|corner| dvec2(corner.x.into(), corner.y.into()));
        Self { bounds: (min.x <= max.x).then_some(Rect { min, max }), ..extent }
    }
}

/// Each holds two points.
struct Span {
    low: f32x4,
    high: f32x4,
    /// It keeps any NaN, which the others may lose.
    sum_of_sizes: f32x4,
}

impl Span {
    const EMPTY: Self =
        Self { low: f32x4::splat(VAST), high: f32x4::splat(-VAST), sum_of_sizes: f32x4::ZERO };

    #[inline(always)]
    fn add(&mut self, points: f32x4) {
        (self.low, self.high) = (self.low.fast_min(points), self.high.fast_max(points));
        self.sum_of_sizes += points.abs();
    }

    #[inline(always)]
    fn corners(&self) -> [Vec2; 2] {
        let [low, high]: [[Vec2; 2]; 2] = bytemuck::cast([self.low, self.high]);
        [low[0].min(low[1]), high[0].max(high[1])]
    }
}

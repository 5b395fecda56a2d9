//! The halo of a plain sprite is made as if the sprite began on a whole pixel, and is then read wherever it lies. So
//! it keeps its shape as the sprite moves, and all sprites of one frame and size share one.

use glam::{IVec2, Vec2, Vec4, Vec4Swizzles};

use crate::effects::area::Area;
use crate::effects::blur::{Blurring, COARSE, Gaussian};
use crate::effects::chain::{Chain, Picture};
use crate::effects::graph::{Origin, View};

/// A sprite is compared with no more halos than this.
const MOST_SHARED: usize = 32;
/// A larger sprite has a halo only where it is seen. A narrower halo must fit the very pixels of its sprite.
const LONGEST_SIDE: f32 = 512.0;
const LEAST_REACH: i32 = 4;

/// The halos that one target has so far.
#[derive(Default)]
pub(crate) struct Halos(Vec<(Key, View)>);

struct Key {
    numbers: [Vec4; 4],
    origin: Origin,
}

impl Halos {
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// `None` unless the chain's picture is still a plain sprite.
#[inline]
pub(super) fn halo_of_sprite(gaussian: Gaussian, chain: &mut Chain<'_, '_>) -> Option<View> {
    let (view, tint) = chain.sprite?;
    let sides = view.limits + Vec4::new(-0.5, -0.5, 0.5, 0.5);
    let size = ((sides.zw() - sides.xy()) / view.scale).abs();
    if size.max_element() > LONGEST_SIDE || gaussian.reach().min_element() < LEAST_REACH {
        return None;
    }
    let top_left = Vec2::select(view.scale.cmpgt(Vec2::ZERO), sides.xy(), sides.zw());
    // What is read before a capture differs from what is read after it.
    let rest = Vec4::new(view.scale.x, view.scale.y, view.layer, chain.shop.graph.floor as f32);
    let key = Key { numbers: [view.limits, rest, gaussian.numbers(), tint], origin: view.origin };
    let mut known = None;
    for (other, halo) in &chain.shop.bench.halos.0 {
        let ([a, b, c, d], [e, f, g, h]) = (&other.numbers, &key.numbers);
        if a == e && b == f && c == g && d == h && other.origin == key.origin {
            known = Some(*halo);
            break;
        }
    }
    let halo = known.unwrap_or_else(|| {
        let (bounds, need) =
            (Area::covered_by(Vec2::ZERO, size), std::mem::replace(&mut chain.need, Area::ALL));
        let source = chain
            .with_rim(Picture {
                tint,
                has_rim: false,
                ..Picture::new(View { offset: top_left, ..view }, bounds)
            })
            .view;
        let (input, output) = (bounds.grown(IVec2::ONE), bounds.grown(gaussian.reach()));
        let halo = chain.blur(
            source,
            &Blurring { gaussian, least_texels: COARSE, input, output, anchor: IVec2::ZERO, band: None },
        );
        let halos = &mut chain.shop.bench.halos.0;
        if halos.len() < MOST_SHARED && chain.shop.optimisations.share_halos {
            halos.push((key, halo));
        }
        chain.need = need;
        halo
    });
    Some(View { offset: halo.offset - (top_left - view.offset) / view.scale * halo.scale, ..halo })
}

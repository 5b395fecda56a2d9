//! Makes one picture of all the textures that a filter looks up, so that a shader can have any number.
//!
//! Textures that share a page are read where they are. Any others are copied into a cell, which is then kept for as
//! long as they stay the same.

use glam::{Affine2, IVec2, Vec2, Vec4, Vec4Swizzles};
use quadrille_scene::shading::Inputs;
use quadrille_scene::{BlendMode, Sampling, Texture};

use crate::effects::area::Area;
use crate::effects::chain::Chain;
use crate::effects::graph::{Home, View, Work};
use crate::effects::lone::Lone;

/// Tells `inputs` where each of its textures lies in the picture that is returned.
pub(super) fn place_textures(inputs: &mut Inputs<'_>, shot: u32, chain: &mut Chain<'_, '_>) -> Option<View> {
    let shop = &mut *chain.shop;
    let mut all = Vec2::ZERO;
    for texture in inputs.textures() {
        let size = texture.map(Texture::pixel_size).unwrap_or_default().as_vec2();
        all = Vec2::new(all.x.max(size.x), all.y + size.y);
    }
    let (first, mut shared, mut top) = (shop.graph.lones.len(), None, 0.0);
    let mut is_shared = true;
    // A copy is shrunk if no texture could hold it.
    for is_copy in [false, true] {
        let scale = if is_copy {
            (shop.builder.limits.texture_size as f32 / all.max_element()).min(1.0)
        } else {
            1.0
        };
        for index in 0..inputs.textures().len() {
            let Some(texture) = inputs.textures()[index] else { continue };
            let (size, mut origin) =
                ((texture.pixel_size().as_vec2() * scale).floor().max(Vec2::ONE), Vec2::new(0.0, top));
            let (place, look) =
                (Affine2::from_cols(size * Vec2::X, size * Vec2::Y, origin), (Vec4::ONE, BlendMode::Normal));
            let lone = Lone::stretched(texture, &place, look, shop.textures, shop.builder);
            if is_copy {
                shop.graph.lones.push(lone);
                top += size.y;
            } else if let Some((view, _)) = lone.direct(shop.textures) {
                let shared: &mut View = shared.get_or_insert(view);
                is_shared &= (shared.origin, shared.layer) == (view.origin, view.layer);
                origin = view.limits.xy() - shared.limits.xy();
            } else {
                is_shared = false;
            }
            let is_hard = matches!(texture.sampling(), Sampling::Nearest | Sampling::Point);
            inputs.place_texture(
                index,
                [origin.x, origin.y, size.x, if is_hard { -size.y } else { size.y }].map(f64::from),
            );
        }
        if is_shared {
            // Where the picture lies has no part in looking it up, and would only make unchanged cells seem new.
            return shared.map(|view| View { scale: Vec2::ZERO, ..view });
        }
    }
    let area = Area {
        min: IVec2::ZERO,
        max: IVec2::new((all.x as i32).min(shop.builder.limits.texture_size as i32), top as i32),
    };
    let visit = shop.graph.open(Home::Sheet, area, Some(Vec4::ZERO));
    shop.graph.add(visit, Work::Lones { shot, lones: first..shop.graph.lones.len(), scissor: Some(area) });
    Some(View { scale: Vec2::ZERO, ..shop.graph.leave(visit, true) })
}

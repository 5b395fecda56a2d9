//! The filters that lay one picture over another.

use glam::Vec4;
use quadrille_scene::{Blend, BlendMode, Parallel, Texture};

use super::{Turn, apply};
use crate::effects::blending::{function, weights};
use crate::effects::chain::Chain;
use crate::effects::graph::View;
use crate::effects::join::SnippetId;
use crate::effects::lone::Lone;
use crate::effects::segment::Step;

pub(super) fn blend(blend: &Blend, turn: &Turn, chain: &mut Chain<'_, '_>) {
    let top = turn.is_on.then(|| {
        chain.grow(turn.bounds);
        stretched(blend.texture.as_ref(), turn, chain)
    });
    lay_over(top, blend.mode, blend.amount, blend.color, chain);
    // Read straight from its texture, the top goes on past the frame.
    if turn.is_on {
        chain.picture.has_rim = false;
    }
}

/// A texture over the chain's frame. `None` is plain white.
#[inline]
pub(super) fn stretched(texture: Option<&Texture>, turn: &Turn, chain: &mut Chain<'_, '_>) -> View {
    let shop = &mut *chain.shop;
    let (texture, look) = (texture.unwrap_or(&shop.bench.white), (Vec4::ONE, BlendMode::Normal));
    let lone = Lone::stretched(texture, &chain.frame.pixel_from_point, look, shop.textures, shop.builder);
    let top = chain.picture_of(lone, turn.shot);
    if top.bounds.encloses(&turn.bounds.within(&turn.need)) { top.view } else { chain.with_rim(top).view }
}

pub(super) fn parallel(both: &Parallel, turn: &Turn, chain: &mut Chain<'_, '_>) {
    chain.close();
    chain.sprite = chain.sprite.filter(|_| !turn.is_on);
    let (input, need) = (if turn.is_on { chain.settle() } else { chain.picture }, chain.need);
    let mut run = |filters| {
        chain.picture = input;
        apply(filters, turn.is_on, turn.need, turn.shot, chain);
        chain.close();
        chain.need = if turn.is_on { turn.need } else { need };
        turn.is_on.then(|| chain.settle().view)
    };
    let top = run(&both.top);
    run(&both.bottom);
    lay_over(top, both.mode, both.amount, both.color, chain);
}

fn lay_over(top: Option<View>, mode: BlendMode, amount: f64, color: [f64; 4], chain: &mut Chain<'_, '_>) {
    chain.shop.graph.adds_light |= top.is_some();
    let color = glam::DVec4::from(color).as_vec4();
    let amount = Vec4::new(amount as f32, f32::from(mode != BlendMode::Add), 0.0, 0.0);
    let parameters = [color.with_w(1.0) * color.w, weights(mode), amount];
    chain.add(&Step {
        mode: Some(function(mode)),
        ..Step::new(SnippetId::BLEND, &parameters, true).reading(top)
    });
}

//! Above: a soft mask that moves, an inverted one, a clip, and a group faded as one picture beside one that is not.
//! Below: the blend modes that mix a node's colour with its backdrop.

mod art;

use fastrand::Rng;
use quadrille::prelude::*;

fn main() -> Outcome {
    let (mut scene, rng) = (Scene::new(), &mut Rng::with_seed(3));
    let disc = art::shade(80, 80, |point| Color::WHITE.with_alpha(40.0 - point.length() * 40.0));
    let (sky, city) = (
        art::gradient(170, 170, &[0x2848a8, 0xe07898, 0xffd090]),
        art::skyline(rng, 130, Color::hex(0x141830)),
    );
    let mut views = Vec::new();
    for x in [110.0, 300.0, 490.0] {
        let view = scene.add(Container).set_position(x, 110.0).id();
        scene.add_to(view, Sprite::new(&sky))?;
        scene
            .add_to(view, Sprite::new(&city.frame(PixelRect::new(200, 0, 170, 130))?))?
            .set_position(0.0, 20.0);
        views.push(view);
    }
    let torch =
        scene.add_to(views[0], Sprite::new(&disc))?.set_scale(1.5, 1.5).add_filter(Blur::new(5.0)).id();
    scene.node_mut(views[0])?.set_mask(Mask::node(torch))?;
    scene.node_mut(views[1])?.set_mask(Mask::texture(&art::glow(64, 64)).inverted())?;
    scene.node_mut(views[2])?.set_clip(Rect::new(-60.0, -45.0, 120.0, 110.0));

    for (y, is_isolated) in [(65.0, true), (155.0, false)] {
        let pair = scene.add(Container).set_position(690.0, y).set_alpha(0.6).set_isolated(is_isolated).id();
        scene.add_to(pair, Sprite::new(&disc))?.set_position(-24.0, 0.0).set_tint(Color::hex(0xff5060));
        scene.add_to(pair, Sprite::new(&disc))?.set_position(24.0, 0.0).set_tint(Color::hex(0x50c8ff));
    }

    let ground =
        art::shade(96, 112, |point| Color::hex(0x203070).mix(Color::hex(0xf0e0a0), point.y / 2.0 + 0.5));
    let ball = art::shade(80, 80, |point| {
        Color::hex(0xff3060)
            .mix(Color::hex(0x30e0c0), point.x / 2.0 + 0.5)
            .with_alpha(40.0 - point.length() * 40.0)
    });
    let mixing = BlendMode::ALL.into_iter().skip_while(|&mode| mode != BlendMode::Overlay);
    for (index, mode) in (0..).zip(mixing) {
        let (x, y) = (57.0 + f64::from(index % 8) * 98.0, 285.0 + f64::from(index / 8) * 116.0);
        scene.add(Sprite::new(&ground)).set_position(x, y);
        scene.add(Sprite::new(&ball)).set_position(x, y).set_blend_mode(mode);
    }

    run(scene, RunOptions { background: Color::hex(0x23284a), ..Default::default() }, move |scene, tick| {
        scene.node_mut(torch)?.set_position(tick.time.cos() * 18.0, tick.time.sin() * 18.0);
        Ok(())
    })
}

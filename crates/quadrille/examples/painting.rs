//! Paint piles up on a dynamic texture and an eraser takes it away. A captured frame makes the reflection below.

mod art;

use fastrand::Rng;
use quadrille::prelude::*;

fn main() -> Outcome {
    let (mut scene, rng) = (Scene::new(), &mut Rng::with_seed(5));
    let (wall, dab) = (DynamicTexture::new(800, 380)?, art::glow(56, 56));
    let brick =
        art::shade(50, 24, |point| Color::hex(if point.max_element() > 0.9 { 0x1c1a28 } else { 0x3c3448 }));
    wall.repeat(TileSprite::new(&brick, 800.0, 380.0), Placing::default());
    let eraser = scene.create(Sprite::new(&art::puff(rng))).id();

    scene.add(Sprite::new(&art::gradient(800, 380, &[0x2050b0, 0xffb080]))).set_position(400.0, 190.0);
    scene
        .add(Sprite::new(&wall.texture()))
        .set_position(400.0, 190.0)
        .set_render_texture(&wall, RenderMode::All);
    let frame = Texture::render_target(800, 600)?;
    scene.add(CaptureFrame::new(&frame)?);
    let mut reflection = scene.add(Sprite::new(&frame.frame(PixelRect::new(0, 160, 800, 220))?));
    reflection.set_position(400.0, 490.0).set_flip(false, true).set_tint(Color::hex(0x90a8d0));
    reflection.add_filter(Blur { sigma: dvec2(1.5, 7.0), edges: Edges::Clamp });

    run(scene, RunOptions::default(), move |_, tick| {
        for step in 0..12 {
            let along = (tick.time + tick.delta * f64::from(step) / 12.0) * 6.0;
            let tint = Color::hex(0xff3080).mix(Color::hex(0x30e0ff), along.sin() / 2.0 + 0.5);
            let place = Placing::at(400.0 + (along * 1.1).sin() * 330.0, 215.0 + (along * 2.9).cos() * 120.0);
            wall.stamp(&dab, Placing { tint, alpha: 0.5, ..place });
        }
        wall.erase(eraser, Placing { alpha: 0.4, ..Placing::at((tick.time * 600.0) % 800.0, 50.0) });
        Ok(())
    })
}

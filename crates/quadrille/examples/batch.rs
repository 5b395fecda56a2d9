//! A galaxy of 100,000 sprites in one node, moved through their arrays.

use std::f32::consts::TAU;

use quadrille::prelude::*;

const STARS: usize = 100_000;

fn main() -> Outcome {
    let star = Texture::new(Image::from_fn(4, 4, |x, y| {
        Color::WHITE.with_alpha(1.0 - (uvec2(x, y).as_dvec2() - 1.5).length() / 2.0)
    })?);
    let mut batch = SpriteBatch::new([star]);
    batch.resize(STARS)?;

    // Each star runs round an ellipse. The larger ones are turned further, which makes the arms.
    let mut rng = fastrand::Rng::with_seed(1);
    let mut orbits = Vec::new();
    for color in batch.colors_mut(..)? {
        let distance = rng.f32().midpoint(rng.f32()).powf(1.5);
        *color =
            Color::hex(0xffa860).mix(Color::hex(0x4870ff), (distance * 2.5).min(1.0).into()).with_alpha(0.2);
        orbits.push((Vec2::from_angle(distance * 8.0 + rng.f32() * 0.7) * distance * 420.0, rng.f32() * TAU));
    }

    let mut scene = Scene::new();
    let galaxy = scene.add(batch).set_position(400.0, 300.0).set_blend_mode(BlendMode::Add).id();
    run(scene, RunOptions::default(), move |scene, tick| {
        let mut galaxy = scene.node_mut(galaxy)?;
        for (position, (long_axis, angle)) in
            galaxy.batch_mut().positions_mut(..)?.iter_mut().zip(&mut orbits)
        {
            *angle += tick.delta as f32 * 0.3;
            *position = long_axis.rotate(Vec2::from_angle(*angle) * vec2(1.0, 0.7));
        }
        Ok(())
    })
}

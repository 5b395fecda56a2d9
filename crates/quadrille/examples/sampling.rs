//! Linear, nearest and pixel-art sampling, from left to right. Enlarged they differ; shrunk, as the
//! fine rings below are, all three are filtered alike.

use quadrille::prelude::*;

const MUSHROOM: [&str; 8] =
    ["  rrrr  ", " rwrrrr ", "rrrrrwwr", "rwrrrwwr", "rrrrrrrr", "  wwww  ", "  wwww  ", "   ww   "];

fn main() -> Outcome {
    let mushroom =
        Texture::new(Image::from_fn(8, 8, |x, y| match MUSHROOM[y as usize].as_bytes()[x as usize] {
            b'r' => Color::hex(0xef4f5c),
            b'w' => Color::hex(0xf4ead5),
            _ => Color::TRANSPARENT,
        })?);
    let rings = Texture::new(Image::from_fn(512, 512, |x, y| {
        Color::WHITE.with_alpha(0.5 + (uvec2(x, y).as_dvec2().length_squared() / 600.0).sin() / 2.0)
    })?);

    let (mut scene, mut sprites) = (Scene::new(), Vec::new());
    for (x, sampling) in [(150.0, Sampling::Linear), (400.0, Sampling::Nearest), (650.0, Sampling::PixelArt)]
    {
        for (art, y, scale) in [(&mushroom, 170.0, 21.3), (&rings, 430.0, 0.3)] {
            let mut sprite = scene.add(Sprite::new(&art.with_sampling(sampling)));
            sprites.push(sprite.set_position(x, y).set_scale(scale, scale).id());
        }
    }

    run(scene, RunOptions::default(), move |scene, tick| {
        for &sprite in &sprites {
            scene.node_mut(sprite)?.rotate(tick.delta * 0.15);
        }
        Ok(())
    })
}

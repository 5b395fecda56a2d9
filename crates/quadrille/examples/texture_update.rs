//! Paints into a texture in place. Only the pixels that change are uploaded.

use quadrille::prelude::*;

fn main() -> Outcome {
    let paper = Texture::new(Image::from_fn(200, 150, |_, _| Color::hex(0x23284a))?);
    let mut scene = Scene::new();
    scene.add(Sprite::new(&paper.with_sampling(Sampling::PixelArt))).set_origin(0.0, 0.0).set_scale(4.0, 4.0);

    run(scene, RunOptions::default(), move |_, tick| {
        let pen =
            (dvec2(98.0, 73.0) + dvec2((tick.time * 7.0).sin(), (tick.time * 11.0).sin()) * 66.0).as_uvec2();
        let ink = Color::new(255, pen.x as u8, pen.y as u8, 255);
        Ok(paper.update(pen.x, pen.y, Image::from_fn(4, 4, |_, _| ink)?)?)
    })
}

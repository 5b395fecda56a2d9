//! A first program: one spinning sprite.

use quadrille::prelude::*;

fn main() -> Outcome {
    let art = Image::from_fn(128, 128, |x, y| Color::new(255, 2 * x as u8, 2 * y as u8, 255))?;
    let mut scene = Scene::new();
    let tile = scene.add(Sprite::new(&Texture::new(art))).set_position(400.0, 300.0).id();
    run(scene, RunOptions::default(), move |scene, tick| {
        scene.node_mut(tile)?.rotate(tick.delta);
        Ok(())
    })
}

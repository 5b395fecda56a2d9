//! A second camera draws into a texture, which three sprites then show like any other.

use quadrille::prelude::*;

fn main() -> Outcome {
    let art =
        Texture::new(Image::from_fn(96, 96, |x, y| Color::new(255, 60 + 2 * x as u8, 2 * y as u8, 255))?);
    let screen = Texture::render_target(200, 150)?;

    let mut scene = Scene::new();
    let actor = scene.add(Sprite::new(&art)).set_position(400.0, 150.0).id();
    let mut camera = Camera::with_target(&screen)?;
    camera.background = Color::hex(0x2e3560);
    camera.center_on(dvec2(400.0, 150.0));
    scene.add_camera(camera);

    scene.add(Sprite::new(&screen)).set_position(150.0, 420.0);
    scene.add(Sprite::new(&screen)).set_position(400.0, 420.0).set_skew(0.0, 0.25);
    scene.add(TileSprite::new(&screen, 200.0, 150.0)).set_position(650.0, 420.0).tiles_mut().tile_scale /=
        3.0;

    run(scene, RunOptions::default(), move |scene, tick| {
        scene.node_mut(actor)?.rotate(tick.delta);
        Ok(())
    })
}

//! Shows a PNG, JPEG or WebP file, or the frames of a TexturePacker atlas.
//!
//! `cargo run --example files -- sprites.json`

use quadrille::assets::{Atlas, load_texture};
use quadrille::prelude::*;

fn main() -> Outcome {
    let path = std::env::args().nth(1).ok_or("give the path of an image, or of an atlas's JSON")?;
    let textures = if path.ends_with(".json") {
        Atlas::load(&path)?.frames_with_prefix("")?
    } else {
        vec![load_texture(&path)?]
    };

    let mut scene = Scene::new();
    let columns = (textures.len() as f64).sqrt().ceil();
    let cell = dvec2(800.0, 600.0) / columns;
    for (at, texture) in (0..).map(f64::from).zip(&textures) {
        let middle = (dvec2(at % columns, (at / columns).floor()) + 0.5) * cell;
        let scale = (cell * 0.9 / texture.size()).min_element();
        scene
            .add(Sprite::new(texture))
            .set_origin(0.5, 0.5)
            .set_position(middle.x, middle.y)
            .set_scale(scale, scale);
    }
    run(scene, RunOptions { background: Color::hex(0x23284a), ..Default::default() }, |_, _| Ok(()))
}

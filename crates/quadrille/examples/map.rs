//! Shows a Tiled or LDtk map, scrolls it with the arrow keys, and lists its objects.
//!
//! `cargo run --example map -- level.tmx`

use quadrille::prelude::*;

fn main() -> Outcome {
    let map = Map::load(std::env::args().nth(1).ok_or("give the path of a map")?)?;
    for object in map.objects() {
        println!("{:?} of class {:?} at {}", object.name, object.class, object.position);
    }

    let mut scene = Scene::new();
    map.add_with(&mut scene, MapStyle { sampling: Sampling::PixelArt, ..Default::default() })?;
    let camera = scene.main_camera_mut();
    camera.bounds = Some(map.bounds);
    camera.center_on(map.bounds.center());
    run(scene, RunOptions::default(), |scene, tick| {
        let held = |key| f64::from(tick.input.keys.held(key));
        let way =
            dvec2(held(Key::ArrowRight) - held(Key::ArrowLeft), held(Key::ArrowDown) - held(Key::ArrowUp));
        let camera = scene.main_camera_mut();
        camera.center_on(camera.center() + way * 400.0 * tick.delta);
        Ok(())
    })
}

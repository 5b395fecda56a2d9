//! Spheres reflect a panorama that is brighter than white: the `.hdr` file that is named, or else a made-up sky.
//! Each is dimmer than the one before, and the sun stays bright.

mod art;

use quadrille::assets::{load_panorama, panorama_from_floats};
use quadrille::filters::ImageLight;
use quadrille::prelude::*;

fn main() -> Outcome {
    let panorama = match std::env::args().nth(1) {
        Some(path) => load_panorama(path)?,
        None => panorama_from_floats(256, 128, (0..256 * 128).map(sky).collect::<Vec<_>>().as_flattened())?,
    };
    let ball = art::shade(180, 180, |point| {
        Color::from_floats([1.0, 1.0, 1.0, ((1.0 - point.length()) * 90.0).clamp(0.0, 1.0) as f32])
    });
    let normals = art::shade(180, 180, |point| {
        let normal = [point.x, -point.y, (1.0 - point.length_squared()).max(0.0).sqrt(), 1.0];
        Color::from_floats(normal.map(|part| part as f32 / 2.0 + 0.5))
    });

    let mut scene = Scene::new();
    for (step, x) in (0..).zip([100.0, 300.0, 500.0, 700.0]) {
        scene.add(Sprite::new(&ball)).set_position(x, 120.0).add_filter(ImageLight {
            environment: Some(panorama.clone()),
            normal_map: Some(normals.clone()),
            color: [0.5f64.powi(step); 3],
            ..Default::default()
        });
    }
    run(scene, RunOptions { height: 240, background: Color::hex(0x303038), ..Default::default() }, |_, _| {
        Ok(())
    })
}

/// Linear radiance, in which white is 1.
fn sky(pixel: u32) -> [f32; 3] {
    let place = uvec2(pixel % 256, pixel / 256).as_vec2();
    let height = 1.0 - place.y / 64.0;
    match () {
        _ if place.distance(vec2(100.0, 36.0)) < 7.0 => [300.0, 240.0, 150.0],
        _ if height > 0.0 => [1.4 - height * 1.3, 1.3 - height, 1.2],
        _ => [0.12, 0.2 + height * 0.15, 0.05],
    }
}

//! A sampler reads the pixel under a wandering ring, and the bar below takes its colour a frame or two later.

mod art;

use quadrille::prelude::*;

fn main() -> Outcome {
    let (mut scene, sampler) = (Scene::new(), Sampler::new(SampleRegion::Point(DVec2::ZERO)));
    let rainbow = art::gradient(800, 480, &[0xe03050, 0xffc040, 0x30c080, 0x3060e0]);
    let picture = scene
        .add(Sprite::new(&rainbow))
        .set_origin(0.0, 0.0)
        .add_filter(Vignette::default())
        .add_filter(sampler.clone())
        .id();
    let ring = art::shade(40, 40, |point| match point.length() {
        0.7..0.95 => Color::WHITE,
        _ => Color::TRANSPARENT,
    });
    let ring = scene.add(Sprite::new(&ring)).id();
    let bar =
        scene.add(Sprite::new(&Texture::white())).set_position(400.0, 540.0).set_scale(760.0, 80.0).id();

    run(scene, RunOptions::default(), move |scene, tick| {
        let place = dvec2(400.0 + (tick.time * 0.7).sin() * 340.0, 240.0 + (tick.time * 2.1).cos() * 200.0);
        scene.node_mut(ring)?.set_position(place.x, place.y);
        if let Some(own) = scene.node_mut(picture)?.filters_mut().find::<Sampler>() {
            own.region = SampleRegion::Point(place);
        }
        if let Some(color) = sampler.take().and_then(|sample| sample.image.pixel(0, 0)) {
            scene.node_mut(bar)?.set_tint(color);
        }
        Ok(())
    })
}

//! A campfire of three emitters: smoke, flames and embers.

mod art;

use std::f64::consts::{PI, TAU};

use art::between;
use fastrand::Rng;
use quadrille::prelude::*;

const HEARTH: DVec2 = dvec2(400.0, 485.0);

fn main() -> Outcome {
    let rng = &mut Rng::with_seed(3);
    let mut scene = Scene::new();
    clearing(&mut scene, rng)?;
    let mut light = scene.add(Sprite::new(&art::glow(256, 256)));
    light.set_position(HEARTH.x, HEARTH.y - 40.0).set_scale(3.6, 2.6).set_tint(Color::hex(0xc85a1c));
    let light = light.set_blend_mode(BlendMode::Add).id();

    let bed = |radius_x| vec![Zone::Ellipse { x: 0.0, y: 0.0, radius_x, radius_y: 10.0 }.into()];
    let smoke = EmitterConfig {
        rate: 7.0,
        prewarm: 6.0,
        lifespan: (4.0..6.0).into(),
        zones: bed(20.0),
        y: (-110.0).into(),
        velocity_x: (-14.0..14.0).into(),
        velocity_y: (-95.0..-65.0).into(),
        gravity_x: 13.0,
        rotation: Value::tween(0.0..TAU, 0.0..TAU),
        scale: Value::tween(0.5, 1.6..2.6),
        alpha: Value::keys([0.0, 0.55, 0.4, 0.2, 0.0]),
        colors: [0xd07838, 0x7a6058, 0x585a6c, 0x485068].map(Color::hex).into(),
        ..Default::default()
    };
    let flames = EmitterConfig {
        rate: 125.0,
        prewarm: 2.0,
        lifespan: (0.55..1.15).into(),
        zones: bed(56.0),
        // Drawn towards the middle as they rise, they make a point.
        move_to_x: Some((-22.0..26.0).into()),
        velocity_y: (-70.0..-20.0).into(),
        gravity_y: -250.0,
        rotation: Value::tween(-0.4..0.4, -0.25..0.25),
        scale_x: Some(Value::tween(0.8..1.2, 0.15)),
        scale_y: Some(Value::tween(0.5, 0.6..1.1)),
        alpha: Value::keys([0.0, 0.42, 0.45, 0.4, 0.0]),
        colors: [0xffa048, 0xff7420, 0xe84c10, 0xa81c08].map(Color::hex).into(),
        ..Default::default()
    };
    let embers = EmitterConfig {
        rate: 45.0,
        prewarm: 4.0,
        lifespan: (1.2..3.5).into(),
        zones: bed(40.0),
        angle: (-PI / 2.0 - 0.5..-PI / 2.0 + 0.5).into(),
        speed: (90.0..230.0).into(),
        acceleration_x: Value::tween(-90.0..90.0, -90.0..150.0),
        gravity_y: -60.0,
        drag: 0.8,
        align: true,
        scale: Value::tween(0.6..1.3, 0.3),
        alpha: Value::keys([1.0, 1.0, 0.6, 1.0, 0.5, 0.9, 0.0]),
        colors: [0xfff0b0, 0xffb040, 0xff5818].map(Color::hex).into(),
        ..Default::default()
    };

    scene.add(Emitter::new([(); 4].map(|()| art::puff(rng)), smoke)?).set_position(HEARTH.x, HEARTH.y);
    scene
        .add(Sprite::new(&art::logs(rng)))
        .set_position(HEARTH.x, HEARTH.y + 5.0)
        .set_tint(Color::hex(0xc07848));
    for emitter in
        [Emitter::new([-1.0, 0.4, 1.0].map(art::tongue), flames)?, Emitter::new([art::glow(14, 6)], embers)?]
    {
        scene.add(emitter).set_position(HEARTH.x, HEARTH.y - 6.0).set_blend_mode(BlendMode::Add);
    }

    run(scene, RunOptions::default(), move |scene, tick| {
        scene.node_mut(light)?.set_alpha(0.7 + (tick.time * 11.0).sin() * (tick.time * 4.3).sin() * 0.08);
        Ok(())
    })
}

fn clearing(scene: &mut Scene, rng: &mut Rng) -> Outcome {
    let sky = art::gradient(8, 410, &[0x060a1c, 0x0c1430, 0x142444, 0x243858, 0x0a1018]);
    scene.add(Sprite::new(&sky)).set_origin(0.0, 0.0).set_scale(100.0, 1.0);
    scene.add(art::stars(rng, 400.0)?);
    let ground = art::gradient(8, 190, &[0x0a1018, 0x16120e, 0x060608]);
    scene.add(Sprite::new(&ground)).set_origin(0.0, 0.0).set_position(0.0, 410.0).set_scale(100.0, 1.0);
    let (fir, grass, mut plants) = (art::fir(rng, 0.05), art::grass(rng), GpuLayer::new());
    let mut plant = |texture: &Texture, foot: DVec2, size: f64, tint| {
        let (position, scale, origin) = (foot.as_vec2(), Vec2::splat(size as f32), Some(vec2(0.5, 1.0)));
        plants.add(Member { position, scale, origin, tint, depth: position.y, ..Member::new(texture) })
    };
    for _ in 0..90 {
        let (x, near) = (between(rng, -400.0..400.0), rng.f64());
        let size = 0.16 + near * (0.1 + (x / 400.0).powi(2) * 0.7);
        plant(
            &fir,
            dvec2(400.0 + x, 415.0 + near * 25.0),
            size,
            Color::hex(0x1c2c44).mix(Color::hex(0x080e14), near),
        )?;
    }
    for _ in 0..1800 {
        let foot = dvec2(rng.f64() * 800.0, between(rng, 430.0..630.0));
        let distance = ((foot - HEARTH - dvec2(0.0, 25.0)) / dvec2(190.0, 75.0)).length();
        if distance > between(rng, 0.8..1.2) {
            plant(
                &grass,
                foot,
                (foot.y - 380.0) / 650.0,
                Color::hex(0x0c1418).mix(Color::hex(0x8c6428), distance.powi(-3).min(1.0)),
            )?;
        }
    }
    scene.add(plants);
    Ok(())
}

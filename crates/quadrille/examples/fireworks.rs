//! Fireworks over a bay. Rockets burst into stars where they die, and both leave trails.

mod art;

use fastrand::Rng;
use quadrille::prelude::*;

const SHORE: f64 = 490.0;
const SHELLS: [u32; 5] = [0xff4868, 0x58f0a0, 0x48b0ff, 0xc070ff, 0xffa838];

fn main() -> Outcome {
    let mut scene = Scene::new();
    bay(&mut scene, &mut Rng::with_seed(2))?;

    let mut add = |texture, config| -> quadrille::Result<_> {
        Ok(scene.add(Emitter::new([texture], config)?).set_blend_mode(BlendMode::Add).id())
    };
    let bursts = EmitterConfig { rate: 0.0, ..Default::default() };
    let rockets = EmitterConfig {
        seed: Some(1),
        rate: 2.0,
        lifespan: (1.2..1.5).into(),
        // Launchers fire in turn from across the bay.
        zones: [170.0, 520.0, 300.0, 660.0, 410.0]
            .map(|x| Zone::Circle { x, y: SHORE, radius: 10.0 }.into())
            .into(),
        velocity_x: (-35.0..35.0).into(),
        velocity_y: (-450.0..-320.0).into(),
        gravity_y: 220.0,
        tint: Color::hex(0xffc880).into(),
        ..Default::default()
    };
    let stars = EmitterConfig {
        lifespan: (1.4..2.1).into(),
        // The speeds of a sphere seen from one side, which crowd towards its rim.
        speed: Value::Pick((0..40).map(|at| (1.0 - (f64::from(at) / 40.0).powi(2)).sqrt() * 270.0).collect()),
        drag: 1.9,
        gravity_y: 45.0,
        alpha: Value::eased(1.0, 0.0, Ease::In(Curve::Cubic)),
        ..bursts.clone()
    };
    let trails = EmitterConfig {
        lifespan: (0.6..0.9).into(),
        colors: [0xffffff, 0xb0a0a0, 0x502818, 0].map(Color::hex).into(),
        ..bursts.clone()
    };
    let flashes = EmitterConfig {
        lifespan: 1.6.into(),
        scale: 1.8.into(),
        alpha: Value::eased(0.4, 0.0, Ease::Out(Curve::Quad)),
        ..bursts
    };
    let flashes = add(art::glow(256, 256), flashes)?;
    let trails = add(art::glow(8, 3), trails)?;
    let (rockets, stars) = (add(art::glow(10, 10), rockets)?, add(art::glow(6, 6), stars)?);
    scene.node_mut(rockets)?.emitter_mut().set_reports(true);

    let update = move |scene: &mut Scene, seconds: f64| -> Outcome {
        for death in scene.node(rockets)?.emitter().deaths().to_vec() {
            let tint = Color::hex(SHELLS[death.particle.number as usize % SHELLS.len()]);
            for (emitter, count) in [(stars, 150), (flashes, 1)] {
                let mut node = scene.node_mut(emitter)?;
                node.emitter_mut().burst_with(count, death.particle.position, |star| star.tint = tint)?;
            }
        }

        // Each rocket and star leaves a dash as long as the way that it came in this frame.
        let mut heads: Vec<_> = scene.node(rockets)?.emitter().particles().collect();
        heads.extend(scene.node(stars)?.emitter().particles());
        let mut node = scene.node_mut(trails)?;
        node.emitter_mut().burst(heads.len())?;
        let mut heads = heads.into_iter();
        node.emitter_mut().edit_newborn(|dash| {
            let Some(head) = heads.next() else { return };
            let way = head.velocity * seconds.min(head.age);
            (dash.position, dash.rotation) = (head.position - way / 2.0, way.to_angle());
            dash.scale.x = (way.length() / 2.5).max(0.4);
            (dash.tint, dash.alpha) = (head.tint, head.alpha * (head.age * 4.0).min(1.0));
        })?;
        Ok(())
    };

    // Start with the show under way.
    for _ in 0..95 {
        scene.advance(1.0 / 30.0);
        update(&mut scene, 1.0 / 30.0)?;
    }
    let options = RunOptions { background: Color::hex(0x040612), ..Default::default() };
    run(scene, options, move |scene, tick| update(scene, tick.delta))
}

fn bay(scene: &mut Scene, rng: &mut Rng) -> Outcome {
    let sky = art::gradient(8, SHORE as u32, &[0x03040e, 0x080c24, 0x141438, 0x3c2850]);
    scene.add(Sprite::new(&sky)).set_origin(0.0, 0.0).set_scale(100.0, 1.0);
    scene.add(art::stars(rng, SHORE)?);
    for (height, wall, depth) in [(100, 0x1a1634, 0.0), (60, 0x080814, 1.0)] {
        let towers = art::skyline(rng, height, Color::hex(wall));
        scene.add(Sprite::new(&towers)).set_origin(0.0, 1.0).set_position(0.0, SHORE).set_depth(depth);
    }

    // The water is a second camera, which sees the sky upside down and squashed.
    let mut water = Camera::with_viewport(Rect::new(0.0, SHORE, 800.0, 600.0 - SHORE));
    (water.stretch.y, water.alpha, water.background) = (-0.3, 0.5, Color::hex(0x040612));
    water.scroll.y = SHORE - (600.0 - SHORE) / 2.0 * (1.0 + 1.0 / 0.3);
    scene.add_camera(water);
    Ok(())
}

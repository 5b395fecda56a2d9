//! Rain on a city at night. Drops die on the street and on an umbrella, and splash where they do.

mod art;

use std::f64::consts::PI;

use fastrand::Rng;
use quadrille::prelude::*;

const KERB: f64 = 420.0;
const UMBRELLA: DVec2 = dvec2(470.0, 385.0);
const LAMP: DVec2 = dvec2(560.0, 190.0);
const WATER: Color = Color::hex(0xb4ccf0);

fn main() -> Outcome {
    let mut scene = Scene::new();
    street(&mut scene, &mut Rng::with_seed(5))?;

    let ring = art::shade(64, 64, |at| WATER.with_alpha(1.0 - (at.length() - 0.88).abs() * 11.0));
    let ripples = EmitterConfig {
        rate: 0.0,
        lifespan: (0.5..0.9).into(),
        y: (-14.0..14.0).into(),
        scale_x: Some(Value::eased(0.05, 0.4..0.8, Ease::Out(Curve::Quad))),
        scale_y: Some(Value::eased(0.01, 0.15, Ease::Out(Curve::Quad))),
        alpha: Value::tween(1.0, 0.0),
        ..Default::default()
    };
    let ripples = scene.add(Emitter::new([ring], ripples)?).id();
    let spray = EmitterConfig {
        rate: 0.0,
        lifespan: (0.2..0.4).into(),
        angle: (-PI + 0.6..-0.6).into(),
        speed: (40.0..130.0).into(),
        gravity_y: 600.0,
        tint: WATER.into(),
        alpha: Value::tween(1.0, 0.2),
        ..Default::default()
    };
    let spray = scene.add(Emitter::new([art::glow(4, 4)], spray)?).id();

    // Curtains of rain. The nearer are larger and faster, and land further down the street.
    let (streak, mut curtains) = (art::glow(64, 4), Vec::new());
    for curtain in 0..6 {
        let near = f64::from(curtain) / 5.0;
        let ground = Zone::Rect { x: -400.0, y: KERB + 18.0 + near * 145.0, width: 1600.0, height: 200.0 };
        let umbrella = Zone::Ellipse { x: UMBRELLA.x, y: UMBRELLA.y, radius_x: 52.0, radius_y: 30.0 };
        let config = EmitterConfig {
            rate: 260.0 - near * 200.0,
            prewarm: 1.5,
            lifespan: 1.5.into(),
            zones: vec![Zone::Path(vec![dvec2(0.0, -40.0), dvec2(960.0, -40.0)]).into()],
            angle: (1.8..1.84).into(),
            speed: (550.0 + near * 450.0..650.0 + near * 450.0).into(),
            align: true,
            scale: (0.5 + near * 0.6).into(),
            alpha: (0.25..0.6 + near * 0.3).into(),
            tint: WATER.into(),
            death_zones: [ground, umbrella]
                .into_iter()
                .take(if curtain < 4 { 2 } else { 1 })
                .map(Into::into)
                .collect(),
            ..Default::default()
        };
        let mut rain = Emitter::new([&streak], config)?;
        rain.set_reports(true);
        curtains.push(scene.add(rain).set_blend_mode(BlendMode::Add).id());
    }

    run(scene, RunOptions::default(), move |scene, _| {
        for &curtain in &curtains {
            for death in scene.node(curtain)?.emitter().deaths().to_vec() {
                let place = death.particle.position;
                if death.zone == Some(1) {
                    scene.node_mut(spray)?.emitter_mut().burst_at(6, place)?;
                } else if death.particle.number % 3 == 0 {
                    scene.node_mut(spray)?.emitter_mut().burst_at(3, place)?;
                    scene.node_mut(ripples)?.emitter_mut().burst_at(1, place)?;
                }
            }
        }
        Ok(())
    })
}

fn street(scene: &mut Scene, rng: &mut Rng) -> Outcome {
    // Each stands on its lower edge, and the wet street mirrors it there.
    let stand = |scene: &mut Scene, texture: &Texture, x, y, tint, shine| {
        for (height, alpha) in [(1.0, 1.0), (-0.8, shine)] {
            let mut sprite = scene.add(Sprite::new(texture));
            sprite
                .set_position(x, y)
                .set_origin(0.5, 1.0)
                .set_scale(1.0, height)
                .set_tint(tint)
                .set_alpha(alpha);
        }
    };
    let sky = art::gradient(8, 600, &[0x080c1c, 0x182444, 0x3c4870, 0x141c30, 0x080c18]);
    scene.add(Sprite::new(&sky)).set_origin(0.0, 0.0).set_scale(100.0, 1.0);
    stand(scene, &art::skyline(rng, 330, Color::hex(0x1e2848)), 400.0, KERB, Color::WHITE, 0.1);
    stand(scene, &art::skyline(rng, 190, Color::hex(0x0e1428)), 400.0, KERB, Color::WHITE, 0.25);

    let (glow, amber) = (art::glow(256, 256), Color::hex(0xffbc68));
    let beam = art::shade(360, 350, |at| {
        let across = at.x / (0.54 + at.y * 0.46);
        Color::WHITE.with_alpha((1.0 - across * across).max(0.0).powi(2) * (1.0 - at.y) / 2.0)
    });
    let mut light = |texture: &Texture, x, y, [wide, high]: [f64; 2], tint| {
        let mut light = scene.add(Sprite::new(texture));
        light.set_position(x, y).set_scale(wide, high).set_tint(tint).set_blend_mode(BlendMode::Add);
    };
    light(&glow, 400.0, KERB - 10.0, [7.0, 0.9], Color::hex(0x2c3858));
    light(&beam, LAMP.x, LAMP.y + 175.0, [1.1, 1.0], amber.with_alpha(0.55));
    light(&glow, LAMP.x - 20.0, 515.0, [2.4, 0.6], amber.with_alpha(0.8));
    light(&glow, LAMP.x, 560.0, [0.3, 0.9], amber.with_alpha(0.6));
    for size in [1.3, 0.4, 0.2] {
        light(&glow, LAMP.x, LAMP.y + 4.0, [size; 2], amber);
    }

    stand(scene, &art::lamp_post(), LAMP.x, LAMP.y + 312.0, Color::hex(0x070910), 0.6);

    stand(scene, &art::walker(), UMBRELLA.x, UMBRELLA.y + 138.0, Color::hex(0x070910), 0.6);
    let canopy = art::shade(104, 60, |at| {
        let hem = 0.1 - (at.x * PI * 2.0).sin().abs() * 0.12;
        let color = Color::hex(0x701420).mix(Color::hex(0xff5840), (at.x - at.y + 0.6) / 2.0);
        color.with_alpha((1.0 - at.length()).min(hem - at.y) * 30.0)
    });
    scene.add(Sprite::new(&canopy)).set_position(UMBRELLA.x, UMBRELLA.y);
    Ok(())
}

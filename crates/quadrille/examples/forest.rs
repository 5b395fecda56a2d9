//! A misty forest in one GPU layer. Each tree has its own scroll factor, so only the camera moves.

mod art;

use art::{Canvas, between};
use fastrand::Rng;
use quadrille::prelude::*;

/// How far the camera goes each way.
const TRAVEL: f64 = 1200.0;
const BANKS: u32 = 7;

fn main() -> Outcome {
    let rng = &mut Rng::with_seed(7);
    let mut layer = GpuLayer::new();
    let (glow, mist) = (art::glow(256, 256), art::puff(rng));
    let fixed = |texture: &Texture, position, scale, tint| Member {
        position,
        scale,
        tint,
        scroll_factor: DVec2::ZERO,
        depth: -1.0,
        ..Member::new(texture)
    };
    let sky = art::gradient(8, 400, &[0x5c86a4, 0xd0b8ac, 0xffd0a0, 0xffe2b4]);
    layer.add(fixed(&sky, vec2(400.0, 200.0), vec2(100.0, 1.0), Color::WHITE))?;
    for (scale, color) in [(3.0, 0xffd090), (1.0, 0xfff0c0), (0.5, 0xffffff), (0.3, 0xffffff)] {
        layer.add(fixed(&glow, vec2(500.0, 170.0), Vec2::splat(scale), Color::hex(color)))?;
    }

    let wave = |channel, from, to, duration| {
        Track::new(channel, from, to, duration).with_ease(Ease::InOut(Curve::Sine))
    };
    let breeze = Motion::new([wave(Channel::Sway, -0.012, 0.02, 2.6)])?;
    let drift = Motion::new([
        wave(Channel::X, -30.0, 30.0, 4.3),
        wave(Channel::Y, -14.0, 14.0, 2.9),
        wave(Channel::Alpha, 0.1, 1.0, 1.1),
    ])?;
    let trees = [art::fir(rng, 0.05), art::fir(rng, 0.15), art::fir(rng, 0.3), art::beech(rng)];
    let (ridges, grass) = ([art::ridge(rng), art::ridge(rng)], art::grass(rng));

    for bank in 0..BANKS {
        let near = f64::from(bank) / f64::from(BANKS - 1);
        let reach = (TRAVEL * pace(near + 0.1) + 400.0) as i32;
        let ground = 275.0 + near.powf(1.15) * 310.0;
        let anywhere = |rng: &mut Rng| f64::from(rng.i32(-reach..reach + 800));
        let width = f64::from(2 * reach + 800);
        for x in (-reach..reach + 1600).step_by(798) {
            let hill =
                standing(&ridges[bank as usize % 2], near, dvec2(x.into(), ground + 110.0), 1.0, 0x24483c);
            layer.add(hill)?;
        }
        for _ in 0..(width / (4.0 + near.powi(4) * 170.0 + near.powi(20) * 250.0)) as u32 {
            let (x, kind) = (anywhere(rng), rng.usize(..trees.len()));
            let size = (0.13 + near * 0.15 + near.powi(5) * 0.95)
                * between(rng, 0.65..1.15)
                * (1.0 + (x / 130.0 + near * 9.0).sin() * 0.2);
            let color = if kind == 3 { 0x607434 } else { 0x2c6650 };
            let tree = standing(&trees[kind], near - rng.f64() * 0.08, dvec2(x, ground + 25.0), size, color);
            layer.add(Member { motion: Some(breeze.clone()), start: x / 300.0, ..tree })?;
        }
        for _ in 0..if near > 0.9 { width as u32 / 4 } else { 0 } {
            let place = dvec2(anywhere(rng), ground + between(rng, 5.0..45.0));
            let tuft = standing(&grass, near, place, near * near * between(rng, 0.3..0.8), 0x58904c);
            layer.add(Member {
                motion: Some(breeze.clone()),
                start: place.x / 300.0,
                strength: 8.0,
                ..tuft
            })?;
        }
        for _ in 0..if near < 0.9 { width as u32 / 130 } else { 0 } {
            let bank = standing(&mist, near + 0.02, dvec2(anywhere(rng), ground + 75.0), 1.0, 0);
            let tint = fog(near * 0.6).with_alpha(0.4);
            layer.add(Member { scale: vec2(4.0, 1.1), tint, ambient: Color::BLACK, ..bank })?;
        }
        for _ in 0..if near > 0.8 { width as u32 / 35 } else { 0 } {
            let place = dvec2(anywhere(rng), ground - between(rng, -20.0..130.0));
            let fly = standing(&glow, near + 0.03, place, between(rng, 0.025..0.06), 0);
            let (tint, start) = (Color::hex(0xfff090), rng.f64() * 60.0);
            layer.add(Member { tint, start, motion: Some(drift.clone()), ..fly })?;
        }
    }

    let bird = Animation::new([-9.0, -5.0, 1.0, 6.0, 1.0, -5.0].map(bird), 9.0)?;
    let crossing = Track::new(Channel::X, -800.0, 800.0, 50.0).with_cycle(Cycle::Loop).with_delay(-25.0);
    let flight = Motion::new([crossing, wave(Channel::Y, -5.0, 5.0, 1.7)])?;
    for _ in 0..11 {
        let place = dvec2(between(rng, 260.0..500.0), between(rng, 70.0..160.0));
        let member = standing(&glow, 0.45, place, between(rng, 0.35..0.7), 0);
        layer.add(Member {
            reel: (&bird).into(),
            motion: Some(flight.clone()),
            start: rng.f64(),
            ..member
        })?;
    }

    let mut scene = Scene::new();
    scene.add(layer);
    run(scene, RunOptions::default(), |scene, tick| {
        scene.main_camera_mut().scroll.x = (tick.time / 16.0).sin() * TRAVEL;
        Ok(())
    })
}

/// A member with the depth, parallax and fog of its distance. `near` is 0 at the back and 1 at the front.
fn standing(texture: &Texture, near: f64, foot: DVec2, size: f64, color: u32) -> Member {
    let haze = (1.0 - near).clamp(0.0, 1.0).powf(0.7);
    Member {
        position: foot.as_vec2(),
        scale: Vec2::splat(size as f32),
        origin: Some(vec2(0.5, 1.0)),
        depth: near as f32,
        scroll_factor: dvec2(pace(near), 1.0),
        tint: Color::hex(color).mix(Color::BLACK, 0.55 + haze * 0.45),
        ambient: Color::BLACK.mix(fog(near), haze),
        ..Member::new(texture)
    }
}

fn pace(near: f64) -> f64 {
    0.05 + near * near
}

/// Warm where the sun reaches it, and cool among the nearer trees.
fn fog(near: f64) -> Color {
    Color::hex(0xd4b4a4).mix(Color::hex(0x4c98a4), (near * 1.35).clamp(0.0, 1.0))
}

fn bird(wing_tip: f64) -> Texture {
    let (mut canvas, body) = (Canvas::new(36, 24), dvec2(18.0, 13.0));
    for side in [-1.0, 1.0] {
        let wrist = body + dvec2(side * 7.0, wing_tip * 0.5 - 3.0);
        canvas.line(body, wrist, [2.0, 1.5], 1.0);
        canvas.line(wrist, body + dvec2(side * 16.0, wing_tip), [1.5, 0.3], 1.0);
    }
    canvas.texture()
}

//! A meadow of 9,000 plants in the wind. It is one GPU layer, so a frame is one draw and no update.

mod art;

use std::f64::consts::TAU;

use art::{Canvas, between};
use fastrand::Rng;
use quadrille::prelude::*;

const PLANTS: u32 = 9000;
const HORIZON: f64 = 270.0;
const HAZE: Color = Color::hex(0xf2d3a0);

fn main() -> Outcome {
    let rng = &mut Rng::with_seed(4);
    let mut layer = GpuLayer::new();
    let mut backdrop = |texture: &Texture, position, scale, tint| {
        layer.add(Member { position, scale, tint, ..Member::new(texture) })
    };
    let sky = art::gradient(8, 300, &[0x4f8ac4, 0x8fb8d4, 0xe8d8bc, 0xffd79a]);
    backdrop(&sky, vec2(400.0, 150.0), vec2(100.0, 1.0), Color::WHITE)?;
    let glow = art::glow(256, 256);
    for (scale, color) in [(3.0, 0xffdc98), (1.0, 0xfff0c0), (0.5, 0xffffff), (0.3, 0xffffff)] {
        backdrop(&glow, vec2(620.0, 185.0), Vec2::splat(scale), Color::hex(color))?;
    }
    for _ in 0..14 {
        let place = vec2(rng.f32() * 800.0, 20.0 + rng.f32() * 140.0);
        backdrop(&art::puff(rng), place, vec2(2.6, 0.3), Color::hex(0xfff0e0).with_alpha(0.7))?;
    }
    for (y, color) in [(265.0, 0xcfc2b4), (290.0, 0xb0b29c)] {
        backdrop(&art::ridge(rng), vec2(400.0, y), Vec2::ONE, Color::hex(color))?;
    }
    let soil = art::gradient(8, 320, &[0xc0b878, 0x48581f, 0x1e3214, 0x12200e]);
    backdrop(&soil, vec2(400.0, 440.0), vec2(100.0, 1.0), Color::WHITE)?;

    let sway = |from, to, duration| {
        Track::new(Channel::Sway, from, to, duration).with_ease(Ease::InOut(Curve::Sine))
    };
    let wind = Motion::new([sway(-0.08, 0.36, 1.7), sway(-0.04, 0.04, 0.47)])?;
    let grasses = [(); 6].map(|()| art::grass(rng));
    let (stem, flowers) =
        (stem(), [(bloom(5, 4.6), 0xf0402c), (bloom(12, 1.6), 0xfffaf0), (spike(), 0x9c7cf0)]);

    for plant in 0..PLANTS {
        // From far to near, and crowded in the distance as perspective has it.
        let near = (f64::from(plant) / f64::from(PLANTS)).powf(3.6);
        let (x, size) = (between(rng, -60.0..840.0), 0.1 + near * 1.15);
        let ground = dvec2((x - 400.0) / (size + 0.15), 500.0 * size.ln());
        let y = HORIZON + 10.0 + near * 390.0 + (x / 170.0 + near * 5.0).sin() * 8.0;
        let haze = (1.0 - near).powi(9) * 0.62;
        let member = Member {
            position: dvec2(x, y).as_vec2(),
            scale: (dvec2(if rng.bool() { 1.0 } else { -1.0 }, 1.0) * size * between(rng, 0.7..1.15))
                .as_vec2(),
            origin: Some(vec2(0.5, 1.0)),
            ambient: Color::BLACK.mix(HAZE, haze),
            motion: Some(wind.clone()),
            // Plants downwind start later, so gusts cross the field.
            start: (ground.x + ground.y * 0.5) / 260.0 + rng.f64() * 0.2,
            strength: between(rng, 0.7..1.2),
            ..Member::new(&stem)
        };
        let mut add = |texture: &Texture, lit: Color| {
            layer.add(Member { reel: texture.into(), tint: lit.mix(Color::BLACK, haze), ..member.clone() })
        };
        let patch = |phase: f64| (ground.x / 260.0 + (ground.y / 110.0 + phase).sin() * 2.0 + phase).sin();
        let green = Color::hex(0x62a038)
            .mix(Color::hex(0xe0d468), 0.4 + patch(1.0) * 0.25 + rng.f64() * 0.3 - near * 0.3);
        let kind = rng.usize(..flowers.len());
        if rng.f64() < 0.05 + patch(kind as f64 * 2.1).max(0.0).powi(3) * 0.85 {
            // A head is a member of its own, so it has its own tint. It shares its stem's root and sway.
            add(&stem, green)?;
            add(&flowers[kind].0, Color::hex(flowers[kind].1))?;
        } else {
            add(&grasses[rng.usize(..grasses.len())], green)?;
        }
    }

    let mut scene = Scene::new();
    scene.add(layer);
    run(scene, RunOptions::default(), |_, _| Ok(()))
}

const HEAD: DVec2 = dvec2(30.0, 22.0);

fn stem() -> Texture {
    let mut canvas = Canvas::new(48, 124);
    canvas.blade(dvec2(24.0, 124.0), HEAD - dvec2(24.0, 124.0), 1.4, 0.8);
    canvas.blade(dvec2(24.0, 104.0), dvec2(-16.0, -36.0), 2.0, 0.8);
    canvas.texture()
}

fn bloom(petals: u32, radius: f64) -> Texture {
    let mut canvas = Canvas::new(48, 124);
    for petal in 0..petals {
        let way = DVec2::from_angle(f64::from(petal) / f64::from(petals) * TAU + 0.4);
        canvas.line(
            HEAD,
            HEAD + way * dvec2(1.0, 0.6) * (10.5 - radius),
            [1.0, radius],
            0.82 - way.y * 0.12 + f64::from(petal % 2) * 0.08,
        );
    }
    canvas.disc(HEAD, 2.2, 0.35);
    canvas.texture()
}

fn spike() -> Texture {
    let mut canvas = Canvas::new(48, 124);
    for bud in (0..36).map(f64::from) {
        let place = HEAD + dvec2((bud * 2.4).sin() * (4.6 - bud / 9.0) + bud / 12.0 - 2.0, 24.0 - bud * 1.2);
        canvas.disc(place, 2.0 - bud / 40.0, 0.65 + bud / 150.0 + (bud * 2.4).sin() * 0.12);
    }
    canvas.texture()
}

//! Small things that keep their shape.

use fastrand::Rng;
use quadrille::{Color, Image, Result, Texture, dvec2};

use super::canvas::{Canvas, flat};

/// White, fading from the middle to nothing.
pub fn spot() -> Result<Texture> {
    let falloff = |x, y| {
        let away = (dvec2(f64::from(x), f64::from(y)) / 127.5 - 1.0).length().min(1.0);
        Color::WHITE.with_alpha((1.0 - away).powi(2) * (1.0 - away * 0.5))
    };
    Ok(Texture::new(Image::from_fn(256, 256, falloff)?))
}

pub fn sky_lantern() -> Result<Texture> {
    let mut canvas = Canvas::new(96, 96);
    for ring in 1..=24 {
        canvas.oval((48.0, 50.0), (ring as f32 * 1.9, ring as f32 * 1.9), &flat(0xff964604));
    }
    let (left, right) = ((40.0, 63.0), (56.0, 63.0));
    let paper = [left, left, (33.0, 38.0), (40.0, 30.0), (56.0, 30.0), (63.0, 38.0), right, right];
    canvas.blob(&paper, &[(30.0, 0xee6a44ff), (46.0, 0xffb259ff), (62.0, 0xfff0b4ff)]);
    canvas.oval((48.0, 63.0), (8.0, 2.4), &flat(0xfffbe6ff));
    canvas.finish()
}

/// A paper box with a candle in it, on a raft.
pub fn floating_lantern() -> Result<Texture> {
    let mut canvas = Canvas::new(36, 32);
    let wood = flat(0x4a2238ff);
    canvas.rect((7.0, 3.0), (15.0, 26.0), &[(3.0, 0xffa24fff), (22.0, 0xfff4c2ff)]);
    canvas.rect((22.0, 3.0), (7.0, 26.0), &[(3.0, 0xe86a42ff), (22.0, 0xffbd6bff)]);
    for x in [7.0, 22.0, 29.0] {
        canvas.line(&[(x, 1.5), (x, 29.0)], 0.9, &flat(0x8a3a38ff));
    }
    canvas.line(&[(7.0, 3.5), (29.0, 3.5)], 1.2, &flat(0x8a3a38ff));
    canvas.line(&[(3.0, 30.0), (33.0, 30.0)], 3.6, &wood);
    canvas.finish()
}

pub fn lotus() -> Result<Texture> {
    let mut canvas = Canvas::new(124, 48);
    for (x, y, reach) in [(92.0, 33.0, 24.0), (24.0, 35.0, 22.0), (60.0, 39.0, 34.0)] {
        canvas.oval((x, y + 1.2), (reach, reach * 0.2), &flat(0x111a3aff));
        canvas.oval((x, y), (reach, reach * 0.2), &[(y - 6.0, 0x4a7480ff), (y + 6.0, 0x1f3f5cff)]);
    }
    for lean in [-1.25, 1.25, -0.85, 0.85, -0.42, 0.42, 0.0_f32] {
        let at = |across: f32, up: f32| {
            (58.0 + across * lean.cos() + up * lean.sin(), 38.0 + across * lean.sin() - up * lean.cos())
        };
        let petal = [at(0.0, 24.0), at(0.0, 24.0), at(8.5, 11.0), at(0.0, -3.0), at(-8.5, 11.0)];
        canvas.blob(&petal, &[(14.0 + lean.abs() * 10.0, 0xffe6eaff), (40.0, 0xd9598cff)]);
    }
    canvas.finish()
}

pub fn reeds(rng: &mut Rng) -> Result<Texture> {
    let (mut canvas, ink) = (Canvas::new(200, 220), [(0.0, 0x261a48ff), (200.0, 0x0c0c24ff)]);
    for blade in 0..18 {
        let (root, lean, top) = (80.0 + rng.f32() * 40.0, rng.f32() * 2.0 - 1.0, 14.0 + rng.f32() * 120.0);
        if blade % 5 == 0 {
            let x = root + lean * 30.0;
            canvas.line(&[(root, 220.0), (root + lean * 8.0, 120.0), (x, top * 0.5)], 1.6, &ink);
            canvas.line(&[(x - lean * 2.5, top * 0.5 + 10.0), (x - lean * 8.0, top * 0.5 + 34.0)], 6.5, &ink);
        } else {
            let (tip, bend) = ((root + lean * 76.0, top), (root + lean * 18.0, top + 50.0));
            let (left, right) = ((root - 3.0, 220.0), (root + 3.0, 220.0));
            canvas.blob(
                &[left, left, (bend.0 - 4.0, bend.1), tip, tip, (bend.0 + 4.0, bend.1), right, right],
                &ink,
            );
        }
    }
    canvas.finish()
}

/// A lacquered panel with a fret in each corner, for a nine-slice.
pub fn panel() -> Result<Texture> {
    let (mut canvas, gold) = (Canvas::new(54, 54), flat(0xe9b872ff));
    canvas.rect((0.0, 0.0), (54.0, 54.0), &flat(0x130f30e0));
    for turns in 0..4 {
        let turn = |point| (0..turns).fold(point, |(x, y): (f32, f32), _| (54.0 - y, x));
        let fret = [(3.5, 8.5), (8.5, 8.5), (8.5, 3.5), (45.5, 3.5)];
        for side in fret.windows(2) {
            canvas.line(&[turn(side[0]), turn(side[1])], 1.0, &gold);
        }
        canvas.oval(turn((4.0, 4.0)), (1.6, 1.6), &gold);
    }
    canvas.finish()
}

//! What is animated. Each faces right, and is drawn for a `phase` that runs once round a circle.

use std::f32::consts::{PI, TAU};

use quadrille::{Animation, Result};

use super::canvas::{Canvas, flat};

const FRAMES: u32 = 24;

fn animate(width: u32, height: u32, seconds: f64, draw: impl Fn(&mut Canvas, f32)) -> Result<Animation> {
    let frames = (0..FRAMES).map(|frame| {
        let mut canvas = Canvas::new(width, height);
        draw(&mut canvas, frame as f32 / FRAMES as f32 * TAU);
        canvas.finish()
    });
    Animation::new(frames.collect::<Result<Vec<_>>>()?, f64::from(FRAMES) / seconds)
}

pub fn swan_gliding() -> Result<Animation> {
    animate(96, 84, 1.8, |canvas, phase| swan(canvas, phase.sin() * 2.0, 0.1 - phase.cos() * 0.1))
}

pub fn swan_flapping() -> Result<Animation> {
    animate(96, 84, 0.6, |canvas, phase| swan(canvas, -(phase / 2.0).sin() * 4.0, (phase / 2.0).sin()))
}

fn swan(canvas: &mut Canvas, nod: f32, lift: f32) {
    let plumage = [(30.0, 0xfff4e6ff), (64.0, 0xf6d5d8ff), (84.0, 0x9b86c0ff)];
    let wing = |canvas: &mut Canvas, shift: f32, ink: &[(f32, u32)]| {
        for feather in 0..4 {
            let angle = PI + 0.62 - feather as f32 * (0.17 + lift * 0.1) + lift * 0.5;
            let reach = 42.0 + lift * 18.0;
            let tip = (58.0 + shift + angle.cos() * reach, 74.0 + angle.sin() * reach);
            let crest = (tip.0.midpoint(60.0) + 8.0 + lift * 2.0, tip.1 - 1.0);
            canvas.blob(&[tip, tip, crest, (70.0, 72.0), (50.0, 82.0), (tip.0 + 3.0, tip.1 + 14.0)], ink);
        }
    };
    wing(canvas, 7.0, &flat(0xcdb0d4ff));
    let (tail, stern, bow) = ((6.0, 62.0), (24.0, 84.0), (76.0, 84.0));
    canvas.blob(
        &[tail, tail, (24.0, 70.0), (56.0, 62.0), (84.0, 66.0), bow, bow, stern, stern, (11.0, 76.0)],
        &plumage,
    );
    let (x, y) = (77.0 + nod, 33.0 + nod.abs() * 0.3);
    canvas.line(
        &[(74.0, 76.0), (81.0, 66.0), (67.0, 50.0), (x - 11.0, y - 3.0), (x - 1.0, y - 2.0), (x, y)],
        6.5,
        &plumage,
    );
    canvas.polygon(&[(x + 3.0, y - 1.5), (x + 12.0, y + 8.0), (x, y + 4.0)], &flat(0xff8a4aff));
    canvas.oval((x - 1.0, y - 0.5), (5.2, 4.4), &plumage);
    canvas.line(&[(x + 0.8, y - 0.8), (x + 3.4, y + 1.4)], 2.0, &flat(0x2a1c3fff));
    wing(canvas, 0.0, &[(44.0, 0xfffaf0ff), (82.0, 0xdcbfdaff)]);
}

/// A sampan, with someone at the oar and a lamp at the bow.
pub fn boat() -> Result<Animation> {
    animate(240, 112, 2.0, |canvas, phase| {
        let (dark, lean) = (flat(0x1c1433ff), phase.sin() * 4.0);
        canvas.line(&[(186.0, 96.0), (190.0, 50.0), (200.0, 26.0), (218.0, 32.0)], 2.2, &dark);
        canvas.line(&[(216.0, 31.0), (216.0, 42.0)], 0.8, &dark);
        canvas.oval((216.0, 49.0), (7.5, 9.0), &[(40.0, 0xff7a45ff), (50.0, 0xfff0b8ff), (58.0, 0xffa050ff)]);
        canvas.line(&[(213.0, 40.5), (219.0, 40.5)], 1.8, &dark);

        let (left, right) = ((92.0, 100.0), (168.0, 100.0));
        let roof = [left, left, (92.0, 60.0), (130.0, 59.0), (168.0, 60.0), right, right];
        canvas.blob(&roof, &[(58.0, 0x9a5658ff), (72.0, 0x4e2c4aff), (100.0, 0x2c1b3cff)]);
        for x in [106.0, 124.0, 142.0] {
            canvas.rect((x, 74.0), (12.0, 15.0), &[(74.0, 0xff9a4dff), (89.0, 0xffe3a0ff)]);
            canvas.line(&[(x + 6.0, 74.0), (x + 6.0, 89.0)], 0.8, &flat(0x4e2c4aff));
        }

        let (x, hem) = (62.0 + lean, [(50.0, 98.0), (74.0, 98.0)]);
        let robe = [hem[0], hem[0], (x - 9.0, 62.0), (x, 50.0), (x + 9.0, 62.0), hem[1], hem[1]];
        canvas.blob(&robe, &[(52.0, 0xe0605aff), (96.0, 0x6e2648ff)]);
        canvas.oval((x + 1.5, 49.0), (5.0, 5.5), &flat(0xf0ac88ff));
        canvas.polygon(
            &[(x - 15.0, 47.0), (x + 1.0, 35.0), (x + 17.0, 47.0)],
            &[(35.0, 0x8a4a48ff), (47.0, 0x3c2040ff)],
        );

        let (stern, bow) = ((22.0, 84.0), (214.0, 78.0));
        let hull = [
            stern,
            stern,
            (70.0, 97.0),
            (170.0, 97.0),
            bow,
            bow,
            (188.0, 114.0),
            (120.0, 112.0),
            (42.0, 114.0),
        ];
        canvas.blob(&hull, &[(84.0, 0x5c3048ff), (110.0, 0x1c1433ff)]);
        canvas.line(&[stern, (70.0, 97.0), (170.0, 97.0), bow], 1.8, &flat(0xd98a66ff));

        let hand = (x + 13.0 + lean, 68.0);
        canvas.line(&[(hand.0 + 9.0, 60.0), (20.0 - lean * 3.0, 112.0)], 2.2, &flat(0xb87858ff));
        canvas.line(&[(x, 60.0), (x + 3.0, 70.0), hand], 4.5, &flat(0xf07a64ff));
    })
}

pub fn crane() -> Result<Animation> {
    animate(64, 48, 1.1, |canvas, phase| {
        let ink = flat(0x3a2558ff);
        for (shift, beat) in [(0.0, phase.sin()), (6.0, (phase + 0.5).sin() * 0.7)] {
            let (tip, back, front) = ((20.0 + shift, 22.0 - beat * 20.0), (26.0, 26.0), (39.0, 25.0));
            canvas
                .blob(&[back, back, tip, tip, (38.0 + shift / 2.0, 20.0 - beat * 12.0), front, front], &ink);
        }
        canvas.oval((31.0, 26.0), (10.0, 3.0), &ink);
        canvas.line(&[(38.0, 26.0), (47.0, 26.0), (54.0, 23.5)], 2.2, &ink);
        canvas.line(&[(54.0, 23.5), (62.0, 24.5)], 1.0, &ink);
        canvas.line(&[(24.0, 27.0), (6.0, 29.0)], 1.0, &ink);
    })
}

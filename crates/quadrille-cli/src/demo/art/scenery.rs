//! The sky and the far shore.

use std::f32::consts::TAU;

use fastrand::Rng;
use quadrille::{Result, Texture};

use super::canvas::{Canvas, Ink, Point, flat};

const SILHOUETTE: Ink = &flat(0x221a45ff);
const WALL: Ink = &flat(0x3d2450ff);
const WINDOW: Ink = &flat(0xffc46bff);

/// A strip of colours from top to bottom, to be stretched.
pub fn gradient(height: u32, ink: Ink) -> Result<Texture> {
    let mut canvas = Canvas::with_resolution(1, height, 1);
    canvas.rect((0.0, 0.0), (1.0, height as f32), ink);
    canvas.finish()
}

pub fn sun() -> Result<Texture> {
    let mut canvas = Canvas::new(124, 124);
    canvas.oval((62.0, 62.0), (60.0, 60.0), &[(0.0, 0xfffdf0ff), (124.0, 0xfff0b8ff)]);
    canvas.finish()
}

pub fn cloud(rng: &mut Rng) -> Result<Texture> {
    let mut canvas = Canvas::new(420, 48);
    for _ in 0..9 {
        let (x, y, reach) = (110.0 + rng.f32() * 200.0, 12.0 + rng.f32() * 26.0, 40.0 + rng.f32() * 68.0);
        let outline = [
            (x - reach, y),
            (x - reach, y),
            (x - 12.0, y - 15.0),
            (x + reach, y),
            (x + reach, y),
            (x, y + 4.0),
        ];
        canvas.blob(&outline, &[(y - 11.0, 0xffffff18), (y + 3.0, 0xffffffb0)]);
    }
    canvas.finish()
}

/// Wooded peaks that fade into mist, each given by its place and height. They repeat sideways.
pub fn ridge(peaks: &[Point], color: u32, mist: u32, rng: &mut Rng) -> Result<Texture> {
    const WIDTH: f32 = 1600.0;
    let height = peaks.iter().map(|peak| peak.1).fold(0.0, f32::max) + 24.0;
    let mut canvas = Canvas::with_resolution(WIDTH as u32, height as u32, 1);
    let phase = rng.f32() * TAU;
    let skyline = |x: f32| {
        let rise = |&(middle, tall): &Point| {
            let away = ((x - middle + WIDTH * 1.5) % WIDTH - WIDTH / 2.0) / (34.0 + tall * 0.24);
            tall / (1.0 + away.abs().powf(2.7))
        };
        let crags = [(17.0, 4.0), (41.0, 2.6), (97.0, 1.3), (233.0, 0.8)]
            .map(|(waves, depth): Point| depth * (x / WIDTH * TAU * waves + phase * waves).sin());
        height - 10.0 - peaks.iter().map(rise).fold(0.0, f32::max) + crags.iter().sum::<f32>()
    };
    let mut outline: Vec<_> = (0..=800).map(|step| step as f32 * 2.0).map(|x| (x, skyline(x))).collect();
    outline.extend([(WIDTH, height), (0.0, height)]);
    canvas.polygon(&outline, &[(height * 0.15, color), (height, mist)]);
    canvas.finish()
}

/// An island with a pagoda, and a bridge to a pavilion.
pub fn temple(rng: &mut Rng) -> Result<Texture> {
    let mut canvas = Canvas::new(620, 290);
    for storey in 0..5 {
        let storey = storey as f32;
        house(&mut canvas, (210.0, 246.0 - storey * 37.0), 36.0 - storey * 5.0);
    }
    canvas.line(&[(210.0, 62.0), (210.0, 22.0)], 2.0, SILHOUETTE);
    for ring in 0..4 {
        canvas.oval((210.0, 50.0 - ring as f32 * 6.0), (5.5 - ring as f32, 1.6), SILHOUETTE);
    }
    house(&mut canvas, (548.0, 278.0), 20.0);
    for (x, ground, tall) in [
        (48.0, 286.0, 56.0),
        (84.0, 273.0, 92.0),
        (122.0, 256.0, 70.0),
        (298.0, 262.0, 82.0),
        (334.0, 274.0, 54.0),
        (594.0, 284.0, 44.0),
    ] {
        pine(&mut canvas, (x, ground), tall, rng);
    }
    bank(&mut canvas, (200.0, 290.0), (198.0, 48.0), rng);
    bank(&mut canvas, (556.0, 290.0), (62.0, 14.0), rng);

    let deck = |x: f32| 262.0 + ((x - 440.0) / 72.0).powi(2) * 22.0;
    let posts: Vec<_> = (0..=12).map(|post| 368.0 + post as f32 * 12.0).map(|x| (x, deck(x))).collect();
    canvas.line(&posts, 6.0, SILHOUETTE);
    canvas.line(&posts.iter().map(|&(x, y)| (x, y - 9.0)).collect::<Vec<_>>(), 1.4, SILHOUETTE);
    for (post, &(x, y)) in posts.iter().enumerate() {
        canvas.line(&[(x, y), (x, y - 12.0)], 1.4, SILHOUETTE);
        if post % 2 == 0 {
            canvas.oval((x, y - 14.0), (2.0, 2.6), WINDOW);
        }
    }
    canvas.finish()
}

pub fn village(rng: &mut Rng) -> Result<Texture> {
    let mut canvas = Canvas::new(460, 140);
    for (x, ground, tall) in
        [(150.0, 124.0, 74.0), (262.0, 116.0, 100.0), (346.0, 120.0, 84.0), (420.0, 134.0, 52.0)]
    {
        pine(&mut canvas, (x, ground), tall, rng);
    }
    for (x, ground, half_width) in
        [(208.0, 114.0, 27.0), (208.0, 77.0, 17.0), (104.0, 126.0, 20.0), (304.0, 119.0, 21.0)]
    {
        house(&mut canvas, (x, ground), half_width);
    }
    bank(&mut canvas, (240.0, 140.0), (218.0, 27.0), rng);
    canvas.finish()
}

/// One storey with lit windows, under a roof with upturned eaves.
fn house(canvas: &mut Canvas, (x, ground): Point, half_width: f32) {
    canvas.rect((x - half_width, ground - 26.0), (half_width * 2.0, 30.0), WALL);
    let windows = (half_width / 6.0).floor();
    for window in 0..windows as u32 {
        let left = x + (window as f32 - windows / 2.0) * 10.0 + 2.0;
        canvas.rect(
            (left, ground - 18.0),
            (6.0, 12.0),
            &[(ground - 18.0, 0xff9a4dff), (ground - 6.0, 0xffe09aff)],
        );
    }
    let (eave, reach) = (ground - 22.0, half_width + 22.0);
    for side in [-1.0, 1.0] {
        let (tip, top, under) = ((x + side * reach, eave - 9.0), (x - side, eave - 21.0), (x - side, eave));
        let (slope, lip) =
            ((x + side * half_width * 0.8, eave - 3.0), (x + side * (reach - 6.0), eave + 2.0));
        canvas.blob(&[top, top, slope, tip, tip, lip, under, under], SILHOUETTE);
        canvas.oval((x + side * (reach - 7.0), eave + 4.0), (2.2, 3.0), &flat(0xff8355ff));
    }
}

fn pine(canvas: &mut Canvas, (x, ground): Point, tall: f32, rng: &mut Rng) {
    for bough in 0..9 {
        let down = (bough as f32 + 1.0) / 9.0;
        let (y, reach) =
            (ground - tall * (0.92 - down * 0.84), tall * (0.035 + down * (0.16 + rng.f32() * 0.05)));
        canvas
            .polygon(&[(x, y - tall * 0.2), (x + reach, y + 1.5), (x, y - 1.0), (x - reach, y)], SILHOUETTE);
    }
    canvas.line(&[(x, ground + 6.0), (x, ground - tall * 0.9)], 2.0, SILHOUETTE);
}

/// A mound of bushes.
fn bank(canvas: &mut Canvas, (x, shore): Point, (reach, tall): Point, rng: &mut Rng) {
    for _ in 0..reach as u32 * 2 {
        let along = rng.f32() * 2.0 - 1.0;
        let (rise, size) = (tall * (1.0 - along * along).powf(1.5), 2.0 + rng.f32() * 4.0);
        canvas.line(
            &[(x + along * (reach - 6.0), shore), (x + along * (reach - 6.0), shore - rise + 2.0)],
            size * 2.0,
            SILHOUETTE,
        );
    }
}

/// Streaks of light on water, which repeat both ways.
pub fn ripples(rng: &mut Rng) -> Result<Texture> {
    let mut canvas = Canvas::new(512, 140);
    for _ in 0..70 {
        let (x, y, reach) = (rng.f32() * 512.0, 2.0 + rng.f32() * 136.0, 6.0 + rng.f32() * 34.0);
        let ink = flat(0xffffff00 + rng.u32(50..220));
        for x in [x - 512.0, x, x + 512.0] {
            canvas.oval((x, y), (reach, 0.7), &ink);
        }
    }
    canvas.finish()
}

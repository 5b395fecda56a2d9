//! The examples' art. Most of it is grey, so that tints can colour it.

#![allow(dead_code, reason = "each example uses a part")]

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use fastrand::Rng;
use quadrille::prelude::*;

pub fn between(rng: &mut Rng, range: Range<f64>) -> f64 {
    range.start + rng.f64() * (range.end - range.start)
}

/// Asks for the colour at each pixel, which it names from -1 to 1 along both axes.
pub fn shade(width: u32, height: u32, mut color_at: impl FnMut(DVec2) -> Color) -> Texture {
    let half = uvec2(width, height).as_dvec2() / 2.0;
    let color = |x, y| color_at((uvec2(x, y).as_dvec2() + 0.5) / half - 1.0);
    Texture::new(Image::from_fn(width, height, color).expect("the sizes are small"))
}

/// A soft white spot.
pub fn glow(width: u32, height: u32) -> Texture {
    shade(width, height, |at| Color::WHITE.with_alpha((1.0 - at.length()).max(0.0).powi(2)))
}

/// Colours spread evenly from top to bottom.
pub fn gradient(width: u32, height: u32, colors: &[u32]) -> Texture {
    shade(width, height, |at| {
        let place = (at.y + 1.0) / 2.0 * (colors.len() - 1) as f64;
        Color::hex(colors[place as usize]).mix(Color::hex(colors[place as usize + 1]), place.fract())
    })
}

/// A ragged cloud, 128 pixels across.
pub fn puff(rng: &mut Rng) -> Texture {
    let waves = [3.0, 4.0, 5.0, 7.0, 9.0, 12.0, 16.0, 21.0]
        .map(|pitch| (DVec2::from_angle(rng.f64() * TAU) * pitch, rng.f64() * TAU, 1.1 / pitch));
    shade(128, 128, |at| {
        let lumps: f64 = waves.iter().map(|&(way, phase, size)| (at.dot(way) + phase).sin() * size).sum();
        Color::WHITE.with_alpha((1.0 - at.length_squared()).max(0.0).powi(2) * (0.6 + lumps * 0.6))
    })
}

/// Hills, 800 pixels across, whose ends meet.
pub fn ridge(rng: &mut Rng) -> Texture {
    let waves = [1.0, 2.0, 3.0, 5.0, 11.0, 23.0].map(|pitch| (pitch * PI, rng.f64() * TAU, 0.2 / pitch));
    let crest =
        |x: f64| waves.iter().map(|(pitch, phase, size)| (x * pitch + phase).sin() * size).sum::<f64>();
    shade(800, 160, |at| Color::WHITE.with_alpha((at.y + 0.55 - crest(at.x)) * 80.0))
}

/// A sheet to paint on in shades of grey, from 0 to 1.
pub struct Canvas {
    size: DVec2,
    /// Premultiplied shade, and coverage.
    pixels: Vec<[f64; 2]>,
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: uvec2(width, height).as_dvec2(), pixels: vec![[0.0; 2]; (width * height) as usize] }
    }

    /// A line with round ends, each of its own radius.
    pub fn line(&mut self, from: DVec2, to: DVec2, [first, last]: [f64; 2], shade: f64) {
        let (way, reach) = (to - from, first.max(last) + 1.0);
        let (min, max) =
            ((from.min(to) - reach).as_uvec2(), (from.max(to) + reach).min(self.size).as_uvec2());
        let squared = way.length_squared().max(1e-9);
        for y in min.y..max.y {
            for x in min.x..max.x {
                let (across, down) = (f64::from(x) + 0.5 - from.x, f64::from(y) + 0.5 - from.y);
                let along = ((across * way.x + down * way.y) / squared).clamp(0.0, 1.0);
                let distance = (across - way.x * along).hypot(down - way.y * along);
                let cover = (first + (last - first) * along + 0.5 - distance).clamp(0.0, 1.0);
                let [grey, alpha] = &mut self.pixels[(y * self.size.x as u32 + x) as usize];
                *grey += (shade - *grey) * cover;
                *alpha += (1.0 - *alpha) * cover;
            }
        }
    }

    pub fn disc(&mut self, middle: DVec2, radius: f64, shade: f64) {
        self.line(middle, middle, [radius; 2], shade);
    }

    /// A blade that rises from its root, bends over and comes to a pale point.
    pub fn blade(&mut self, root: DVec2, reach: DVec2, radius: f64, shade: f64) {
        let point = |share: f64| root + reach * dvec2(share * share, share * (1.3 - 0.3 * share));
        for step in 0..10 {
            let ends = [step, step + 1].map(|step| f64::from(step) / 10.0);
            let radii = ends.map(|share| radius * (1.0 - share * share * 0.9));
            self.line(point(ends[0]), point(ends[1]), radii, shade * (0.35 + 0.65 * ends[1]));
        }
    }

    pub fn texture(self) -> Texture {
        let byte = |share: f64| (share * 255.0).round() as u8;
        let bytes = self.pixels.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha].map(byte));
        let image = Image::new(self.size.x as u32, self.size.y as u32, bytes.collect());
        Texture::from_premultiplied(image.expect("the sizes are small"))
    }
}

/// A tuft, 100 pixels high.
pub fn grass(rng: &mut Rng) -> Texture {
    let mut canvas = Canvas::new(96, 100);
    for _ in 0..9 {
        let lean = between(rng, -1.0..1.0);
        let reach = dvec2(lean * 34.0, between(rng, -97.0..-45.0));
        canvas.blade(dvec2(48.0 + lean * 10.0, 100.0), reach, 1.7, between(rng, 0.7..1.0));
    }
    canvas.texture()
}

/// A fir, 480 pixels high, with a trunk that is bare for this share of the way up.
pub fn fir(rng: &mut Rng, bare: f64) -> Texture {
    let mut canvas = Canvas::new(220, 480);
    canvas.line(dvec2(110.0, 480.0), dvec2(110.0, 4.0), [6.5, 0.6], 0.45);
    for bough in (0..90).rev() {
        let (down, side) = (f64::from(bough) / 90.0, if bough % 2 == 0 { 1.0 } else { -1.0 });
        let root = dvec2(110.0, 12.0 + down * 430.0 * (1.0 - bare));
        let length = (5.0 + down * 95.0 * (1.0 - bare * 0.6)) * between(rng, 0.5..1.0);
        for step in 0..(length / 2.2) as u32 {
            let out = f64::from(step) * 2.2 / length;
            let at = root + dvec2(side * out, out * (0.62 - 0.36 * out)) * length;
            let sprig = dvec2(side * between(rng, 1.0..7.0), between(rng, 5.0..21.0) * (1.15 - out));
            canvas.line(at, at + sprig, [1.8, 0.3], 0.6 + side * out * 0.25 + rng.f64() * 0.15);
        }
    }
    canvas.texture()
}

/// A tree with a leafy crown, 480 pixels high.
pub fn beech(rng: &mut Rng) -> Texture {
    fn grow(canvas: &mut Canvas, rng: &mut Rng, from: DVec2, angle: f64, length: f64) {
        let to = from + DVec2::from_angle(angle) * length;
        canvas.line(from, to, [length * 0.055, length * 0.04], 0.45);
        for side in if length > 24.0 { &[-1.0, 1.0][..] } else { &[] } {
            let (turn, share) = (side * between(rng, 0.2..0.55), between(rng, 0.62..0.78));
            // Branches bend back towards the light.
            grow(canvas, rng, to, angle + turn - (angle + PI / 2.0) * 0.3, length * share);
        }
        for _ in 0..if length < 75.0 { 70 } else { 0 } {
            let offset = DVec2::from_angle(rng.f64() * TAU) * rng.f64().sqrt() * dvec2(38.0, 24.0);
            let tip = DVec2::from_angle(rng.f64() * PI) * 4.0;
            canvas.line(to + offset, to + offset + tip, [2.0, 0.6], 0.75 - offset.y / 100.0);
        }
    }
    let mut canvas = Canvas::new(440, 480);
    grow(&mut canvas, rng, dvec2(220.0, 480.0), -PI / 2.0, 122.0);
    canvas.texture()
}

/// Towers of one colour with lit windows, 800 pixels across.
pub fn skyline(rng: &mut Rng, height: u32, wall: Color) -> Texture {
    let mut roofs = Vec::new();
    while roofs.len() < 800 {
        let (roof, width) = (rng.u32(0..height * 2 / 3).max(rng.u32(0..height * 2 / 3)), rng.u32(3..8) * 6);
        roofs.extend((0..width).map(|x| if x < 6 || x >= width - 6 { roof + roof % 2 * 7 } else { roof }));
    }
    let salt = rng.u64(..);
    let color = |x: u32, y: u32| {
        let roof = roofs[x as usize];
        let is_window = y > roof + 5 && (2..5).contains(&(x % 6)) && y % 7 < 3;
        let light = Rng::with_seed(salt ^ u64::from(x / 6 * 997 + y / 7)).f64() * 4.0 - 3.0;
        let color = if is_window { wall.mix(Color::hex(0xffc67a), light.max(0.0) * 0.8) } else { wall };
        color.with_alpha(f64::from(y >= roof))
    };
    Texture::new(Image::from_fn(800, height, color).expect("the sizes are small"))
}

/// Twinkling stars, down to `horizon`.
pub fn stars(rng: &mut Rng, horizon: f64) -> quadrille::Result<GpuLayer> {
    let (star, twinkle) = (glow(8, 8), Motion::new([Track::new(Channel::Alpha, 1.0, 0.4, 1.3)])?);
    let mut layer = GpuLayer::new();
    for _ in 0..400 {
        let down = rng.f64();
        layer.add(Member {
            position: dvec2(rng.f64() * 800.0, down * horizon).as_vec2(),
            scale: Vec2::splat(0.3 + rng.f32().powi(6) * 0.5),
            tint: Color::hex(0xd8e4ff).with_alpha(1.0 - down * down),
            motion: Some(twinkle.clone()),
            start: rng.f64() * 3.0,
            ..Member::new(&star)
        })?;
    }
    Ok(layer)
}

/// A lick of flame, round below and curling to a point.
pub fn tongue(curl: f64) -> Texture {
    shade(56, 110, |at| {
        let across = (at.x - (at.y * 4.0).sin() * curl * 0.12 * (1.0 - at.y)) / (0.6 + at.y * 0.5);
        Color::WHITE.with_alpha((1.0 - across * across - at.y * at.y).max(0.0).powf(1.2))
    })
}

/// Crossed logs in a ring of stones.
pub fn logs(rng: &mut Rng) -> Texture {
    let (mut canvas, middle) = (Canvas::new(300, 140), dvec2(150.0, 70.0));
    let stones = |canvas: &mut Canvas, rng: &mut Rng, from: f64, shade: f64| {
        for stone in 0..9 {
            let at = middle
                + DVec2::from_angle(from + f64::from(stone) * PI / 9.0) * dvec2(118.0, 34.0)
                + dvec2(0.0, 10.0);
            let (half, radius) =
                (dvec2(between(rng, 3.0..9.0), between(rng, -3.0..3.0)), between(rng, 9.0..13.0));
            canvas.line(at - half, at + half, [radius, radius * 0.8], 0.85);
            let shadow = (at - middle).normalize() * 2.0 + dvec2(0.0, 2.0);
            canvas.line(at - half + shadow, at + half + shadow, [radius, radius * 0.8], shade);
        }
    };
    stones(&mut canvas, rng, PI, 0.5);
    for foot in [dvec2(-80.0, 12.0), dvec2(82.0, 10.0), dvec2(-46.0, 27.0), dvec2(50.0, 26.0)] {
        let (foot, head) = (middle + foot, middle + dvec2(-foot.x * 0.2, -24.0));
        canvas.line(foot, head, [12.0, 9.0], 0.2);
        for _ in 0..14 {
            let (start, aside) = (rng.f64() * 0.7, dvec2(0.0, between(rng, -10.0..9.0)));
            canvas.line(
                foot.lerp(head, start) + aside,
                foot.lerp(head, start + 0.3) + aside,
                [0.7, 0.4],
                0.3 - aside.y * 0.035,
            );
        }
        for (radius, shade) in [(11.0, 0.65), (8.0, 0.45), (6.5, 0.62), (3.0, 0.4)] {
            canvas.disc(foot, radius, shade);
        }
    }
    stones(&mut canvas, rng, 0.15, 0.22);
    canvas.texture()
}

/// A street lamp, whose bulb is 312 pixels above its foot.
pub fn lamp_post() -> Texture {
    let mut post = Canvas::new(140, 350);
    post.line(dvec2(120.0, 350.0), dvec2(120.0, 290.0), [7.0, 5.0], 1.0);
    post.line(dvec2(120.0, 290.0), dvec2(120.0, 30.0), [3.5, 2.5], 1.0);
    let bend = |step: u32| dvec2(95.0, 30.0) + DVec2::from_angle(f64::from(step) * -PI / 12.0) * 25.0;
    (0..12).for_each(|step| post.line(bend(step), bend(step + 1), [2.4; 2], 1.0));
    post.line(dvec2(60.0, 35.0), dvec2(80.0, 35.0), [4.0; 2], 1.0);
    post.texture()
}

/// A figure who holds up the handle of an umbrella.
pub fn walker() -> Texture {
    let mut walker = Canvas::new(60, 140);
    walker.disc(dvec2(30.0, 16.0), 9.0, 1.0);
    walker.line(dvec2(37.0, 0.0), dvec2(44.0, 48.0), [1.0; 2], 1.0);
    for (from, to, radii) in [
        ([30.0, 38.0], [28.0, 82.0], [12.0, 17.0]),
        ([24.0, 90.0], [15.0, 138.0], [6.0, 3.5]),
        ([33.0, 90.0], [42.0, 138.0], [6.0, 3.5]),
    ] {
        walker.line(from.into(), to.into(), radii, 1.0);
    }
    walker.texture()
}

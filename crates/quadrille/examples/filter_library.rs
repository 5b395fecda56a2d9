//! One picture through each filter of the library.

mod art;

use fastrand::Rng;
use quadrille::filters::*;
use quadrille::prelude::*;

const CARD: DVec2 = dvec2(168.0, 124.0);
const COLUMNS: usize = 6;
const CELL: DVec2 = dvec2(200.0, 168.0);

fn main() -> Outcome {
    let (mut scene, rng) = (Scene::new(), &mut Rng::with_seed(3));
    let (card, star, dome, sky) = (postcard(&mut scene, rng)?, star(), dome(), sky());
    let ripples = art::shade(64, 64, |point| {
        let level = |along: f64| (128.0 + 127.0 * (along * std::f64::consts::PI).sin()) as u8;
        Color::new(level(point.y), level(point.x), 0, 255)
    });
    // Shadows go to teal, and highlights to orange.
    let grade = Texture::new(Image::from_fn(256, 16, |x, y| {
        let level = f64::from(x % 16 + y + x / 16) / 45.0;
        Color::hex(0x003040).mix(Color::hex(0xffb060), level)
    })?);
    let disc = art::shade(116, 116, |point| Color::WHITE.with_alpha((1.0 - point.length()) * 58.0));
    let by_brightness = ColorMatrix::default().brightness_to_alpha();

    macro_rules! samples {
        ($($picture:ident: $name:ident { $($field:ident: $value:expr),* },)*) => {
            [$((stringify!($name), &$picture, Some(Filter::from($name { $($field: $value,)* ..Default::default() })))),*]
        };
    }
    let samples = samples![
        card: Adjustment { gamma: 1.6, saturation: 1.8 },
        card: Hsl { hue: 2.5 },
        card: ColorLookup { table: Some(grade) },
        card: ColorReplace { original: Color::hex(0xb05878), replacement: Color::hex(0x30a060), feather: 0.1 },
        card: CombineColorMatrix { texture: Some(art::gradient(1, 64, &[0, 0xffffff])), texture_matrix: by_brightness, additions: [0.0; 4], multiplications: [1.0; 4] },
        card: Threshold {},
        card: Quantize { steps: [3.0; 4], dither: true },
        card: ColorKey { color: Color::hex(0x141830), threshold: 0.1 },
        card: MotionBlur { velocity: dvec2(20.0, 6.0) },
        card: ZoomBlur { strength: 0.25, edges: Edges::Clamp },
        card: RadialBlur { angle: 0.25, edges: Edges::Clamp },
        card: Bokeh { radius: 6.0, amount: 20.0, edges: Edges::Clamp },
        card: Bokeh { radius: 6.0, amount: 20.0, tilt: dvec2(1.0, 0.0), edges: Edges::Clamp },
        card: Blocky { size: DVec2::splat(6.0) },
        card: Pixelate { size: DVec2::splat(6.0) },
        card: Convolution { kernel: [[-2.0, -1.0, 0.0], [-1.0, 0.0, 1.0], [0.0, 1.0, 2.0]], bias: 0.5 },
        star: Outline { thickness: 7.0, color: Color::WHITE },
        star: Shadow { length: 0.2, decay: 0.8, samples: 32 },
        card: Displacement { map: Some(ripples), amount: DVec2::splat(8.0), map_size: DVec2::splat(0.3) },
        card: Twist { radius: 60.0 },
        card: Shockwave { radius: 40.0, wavelength: 36.0, amplitude: 6.0, brightness: 1.4 },
        card: RgbSplit {},
        card: Glitch { offset: 14.0, rate: 4.0 },
        card: Crt { curvature: 0.6 },
        card: FilmGrain { amount: 0.35 },
        card: Bloom { threshold: 0.6, sigma: 5.0, amount: 1.5 },
        star: Shine { progress: 0.5 },
        card: Godrays { gain: 1.2 },
        card: Wipe { progress: 0.45, softness: 0.3, angle: 0.4, texture: Some(sky.clone()) },
        card: MaskShape { shape: MaskFigure::Ellipse, feather: 16.0 },
        dome: NormalTools { output_ratio: true, ratio_vector: [-1.0, 1.0, 1.0] },
        disc: ImageLight { environment: Some(sky.clone()), normal_map: Some(dome.clone()) },
        sky: PanoramaBlur { radius: 0.1 },
    ];

    let plain = [("No filter", &card, None), ("Normals", &dome, None), ("A panorama", &sky, None)];
    for (index, (name, picture, filter)) in plain.into_iter().chain(samples).enumerate() {
        let middle = (dvec2((index % COLUMNS) as f64, (index / COLUMNS) as f64) + 0.5) * CELL;
        scene.add(Sprite::new(picture)).set_position(middle.x, middle.y - 8.0).filters_mut().extend(filter);
        let style = TextStyle { size: 14.0, ..Default::default() };
        scene.add(Text::new(name, &style)?).set_position(middle.x - CARD.x / 2.0, middle.y + 60.0);
    }
    run(
        scene,
        RunOptions { width: 1200, height: 1008, background: Color::hex(0x4a5270), ..Default::default() },
        |_, _| Ok(()),
    )
}

fn postcard(scene: &mut Scene, rng: &mut Rng) -> quadrille::Result<Texture> {
    let card = Texture::render_target(CARD.x as u32, CARD.y as u32)?;
    let moon = art::shade(30, 30, |point| Color::hex(0xfff6d8).with_alpha(15.0 - point.length() * 15.0));
    scene
        .paint(&card)?
        .stamp(&art::gradient(168, 124, &[0x182858, 0xb05878, 0xffc080]), Placing::at(84.0, 62.0))
        .stamp(&moon, Placing::at(120.0, 30.0))
        .stamp(&art::skyline(rng, 100, Color::hex(0x141830)), Placing::at(0.0, 80.0));
    Ok(card)
}

fn star() -> Texture {
    art::shade(104, 104, |point| {
        let radius = 0.7 + 0.25 * (5.0 * point.x.atan2(-point.y)).cos();
        Color::hex(0xf0a020).with_alpha((radius - point.length()) * 30.0)
    })
}

/// The normals of a ball.
fn dome() -> Texture {
    art::shade(116, 116, |point| {
        let level = |along: f64| (128.0 + 127.0 * along) as u8;
        let height = (1.0 - point.length_squared()).max(0.0).sqrt();
        Color::new(level(point.x), level(-point.y), level(height), 255)
            .with_alpha((1.0 - point.length()) * 58.0)
    })
}

/// A sun over a chequered plain, all the way round.
fn sky() -> Texture {
    art::shade(176, 88, |point| match point.y {
        _ if (point * dvec2(2.0, 1.0)).distance(dvec2(-0.5, -0.5)) < 0.15 => Color::WHITE,
        ..0.0 => Color::hex(0xc0e0ff).mix(Color::hex(0x2050c0), -point.y),
        _ if ((point.x * 8.0).floor() + (point.y * 5.0).floor()) % 2.0 == 0.0 => Color::hex(0x40a040),
        _ => Color::hex(0x205020),
    })
}

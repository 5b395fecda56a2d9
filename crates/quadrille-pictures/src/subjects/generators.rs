//! Each generator against its twin on the CPU, and the gradient map against its formula.

use quadrille::procedural::*;

use crate::prelude::*;

register![
    gradients_have_every_shape_and_repeat,
    a_hard_edge_of_a_ramp_is_sharp,
    dithering_gives_the_levels_between_levels,
    white_noise_is_its_twin,
    cell_noises_are_their_twins,
    simplex_noises_are_their_twins,
    a_generator_colours_what_a_node_draws,
    a_gradient_map_looks_brightness_up,
];

const SIZE: f64 = SIDE as f64;
/// More than anything moves in a month.
const FAR: f64 = 3.0e9 + 0.37;

fn rainbow() -> Result<ColorRamp> {
    Ok(ColorRamp::new([
        ColorBand { space: BandSpace::HsvaPlus, ..ColorBand::new(RED, BLUE).between(0.0, 0.6) },
        ColorBand {
            curve: BandCurve::Sinusoidal,
            ..ColorBand::new(BLUE, GREEN.with_alpha(0.3)).between(0.6, 1.0)
        },
    ])?)
}

/// One pixel in a hundred may be as far off as `worst`, for those that lie right on an edge.
async fn is_its_twin<G: Generator + std::fmt::Debug>(
    screen: &mut Screen,
    generator: G,
    worst: f32,
) -> Result<()> {
    let (probe, name, mut scene) = (generator.probe(SIZE, SIZE), format!("{generator:?}"), Scene::new());
    scene.put(Procedural::new(SIZE, SIZE, generator)?, 0.0, 0.0);
    let expected =
        Picture::blank(Color::BLACK).map(|point, black| over(ink(probe.color_at(point / SIZE)), black));
    screen.show(&mut scene).await?.mostly_matches(&expected, ROUNDING, worst).context(name)
}

async fn gradients_have_every_shape_and_repeat(backend: Backend) -> Result<()> {
    use {GradientRepeat::*, GradientShape::*};
    let (mut screen, ramp) = (Screen::new(backend, Color::BLACK).await?, rainbow()?);
    for shape in [Linear, Bilinear, Radial, ConicSymmetric, ConicAsymmetric] {
        for (repeat, offset) in [(Extend, 0.0), (Truncate, 0.2), (Sawtooth, FAR), (Triangular, -FAR)] {
            let (start, vector, ramp) = (dvec2(0.41, 0.53), dvec2(0.31, 0.13), ramp.clone());
            let gradient = Gradient { ramp, shape, start, vector, offset, repeat, ..Default::default() };
            is_its_twin(&mut screen, gradient, if repeat == Sawtooth { 255.0 } else { FILTERED }).await?;
        }
    }
    Ok(())
}

async fn a_hard_edge_of_a_ramp_is_sharp(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    let place = |at: u32| f64::from(at) / 960.0;
    let stripes = (0..960).map(|at| {
        let color = [RED, GREEN, BLUE][at as usize % 3];
        ColorBand::new(color, color).between(place(at), place(at + 1))
    });
    // A twentieth of the ramp is seen, with a band to each pixel.
    let gradient = Gradient {
        ramp: ColorRamp::new(stripes)?,
        vector: dvec2(20.0, 0.0),
        offset: -0.5,
        ..Default::default()
    };
    scene.put(Procedural::new(SIZE, SIZE, gradient)?, 0.0, 0.0);
    let expected = art::paint(SIDE, SIDE, |x, _| [RED, GREEN, BLUE][x as usize % 3]);
    screen.show(&mut scene).await?.matches(&expected, EXACT)
}

async fn dithering_gives_the_levels_between_levels(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    let ramp = ColorRamp::through(&[Color::hex(0x404040), Color::hex(0x414040)])?;
    scene.put(Procedural::new(SIZE, SIZE, Gradient { ramp, dither: true, ..Default::default() })?, 0.0, 0.0);
    let picture = screen.show(&mut scene).await?;
    for x in (0..SIDE).map(|x| f64::from(x) + 0.5) {
        let mean = (0..SIDE).map(|y| picture.at(dvec2(x, y.into()))).sum::<Vec4>() * 255.0 / SIDE as f32;
        ensure!((f64::from(mean.x) - 64.0 - x / SIZE).abs() < 0.12, "at {x} the mean is {mean}");
        ensure!((mean.y - 64.0).abs() < 1e-3, "a colour that is on a level has left it");
    }
    Ok(())
}

async fn white_noise_is_its_twin(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let coloured = WhiteNoise {
        color_start: RED,
        color_end: BLUE.with_alpha(0.5),
        seed: u32::MAX,
        ..Default::default()
    };
    for noise in [
        WhiteNoise::default(),
        WhiteNoise { grain: dvec2(3.0, 2.0), offset: dvec2(FAR, -7.0), power: 2.5, ..coloured },
        WhiteNoise { mode: WhiteNoiseMode::Channels, ..coloured },
        WhiteNoise { mode: WhiteNoiseMode::Normals, power: 0.5, ..coloured },
    ] {
        is_its_twin(&mut screen, noise, ROUNDING).await?;
    }
    Ok(())
}

async fn cell_noises_are_their_twins(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let (cells, seed, color_end) = (dvec2(5.0, 3.5), 0x1234_5678, Color::hex(0xffc040));
    for (mode, octaves, normal_map, worst) in [
        (CellMode::Sharp, 1, false, ROUNDING),
        (CellMode::Flat, 1, false, 255.0),
        (CellMode::Soft, 3, false, ROUNDING),
        (CellMode::Soft, 1, true, FILTERED),
        (CellMode::Sharp, 2, true, 8.0),
    ] {
        macro_rules! check {
            ($name:ident { $($field:ident: $value:expr),* }) => {
                let noise = $name { cells, seed, color_end, mode, octaves, normal_map, $($field: $value,)* ..Default::default() };
                is_its_twin(&mut screen, noise, worst).await?;
            };
        }
        check!(CellNoise2d { offset: dvec2(FAR, -0.3), variation: dvec2(1.0, 0.6) });
        check!(CellNoise3d { offset: [0.2, 0.0, -FAR], period: [3.0, 7.0, 0.0], smoothing: 3.0 });
        check!(CellNoise4d { offset: [0.0, 0.1, 0.9, FAR], normal_scale: -2.0 });
        check!(CellNoise4d { offset: [0.0, 0.1, 0.45, 0.05], variation: [1.0, 1.0, 0.7, 0.3] });
    }
    Ok(())
}

async fn simplex_noises_are_their_twins(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    macro_rules! check {
        ($($field:ident: $value:expr),*) => {
            let cells = dvec2(4.0, 3.0);
            let flat = SimplexNoise2d { cells, offset: dvec2(-FAR, 0.4), $($field: $value,)* ..Default::default() };
            let deep = SimplexNoise3d { cells, offset: [0.3, -0.2, FAR], $($field: $value,)* ..Default::default() };
            is_its_twin(&mut screen, flat, ROUNDING).await?;
            is_its_twin(&mut screen, deep, ROUNDING).await?;
        };
    }
    check!(seed: 7);
    check!(flow: FAR, octaves: 4, detail_power: 1.7, flow_power: 1.5, contribution_power: 1.3);
    check!(warp: 0.6, warp_octaves: 2, warp_detail_power: 3.0, warp_flow_power: 0.0, flow: 1.0);
    check!(value_factor: 1.5, value_add: 0.3, value_power: 2.0, color_start: BLUE.with_alpha(0.4));
    check!(normal_map: true, normal_scale: 0.7, octaves: 2, warp: 0.2);
    Ok(())
}

async fn a_generator_colours_what_a_node_draws(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    let (veil, gradient) = (art::veil(32, 16), Gradient { ramp: rainbow()?, ..Default::default() });
    let coloured = veil.map(|point, own| own * ink(gradient.ramp.color_at(point.x / 32.0)));
    scene.put(Sprite::new(&veil.texture()), 5.0, 9.0).add_filter(gradient);
    screen
        .show(&mut scene)
        .await?
        .matches(&Picture::blank(Color::BLACK).with_copy(&coloured, 5.0, 9.0), ROUNDING)
}

async fn a_gradient_map_looks_brightness_up(backend: Backend) -> Result<()> {
    let (mut screen, ramp) = (Screen::new(backend, MAGENTA).await?, rainbow()?);
    let (veil, plain) = (art::veil(SIDE, SIDE), GradientMap { ramp: ramp.clone(), ..Default::default() });
    for map in [
        plain.clone(),
        GradientMap { unpremultiply: false, amount: 0.6, ..plain.clone() },
        GradientMap { weights: [0.0, -0.2, 0.5, 0.4], offset: 0.2, dither: true, ..plain },
    ] {
        let mapped = veil.map(|_, own| {
            let own = (own * 255.0).round() / 255.0;
            let seen = if map.unpremultiply { (own / own.w).with_w(own.w) } else { own };
            let brightness = seen.as_dvec4().dot(map.weights.into()) + map.offset;
            over(own.lerp(ink(ramp.color_at(brightness)) * own.w, map.amount as f32), ink(MAGENTA))
        });
        let mut scene = Scene::new();
        scene.put(Sprite::new(&veil.texture()), 0.0, 0.0).add_filter(map);
        screen.show(&mut scene).await?.matches(&mapped, FILTERED)?;
    }
    Ok(())
}

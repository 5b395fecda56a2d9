//! Every generator, the gradient map, and a shader texture that ripples a picture.

use quadrille::filters::Displacement;
use quadrille::prelude::*;
use quadrille::procedural::*;
use quadrille::shading::Shading;

const CARD: DVec2 = dvec2(180.0, 135.0);
const COLUMNS: usize = 6;
const CELL: DVec2 = dvec2(200.0, 172.0);

fn main() -> Outcome {
    let ramp =
        |colors: &[u32]| ColorRamp::through(&colors.iter().map(|&rgb| Color::hex(rgb)).collect::<Vec<_>>());
    let dusk = ramp(&[0x182858, 0xb05878, 0xffc080])?;
    let land = ramp(&[0x08205a, 0x1650a0, 0x58b0d0, 0xe8d8a0, 0x48a040, 0x2a6030, 0x807060, 0xffffff])?;
    let red = Color::hex(0xff3030);
    let hues = ColorRamp::new([ColorBand {
        space: BandSpace::HsvaMinus,
        ..ColorBand::new(red, Color::hex(0xff3130))
    }])?;
    let steps =
        ColorRamp::new([ColorBand::new(Color::hex(0x203060), Color::hex(0xa0f0d0))])?.split(0, 6, true)?;
    let (start, vector, cells) = (DVec2::splat(0.5), dvec2(0.4, 0.0), dvec2(8.0, 6.0));
    let (deep, foam) = (Color::hex(0x0a4070), Color::hex(0xc0ffff));

    macro_rules! samples {
        ($($label:literal: $name:ident { $($field:ident $(: $value:expr)?),* },)*) => {
            [$(($label, Shading::new($name { $($field $(: $value)?,)* ..Default::default() }))),*]
        };
    }
    use {GradientRepeat::*, GradientShape::*};
    let samples = samples![
        "Gradient": Gradient { ramp: dusk.clone(), vector: DVec2::Y, dither: true },
        "bilinear, in steps": Gradient { ramp: steps, shape: Bilinear, start, vector: dvec2(0.4, 0.3) },
        "radial, truncated": Gradient { ramp: dusk.clone(), shape: Radial, start, vector: vector * 0.9, repeat: Truncate, keep_aspect: true },
        "radial, triangular": Gradient { ramp: dusk.clone(), shape: Radial, start, vector: vector / 3.0, repeat: Triangular },
        "conic, symmetric": Gradient { ramp: dusk.clone(), shape: ConicSymmetric, start },
        "conic, by hue": Gradient { ramp: hues, shape: ConicAsymmetric, start, keep_aspect: true },
        "WhiteNoise": WhiteNoise { grain: DVec2::splat(2.0) },
        "channels": WhiteNoise { grain: DVec2::splat(5.0), mode: WhiteNoiseMode::Channels },
        "CellNoise2d": CellNoise2d { cells },
        "flat": CellNoise2d { cells, mode: CellMode::Flat, color_start: Color::hex(0x703020), color_end: Color::hex(0xffd090) },
        "soft, three octaves": CellNoise2d { cells, mode: CellMode::Soft, octaves: 3 },
        "normal map": CellNoise2d { cells, mode: CellMode::Soft, normal_map: true },
        "CellNoise3d": CellNoise3d { cells, color_start: deep, color_end: foam },
        "CellNoise4d": CellNoise4d { cells, mode: CellMode::Flat },
        "SimplexNoise2d": SimplexNoise2d { cells },
        "five octaves": SimplexNoise2d { cells: dvec2(3.0, 2.0), octaves: 5, value_factor: 0.4 },
        "warped": SimplexNoise2d { cells: dvec2(3.0, 2.0), octaves: 2, warp: 0.4, warp_octaves: 2, color_start: deep, color_end: foam },
        "normal map": SimplexNoise2d { cells: dvec2(4.0, 4.0), octaves: 3, normal_map: true, normal_scale: 0.5 },
        "SimplexNoise3d": SimplexNoise3d { cells, offset: [0.0, 0.0, 0.2] },
        "GradientMap": SimplexNoise2d { cells: dvec2(3.0, 2.0), octaves: 5, value_factor: 0.45, value_add: 0.45 },
    ];

    let (mut scene, style) = (Scene::new(), TextStyle { size: 14.0, ..Default::default() });
    let middle = |index: usize| {
        (dvec2((index % COLUMNS) as f64, (index / COLUMNS) as f64) + 0.5) * CELL - dvec2(0.0, 8.0)
    };
    let further = ["Tiled", "As a displacement map", "Over text", "Probed on the CPU"];
    for (index, label) in samples.iter().map(|(label, _)| *label).chain(further).enumerate() {
        let corner = middle(index) + CARD * dvec2(-0.5, 0.5);
        scene.add(Text::new(label, &style)?).set_position(corner.x, corner.y + 2.0);
    }
    let mut cards = Vec::new();
    for (index, (_, shader)) in samples.into_iter().enumerate() {
        cards.push(
            scene
                .add(Procedural::new(CARD.x, CARD.y, shader)?)
                .set_position(middle(index).x, middle(index).y)
                .id(),
        );
    }
    scene.node_mut(cards[19])?.add_filter(GradientMap { ramp: land, ..Default::default() });

    let [tiled, rippled, worded, probed] = [20, 21, 22, 23].map(middle);
    let tile = ShaderTexture::new(60, 60, CellNoise2d { cells: DVec2::splat(3.0), ..Default::default() })?;
    scene.add(TileSprite::new(&tile.texture(), CARD.x, CARD.y)).set_position(tiled.x, tiled.y);

    let waves = SimplexNoise2d { cells: DVec2::splat(4.0), normal_map: true, ..Default::default() };
    let waves = ShaderTexture::new(128, 128, waves)?;
    let stripes =
        Gradient { ramp: dusk.clone(), vector: dvec2(0.0, 0.2), repeat: Sawtooth, ..Default::default() };
    scene
        .add(Procedural::new(CARD.x - 8.0, CARD.y - 8.0, stripes)?)
        .set_position(rippled.x, rippled.y)
        .add_filter(Displacement {
            map: Some(waves.texture()),
            amount: DVec2::splat(5.0),
            ..Default::default()
        });

    scene
        .add(Text::new("Dusk", &TextStyle { size: 70.0, ..style })?)
        .set_position(worded.x - 88.0, worded.y - 42.0)
        .add_filter(Gradient { ramp: dusk, vector: dvec2(0.0, 0.8), ..Default::default() });

    // Dots stand wherever the noise behind them is high.
    let hills = SimplexNoise2d {
        cells: dvec2(3.0, 2.0),
        seed: 4,
        color_end: Color::hex(0x608060),
        ..Default::default()
    };
    let (probe, dot) = (hills.probe(CARD.x, CARD.y), Texture::white());
    scene.add(Procedural::new(CARD.x, CARD.y, hills)?).set_position(probed.x, probed.y);
    for point in
        (0..24 * 18).map(|at| (dvec2(f64::from(at % 24), f64::from(at / 24)) + 0.5) / dvec2(24.0, 18.0))
    {
        if probe.value_at(point) > 0.65 {
            let place = probed + (point - 0.5) * CARD;
            scene.add(Sprite::new(&dot)).set_position(place.x, place.y).set_scale(3.0, 3.0);
        }
    }

    let options =
        RunOptions { width: 1200, height: 688, background: Color::hex(0x4a5270), ..Default::default() };
    run(scene, options, move |scene, tick| {
        scene.node_mut(cards[3])?.edit_shader(|rings: &mut Gradient| rings.offset = tick.time)?;
        scene
            .node_mut(cards[12])?
            .edit_shader(|water: &mut CellNoise3d| water.offset[2] = tick.time / 2.0)?;
        scene.node_mut(cards[16])?.edit_shader(|smoke: &mut SimplexNoise2d| smoke.flow = tick.time / 2.0)?;
        Ok(waves.edit_shader(|waves: &mut SimplexNoise2d| waves.flow = tick.time * 2.0)?)
    })
}

//! One postcard through each filter. From the top left: none, colour matrix, blur, tilt-shift; glow, drop shadow,
//! barrel, vignette; FXAA, blend, bloom from parallel lists, and frosted glass.

mod art;

use fastrand::Rng;
use quadrille::prelude::*;

const CARD: Rect = Rect::new(-84.0, -74.0, 168.0, 148.0);

fn main() -> Outcome {
    let (mut scene, rng) = (Scene::new(), &mut Rng::with_seed(3));
    let picture = postcard(&mut scene, rng)?;
    let highlights = Filters::default().with(ColorMatrix::default().contrast(2.0)).with(Blur::new(6.0));
    let sunset = art::gradient(1, 64, &[0xff2080, 0xffa020]);
    let filters: [Option<Filter>; 12] = [
        None,
        Some(ColorMatrix::default().sepia().brightness(1.3).into()),
        Some(Blur::new(3.0).into()),
        Some(TiltShift { sigma: 4.0, band: 0.15, edges: Edges::Clamp, ..Default::default() }.into()),
        Some(
            Glow { color: Color::hex(0x40e0ff), distance: 16.0, inner_strength: 1.5, ..Default::default() }
                .into(),
        ),
        Some(
            DropShadow { offset: dvec2(7.0, 9.0), sigma: 4.0, color: Color::BLACK, ..Default::default() }
                .into(),
        ),
        Some(Barrel { amount: 1.7 }.into()),
        Some(Vignette { radius: 0.6, ..Default::default() }.into()),
        Some(Fxaa::default().into()),
        Some(Blend { texture: Some(sunset), mode: BlendMode::Color, ..Default::default() }.into()),
        Some(Parallel { top: highlights, mode: BlendMode::Add, ..Default::default() }.into()),
        None,
    ];

    let mut cards = Vec::new();
    for (index, filter) in (0..).zip(filters) {
        let mut card = scene.add(Sprite::new(&picture));
        card.set_position(106.0 + f64::from(index % 4) * 196.0, 110.0 + f64::from(index / 4) * 190.0);
        card.filters_mut().extend(filter);
        cards.push(card.id());
    }
    let pane = art::shade(130, 80, |point| {
        let corner = ((point.abs() - 1.0) * dvec2(65.0, 40.0) + 16.0).max(DVec2::ZERO);
        Color::WHITE.with_alpha((16.0 - corner.length()).clamp(0.0, 1.0) * 0.2)
    });
    scene
        .add(Sprite::new(&pane))
        .set_position(694.0, 505.0)
        .add_filter(BackdropBlur { sigma: 5.0, solid_alpha: 0.2 });

    run(scene, RunOptions { background: Color::hex(0x4a5270), ..Default::default() }, move |scene, tick| {
        // A node's own filters turn with it, so this shadow swings.
        scene.node_mut(cards[5])?.set_rotation(tick.time.sin() * 0.15);
        if let Some(blur) = scene.node_mut(cards[2])?.filters_mut().find::<Blur>() {
            blur.sigma = DVec2::splat(3.0 + 3.0 * tick.time.sin());
        }
        Ok(())
    })
}

fn postcard(scene: &mut Scene, rng: &mut Rng) -> quadrille::Result<Texture> {
    let card = Texture::render_target(CARD.size().x as u32, CARD.size().y as u32)?;
    scene
        .paint(&card)?
        .stamp(&art::gradient(168, 148, &[0x182858, 0xb05878, 0xffc080]), Placing::at(84.0, 74.0))
        .stamp(
            &art::shade(30, 30, |point| Color::hex(0xfff6d8).with_alpha(15.0 - point.length() * 15.0)),
            Placing::at(120.0, 36.0),
        )
        .stamp(&art::skyline(rng, 110, Color::hex(0x141830)), Placing::at(0.0, 100.0));
    Ok(card)
}

//! The library's filters that read other pixels, each against its formula. All of the screen is compared, so what is
//! cut off shows.

use std::f64::consts::{FRAC_PI_2, TAU};

use quadrille::filters::*;

use super::grades::chance;
use crate::prelude::*;
use crate::proof::{CORNER, Proof, on_ground, swirl};

register![
    mosaics_take_middles_and_means,
    a_map_displaces,
    twists_and_shockwaves_bend,
    channels_and_slices_slide,
    a_crt_curves_and_has_lines,
    a_kernel_weighs_neighbours,
    an_outline_is_as_thick_all_round,
    a_shadow_falls_away_from_its_light,
    streaks_are_means_along_their_paths,
    bokeh_makes_discs,
    highlights_bloom,
];

fn mean(count: u32, at: impl Fn(f64) -> Vec4) -> Vec4 {
    (0..count).map(|index| at((f64::from(index) + 0.5) / f64::from(count))).sum::<Vec4>() / count as f32
}

fn within(art: &Picture, place: DVec2, color: Vec4) -> Vec4 {
    if art.bounds().contains(place) { color } else { Vec4::ZERO }
}

async fn mosaics_take_middles_and_means(backend: Backend) -> Result<()> {
    let art = art::mosaic(30, 24);
    let mut proof = Proof::new(backend, art.clone()).await?;
    for (size, offset) in [
        (dvec2(4.0, 4.0), DVec2::ZERO),
        (dvec2(3.0, 8.0), dvec2(1.0, -3.0)),
        (dvec2(7.0, 5.0), dvec2(9.0, 2.0)),
    ] {
        let corner = |place: DVec2| ((place - offset) / size).floor() * size + offset;
        let middle = |place| (corner(place) + size / 2.0).floor() + 0.5;
        proof
            .check(Blocky { size, offset, edges: Edges::Extend }, 1.0, |place| {
                art.clear_beyond(middle(place))
            })
            .await?;
        let clamped = Blocky { size, offset, edges: Edges::Clamp };
        proof.check(clamped, 1.0, |place| within(&art, place, art.at(middle(place)))).await?;
        proof
            .check(Pixelate { size, offset, edges: Edges::Extend }, ROUNDING, |place| {
                mean(size.x as u32, |x| {
                    mean(size.y as u32, |y| art.clear_beyond(corner(place) + dvec2(x, y) * size))
                })
            })
            .await?;
    }
    Ok(())
}

async fn a_map_displaces(backend: Backend) -> Result<()> {
    let (art, map) = (swirl(30, 24), swirl(15, 12));
    let mut proof = Proof::new(backend, art.clone()).await?;
    let filter = Displacement {
        map: Some(map.among_red()?),
        amount: dvec2(8.0, -6.0),
        map_size: DVec2::splat(0.5),
        map_offset: dvec2(0.1, 2.25),
        ..Displacement::default()
    };
    let moved = |place: DVec2| {
        let texel = map.at((place - dvec2(3.0, 6.0)).rem_euclid(map.size())) - 128.0 / 255.0;
        place + dvec2(texel.x.into(), texel.y.into()) * dvec2(8.0, -6.0)
    };
    proof.check(filter.clone(), FILTERED, |place| art.clear_beyond(moved(place))).await?;
    let clamped = Displacement { edges: Edges::Clamp, ..filter };
    proof.check(clamped, FILTERED, |place| within(&art, place, art.linear(moved(place)))).await
}

async fn twists_and_shockwaves_bend(backend: Backend) -> Result<()> {
    let (art, center) = (swirl(30, 24), dvec2(0.8, 0.25));
    let (mut proof, middle) = (Proof::new(backend, art.clone()).await?, center * art.size());
    proof
        .check(Twist { center, radius: 15.0, angle: 3.0 }, FILTERED, |place| {
            let angle = -3.0 * (1.0 - place.distance(middle) / 15.0).max(0.0).powi(2);
            art.clear_beyond(middle + DVec2::from_angle(angle).rotate(place - middle))
        })
        .await?;
    let wave = Shockwave {
        center,
        radius: 10.0,
        wavelength: 12.0,
        amplitude: 4.0,
        brightness: 0.6,
        fade_radius: 20.0,
        ..Shockwave::default()
    };
    proof
        .check(wave, FILTERED, |place| {
            let across = ((place.distance(middle) - 10.0) / 6.0).clamp(-1.0, 1.0);
            let crest = (1.0 - across * across).powi(2);
            let highest = 0.2f64.sqrt() * 0.64;
            let color =
                art.clear_beyond(place + (place - middle).normalize() * across * crest / highest * 3.0);
            (color * (1.0 - 0.3 * crest as f32)).with_w(color.w)
        })
        .await
}

async fn channels_and_slices_slide(backend: Backend) -> Result<()> {
    let art = swirl(30, 24);
    let mut proof = Proof::new(backend, art.clone()).await?;
    let apart =
        |[red, green, blue]: [Vec4; 3]| Vec4::new(red.x, green.y, blue.z, red.w.max(green.w).max(blue.w));
    let offsets @ [red, green, blue] = [dvec2(-5.0, 1.0), dvec2(0.5, -7.0), dvec2(3.0, 0.0)];
    let split = RgbSplit { red, green, blue, ..RgbSplit::default() };
    proof
        .check(split, FILTERED, |place| apart(offsets.map(|offset| art.clear_beyond(place - offset))))
        .await?;

    for fill in [GlitchFill::Extend, GlitchFill::Clamp, GlitchFill::Wrap, GlitchFill::Mirror] {
        let glitch =
            Glitch { slices: 5, share: 0.7, offset: 7.0, split: 2.0, fill, seed: 3, ..Glitch::default() };
        proof
            .check(glitch, FILTERED, |place| {
                let count = place.y / 24.0 * 5.0;
                let slice = count.floor() - f64::from(count.rem_euclid(1.0) < chance(count.floor() * 3.0, 3));
                let strength = f64::from(chance(slice * 3.0 + 1.0, 3) < 0.7);
                let x = place.x - 7.0 * strength * (chance(slice * 3.0 + 2.0, 3) * 2.0 - 1.0);
                let x = match fill {
                    GlitchFill::Wrap => x.rem_euclid(30.0),
                    GlitchFill::Mirror => 30.0 - (x.rem_euclid(60.0) - 30.0).abs(),
                    _ => x,
                };
                let places = [-2.0, 0.0, 2.0].map(|split| dvec2(x + split * strength, place.y));
                match fill {
                    GlitchFill::Extend => apart(places.map(|place| art.clear_beyond(place))),
                    _ => within(&art, place, apart(places.map(|place| art.linear(place)))),
                }
            })
            .await?;
    }
    Ok(())
}

async fn a_crt_curves_and_has_lines(backend: Backend) -> Result<()> {
    let art = swirl(30, 24);
    let mut proof = Proof::new(backend, art.clone()).await?;
    proof.scene.set_time(1.25);
    for vertical in [false, true] {
        let crt =
            Crt { curvature: 0.8, line_spacing: 5.0, line_speed: 2.0, vertical, rate: 0.0, ..Crt::default() };
        proof
            .check(crt, FILTERED, |place| {
                let way = place / art.size() - 0.5;
                let curved = (way * (1.0 + dvec2(way.y * way.y, way.x * way.x) * 0.8) + 0.5) * art.size();
                let line = (((curved[usize::from(!vertical)] - 2.5) / 5.0).rem_euclid(1.0) * 2.0 - 1.0).abs();
                let gain = (1.25 - 0.5 * line * line * (3.0 - 2.0 * line))
                    * (1.0 - 2.0 * way.length_squared().powi(2));
                let noise = (chance(place.floor().dot(dvec2(1.0, 4099.0)), 0) - 0.5) as f32 * 0.1;
                let color =
                    ((art.linear(curved) + noise) * gain as f32).clamp(Vec4::ZERO, Vec4::ONE).with_w(1.0);
                within(&art, place, color * art.clear_beyond(curved).w)
            })
            .await?;
    }
    Ok(())
}

async fn a_kernel_weighs_neighbours(backend: Backend) -> Result<()> {
    let art = art::mosaic(30, 24);
    let mut proof = Proof::new(backend, art.clone()).await?;
    let (kernel, step) = ([[0.3, -0.2, 0.0], [0.1, 0.4, 0.25], [0.0, 0.2, -0.05]], dvec2(2.0, 1.0));
    let sum = |place: DVec2| -> Vec4 {
        let term = |at: usize| {
            art.clear_beyond(place + (dvec2((at % 3) as f64, (at / 3) as f64) - 1.0) * step)
                * kernel[at / 3][at % 3] as f32
        };
        (0..9).map(term).sum()
    };
    for keeps_alpha in [true, false] {
        proof
            .check(
                Convolution { kernel, step, bias: 0.1, keeps_alpha, edges: Edges::Extend },
                ROUNDING,
                |place| {
                    let alpha =
                        if keeps_alpha { art.clear_beyond(place).w } else { sum(place).w.clamp(0.0, 1.0) };
                    (sum(place) + 0.1 * alpha).clamp(Vec4::ZERO, Vec4::splat(alpha)).with_w(alpha)
                },
            )
            .await?;
    }
    Ok(())
}

async fn an_outline_is_as_thick_all_round(backend: Backend) -> Result<()> {
    // A disc with a smooth edge, and a speck that a ring of samples would miss.
    let art = Picture::from_fn(uvec2(30, 24), |place| {
        let disc = (7.5 - place.distance(dvec2(9.3, 14.2))).clamp(0.0, 1.0) as f32;
        ink(GREEN) * disc.max(f32::from(place == dvec2(27.5, 1.5)))
    });
    let mut proof = Proof::new(backend, art.clone()).await?;
    for (thickness, knockout) in [(1.0, false), (2.5, true), (8.0, false)] {
        let outline = Outline { thickness, color: RED.with_alpha(0.8), knockout, ..Outline::default() };
        let behind = |place: DVec2, distance: f64| {
            let own = art.clear_beyond(place);
            own * f32::from(!knockout)
                + ink(outline.color) * (thickness + 0.5 - distance).clamp(0.0, 1.0) as f32 * (1.0 - own.w)
        };
        let to_edge = |place: DVec2| {
            (place.distance(dvec2(9.3, 14.2)) - 7.0).min(place.distance(dvec2(27.5, 1.5)) - 0.5)
        };
        // That is a fifth of a pixel.
        proof.check(outline.clone(), 41.0, |place| behind(place, to_edge(place))).await?;
        let error =
            proof.show(outline.clone()).await?.mean_error(&on_ground(|place| behind(place, to_edge(place))));
        ensure!(error < 0.5, "it is {error} off on average");
    }

    let mut proof = Proof::new(backend, art::solid(10, 10, GREEN)).await?;
    proof.scene.node_mut(proof.sprite)?.set_scale(3.0, 1.0);
    proof
        .check(Outline { thickness: 4.0, color: RED, ..Outline::default() }, ROUNDING, |place| {
            let distance = place.distance(place.clamp(DVec2::splat(0.5), dvec2(29.5, 9.5)));
            if distance == 0.0 { ink(GREEN) } else { ink(RED) * (5.0 - distance).clamp(0.0, 1.0) as f32 }
        })
        .await
}

async fn a_shadow_falls_away_from_its_light(backend: Backend) -> Result<()> {
    let art = art::veil(12, 10).padded(14, 10, 30, 24);
    let mut proof = Proof::new(backend, art.clone()).await?;
    let shadow =
        Shadow { light: dvec2(-0.2, 0.1), length: 0.25, decay: 0.6, power: 1.2, color: BLUE, samples: 9 };
    proof
        .check(shadow.clone(), FILTERED, |place| {
            let darkness = (0..9).map(|step| {
                let caster =
                    art.clear_beyond(place.lerp(shadow.light * art.size(), 0.25 * f64::from(step + 1) / 9.0));
                caster.w * (1.0 - 0.6 * step as f32 / 9.0)
            });
            over(art.clear_beyond(place), ink(BLUE) * (darkness.fold(0.0, f32::max) * 1.2).min(1.0))
        })
        .await
}

/// Each pass filters once more, which softens a step by about a pixel.
async fn check_streak(
    proof: &mut Proof,
    filter: impl Into<Filter>,
    along: impl Fn(DVec2, f64) -> Vec4,
) -> Result<()> {
    let (filter, expected) = (filter.into(), on_ground(|place| mean(200, |share| along(place, share))));
    let shown = proof.show(filter.clone()).await?;
    shown.matches(&expected, 30.0).context(format!("{filter:?}"))?;
    ensure!(
        shown.mean_error(&expected) < 2.5,
        "{filter:?} is {} off on average",
        shown.mean_error(&expected)
    );
    Ok(())
}

async fn streaks_are_means_along_their_paths(backend: Backend) -> Result<()> {
    let (art, center) = (swirl(30, 24), dvec2(0.4, 0.6));
    let (proof, middle) = (&mut Proof::new(backend, art.clone()).await?, center * art.size());
    for velocity in [dvec2(6.0, 0.0), dvec2(-14.0, 9.0), dvec2(0.0, 110.0)] {
        let along = |place: DVec2, share: f64| place + velocity * (share - 0.5);
        check_streak(proof, MotionBlur { velocity, edges: Edges::Extend }, |place, share| {
            art.clear_beyond(along(place, share))
        })
        .await?;
    }
    let clamped = MotionBlur { velocity: dvec2(20.0, 0.0), edges: Edges::Clamp };
    check_streak(proof, clamped, |place, share| {
        within(&art, place, art.linear(place + DVec2::X * 20.0 * (share - 0.5)))
    })
    .await?;
    for (strength, inner_radius) in [(0.2, 0.0), (0.7, 6.0)] {
        check_streak(
            proof,
            ZoomBlur { center, strength, inner_radius, edges: Edges::Extend },
            |place, share| {
                let beyond = (place.distance(middle) - inner_radius).max(0.0);
                art.clear_beyond(place.move_towards(middle, beyond * (1.0 - (-strength * share).exp())))
            },
        )
        .await?;
    }
    for (angle, radius) in [(0.3, 0.0), (FRAC_PI_2, 0.0), (TAU, 9.0)] {
        check_streak(proof, RadialBlur { center, angle, radius, edges: Edges::Extend }, |place, share| {
            let is_sharp = radius > 0.0 && place.distance(middle) > radius;
            let turn = DVec2::from_angle(if is_sharp { 0.0 } else { angle * (share - 0.5) });
            art.clear_beyond(middle + turn.rotate(place - middle))
        })
        .await?;
    }

    // Too few taps would leave a thin line as a row of ghosts.
    let line = art::paint(3, 24, |x, _| if x == 1 { Color::WHITE } else { Color::TRANSPARENT });
    let shown = Proof::new(backend, line)
        .await?
        .show(MotionBlur { velocity: dvec2(40.0, 0.0), edges: Edges::Extend })
        .await?;
    let levels: Vec<_> = (0..26).map(|x| shown.at(dvec2(x.into(), 20.0)).x * 255.0).collect();
    ensure!(levels.array_windows().all(|[one, next]| (one - next).abs() < 3.5), "{levels:?}");
    Ok(())
}

async fn bokeh_makes_discs(backend: Backend) -> Result<()> {
    let spot = |place: DVec2| (place - dvec2(15.0, 12.0)).abs().max_element() < 2.0;
    let art = swirl(30, 24).map(|place, own| if spot(place) { Vec4::ONE } else { (own * 0.4).with_w(1.0) });
    let mut proof = Proof::new(backend, art.clone()).await?;
    for (radius, amount, tilt) in
        [(3.0, 0.0, DVec2::ZERO), (5.0, 8.0, DVec2::ZERO), (9.0, 4.0, DVec2::ZERO), (4.0, 2.0, DVec2::X)]
    {
        let glare = (amount / (amount + 1.0)) as f32;
        let light = art.map(|_, own| (own / (1.0 - own * glare)).with_w(1.0));
        let expected = on_ground(|place| {
            let share = if tilt == DVec2::ZERO { 1.0 } else { (place.x / 15.0 - 1.0).abs() };
            let disc = mean(12, |far| {
                mean(24, |turn| {
                    light.linear(place + DVec2::from_angle(turn * TAU) * far.sqrt() * radius * share)
                })
            });
            within(&art, place, (disc / (1.0 + disc * glare)).with_w(1.0))
        });
        let shown =
            proof.show(Bokeh { radius, amount, tilt, edges: Edges::Clamp, ..Bokeh::default() }).await?;
        shown.matches(&expected, 45.0).context(format!("at {radius}"))?;
        ensure!(
            shown.mean_error(&expected) < 2.5,
            "at {radius} it is {} off on average",
            shown.mean_error(&expected)
        );
    }
    let stretched = Bokeh { radius: 0.0, amount: 0.0, contrast: 0.5, ..Bokeh::default() };
    proof.check_colors(stretched, |own, _| (own * 1.5 - 0.25).with_w(1.0)).await
}

async fn highlights_bloom(backend: Backend) -> Result<()> {
    let art = swirl(30, 24).map(|place, own| {
        if place.x > 24.0 { Vec4::new(1.0, 0.9, 0.7, 1.0) } else { (own * 0.6).with_w(1.0) }
    });
    let mut proof = Proof::new(backend, art.clone()).await?;
    let bright = art.map(|_, own| ((own - 0.6) / 0.4).max(Vec4::ZERO));
    let bright = Picture::from_fn(uvec2(96, 96), |place| bright.clear_beyond(place - 24.0 - CORNER));
    for (sigma, mode) in [(2.0, BloomMode::Add), (5.0, BloomMode::Screen)] {
        let (bloom, glow) = (
            Bloom { threshold: 0.6, sigma, amount: 0.8, color: Color::hex(0xffff80), mode },
            bright.blurred(sigma),
        );
        proof
            .check(bloom.clone(), 6.0, |place| {
                let (own, light) = (
                    art.clear_beyond(place),
                    glow.at(place + 24.0 + CORNER) * ink(bloom.color).with_w(0.0) * 0.8,
                );
                own + if mode == BloomMode::Add { light } else { light * (1.0 - own) }
            })
            .await?;
    }
    Ok(())
}

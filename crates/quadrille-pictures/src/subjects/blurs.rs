//! Blurs, and the filters made from them, against an exact Gaussian.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use crate::prelude::*;

register![
    a_blur_is_an_exact_gaussian_at_every_size,
    a_growing_blur_never_jumps,
    what_lies_off_screen_is_blurred_in,
    a_blur_turns_and_scales_with_its_node,
    a_glow_follows_its_formula,
    a_shadow_is_whole_when_its_caster_is_off_screen,
    a_sharp_shadow_is_crisp_at_twice_the_density,
    tilt_shift_keeps_its_band_and_blurs_the_rest,
    frosted_glass_blurs_only_what_is_behind_it,
];

const GROUND: Color = Color::hex(0x203048);
/// How far a blur may be from a Gaussian: at worst, and on average.
const WORST: f32 = 8.0;
const MEAN: f32 = 2.0;

/// Hard edges, thin lines, noise, and stripes that come close to the sizes that a blur shrinks by.
fn chart(width: u32, height: u32) -> Picture {
    let level = |is_white: bool| if is_white { 255 } else { 0 };
    art::paint(width, height, |x, y| match (x * 3 / width, y * 2 / height) {
        (0, 0) => Color::new(level(x > 17), level(y % 23 == 9), level(x % 9 < 4), 255),
        (1, 0) => Color::new(level(x * 10 % 44 < 22), level(y * 10 % 87 < 43), level((x + y) % 2 == 0), 255),
        (2, 0) => Color::new(level(x % 17 < 8), level(x * 10 % 22 < 11), level(y % 35 < 17), 255),
        (1, 1) => Color::hex((x * 7919 + y * 104_729).wrapping_mul(2_654_435_761) >> 8),
        _ => Color::new(
            level(x.abs_diff(30).max(y.abs_diff(70)) < 12),
            level(x > 150),
            level(x + y > 215),
            255,
        ),
    })
}

fn is_close(actual: &Picture, expected: &Picture) -> Result<()> {
    actual.matches(expected, WORST)?;
    ensure!(actual.mean_error(expected) <= MEAN, "it is {} off on average", actual.mean_error(expected));
    Ok(())
}

/// A screen that just holds a picture.
async fn showing(backend: Backend, picture: &Picture) -> Result<(Screen, Scene)> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    screen.renderer.resize(picture.size().x as u32, picture.size().y as u32, 1.0)?;
    scene.put(Sprite::new(&picture.texture()), 0.0, 0.0);
    Ok((screen, scene))
}

fn clamped(sigma: f64) -> Filters {
    Filters::default().with(Blur { edges: Edges::Clamp, ..Blur::new(sigma) })
}

async fn a_blur_is_an_exact_gaussian_at_every_size(backend: Backend) -> Result<()> {
    let chart = chart(189, 101);
    let (mut screen, mut scene) = showing(backend, &chart).await?;
    for sigma in [1.0, 1.5, 2.0, 3.0, 3.99, 4.0, 6.0, 7.99, 8.0, 11.0, 16.0, 23.0, 32.0, 64.0] {
        scene.main_camera_mut().filters = clamped(sigma);
        is_close(&screen.show(&mut scene).await?, &chart.blurred(sigma))
            .context(format!("at sigma {sigma}"))?;
    }
    Ok(())
}

async fn a_growing_blur_never_jumps(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = showing(backend, &chart(189, 101)).await?;
    // At each power of two from 4, the picture is halved once more. At the rest it takes another pair of reads.
    for sigma in [0.1, 1.164, 1.891, 2.618, 3.345, 4.0, 8.0, 16.0, 32.0] {
        scene.main_camera_mut().filters = clamped(sigma - 0.004);
        let before = screen.show(&mut scene).await?;
        scene.main_camera_mut().filters = clamped(sigma + 0.004);
        let after = screen.show(&mut scene).await?;
        after.mostly_matches(&before, FILTERED, WORST).context(format!("at sigma {sigma}"))?;
        ensure!(after.mean_error(&before) < 1.5, "it jumps by {} at {sigma}", after.mean_error(&before));
    }
    Ok(())
}

async fn what_lies_off_screen_is_blurred_in(backend: Backend) -> Result<()> {
    let (chart, corner) = (chart(189, 160), dvec2(70.0, 56.0));
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    // As separate sprites, most of which are out of view.
    for (index, frame) in chart.texture().grid(GridLayout::new(9, 8))?.iter().enumerate() {
        scene.put(Sprite::new(frame), (index % 21 * 9) as f64, (index / 21 * 8) as f64);
    }
    scene.main_camera_mut().scroll = corner;
    screen.show(&mut scene).await?;
    for sigma in [2.0, 14.0] {
        let blurred = chart.blurred(sigma);
        let expected = Picture::blank(GROUND).map(|point, _| blurred.at(point + corner));
        scene.main_camera_mut().filters.add(Blur::new(sigma));
        is_close(&screen.show(&mut scene).await?, &expected)
            .context(format!("the camera at sigma {sigma}"))?;
        *scene.node_mut(scene.root())?.filters_mut() = std::mem::take(&mut scene.main_camera_mut().filters);
        is_close(&screen.show(&mut scene).await?, &expected).context(format!("the root at sigma {sigma}"))?;
        scene.node_mut(scene.root())?.filters_mut().clear();
    }
    Ok(())
}

async fn a_blur_turns_and_scales_with_its_node(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let sprite =
        scene.add(Sprite::new(&art::solid(5, 5, Color::WHITE).texture())).set_position(24.0, 24.0).id();
    scene.node_mut(sprite)?.set_scale(2.0, 2.0);
    let along_x = Filters::default().with(Blur { sigma: dvec2(1.5, 0.0), ..Blur::default() });
    for (angle, way, sigma) in
        [(0.0, IVec2::X, 3.0), (FRAC_PI_2, IVec2::Y, 3.0), (FRAC_PI_4, IVec2::ONE, 3.0 / SQRT_2)]
    {
        scene.node_mut(sprite)?.set_rotation(angle);
        let sharp = screen.show(&mut scene).await?;
        *scene.node_mut(sprite)?.filters_mut() = along_x.clone();
        // Reads between two texels of a slanted line take in a little of its neighbours.
        let tolerance = if way == IVec2::ONE { 40.0 } else { FILTERED };
        screen
            .show(&mut scene)
            .await?
            .matches(&sharp.blurred_along(way, sigma), tolerance)
            .context(format!("own, at {angle}"))?;
        scene.node_mut(sprite)?.filters_mut().clear();
        *scene.node_mut(sprite)?.screen_filters_mut() = along_x.clone();
        screen
            .show(&mut scene)
            .await?
            .matches(&sharp.blurred_along(IVec2::X, 1.5), FILTERED)
            .context(format!("screen, at {angle}"))?;
        scene.node_mut(sprite)?.screen_filters_mut().clear();
    }
    Ok(())
}

async fn a_glow_follows_its_formula(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (art, gold) = (art::mosaic(16, 12), Color::hex(0xffc020));
    let sprite = scene.put(Sprite::new(&art.texture()), 15.0, 18.0).id();
    let sharp = Picture::blank(Color::TRANSPARENT).with_copy(&art, 15.0, 18.0);
    for (distance, outer, inner, knockout) in
        [(6.0, 2.0, 0.0, false), (12.0, 1.5, 1.0, false), (9.0, 1.0, 1.0, true)]
    {
        let glow = Glow { color: gold, distance, outer_strength: outer, inner_strength: inner, knockout };
        *scene.node_mut(sprite)?.filters_mut() = Filters::default().with(glow);
        let halo = sharp.blurred(distance / 3.0);
        let expected = sharp.map(|point, own| {
            let near = halo.at(point).w;
            let share = if own.w > 0.0 { (1.0 - near) * inner as f32 } else { near * outer as f32 };
            over(over(ink(gold) * share.min(1.0), if knockout { Vec4::ZERO } else { own }), ink(GROUND))
        });
        screen
            .show(&mut scene)
            .await?
            .matches(&expected, 10.0)
            .context(format!("at a distance of {distance}"))?;
    }
    Ok(())
}

async fn a_shadow_is_whole_when_its_caster_is_off_screen(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::WHITE).await?, Scene::new());
    let caster = scene.put_rect(Rect::new(-130.0, 10.0, 20.0, 20.0), RED).id();
    screen.show(&mut scene).await?.is_all(Vec4::ONE, EXACT)?;
    let shadow = DropShadow { offset: dvec2(125.0, 3.0), color: BLUE, ..DropShadow::default() };
    scene.node_mut(caster)?.screen_filters_mut().add(shadow);
    let cast = art::solid(144, 144, Color::WHITE).with_rect(Rect::new(43.0, 61.0, 20.0, 20.0), ink(BLUE));
    for sigma in [1.0, 9.0] {
        scene.node_mut(caster)?.screen_filters_mut().find::<DropShadow>().context("a shadow")?.sigma = sigma;
        let blurred = cast.blurred(sigma);
        let expected = Picture::blank(GROUND).map(|point, _| blurred.at(point + 48.0));
        is_close(&screen.show(&mut scene).await?, &expected).context(format!("at sigma {sigma}"))?;
    }
    Ok(())
}

async fn a_sharp_shadow_is_crisp_at_twice_the_density(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    screen.renderer.resize(SIDE, SIDE, 2.0)?;
    let disc = art::paint(24, 24, |x, y| {
        Color::WHITE.with_alpha(10.5 - dvec2(x.into(), y.into()).distance(DVec2::splat(11.5)))
    });
    let shadow = DropShadow { offset: dvec2(3.5, 2.1), sigma: 0.0, color: RED, shadow_only: false };
    scene.put(Sprite::new(&disc.texture().with_resolution(2.0)?), 4.0, 5.0).add_filter(shadow);
    let expected = Picture::blank(GROUND)
        .with_copy(&disc.map(|_, own| ink(RED) * own.w), 15.0, 14.0)
        .with_copy(&disc, 8.0, 10.0);
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)
}

async fn tilt_shift_keeps_its_band_and_blurs_the_rest(backend: Backend) -> Result<()> {
    let chart = chart(189, 400);
    let (mut screen, mut scene) = showing(backend, &chart).await?;
    let (blurred, half_blurred) = (chart.blurred(5.0), chart.blurred(2.5));
    for angle in [0.0, 0.3, FRAC_PI_2] {
        let tilt = TiltShift {
            sigma: 5.0,
            angle,
            band: 0.3,
            falloff: 0.06,
            edges: Edges::Clamp,
            ..TiltShift::default()
        };
        scene.main_camera_mut().filters = Filters::default().with(tilt);
        let distance =
            |point: DVec2| DVec2::from_angle(angle).perp_dot(point - chart.size() / 2.0).abs() - 60.0;
        let actual = screen.show(&mut scene).await?;
        actual
            .matches(&chart.map(|point, own| if distance(point) < 0.0 { own } else { ANY }), EXACT)
            .context(format!("the band at {angle}"))?;
        let far = blurred.map(|point, own| if distance(point) > 32.0 { own } else { ANY });
        actual.matches(&far, 12.0).context(format!("the rest at {angle}"))?;
        let midway =
            half_blurred.map(|point, own| if (distance(point) - 13.0).abs() < 1.0 { own } else { ANY });
        actual.matches(&midway, 48.0).context(format!("midway at {angle}"))?;
    }
    Ok(())
}

async fn frosted_glass_blurs_only_what_is_behind_it(backend: Backend) -> Result<()> {
    let (chart, pane, tint) =
        (chart(96, 64), Rect::new(20.0, 12.0, 70.0, 30.0), Color::new(255, 255, 255, 64));
    let (mut screen, mut scene) = showing(backend, &chart).await?;
    let glass = scene.put(Sprite::new(&art::solid(70, 30, tint).texture()), 20.0, 12.0).id();
    scene.node_mut(glass)?.add_filter(BackdropBlur { sigma: 5.0, ..BackdropBlur::default() });
    scene.put_rect(Rect::new(30.0, 20.0, 3.0, 40.0), RED);
    let blurred = chart.blurred(5.0);
    let expected = chart
        .map(|point, own| if pane.contains(point) { over(ink(tint), blurred.at(point)) } else { own })
        .with_rect(Rect::new(30.0, 20.0, 3.0, 40.0), ink(RED));
    is_close(&screen.show(&mut scene).await?, &expected)?;
    let passes = screen.renderer.stats().passes;

    // It lies within the camera's filters, which take the place of the copy to the surface.
    scene.main_camera_mut().filters.add(ColorMatrix::default().negative());
    is_close(&screen.show(&mut scene).await?, &expected.map(|_, own| (1.0 - own).with_w(1.0)))?;
    ensure!(screen.renderer.stats().passes <= passes + 1);
    Ok(())
}

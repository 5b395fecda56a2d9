//! Tints and alphas against their formulas.

use glam::Vec3;

use crate::prelude::*;

register![
    each_tint_mode_follows_its_formula,
    corners_blend_evenly_across_the_box,
    second_tints_blend_across_the_box,
    tint_and_alpha_are_inherited,
];

const BACKDROP: Color = Color::hex(0x406080);
const TINT: Color = Color::hex(0xe07030);
const SECOND: Color = Color::hex(0x2050a0);
const CORNERS: [Color; 4] = [RED, GREEN, BLUE, Color::WHITE];

fn formula(mode: TintMode, color: Vec3, tint: Vec3, second: Vec3) -> Vec3 {
    let screen = |a: Vec3, b: Vec3| 1.0 - (1.0 - a) * (1.0 - b);
    let hard_light = |base: Vec3, light: Vec3| {
        Vec3::select(light.cmplt(Vec3::splat(0.5)), base * 2.0 * light, screen(base, 2.0 * light - 1.0))
    };
    match mode {
        TintMode::Multiply => color * tint,
        TintMode::Fill => tint,
        TintMode::Add => color + tint,
        TintMode::Screen => screen(color, tint),
        TintMode::Overlay => hard_light(tint, color),
        TintMode::HardLight => hard_light(color, tint),
        TintMode::MultiplyTwo => color * tint + (1.0 - color) * second,
        TintMode::MultiplyAdd => color * tint + second,
    }
}

fn tinted(texel: Vec4, mode: TintMode, tint: Vec4, second: Vec4) -> Vec4 {
    let color = formula(mode, texel.truncate() / texel.w, tint.truncate(), second.truncate());
    color.min(Vec3::ONE).extend(1.0) * texel.w
}

/// The blend of four corners' values at fractions of the way across and down.
fn between([top_left, top_right, bottom_left, bottom_right]: [Vec4; 4], fractions: DVec2) -> Vec4 {
    let Vec2 { x, y } = fractions.as_vec2();
    top_left.lerp(top_right, x).lerp(bottom_left.lerp(bottom_right, x), y)
}

async fn each_tint_mode_follows_its_formula(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, BACKDROP).await?, Scene::new(), art::veil(32, 32));
    let sprite = scene.put(Sprite::new(&art.texture()), 8.0, 8.0).set_tint(TINT).set_second_tint(SECOND).id();
    for mode in TINT_MODES.into_iter().chain([TintMode::Multiply]) {
        for alpha in [1.0, 0.6] {
            scene.node_mut(sprite)?.set_tint_mode(mode).set_alpha(alpha.into());
            let art = art.map(|_, texel| tinted(texel, mode, ink(TINT), ink(SECOND)) * alpha);
            let expected = Picture::blank(BACKDROP).with_copy(&art, 8.0, 8.0);
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, ROUNDING)
                .context(format!("{mode:?}, alpha {alpha}"))?;
        }
    }
    Ok(())
}

async fn corners_blend_evenly_across_the_box(backend: Backend) -> Result<()> {
    const ALPHAS: [f32; 4] = [1.0, 0.2, 0.6, 0.0];
    let mut screen = Screen::new(backend, BACKDROP).await?;
    let (whole, trimmed) =
        (art::solid(40, 32, Color::WHITE), art::solid(25, 20, Color::WHITE).padded(4, 9, 40, 32));
    let slices = NineSlice::new(&art::solid(12, 12, Color::WHITE).texture(), 40.0, 32.0);
    let mut scene = Scene::new();
    let nodes = [
        ("sprite", scene.put(Sprite::new(&whole.texture()), 4.0, 8.0).id().any(), &whole),
        (
            "trimmed sprite",
            scene.put(Sprite::new(&trimmed.packed(true, true)?), 4.0, 8.0).id().any(),
            &trimmed,
        ),
        ("nine-slice", scene.put(slices, 4.0, 8.0).id().any(), &whole),
    ];
    for (name, shown, art) in nodes {
        for (_, node, _) in nodes {
            scene.node_mut(node)?.set_visible(node == shown);
        }
        let mut node = scene.node_mut(scene.cast::<quadrille::AnyPicture>(shown)?)?;
        node.set_tint(TINT).set_corner_tints(CORNERS).set_corner_alphas(ALPHAS.map(f64::from));
        let art = art.map(|point, texel| {
            let fractions = point / art.size();
            texel
                * ink(TINT)
                * between(CORNERS.map(ink), fractions)
                * between(ALPHAS.map(Vec4::splat), fractions)
        });
        let expected = Picture::blank(BACKDROP).with_copy(&art, 4.0, 8.0);
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(name)?;
    }
    Ok(())
}

async fn second_tints_blend_across_the_box(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, BACKDROP).await?, Scene::new(), art::veil(32, 32));
    let mode = TintMode::MultiplyTwo;
    let mut sprite = scene.put(Sprite::new(&art.texture()), 8.0, 8.0);
    sprite.set_tint_mode(mode).set_tint(TINT).set_second_tints(CORNERS).set_flip(true, false);
    let art = art.map(|point, _| {
        let point = dvec2(32.0 - point.x, point.y);
        tinted(art.at(point), mode, ink(TINT), between(CORNERS.map(ink), point / 32.0))
    });
    screen.show(&mut scene).await?.matches(&Picture::blank(BACKDROP).with_copy(&art, 8.0, 8.0), ROUNDING)
}

async fn tint_and_alpha_are_inherited(backend: Backend) -> Result<()> {
    const PALE: Color = Color::hex(0xc0ffe0);
    let (mut screen, art) = (Screen::new(backend, BACKDROP).await?, art::veil(32, 32));
    for (mode, crowded) in [(TintMode::Multiply, false), (TintMode::Multiply, true), (TintMode::Fill, false)]
    {
        let mut scene = Scene::new();
        let outer = scene.add(Container).set_position(MIDDLE.x, MIDDLE.y).id();
        let inner = scene.add_to(outer, Container)?.set_alpha(0.8).id();
        scene.add_to(inner, Sprite::new(&art.texture()))?.set_tint(PALE).set_tint_mode(mode).set_alpha(0.9);
        if crowded {
            scene.make_group(outer)?;
        }
        for (tint, alpha) in [(Color::WHITE, 1.0), (TINT, 0.7)] {
            scene.node_mut(outer)?.set_tint(tint).set_alpha(alpha.into());
            let art = art
                .map(|_, texel| tinted(texel, mode, ink(PALE), Vec4::ZERO) * ink(tint) * alpha * 0.8 * 0.9);
            let expected = Picture::blank(BACKDROP).with_copy(&art, 8.0, 8.0);
            let case = format!("{mode:?} under {tint:?}, crowded {crowded}");
            screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(case)?;
        }
    }
    Ok(())
}

//! The blend modes that treat a node as one picture, wherever that is drawn. The package's tests hold every one
//! against Canvas 2D.

use glam::Vec3;
use quadrille::{BlendEquation, BlendFactor, BlendOperation, CustomBlend};

use crate::prelude::*;

register![
    modes_follow_their_formulas,
    a_backdrop_is_read_through_filters_caches_and_targets,
    readers_that_overlap_see_one_another,
    an_unbounded_mode_clears_even_from_off_screen,
    custom_factors_and_write_masks_apply,
];

const GROUND: Color = Color::hex(0x607080);

fn mixed(top: Vec4, base: Vec4, function: fn(f32, f32) -> f32) -> Vec4 {
    let straight = |color: Vec4| color.truncate() / color.w.max(1e-6);
    let blend =
        Vec3::from([0, 1, 2].map(|at| function(straight(base)[at], straight(top)[at]).clamp(0.0, 1.0)));
    over(top.truncate().lerp(blend * top.w, base.w).extend(top.w), base)
}

fn overlay(top: Vec4, base: Vec4) -> Vec4 {
    mixed(
        top,
        base,
        |base, top| if base <= 0.5 { 2.0 * base * top } else { 1.0 - 2.0 * (1.0 - base) * (1.0 - top) },
    )
}

fn laid(art: &Picture, x: f64, y: f64) -> Picture {
    Picture::blank(Color::TRANSPARENT).with_copy(art, x, y)
}

async fn modes_follow_their_formulas(backend: Backend) -> Result<()> {
    use BlendMode::{
        Copy, DestinationAtop, DestinationIn, DestinationOver, Divide, HardMix, Lighter, LinearBurn,
        LinearDodge, LinearLight, Max, Min, Negation, Overlay, PinLight, Replace, SourceAtop, SourceIn,
        SourceOut, Subtract, VividLight, Xor,
    };
    type Formula = fn(Vec4, Vec4) -> Vec4;
    let formulas: [(BlendMode, Formula); 22] = [
        (Lighter, |top, base| (top + base).min(Vec4::ONE)),
        (DestinationOver, |top, base| over(base, top)),
        (SourceAtop, |top, base| top * base.w + base * (1.0 - top.w)),
        (Xor, |top, base| top * (1.0 - base.w) + base * (1.0 - top.w)),
        (SourceIn, |top, base| top * base.w),
        (SourceOut, |top, base| top * (1.0 - base.w)),
        (DestinationIn, |top, base| base * top.w),
        (DestinationAtop, |top, base| top * (1.0 - base.w) + base * top.w),
        (Copy, |top, _| top),
        (Replace, |top, base| if top.w > 0.0 { top } else { base }),
        (Min, |top, base| if top.w > 0.0 { top.min(base) } else { base }),
        (Max, Vec4::max),
        (Overlay, overlay),
        (Divide, |top, base| mixed(top, base, |base, top| base / top.max(1e-6))),
        (Subtract, |top, base| mixed(top, base, |base, top| base - top)),
        (Negation, |top, base| mixed(top, base, |base, top| 1.0 - (1.0 - base - top).abs())),
        (LinearBurn, |top, base| mixed(top, base, |base, top| base + top - 1.0)),
        (LinearDodge, |top, base| mixed(top, base, |base, top| base + top)),
        (LinearLight, |top, base| mixed(top, base, |base, top| base + 2.0 * top - 1.0)),
        (PinLight, |top, base| mixed(top, base, |base, top| base.clamp(2.0 * top - 1.0, 2.0 * top))),
        (HardMix, |top, base| mixed(top, base, |base, top| (base + top).floor())),
        (VividLight, |top, base| {
            mixed(top, base, |base, top| {
                if top < 0.5 { 1.0 - (1.0 - base) / (2.0 * top) } else { base / (2.0 - 2.0 * top) }
            })
        }),
    ];
    // Fifths are exact in eight bits, so the steep modes have no rounding to enlarge.
    let fifths = |x: u32, y: u32| {
        Color::new(51 * (1 + x % 4) as u8, 51 * (1 + x / 4 % 4) as u8, 153, [255, 170][y as usize % 2])
    };
    let top = art::paint(32, 32, |x, y| fifths(x, y / 8));
    let base = art::paint(32, 32, |x, y| Color {
        g: 75,
        b: 120 + 30 * (x % 3) as u8,
        r: 30 + 60 * (y % 4) as u8,
        ..fifths(x, y / 4)
    });
    for (mut screen, ground) in [
        (Screen::new(backend, GROUND).await?, GROUND),
        (Screen::transparent(backend).await?, Color::TRANSPARENT),
    ] {
        let mut scene = Scene::new();
        scene.put(Sprite::new(&base.texture()), 3.0, 4.0);
        let backdrop = screen.show(&mut scene).await?;
        let sprite = scene.put(Sprite::new(&top.texture()), 10.0, 9.0).id();
        for (mode, formula) in formulas {
            scene.node_mut(sprite)?.set_blend_mode(mode);
            let expected = laid(&top, 10.0, 9.0).map(|point, own| {
                let result = formula(own, backdrop.at(point));
                result.with_w(result.w.max(ink(ground).w))
            });
            let actual = screen.show(&mut scene).await?;
            match mode == SourceOut && ground == GROUND {
                true => actual.is_all(Vec4::W, EXACT)?,
                false => actual.matches(&expected, 3.0).context(format!("{mode:?} over {ground:?}"))?,
            }
        }
    }
    Ok(())
}

async fn a_backdrop_is_read_through_filters_caches_and_targets(backend: Backend) -> Result<()> {
    let (mut screen, ratio) = (Screen::new(backend, GROUND).await?, 2.625);
    screen.renderer.resize(SIDE, SIDE, ratio)?;
    let (base, top) = (art::mosaic(40, 40), art::veil(30, 30));
    let backdrop = Picture::blank(GROUND).with_copy(&base, 3.0, 4.0);
    let expected = laid(&top, 8.0, 9.0).map(|point, own| overlay(own, backdrop.at(point)));
    for route in 0..6 {
        let mut scene = Scene::new();
        let group = scene.add(Container).id();
        let mut put = |art: &Picture, x: f64, y: f64| -> Result<_> {
            Ok(scene
                .add_to(group, Sprite::new(&art.texture().with_resolution(ratio)?))?
                .set_origin(0.0, 0.0)
                .set_position(x / ratio, y / ratio)
                .id())
        };
        let (_, sprite) = (put(&base, 3.0, 4.0)?, put(&top, 8.0, 9.0)?);
        scene.node_mut(sprite)?.set_blend_mode(BlendMode::Overlay);
        match route {
            1 => _ = scene.node_mut(sprite)?.add_filter(Blur::new(0.0)),
            2 => _ = scene.node_mut(group)?.add_filter(ColorMatrix::default()),
            3 => _ = scene.node_mut(group)?.set_cached(true),
            4 => _ = scene.pass_through(&Texture::render_target(SIDE, SIDE)?.with_resolution(ratio)?)?,
            5 => _ = scene.main_camera_mut().filters.add(ColorMatrix::default()),
            _ => {}
        }
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("by route {route}"))?;
    }
    Ok(())
}

async fn readers_that_overlap_see_one_another(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, mut rng) =
        (Screen::new(backend, GROUND).await?, Scene::new(), fastrand::Rng::with_seed(4));
    screen.renderer.resize(160, 160, 1.0)?;
    let (art, mut expected) = (art::veil(14, 14), art::solid(160, 160, GROUND));
    for index in 0..60 {
        let (corner, reads) = (dvec2(rng.u8(..150).into(), rng.u8(..150).into()), index % 3 > 0);
        scene
            .put(Sprite::new(&art.texture()), corner.x, corner.y)
            .set_blend_mode(reads.then_some(BlendMode::Difference));
        expected = expected.map(|point, base| match art.bounds().contains(point - corner) {
            true if reads => mixed(art.at(point - corner), base, |base, top| (base - top).abs()),
            true => over(art.at(point - corner), base),
            false => base,
        });
    }
    screen.show(&mut scene).await?.matches(&expected, 3.0)?;
    ensure!(screen.renderer.stats().passes < 20, "{} passes", screen.renderer.stats().passes);
    Ok(())
}

async fn an_unbounded_mode_clears_even_from_off_screen(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (dark, spot) = (scene.add(Container).set_isolated(true).id(), Rect::new(8.0, 8.0, 9.0, 9.0));
    let holder = scene.create(Container).id();
    let [wall, torch] = [(Rect::new(4.0, 4.0, 40.0, 40.0), GREEN), (spot, RED)]
        .map(|(rect, color)| scene.put_rect(rect, color).id());
    scene.attach(dark, wall)?;
    scene.attach(dark, holder)?;
    scene.attach(holder, torch)?;
    for node in [torch.any(), holder.any()] {
        scene.node_mut(node)?.set_blend_mode(BlendMode::DestinationIn);
        screen.show(&mut scene).await?.matches(&Picture::blank(GROUND).with_rect(spot, ink(GREEN)), EXACT)?;
        scene.node_mut(node)?.translate(900.0, 0.0);
        for _ in 0..2 {
            screen.show(&mut scene).await?.is_all(ink(GROUND), EXACT)?;
        }
        scene.node_mut(node)?.translate(-900.0, 0.0).set_blend_mode(None);
    }
    Ok(())
}

async fn custom_factors_and_write_masks_apply(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, area) =
        (Screen::new(backend, GROUND).await?, Scene::new(), Rect::new(4.0, 4.0, 20.0, 20.0));
    let (top, base) = (Color::hex(0xe0c0a0), ink(GROUND));
    let (sprite, top) = (scene.put_rect(area, top).id(), ink(top));
    scene.put_rect(Rect::new(30.0, 30.0, 5.0, 5.0), MAGENTA);
    let color = BlendEquation {
        src: BlendFactor::OneMinusDst,
        dst: BlendFactor::Src,
        operation: BlendOperation::Subtract,
    };
    for (blend, result) in [
        (
            CustomBlend { color, ..CustomBlend::default() },
            (top * (1.0 - base) - base * top).max(Vec4::W).with_w(1.0),
        ),
        (
            CustomBlend { write_mask: [false, true, false, true], ..CustomBlend::default() },
            base.with_y(top.y),
        ),
    ] {
        scene.node_mut(sprite)?.set_custom_blend(blend)?;
        let expected = Picture::blank(GROUND)
            .with_rect(area, result)
            .with_rect(Rect::new(30.0, 30.0, 5.0, 5.0), ink(MAGENTA));
        screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
    }
    let impossible = BlendEquation { operation: BlendOperation::Min, ..color };
    ensure!(
        scene
            .node_mut(sprite)?
            .set_custom_blend(CustomBlend { color: impossible, ..CustomBlend::default() })
            .is_err()
    );
    Ok(())
}

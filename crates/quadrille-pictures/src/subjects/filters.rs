//! The filters that are formulas of one pixel, and what holds for all filters.

use quadrille::VignetteMode;

use crate::prelude::*;
use crate::tiling::Tiling;
use crate::zoo::{GROUND, zoo};

register![
    a_filter_that_does_nothing_moves_and_crops_nothing,
    every_kind_of_node_can_be_filtered,
    layers_and_particles_can_be_filtered,
    sorted_rows_of_tiles_can_be_filtered,
    a_filter_area_is_filled_when_its_contents_are_out_of_view,
    a_colour_matrix_follows_its_formula,
    a_matrix_paints_clear_pixels_only_within_its_frame,
    added_light_is_filtered_and_stays_light,
    a_vignette_spans_its_object_at_any_density,
    a_barrel_bulges_the_view,
    fxaa_smooths_steps_and_leaves_the_rest,
    a_blend_can_be_overdriven,
    parallel_lists_share_an_input,
    a_group_fades_as_one_picture,
    a_camera_filters_its_own_viewport,
    absurd_parameters_leave_the_picture_alone,
];

fn graded(matrix: &ColorMatrix, color: Vec4) -> Vec4 {
    let straight = if color.w > 0.0 { (color / color.w).with_w(color.w) } else { Vec4::ZERO };
    let result =
        Vec4::from(matrix.rows.map(|[r, g, b, a, constant]| straight.dot(Vec4::new(r, g, b, a)) + constant));
    let result = straight.lerp(result, matrix.amount as f32).clamp(Vec4::ZERO, Vec4::ONE);
    result.with_w(1.0) * result.w
}

fn idle_filters() -> [Filter; 4] {
    let unseen = Glow { outer_strength: 0.0, ..Glow::default() };
    [ColorMatrix::default().into(), Barrel::default().into(), Blur::new(0.0).into(), unseen.into()]
}

async fn a_filter_that_does_nothing_moves_and_crops_nothing(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    screen.renderer.resize(SIDE, SIDE, 1.5)?;
    let holder = scene.add(Container).set_position(14.0, 12.0).id();
    let art = art::veil(9, 7).padded(2, 1, 12, 10).packed(true, false)?;
    let sprite =
        scene.add_to(holder, Sprite::new(&art))?.set_alpha(0.8).set_origin(0.2, 0.7).set_scale(1.7, 0.9).id();
    let plain = scene
        .add_to(holder, Sprite::new(&art::mosaic(6, 5).among_red()?))?
        .set_position(-5.0, -5.0)
        .set_flip(true, false)
        .id();
    *scene.main_camera_mut() = Camera::with_viewport(Rect::new(3.0, 2.0, 26.0, 28.0));
    scene.main_camera_mut().zoom = 1.3;
    for (index, offset) in OFFSETS.into_iter().enumerate() {
        scene.node_mut(sprite)?.set_rotation(index as f64 * 0.4);
        (scene.main_camera_mut().scroll, scene.main_camera_mut().snap_to_pixels) = (offset, index % 3 == 2);
        let expected = screen.show(&mut scene).await?;
        for node in [sprite.any(), plain.any(), holder.any()] {
            scene.node_mut(node)?.add_filter(idle_filters()[index % 4].clone());
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, ROUNDING)
                .context(format!("own, at {offset}"))?;
            let filters = std::mem::take(scene.node_mut(node)?.filters_mut());
            *scene.node_mut(node)?.screen_filters_mut() = filters;
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, ROUNDING)
                .context(format!("screen, at {offset}"))?;
            scene.node_mut(node)?.screen_filters_mut().clear();
        }
    }
    Ok(())
}

async fn every_kind_of_node_can_be_filtered(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let expected = screen.show(&mut zoo(DVec2::ZERO)?).await?;
    for (offset, filter) in [DVec2::ZERO, DVec2::splat(1e7)].into_iter().cycle().zip(idle_filters()) {
        let mut scene = zoo(offset)?;
        for child in scene.node(scene.root())?.children() {
            scene.node_mut(child)?.add_filter(filter.clone());
        }
        screen
            .show(&mut scene)
            .await?
            .mostly_matches(&expected, ROUNDING, FILTERED)
            .context(format!("{filter:?}"))?;
    }
    let mut scene = zoo(DVec2::ZERO)?;
    scene.main_camera_mut().filters.add(ColorMatrix::default().shift_to_bgr());
    screen
        .show(&mut scene)
        .await?
        .matches(&expected.map(|_, own| Vec4::new(own.z, own.y, own.x, own.w)), ROUNDING)
}

async fn layers_and_particles_can_be_filtered(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    let texture = art::solid(4, 4, RED).texture();
    let mut layer = GpuLayer::new();
    layer.add(&Member { position: vec2(6.0, 6.0), ..Member::new(&texture) })?;
    let layer = scene.add(layer).id().any();
    let config =
        EmitterConfig { speed: 20.0.into(), lifespan: 1.0.into(), rate: 10.0, ..EmitterConfig::default() };
    let mut emitters = Vec::new();
    for x in [14.0, 34.0] {
        emitters.push(scene.add(Emitter::new([&texture], config.clone())?).set_position(x, 30.0).id());
    }
    scene.advance(0.3);
    for _ in 0..2 {
        scene.advance(0.1);
        let plain = screen.show(&mut scene).await?;
        for node in [layer, emitters[0].any()] {
            scene.node_mut(node)?.add_filter(ColorMatrix::default().shift_to_bgr());
        }
        let expected =
            plain.map(|point, own| if point.x < 24.0 { Vec4::new(own.z, own.y, own.x, own.w) } else { own });
        screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
        for node in [layer, emitters[0].any()] {
            scene.node_mut(node)?.filters_mut()[0].enabled = false;
            scene.node_mut(node)?.filters_mut().clear();
        }
    }
    Ok(())
}

async fn a_colour_matrix_follows_its_formula(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, veil) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::veil(40, 40));
    let sprite = scene.put(Sprite::new(&veil.texture()), 3.0, 4.0).id();
    let none = ColorMatrix::default();
    let halved = ColorMatrix { amount: 0.5, ..none.negative() };
    for matrix in
        [none.sepia(), none.hue(2.0), none.contrast(0.3).brown(), none.negative(), halved, none.night(0.5)]
    {
        *scene.node_mut(sprite)?.filters_mut() = Filters::default().with(matrix);
        let expected = Picture::blank(GROUND).with_copy(&veil.map(|_, own| graded(&matrix, own)), 3.0, 4.0);
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("{matrix:?}"))?;
    }
    // More parameters than one shader takes.
    let turn = none.hue(0.3).brightness(0.97);
    scene.node_mut(sprite)?.filters_mut().splice(.., vec![Filter::from(turn); 7]);
    let expected = veil.map(|_, own| (0..7).fold(own, |color, _| graded(&turn, color)));
    screen.show(&mut scene).await?.matches(&Picture::blank(GROUND).with_copy(&expected, 3.0, 4.0), ROUNDING)
}

async fn a_matrix_paints_clear_pixels_only_within_its_frame(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let art = art::solid(6, 6, RED).padded(4, 3, 20, 14);
    scene
        .put(Sprite::new(&art.packed(true, false)?), 9.0, 8.0)
        .add_filter(ColorMatrix::default().alpha_to_brightness_inverse());
    let expected = art.map(|_, own| Vec4::splat(1.0 - own.w).with_w(1.0));
    screen.show(&mut scene).await?.matches(&Picture::blank(GROUND).with_copy(&expected, 9.0, 8.0), EXACT)
}

async fn added_light_is_filtered_and_stays_light(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (area, group) = (Rect::new(4.0, 4.0, 20.0, 20.0), scene.add(Container).id());
    let light = scene.put_rect(area, Color::hex(0x802000)).set_blend_mode(BlendMode::Add).id();
    scene.attach(group, light)?;
    let expected = Picture::blank(GROUND).with_rect(area, ink(Color::hex(0x002080)).with_w(0.0));
    for node in [group.any(), light.any()] {
        scene.node_mut(node)?.add_filter(ColorMatrix::default().shift_to_bgr());
        screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
        scene.node_mut(node)?.filters_mut().clear();
    }
    Ok(())
}

async fn a_vignette_spans_its_object_at_any_density(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (area, own, color) = (Rect::new(3.0, 5.0, 18.0, 12.0), Color::hex(0xc08040), Color::hex(0x204080));
    let sprite = scene.put_rect(area, own).id();
    let (own, rim) = (ink(own), ink(color));
    let modes = [
        (VignetteMode::Normal, rim),
        (VignetteMode::Add, (own + rim).min(Vec4::ONE)),
        (VignetteMode::Multiply, own * rim),
        (VignetteMode::Screen, own + rim - own * rim),
    ];
    for ((mode, full), ratio) in modes.into_iter().zip([1.0, 2.0, 2.0, 1.0]) {
        screen.renderer.resize(SIDE, SIDE, ratio)?;
        let vignette =
            Vignette { center: dvec2(0.4, 0.6), inner_radius: 0.1, radius: 0.6, strength: 0.9, color, mode };
        *scene.node_mut(sprite)?.filters_mut() = Filters::default().with(vignette);
        let expected =
            Picture::blank(GROUND).with_shape(area, DAffine2::from_scale(DVec2::splat(ratio)), |point| {
                let share = ((((point - area.min) / area.size()).distance(dvec2(0.4, 0.6)) - 0.1) / 0.5)
                    .clamp(0.0, 1.0) as f32;
                own.lerp(full, share * share * (3.0 - 2.0 * share) * 0.9)
            });
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("{mode:?}"))?;
    }
    Ok(())
}

async fn a_barrel_bulges_the_view(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(SIDE, SIDE));
    let surroundings = art::solid(SIDE + 2, SIDE + 2, GROUND).map(|point, _| art.at(point - 1.0));
    scene.put(Sprite::new(&surroundings.texture()), -1.0, -1.0);
    let (swap, dim) = (ColorMatrix::default().shift_to_bgr(), ColorMatrix::default().brightness(0.8));
    for amount in [1.6, 0.7] {
        scene.main_camera_mut().filters = Filters::default().with(swap).with(Barrel { amount }).with(dim);
        let expected = art.map(|point, _| {
            let radius = ((point - MIDDLE) / MIDDLE).length().min(1.0);
            graded(&dim, graded(&swap, art.linear(MIDDLE + (point - MIDDLE) * radius.powf(amount - 1.0))))
        });
        screen
            .show(&mut scene)
            .await?
            .mostly_matches(&expected, FILTERED, 24.0)
            .context(format!("by {amount}"))?;
    }
    Ok(())
}

async fn fxaa_smooths_steps_and_leaves_the_rest(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    for slope in [0.3, -0.3, 0.15, 3.0] {
        let depth = |point: DVec2| dvec2(-slope, 1.0).normalize().dot(point - MIDDLE + 0.2);
        let grey = |level: f64| Vec4::splat(level.clamp(0.0, 1.0) as f32).with_w(1.0);
        let blank = Picture::blank(GROUND);
        let (jagged, ideal) =
            (blank.map(|point, _| grey(depth(point) * 1e6)), blank.map(|point, _| grey(depth(point) + 0.5)));
        let mut scene = Scene::new();
        scene.put(Sprite::new(&jagged.padded(0, 0, SIDE, SIDE).texture()), 0.0, 0.0);
        scene.main_camera_mut().filters.add(Fxaa::default());
        let inner = Rect::around(MIDDLE, DVec2::splat(20.0));
        let actual = screen
            .show(&mut scene)
            .await?
            .map(|point, own| if inner.contains(point) { own } else { ideal.at(point) });
        actual.matches(&jagged.map(|point, own| if depth(point).abs() > 2.0 { own } else { ANY }), EXACT)?;
        let jagged = jagged.map(|point, own| if inner.contains(point) { own } else { ideal.at(point) });
        let (after, before) = (actual.mean_error(&ideal), jagged.mean_error(&ideal));
        ensure!(after < before * 0.8, "at a slope of {slope}, the error went from {before} to {after}");
    }
    Ok(())
}

async fn a_blend_can_be_overdriven(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(20, 20));
    let (sprite, top) = (scene.put(Sprite::new(&art.texture()), 5.0, 6.0).id(), art::veil(20, 20));
    type Formula = fn(Vec4, Vec4) -> Vec4;
    let blends: [(Blend, Formula); 4] = [
        (Blend { texture: Some(top.texture()), ..Blend::default() }, |base, top| over(top, base)),
        (Blend { texture: Some(top.texture()), amount: -0.5, ..Blend::default() }, |base, top| {
            base.lerp(over(top, base), -0.5)
        }),
        (Blend { mode: BlendMode::Multiply, color: [1.0, 1.8, 0.5, 1.0], ..Blend::default() }, |base, _| {
            base * Vec4::new(1.0, 1.8, 0.5, 1.0)
        }),
        (
            Blend { texture: Some(top.texture()), mode: BlendMode::DestinationIn, ..Blend::default() },
            |base, top| base * top.w,
        ),
    ];
    for (blend, formula) in blends {
        *scene.node_mut(sprite)?.filters_mut() = Filters::default().with(blend.clone());
        let expected = art.map(|point, own| formula(own, top.at(point)).clamp(Vec4::ZERO, Vec4::ONE));
        screen
            .show(&mut scene)
            .await?
            .matches(&Picture::blank(GROUND).with_copy(&expected, 5.0, 6.0), ROUNDING)
            .context(format!("{blend:?}"))?;
    }
    Ok(())
}

async fn parallel_lists_share_an_input(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(14, 14));
    let (swap, dim) = (ColorMatrix::default().shift_to_bgr(), ColorMatrix::default().brightness(0.4));
    let top = Filters::default().with(swap).with(Blur::new(2.0));
    let bloom = Parallel {
        top,
        bottom: Filters::default().with(dim),
        mode: BlendMode::Add,
        amount: 0.5,
        ..Parallel::default()
    };
    scene.put(Sprite::new(&art.texture()), 15.0, 16.0).add_filter(bloom);
    let sharp = Picture::blank(Color::TRANSPARENT).with_copy(&art, 15.0, 16.0);
    let light = sharp.map(|_, own| graded(&swap, own)).blurred(2.0);
    let expected =
        sharp.map(|point, own| over(graded(&dim, own) + light.at(point).with_w(0.0) * 0.5, ink(GROUND)));
    screen.show(&mut scene).await?.matches(&expected, FILTERED)
}

async fn a_group_fades_as_one_picture(backend: Backend) -> Result<()> {
    let (lower, upper) = (Rect::new(4.0, 4.0, 20.0, 20.0), Rect::new(14.0, 14.0, 20.0, 20.0));
    let picture = Picture::blank(Color::TRANSPARENT).with_rect(lower, ink(RED)).with_rect(upper, ink(GREEN));
    let mut screen = Screen::new(backend, GROUND).await?;
    for large in 0..4 {
        let mut scene = Scene::new();
        let outer = scene.add(Container).set_alpha(0.8).id();
        let group = scene.add_to(outer, Container)?.set_alpha(0.7).set_isolated(true).id();
        let inner = scene.add_to(group, Container)?.id();
        [outer, group, inner].get(large).map(|&container| scene.make_group(container)).transpose()?;
        for (rect, color) in [(lower, RED), (upper, GREEN)] {
            let child = scene.put_rect(rect, color).id();
            scene.attach(inner, child)?;
        }
        scene.main_camera_mut().alpha = 0.9;
        let expected = picture.map(|_, own| over(own * 0.8 * 0.7 * 0.9, ink(GROUND)));
        screen
            .show(&mut scene)
            .await?
            .matches(&expected, ROUNDING)
            .context(format!("with container {large} large"))?;
    }
    Ok(())
}

async fn a_camera_filters_its_own_viewport(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, viewport) =
        (Screen::new(backend, GROUND).await?, Scene::new(), Rect::new(20.0, 22.0, 16.0, 12.0));
    scene.put_rect(Rect::new(2.0, 3.0, 30.0, 4.0), RED);
    let mut inset = Camera::with_viewport(viewport);
    inset.background = GREEN;
    inset.filters.add(ColorMatrix::default().shift_to_bgr());
    inset.screen_filters.add(DropShadow {
        offset: dvec2(3.0, 4.0),
        sigma: 0.0,
        color: Color::WHITE,
        shadow_only: false,
    });
    scene.add_camera(inset);
    let expected = Picture::blank(GROUND)
        .with_rect(Rect::new(2.0, 3.0, 30.0, 4.0), ink(RED))
        .with_rect(Rect::new(23.0, 26.0, 16.0, 12.0), Vec4::ONE)
        .with_rect(viewport, ink(GREEN))
        .with_rect(Rect::new(22.0, 25.0, 14.0, 4.0), ink(BLUE));
    screen.show(&mut scene).await?.matches(&expected, EXACT)
}

async fn absurd_parameters_leave_the_picture_alone(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let sprite = scene.put(Sprite::new(&art::mosaic(20, 20).texture()), 5.0, 6.0).id();
    let expected = screen.show(&mut scene).await?;
    for bad in [f64::NAN, f64::INFINITY] {
        *scene.node_mut(sprite)?.filters_mut() = Filters::default()
            .with(ColorMatrix::default().brightness(bad))
            .with(Blur::new(bad))
            .with(Glow { outer_strength: bad, ..Glow::default() })
            .with(TiltShift { angle: bad, ..TiltShift::default() })
            .with(Vignette { center: DVec2::splat(bad), ..Vignette::default() })
            .with(Blend { amount: bad, ..Blend::default() });
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("{bad}"))?;
    }
    Ok(())
}

async fn sorted_rows_of_tiles_can_be_filtered(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    scene.node_mut(scene.root())?.set_sort_by_y(true);
    let tiling = Tiling::random(TileGrid::orthogonal(8.0, 8.0), vec![art::mosaic(8, 8)], 4);
    let shadow = DropShadow { offset: dvec2(2.0, -3.0), sigma: 1.0, ..DropShadow::default() };
    let layer = scene.add(tiling.layer(Sampling::Linear)?).set_position(8.0, 8.0).add_filter(shadow).id();
    let whole = screen.show(&mut scene).await?;
    scene.node_mut(layer)?.cells_mut().set_sorts_rows(true);
    screen.show(&mut scene).await?.matches(&whole, ROUNDING).context("a shadow")?;

    scene.node_mut(layer)?.filters_mut().clear();
    scene.add(Sprite::new(&art::solid(9, 40, MAGENTA).texture())).set_position(22.0, 24.0);
    let sorted = screen.show(&mut scene).await?;
    scene.node_mut(layer)?.add_filter(ColorMatrix::default());
    screen.show(&mut scene).await?.matches(&sorted, ROUNDING).context("a colour matrix")
}

async fn a_filter_area_is_filled_when_its_contents_are_out_of_view(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, area) =
        (Screen::new(backend, GROUND).await?, Scene::new(), Rect::new(5.0, 6.0, 2000.0, 20.0));
    let group = scene.add(Container).set_filter_area(area).add_filter(Blend::default()).id();
    scene.add_to(group, Sprite::new(&art::mosaic(4, 4).texture()))?.set_position(1500.0, 12.0);
    screen.show(&mut scene).await?.matches(&Picture::blank(GROUND).with_rect(area, Vec4::ONE), EXACT)
}

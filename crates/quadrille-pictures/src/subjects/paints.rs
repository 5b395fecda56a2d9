//! What shapes show, and how they get on with everything else.

use std::f64::consts::TAU;

use quadrille::Content;

use crate::prelude::*;
use crate::zoo::GROUND;

register![
    gradients_follow_their_formulas,
    a_pattern_is_a_tile_sprite_and_a_texture_a_sprite,
    shapes_among_sprites_look_as_they_do_alone,
    shapes_blend_as_sprites_do,
    shapes_are_soft_in_masks_filters_and_targets,
    a_drawing_far_from_its_origin_looks_the_same,
    an_edited_scene_looks_as_a_new_one_does,
    the_faces_of_a_box_have_no_seams,
];

/// One quad for the whole screen, or tiles for it.
fn everywhere(paint: &Paint, by_tiles: bool) -> Scene {
    let (mut scene, mut graphics) = (Scene::new(), Graphics::new());
    graphics.rect(-2.0, -2.0, 52.0, 52.0);
    if by_tiles {
        graphics.circle(24.0, 24.0, 15.0);
    }
    graphics.fill(paint);
    scene.add(graphics);
    scene
}

async fn gradients_follow_their_formulas(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let stops = [(0.6, GREEN), (0.1, RED), (0.6, BLUE.with_alpha(0.2)), (0.9, Color::WHITE)];
    let color_at = |offset: f64| match offset {
        _ if (offset - 0.6).abs() < 1e-3 => ANY,
        ..0.6 => ink(RED.mix(GREEN, ((offset - 0.1) / 0.5).max(0.0))),
        0.6.. => ink(BLUE.with_alpha(0.2).mix(Color::WHITE, ((offset - 0.6) / 0.3).min(1.0))),
        _ => Vec4::ZERO,
    };
    let (from, to, center) = (dvec2(14.0, 10.3), dvec2(30.0, 22.0), dvec2(22.2, 25.1));
    let (linear, along) = (Paint::linear(from, to, &stops)?, |point: DVec2| {
        (point - from).dot(to - from) / from.distance_squared(to)
    });
    // The last of the circles between the two that passes through the point.
    let cone = |point: DVec2| {
        let beyond = |offset: f64| point.distance(from.lerp(to, offset)) - 3.0 - 4.0 * offset;
        let steps = (-750..8000).rev().map(|step| f64::from(step) / 1000.0);
        steps.into_iter().find(|&offset| beyond(offset) < 0.0).unwrap_or(f64::NAN)
    };
    let stretch = DAffine2::from_scale_angle_translation(dvec2(2.0, 1.0), 0.4, center);
    type Offset<'a> = &'a dyn Fn(DVec2) -> f64;
    let cases: [(&str, Paint, Offset<'_>); 6] = [
        ("linear", linear.clone(), &along),
        ("repeated", linear.clone().with_spread(Spread::Repeat), &|point| along(point).rem_euclid(1.0)),
        ("reflected", linear.with_spread(Spread::Reflect), &|point| {
            1.0 - (along(point).rem_euclid(2.0) - 1.0).abs()
        }),
        ("radial", Paint::radial(DVec2::ZERO, 12.0, &stops)?.transformed(stretch), &|point| {
            stretch.inverse().transform_point2(point).length() / 12.0
        }),
        ("a cone", Paint::between_circles((from, 3.0), (to, 7.0), &stops)?, &cone),
        ("conic", Paint::conic(center, 1.0, &stops)?, &|point| {
            (((point - center).to_angle() - 1.0) / TAU).rem_euclid(1.0)
        }),
    ];
    for (name, paint, offset_at) in cases {
        let expected = Picture::blank(GROUND).map(|point, ground| over(color_at(offset_at(point)), ground));
        for by_tiles in [false, true] {
            screen.show(&mut everywhere(&paint, by_tiles)).await?.matches(&expected, 3.0).context(name)?;
        }
    }
    Ok(())
}

async fn a_pattern_is_a_tile_sprite_and_a_texture_a_sprite(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    for (is_packed, scale) in [(false, 1.5), (true, 1.5), (false, 0.3)] {
        let texture = art::mosaic(7, 5).padded(1, 2, 10, 8).packed(is_packed, is_packed)?;
        let mut tiled = Scene::new();
        let tiles = TileSprite {
            tile_scale: DVec2::splat(scale),
            tile_rotation: 0.3,
            ..TileSprite::new(&texture, 48.0, 48.0)
        };
        tiled.put(tiles, 0.0, 0.0);
        let placing = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.3, DVec2::ZERO);
        let (expected, pattern) =
            (screen.show(&mut tiled).await?, Paint::pattern(&texture, [true; 2]).transformed(placing));
        for by_tiles in [false, true] {
            screen
                .show(&mut everywhere(&pattern, by_tiles))
                .await?
                .matches(&expected, FILTERED)
                .context("a pattern")?;
        }

        let mut plain = Scene::new();
        plain.put(Sprite::new(&texture), -2.0, -2.0).set_scale(5.2, 6.5);
        let expected = screen.show(&mut plain).await?;
        screen
            .show(&mut everywhere(&Paint::texture(&texture), true))
            .await?
            .mostly_matches(&expected, FILTERED, 16.0)
            .context("a texture")?;
    }
    let (art, shift) = (art::mosaic(9, 6), DAffine2::from_translation(dvec2(5.0, 7.0)));
    let expected =
        (-1..6).fold(Picture::blank(GROUND), |all, copy| all.with_copy(&art, f64::from(copy * 9 + 5), 7.0));
    let row = Paint::pattern(&art.among_red()?, [true, false]).transformed(shift);
    screen.show(&mut everywhere(&row, false)).await?.matches(&expected, FILTERED).context("one row")
}

/// One of each thing that a shader draws, about the origin.
fn samples() -> Result<[Graphics; 5]> {
    let mut all: [Graphics; 5] = Default::default();
    let ramp = Paint::radial(DVec2::ZERO, 9.0, &[(0.0, RED), (1.0, BLUE.with_alpha(0.4))])?;
    all[0].round_rect(-7.0, -5.0, 14.0, 10.0, 3.0).fill(GREEN.with_alpha(0.7)).stroke(&Stroke::new(RED, 2.0));
    all[1].polyline([dvec2(-8.0, 4.0), dvec2(0.0, -6.0), dvec2(7.0, 5.0)]).stroke(&Stroke::new(MAGENTA, 3.0));
    all[2].star(0.0, 0.0, 5, 9.0, 4.0).fill(Color::WHITE.with_alpha(0.8));
    all[3].regular_polygon(0.0, 0.0, 9.0, 6).fill(ramp);
    all[4].circle(0.0, 0.0, 8.0).fill(Paint::pattern(&art::mosaic(4, 4).texture(), [true; 2]));
    Ok(all)
}

/// A shader that draws both must draw each as its own does.
async fn shapes_among_sprites_look_as_they_do_alone(backend: Backend) -> Result<()> {
    let (mut screen, texture) = (Screen::transparent(backend).await?, art::veil(14, 14).texture());
    for kinds in [2, 5] {
        let (mut scene, mut expected) = (Scene::new(), Picture::blank(Color::TRANSPARENT));
        for (step, graphics) in (0..).zip(&samples()?[..kinds]) {
            let at = dvec2(10.3, 11.6) + f64::from(step) * 6.0;
            let mut alone = [Scene::new(), Scene::new()];
            for (scene, has) in [(&mut scene, [true; 2])]
                .into_iter()
                .chain(alone.iter_mut().zip([[true, false], [false, true]]))
            {
                has[0].then(|| _ = scene.add(graphics.clone()).set_position(at.x, at.y).set_rotation(0.2));
                has[1].then(|| {
                    _ = scene.add(Sprite::new(&texture)).set_position(at.x + 7.0, at.y).set_rotation(0.1)
                });
            }
            for scene in &mut alone {
                let layer = screen.show(scene).await?;
                expected = expected.map(|point, below| over(layer.at(point), below));
            }
        }
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(kinds)?;
        ensure!(screen.renderer.stats().draws == 1, "they took {} draws", screen.renderer.stats().draws);
    }
    Ok(())
}

async fn shapes_blend_as_sprites_do(backend: Backend) -> Result<()> {
    for mut screen in [Screen::new(backend, GROUND).await?, Screen::transparent(backend).await?] {
        let [mut shapes, mut sprites] = [(); 2].map(|()| Scene::new());
        for (step, mode) in
            (0..).zip([BLEND_MODES, BLEND_MODES].concat().into_iter().chain([BlendMode::Overlay]))
        {
            let (at, color) = (f64::from(step * 3), Color::new(250 - step * 20, 90, step * 20, 200));
            let mut graphics = Graphics::new();
            match step % 3 {
                0 => graphics.rect(0.0, 0.0, 16.0, 12.0).fill(color),
                1 => graphics.line(0.0, 6.0, 16.0, 6.0).stroke(&Stroke::new(color, 12.0)),
                _ => graphics.path("M0 0h16v12H0z")?.fill(color),
            };
            shapes.add(graphics).set_position(at, at).set_blend_mode(mode).set_alpha(0.9);
            sprites.put_rect(Rect::new(at, at, 16.0, 12.0), color).set_blend_mode(mode).set_alpha(0.9);
        }
        let expected = screen.show(&mut sprites).await?;
        screen.show(&mut shapes).await?.matches(&expected, FILTERED)?;
    }
    Ok(())
}

async fn shapes_are_soft_in_masks_filters_and_targets(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let [mut direct, mut filtered, mut targeted, mut cached] = [(); 4].map(|()| Scene::new());
    let nodes = [&mut direct, &mut filtered, &mut targeted].map(|scene| scene.add(Graphics::new()).id());
    filtered.node_mut(nodes[1])?.add_filter(ColorMatrix::default()).set_isolated(true);
    targeted.pass_through(&Texture::render_target(SIDE, SIDE)?)?;
    let group = cached.add(Container).set_cached(true).id();
    let inner = cached.add_to(group, Graphics::new())?.id();
    let mut large = Graphics::new();
    (0..400).for_each(|step| _ = large.rotate(0.1).circle(f64::from(step) / 40.0, 0.0, 0.7).fill(RED));
    // The last two have the same quads, and differ only in their edges.
    let twins = [4.0, 6.0].map(|notch| Graphics::new().star(0.0, 0.0, 4, 9.0, notch).fill(GREEN).clone());
    for (index, graphics) in samples()?.into_iter().chain([large]).chain(twins).enumerate() {
        let mut pictures = Vec::new();
        for (scene, node) in [&mut direct, &mut filtered, &mut targeted, &mut cached]
            .into_iter()
            .zip(nodes.into_iter().chain([inner]))
        {
            *scene
                .node_mut(node)?
                .set_position(24.3, 23.8)
                .set_scale(2.0, 2.0)
                .set_rotation(0.4)
                .graphics_mut() = graphics.clone();
            pictures.push(screen.show(scene).await?);
        }
        for (route, picture) in pictures.iter().enumerate().skip(1) {
            picture.matches(&pictures[0], FILTERED).context(format!("sample {index} by route {route}"))?;
        }
    }

    let mut white = Scene::new();
    let star = Graphics::new().star(24.0, 24.0, 7, 22.0, 9.0).fill(Color::WHITE).clone();
    white.add(star.clone());
    let (expected, mut masked) = (screen.show(&mut white).await?, Scene::new());
    let mask = masked.add(star).id();
    masked.put_rect(Rect::new(0.0, 0.0, 48.0, 48.0), Color::WHITE).set_mask(Mask::node(mask))?;
    screen.show(&mut masked).await?.matches(&expected, ROUNDING).context("as a mask")
}

async fn a_drawing_far_from_its_origin_looks_the_same(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let mut pictures = Vec::new();
    for far in [0.0, 1e7] {
        let (mut scene, mut graphics) = (Scene::new(), Graphics::new());
        let ramp = Paint::linear(DVec2::splat(far), DVec2::splat(far + 40.0), &[(0.0, RED), (1.0, GREEN)])?;
        graphics.star(far + 20.3, far + 20.1, 5, 18.0, 8.0).fill(ramp).stroke(&Stroke::new(BLUE, 2.0));
        graphics.circle(far + 35.2, far + 36.7, 8.0).fill(MAGENTA);
        let node = scene.add(graphics).id();
        scene.main_camera_mut().scroll = DVec2::splat(far);
        screen.show(&mut scene).await?;
        scene.node_mut(node)?.translate(0.3, 0.4);
        pictures.push(screen.show(&mut scene).await?);
    }
    pictures[1].matches(&pictures[0], ROUNDING)
}

/// Drawings grow, shrink, are shared, turn large and small, fade and are zoomed, so builds and their room are reused.
async fn an_edited_scene_looks_as_a_new_one_does(backend: Backend) -> Result<()> {
    let (mut screen, mut witness) =
        (Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?);
    let (mut scene, mut rng, mut nodes, samples) =
        (Scene::new(), fastrand::Rng::with_seed(3), Vec::new(), samples()?);
    let slices = NineSlice::new(&art::veil(12, 12).texture(), 17.0, 13.0);
    // It keeps a picture of nothing else from being refused.
    let corner = Stamp::new(&art::solid(1, 1, RED).texture());
    scene.put(slices.clone(), 15.0, 20.0);
    scene.put(corner.clone(), 0.0, 0.0).set_depth(1.0);
    for round in 0..150 {
        if round % 4 == 0 {
            nodes.push(scene.add(samples[rng.usize(..5)].clone()).set_position(24.0, 24.0).id());
        }
        if nodes.len() > 6 {
            scene.destroy(nodes.swap_remove(rng.usize(..nodes.len())))?;
        }
        let mut node = scene.node_mut(nodes[rng.usize(..nodes.len())])?;
        let (color, tips) =
            (Color::new(rng.u8(..), rng.u8(..), 200, [255, 120][rng.usize(..2)]), rng.u32(3..12));
        match rng.u32(..9) {
            0 => *node.graphics_mut() = samples[rng.usize(..5)].clone(),
            1 => _ = node.graphics_mut().star(0.0, 0.0, tips, 14.0, 6.0).stroke(&Stroke::new(color, 2.0)),
            2 => _ = node.graphics_mut().clear().star(0.0, 0.0, tips, 20.0, 9.0).fill(color),
            3 => _ = node.graphics_mut().regular_polygon(0.0, 0.0, 7.0, 1100).fill(color),
            4 => _ = node.graphics_mut().line(-1e5, 3.0, 1e5, -3.0).stroke(&Stroke::new(color, 1.5)),
            5 => _ = node.set_rotation(rng.f64()).set_alpha([0.0, 0.5, 1.0][rng.usize(..3)]),
            6 => scene.main_camera_mut().zoom = 0.3 + rng.f64() * 3.0,
            7 => scene.main_camera_mut().scroll.x = (rng.f64() - 0.5).powi(5) * 3000.0,
            _ => _ = node.set_position(rng.f64() * 90.0 - 20.0, rng.f64() * 48.0),
        }
        let picture = screen.show(&mut scene).await?;
        let mut copy = Scene::new();
        *copy.main_camera_mut() = scene.main_camera().clone();
        copy.put(slices.clone(), 15.0, 20.0);
        copy.put(corner.clone(), 0.0, 0.0).set_depth(1.0);
        for child in scene.node(scene.root())?.children() {
            let node = scene.node(child)?;
            if let (Content::Graphics(graphics), at) = (node.content(), node.position()) {
                copy.add(Graphics::clone(graphics))
                    .set_position(at.x, at.y)
                    .set_rotation(node.rotation())
                    .set_alpha(node.alpha());
            }
        }
        let expected = witness.show(&mut copy).await?;
        picture.mostly_matches(&expected, FILTERED, 64.0).context(format!("round {round}"))?;
    }
    Ok(())
}

async fn the_faces_of_a_box_have_no_seams(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, MAGENTA).await?, Scene::new());
    let iso = Iso { width: 40.0, height: 20.0, colors: [GREEN; 3], ..Iso::default() };
    let node = scene.add(Shape::filled(Figure::IsoBox(iso), RED)).id();
    for offset in OFFSETS {
        scene.node_mut(node)?.set_position(24.0 + offset.x, 34.0 + offset.y);
        let picture = screen.show(&mut scene).await?;
        let expected = picture.map(|point, _| match (point - MIDDLE).abs() {
            gap if gap.x < 14.0 && gap.y < 10.0 => ink(GREEN),
            gap if gap.x > 22.0 => ink(MAGENTA),
            _ => ANY,
        });
        picture.matches(&expected, 16.0).context(offset)?;
    }
    Ok(())
}

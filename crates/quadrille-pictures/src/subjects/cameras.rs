//! What cameras show and where, and the size and density of the surface.

use crate::oracle::placement;
use crate::prelude::*;

register![
    scroll_zoom_and_rotation_move_the_world,
    viewports_clip_and_have_backgrounds,
    scroll_factors_scale_the_scroll,
    stamps_ignore_where_the_camera_looks,
    nodes_hide_from_one_camera,
    alpha_fades_each_node,
    fades_and_flashes_cover_the_viewport,
    a_shake_moves_the_picture_and_ends,
    pixel_ratio_draws_at_full_density,
    resizing_shows_more_or_less,
];

const GROUND: Color = Color::hex(0x402010);
const INSET: Rect = Rect::new(20.0, 10.0, 24.0, 30.0);

/// A screen, and a scene with the letter F at 4, 6.
async fn lettered(backend: Backend) -> Result<(Screen, Scene, NodeId<Sprite>)> {
    let mut scene = Scene::new();
    let letter = scene.put(Sprite::new(&art::letter_f().texture()), 4.0, 6.0).id();
    Ok((Screen::new(backend, GROUND).await?, scene, letter))
}

fn letter_at(x: f64, y: f64) -> Picture {
    Picture::blank(GROUND).with_copy(&art::letter_f(), x, y)
}

/// `inside` within the inset, and `outside` elsewhere.
fn inset(inside: &Picture, outside: &Picture) -> Picture {
    outside.map(|point, color| if INSET.contains(point) { inside.at(point) } else { color })
}

async fn scroll_zoom_and_rotation_move_the_world(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(14, 10));
    scene.put(Sprite::new(&art.texture()), 300.0, -200.0);
    for (zoom, rotation) in [(1.0, 0.0), (2.5, 0.0), (1.0, 0.5), (3.0, -2.0)] {
        for scroll in OFFSETS.map(|offset| offset + dvec2(280.0, -218.0)) {
            let camera = scene.main_camera_mut();
            (camera.scroll, camera.zoom, camera.rotation) = (scroll, zoom, rotation);
            let looked_at = scroll + MIDDLE - dvec2(300.0, -200.0);
            let expected = Picture::blank(GROUND)
                .with_art(&art, placement(MIDDLE, rotation, DVec2::splat(zoom), looked_at));
            let case = format!("scroll {scroll}, zoom {zoom}, rotation {rotation}");
            screen.show(&mut scene).await?.matches(&expected, FILTERED).context(case)?;
        }
    }
    Ok(())
}

async fn viewports_clip_and_have_backgrounds(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, _) = lettered(backend).await?;
    let (haze, mut camera) = (BLUE.with_alpha(0.5), Camera::with_viewport(INSET));
    (camera.background, camera.scroll) = (haze, dvec2(6.0, 9.0));
    let camera = scene.add_camera(camera);
    let second = Picture::blank(GROUND).with_rect(INSET, ink(haze)).with_copy(&art::letter_f(), 18.0, 7.0);
    screen.show(&mut scene).await?.matches(&inset(&second, &letter_at(4.0, 6.0)), ROUNDING)?;

    let overhanging = Rect::new(-3.0, 36.0, 30.0, 30.0);
    *scene.camera_mut(camera)? = Camera::with_viewport(overhanging);
    scene.camera_mut(camera)?.background = BLUE;
    let expected =
        letter_at(4.0, 6.0).with_rect(overhanging, ink(BLUE)).with_copy(&art::letter_f(), 1.0, 42.0);
    screen.show(&mut scene).await?.matches(&expected, EXACT).context("partly off the surface")?;

    scene.camera_mut(camera)?.visible = false;
    screen.show(&mut scene).await?.matches(&letter_at(4.0, 6.0), EXACT).context("invisible")
}

async fn scroll_factors_scale_the_scroll(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, letter) = lettered(backend).await?;
    let parent = scene.add(Container).set_scroll_factor(0.5, 1.0).id();
    scene.attach(parent, letter)?;
    scene.main_camera_mut().scroll = dvec2(-40.0, -16.0);
    for (factor, x, y) in [(1.0, 24.0, 22.0), (0.5, 14.0, 14.0), (0.0, 4.0, 6.0)] {
        scene.node_mut(letter)?.set_scroll_factor(factor, factor);
        screen
            .show(&mut scene)
            .await?
            .matches(&letter_at(x, y), EXACT)
            .context(format!("factor {factor}"))?;
    }
    Ok(())
}

async fn stamps_ignore_where_the_camera_looks(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    scene.put(Stamp::new(&art::letter_f().texture()), 4.0, 6.0);
    let camera = scene.main_camera_mut();
    (camera.viewport, camera.scroll, camera.zoom, camera.rotation) =
        (Some(INSET), dvec2(900.0, 70.0), 0.3, 1.0);
    screen.show(&mut scene).await?.matches(&letter_at(24.0, 16.0), EXACT)
}

async fn nodes_hide_from_one_camera(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, letter) = lettered(backend).await?;
    let (main, second) = (scene.main_camera_id(), scene.add_camera(Camera::with_viewport(INSET)));
    for (hidden, shown, expected) in
        [(main, second, letter_at(24.0, 16.0)), (second, main, letter_at(4.0, 6.0))]
    {
        scene.node_mut(letter)?.set_hidden_from(hidden, true).set_hidden_from(shown, false);
        screen.show(&mut scene).await?.matches(&expected, EXACT)?;
    }
    Ok(())
}

async fn alpha_fades_each_node(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, _) = lettered(backend).await?;
    let patch = Rect::new(7.0, 9.0, 10.0, 10.0);
    scene.put_rect(patch, GREEN);
    for alpha in [1.0, 0.4] {
        scene.main_camera_mut().alpha = alpha.into();
        let letter = art::letter_f().map(|_, color| color * alpha);
        let expected =
            Picture::blank(GROUND).with_copy(&letter, 4.0, 6.0).with_rect(patch, ink(GREEN) * alpha);
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("alpha {alpha}"))?;
    }
    Ok(())
}

async fn fades_and_flashes_cover_the_viewport(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, _) = lettered(backend).await?;
    let camera = scene.main_camera_mut();
    camera.viewport = Some(INSET);
    camera.fade_out(2.0, BLUE);
    camera.flash(1.0, Color::WHITE);
    for (time, flash, fade) in [(0.25, 0.75, 0.125), (1.5, 0.0, 0.75), (9.0, 0.0, 1.0)] {
        scene.set_time(time);
        let expected =
            letter_at(24.0, 16.0).with_rect(INSET, Vec4::ONE * flash).with_rect(INSET, ink(BLUE) * fade);
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("at {time} s"))?;
    }
    Ok(())
}

async fn a_shake_moves_the_picture_and_ends(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, _) = lettered(backend).await?;
    scene.main_camera_mut().shake(1.0, DVec2::splat(0.1));
    for time in [0.1, 0.35, 0.8] {
        scene.set_time(time);
        let picture = screen.show(&mut scene).await?;
        let jolt = scene.main_camera().world_to_screen(DVec2::ZERO);
        ensure!((0.2..=4.8).contains(&jolt.abs().max_element()), "at {time} s the jolt is {jolt}");
        picture.matches(&letter_at(4.0 + jolt.x, 6.0 + jolt.y), FILTERED).context(format!("at {time} s"))?;
    }
    scene.set_time(1.0);
    screen.show(&mut scene).await?.matches(&letter_at(4.0, 6.0), EXACT)
}

async fn pixel_ratio_draws_at_full_density(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, _) = lettered(backend).await?;
    let (viewport, camera) = (Rect::new(2.0, 1.0, 7.0, 12.0), scene.main_camera_mut());
    (camera.viewport, camera.background) = (Some(viewport), BLUE);
    for ratio in [1.0, 2.0, 2.625] {
        screen.renderer.resize(SIDE, SIDE, ratio)?;
        let to_pixels = DAffine2::from_scale(DVec2::splat(ratio));
        let inside = Picture::blank(BLUE)
            .with_art(&art::letter_f(), to_pixels * DAffine2::from_translation(dvec2(6.0, 7.0)));
        let expected =
            Picture::blank(GROUND).with_shape(viewport, to_pixels, |point| inside.at(point * ratio));
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("ratio {ratio}"))?;
    }
    Ok(())
}

async fn resizing_shows_more_or_less(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::transparent(backend).await?, Scene::new(), art::mosaic(13, 11));
    for (x, y) in (0..64).map(|cell| (cell % 8 * 13, cell / 8 * 11)) {
        scene.put(Sprite::new(&art.texture()), x.into(), y.into());
    }
    // Added light sends the frame through a picture of the surface's size.
    scene.put_rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::BLACK).set_blend_mode(BlendMode::Add);
    for (width, height) in [(48, 48), (101, 67), (2, 1), (31, 85)] {
        screen.renderer.resize(width, height, 1.0)?;
        let expected = Picture::from_fn(glam::uvec2(width, height), |point| art.at(point % art.size()));
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("{width}x{height}"))?;
    }
    Ok(())
}

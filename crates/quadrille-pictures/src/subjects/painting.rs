//! Dynamic textures, render textures and captured frames.

use quadrille::{PlanError, RenderError};

use crate::prelude::*;
use crate::zoo::{GROUND, zoo};

register![
    commands_paint_in_order_and_stay,
    a_painted_tree_looks_as_it_does_on_screen,
    a_capture_keeps_a_camera_s_scrolling_and_hiding,
    erasing_overrides_every_mode,
    commands_see_nodes_as_they_are_when_they_run,
    textures_are_painted_in_the_order_of_their_commands,
    render_modes_run_preserved_commands,
    resizing_keeps_the_picture_and_its_sprites,
    a_shrunken_painting_has_fresh_levels,
    painting_a_texture_into_itself_is_named,
    lost_paint_is_named,
    a_captured_frame_is_shown_in_the_same_frame,
    a_capture_in_a_group_sees_only_the_group,
];

fn corner(x: f64, y: f64) -> Placing {
    Placing { origin: Some(DVec2::ZERO), ..Placing::at(x, y) }
}

fn clear() -> Picture {
    Picture::blank(Color::TRANSPARENT)
}

async fn read(screen: &mut Screen, scene: &mut Scene, dynamic: &DynamicTexture) -> Result<Picture> {
    dynamic.render(scene)?;
    screen.renderer.flush_paint(scene)?;
    Ok(Picture::from(&screen.renderer.read_texture(&dynamic.texture())?.await?))
}

async fn commands_paint_in_order_and_stay(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::new(backend, GROUND).await?, Scene::new(), DynamicTexture::new(SIDE, SIDE)?);
    let (letter, veil, half) = (art::letter_f(), art::veil(8, 8), BLUE.with_alpha(0.5));
    dynamic
        .fill(RED, None)
        .clear(None)
        .fill(half, Rect::new(2.0, 3.0, 30.0, 20.0))
        .stamp(&letter.texture(), corner(5.0, 6.0));
    let mut expected =
        clear().with_rect(Rect::new(2.0, 3.0, 30.0, 20.0), ink(half)).with_copy(&letter, 5.0, 6.0);
    read(&mut screen, &mut scene, &dynamic).await?.matches(&expected, ROUNDING)?;

    let eraser = scene.create(Sprite::new(&veil.texture())).set_position(24.0, 10.0).id();
    dynamic.erase(eraser, Placing::default()).clear(Rect::new(0.0, 16.0, 10.0, 4.0));
    dynamic.repeat(TileSprite::new(&letter.texture(), 18.0, 16.0), Placing::at(20.0, 30.0));
    dynamic.stamp(
        &art::solid(4, 4, Color::WHITE).texture(),
        Placing { scale: dvec2(2.0, 1.0), tint: GREEN, alpha: 0.5, ..Placing::at(8.0, 40.0) },
    );
    let erased = clear().with_copy(&veil, 20.0, 6.0).with_rect(Rect::new(0.0, 16.0, 10.0, 4.0), Vec4::ONE);
    expected = expected
        .map(|point, own| own * (1.0 - erased.at(point).w))
        .with_shape(Rect::new(0.0, 0.0, 18.0, 16.0), DAffine2::from_translation(dvec2(20.0, 30.0)), |point| {
            letter.linear_repeating(point)
        })
        .with_rect(Rect::new(4.0, 38.0, 8.0, 4.0), ink(GREEN) * 0.5);
    read(&mut screen, &mut scene, &dynamic).await?.matches(&expected, ROUNDING)?;

    scene.put(Sprite::new(&dynamic.texture()), 0.0, 0.0);
    for _ in 0..2 {
        screen.show(&mut scene).await?.matches(&expected.map(|_, own| over(own, ink(GROUND))), ROUNDING)?;
    }
    Ok(())
}

async fn a_painted_tree_looks_as_it_does_on_screen(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::transparent(backend).await?, zoo(DVec2::ZERO)?, DynamicTexture::new(SIDE, SIDE)?);
    let children = scene.node(scene.root())?.children();
    let (outer, group) = (scene.add(Container).set_position(2.0, 1.0).id(), scene.create(Container).id());
    scene.attach(outer, group)?;
    // The last is a stamp, which lies by the viewport and not by its parent.
    children[..children.len() - 1].iter().try_for_each(|&child| scene.attach(group, child))?;
    scene.destroy(children[children.len() - 1])?;
    let hole = scene.put_rect(Rect::new(3.0, 3.0, 3.0, 30.0), RED).id();
    scene
        .node_mut(children[0])?
        .add_filter(Glow { distance: 3.0, ..Glow::default() })
        .set_mask(Mask::node(hole).inverted())?;
    let config = EmitterConfig { speed: 30.0.into(), rate: 20.0, ..EmitterConfig::default() };
    scene.add_to(group, Emitter::new([&art::solid(2, 2, RED).texture()], config)?)?.set_position(24.0, 24.0);
    scene.advance(0.4);

    let expected = screen.show(&mut scene).await?;
    dynamic.capture(group, None, Placing::default());
    read(&mut screen, &mut scene, &dynamic).await?.matches(&expected, ROUNDING).context("captured")?;
    dynamic.clear(None).set_view(dvec2(-1.0, 0.0), 1.0, 0.0).draw(group, Placing::at(1.0, 1.0));
    read(&mut screen, &mut scene, &dynamic).await?.matches(&expected, ROUNDING).context("drawn")?;

    scene.main_camera_mut().scroll = dvec2(5.0, -3.0);
    let expected = screen.show(&mut scene).await?;
    dynamic.clear(None).capture(group, Some(scene.main_camera_id()), Placing::default());
    read(&mut screen, &mut scene, &dynamic).await?.matches(&expected, ROUNDING).context("through a camera")
}

async fn commands_see_nodes_as_they_are_when_they_run(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::new(backend, GROUND).await?, Scene::new(), DynamicTexture::new(SIDE, SIDE)?);
    let brush = scene.put_rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::WHITE).set_visible(false).id();
    dynamic.draw(brush, Placing::default());
    dynamic.callback(move |scene| {
        _ = scene.node_mut(brush).map(|mut brush| _ = brush.translate(10.0, 0.0).set_tint(RED))
    });
    dynamic.draw(brush, Placing::default());
    scene.node_mut(brush)?.translate(2.0, 3.0);
    dynamic.render(&mut scene)?;
    scene.destroy(brush)?;
    let expected = clear()
        .with_rect(Rect::new(2.0, 3.0, 4.0, 4.0), Vec4::ONE)
        .with_rect(Rect::new(12.0, 3.0, 4.0, 4.0), ink(RED));
    read(&mut screen, &mut scene, &dynamic).await?.matches(&expected, EXACT)?;
    ensure!(dynamic.draw(brush, Placing::default()).render(&mut scene).is_err());
    Ok(())
}

async fn textures_are_painted_in_the_order_of_their_commands(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (brush, dynamic, mut expected) =
        (Texture::render_target(4, 4)?, DynamicTexture::new(SIDE, SIDE)?, clear());
    for (x, color) in (0..12).map(|step| f64::from(step) * 4.0).zip([RED, GREEN, BLUE].into_iter().cycle()) {
        scene.paint(&brush)?.fill(color, None);
        dynamic.stamp(&brush, corner(x, x)).render(&mut scene)?;
        expected = expected.with_rect(Rect::new(x, x, 4.0, 4.0), ink(color));
    }
    read(&mut screen, &mut scene, &dynamic).await?.matches(&expected, EXACT)
}

async fn render_modes_run_preserved_commands(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::new(backend, GROUND).await?, Scene::new(), DynamicTexture::new(SIDE, SIDE)?);
    let dot = scene.put_rect(Rect::new(0.0, 5.0, 3.0, 3.0), RED).set_visible(false).id();
    dynamic.preserve(true).draw(dot, Placing::default());
    let sprite = scene.put(Sprite::new(&dynamic.texture()), 0.0, 0.0).id();
    let mut painted = Picture::blank(GROUND);
    for (x, mode) in [
        (5.0, RenderMode::All),
        (10.0, RenderMode::Render),
        (15.0, RenderMode::Redraw),
        (20.0, RenderMode::All),
    ] {
        scene.node_mut(dot)?.set_position(x, 5.0);
        scene.node_mut(sprite)?.set_render_texture(&dynamic, mode);
        if mode != RenderMode::Render {
            painted = painted.with_rect(Rect::new(x, 5.0, 3.0, 3.0), ink(RED));
        }
        let actual = screen.show(&mut scene).await?;
        if mode == RenderMode::Redraw {
            actual.is_all(ink(GROUND), EXACT)
        } else {
            actual.matches(&painted, EXACT)
        }
        .context(format!("{mode:?}"))?;
    }
    Ok(())
}

async fn resizing_keeps_the_picture_and_its_sprites(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::new(backend, GROUND).await?, Scene::new(), DynamicTexture::new(10, 20)?);
    scene.put(Sprite::new(&dynamic.texture()), 2.0, 2.0);
    dynamic.fill(RED, None).render(&mut scene)?;
    screen.show(&mut scene).await?;
    dynamic.resize(&mut scene, 30, 12)?;
    dynamic.fill(GREEN, Rect::new(20.0, 0.0, 50.0, 50.0)).render(&mut scene)?;
    let expected = Picture::blank(GROUND)
        .with_rect(Rect::new(2.0, 2.0, 10.0, 12.0), ink(RED))
        .with_rect(Rect::new(22.0, 2.0, 10.0, 12.0), ink(GREEN));
    screen.show(&mut scene).await?.matches(&expected, EXACT)
}

async fn a_shrunken_painting_has_fresh_levels(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::new(backend, GROUND).await?, Scene::new(), DynamicTexture::new(200, 200)?);
    scene.put(Sprite::new(&dynamic.texture()), 4.0, 4.0).set_scale(0.1, 0.1);
    for tint in [Color::WHITE, RED] {
        dynamic
            .stamp(&art::checker(200, 200).texture(), Placing { tint, ..corner(0.0, 0.0) })
            .render(&mut scene)?;
        let expected =
            Picture::blank(GROUND).with_rect(Rect::new(4.0, 4.0, 20.0, 20.0), (ink(tint) * 0.5).with_w(1.0));
        screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
    }
    Ok(())
}

async fn painting_a_texture_into_itself_is_named(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::new(backend, GROUND).await?, Scene::new(), DynamicTexture::new(SIDE, SIDE)?);
    dynamic
        .fill(RED, Rect::new(1.0, 1.0, 5.0, 5.0))
        .stamp(&dynamic.texture(), corner(9.0, 9.0))
        .render(&mut scene)?;
    ensure!(matches!(
        screen.renderer.render(&mut scene),
        Err(RenderError::Plan(PlanError::PaintedIntoItself))
    ));
    read(&mut screen, &mut scene, &dynamic)
        .await?
        .matches(&clear().with_rect(Rect::new(1.0, 1.0, 5.0, 5.0), ink(RED)), EXACT)
}

async fn lost_paint_is_named(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::new(backend, GROUND).await?, Scene::new(), DynamicTexture::new(20, 10)?);
    let sprite = scene.put(Sprite::new(&dynamic.texture()), 0.0, 0.0).id();
    dynamic.preserve(true).clear(None).fill(RED, None).render(&mut scene)?;
    let expected = screen.show(&mut scene).await?;
    screen.lose_device().await?;
    ensure!(matches!(
        screen.renderer.render(&mut scene),
        Err(RenderError::Plan(PlanError::PaintLost { width: 20, height: 10 }))
    ));
    screen.show(&mut scene).await?.is_all(ink(GROUND), EXACT)?;

    scene.node_mut(sprite)?.set_render_texture(&dynamic, RenderMode::All);
    screen.show(&mut scene).await?;
    screen.lose_device().await?;
    screen.show(&mut scene).await?.matches(&expected, EXACT)
}

async fn a_captured_frame_is_shown_in_the_same_frame(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (letter, frame) = (art::letter_f(), Texture::render_target(SIDE, SIDE)?);
    let sprite = scene.put(Sprite::new(&letter.texture()), 0.0, 0.0).id();
    scene.add(CaptureFrame::new(&frame)?);
    scene.put_rect(Rect::new(12.0, 12.0, 2.0, 2.0), RED);
    let part = frame.frame(PixelRect::new(0, 0, 16, 16))?;
    scene.put(Sprite::new(&part), 20.0, 0.0);
    scene
        .put(Sprite::new(&part), 20.0, 20.0)
        .add_filter(Barrel::default())
        .add_filter(ColorMatrix::default().negative());
    for x in [2.0, 5.0] {
        scene.node_mut(sprite)?.set_position(x, 3.0);
        let captured = art::solid(16, 16, GROUND).with_copy(&letter, x, 3.0);
        let expected = Picture::blank(GROUND)
            .with_copy(&letter, x, 3.0)
            .with_rect(Rect::new(12.0, 12.0, 2.0, 2.0), ink(RED))
            .with_copy(&captured, 20.0, 0.0)
            .with_copy(&captured.map(|_, own| (1.0 - own).with_w(1.0)), 20.0, 20.0);
        screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
    }
    Ok(())
}

async fn a_capture_in_a_group_sees_only_the_group(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, frame) =
        (Screen::new(backend, GROUND).await?, Scene::new(), Texture::render_target(SIDE / 2, SIDE / 2)?);
    scene.put_rect(Rect::new(0.0, 0.0, 20.0, 20.0), RED);
    let (group, inside) = (
        scene.add(Container).set_isolated(true).id(),
        scene.put_rect(Rect::new(10.0, 12.0, 20.0, 8.0), GREEN).id(),
    );
    scene.attach(group, inside)?;
    scene.add_to(group, CaptureFrame::new(&frame)?)?;
    screen.show(&mut scene).await?;
    let expected = art::solid(SIDE / 2, SIDE / 2, Color::TRANSPARENT)
        .with_rect(Rect::new(5.0, 6.0, 10.0, 4.0), ink(GREEN));
    Picture::from(&screen.renderer.read_texture(&frame)?.await?).matches(&expected, ROUNDING)
}

async fn a_capture_keeps_a_camera_s_scrolling_and_hiding(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::transparent(backend).await?, Scene::new(), DynamicTexture::new(SIDE, SIDE)?);
    let (camera, letter) = (scene.main_camera_id(), art::letter_f().texture());
    let group =
        scene.add(Container).set_position(12.0, 9.0).set_scale(2.0, 1.0).set_scroll_factor(0.5, 1.0).id();
    scene.add_to(group, Sprite::new(&letter))?.set_position(3.0, 5.0);
    scene.add_to(group, Sprite::new(&letter))?.set_position(9.0, 15.0).set_scroll_factor(0.0, 0.5);
    scene.add_to(group, Stamp::new(&letter))?.set_position(1.0, 28.0);
    scene.add_to(group, Sprite::new(&letter))?.set_position(14.0, 32.0).set_hidden_from(camera, true);
    scene.main_camera_mut().scroll = dvec2(6.0, 4.0);
    let expected = screen.show(&mut scene).await?;
    dynamic.capture(group, Some(camera), Placing::default());
    read(&mut screen, &mut scene, &dynamic).await?.matches(&expected, ROUNDING)
}

async fn erasing_overrides_every_mode(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, dynamic) =
        (Screen::new(backend, GROUND).await?, Scene::new(), DynamicTexture::new(SIDE, SIDE)?);
    let (group, hole) = (scene.create(Container).id(), Rect::new(4.0, 5.0, 9.0, 8.0));
    let child = scene.put_rect(hole, RED).set_blend_mode(BlendMode::Add).id();
    scene.attach(group, child)?;
    dynamic.fill(GREEN, None).erase(group, Placing::default());
    let expected = clear().map(|point, own| if hole.contains(point) { own } else { ink(GREEN) });
    read(&mut screen, &mut scene, &dynamic).await?.matches(&expected, EXACT)
}

//! Drawing through render targets gives what drawing directly does.

use crate::prelude::*;

register![
    the_letter_f_stays_upright,
    translucency_survives_a_target,
    an_opaque_background_stays_opaque,
    added_light_survives_a_target,
    multiplied_light_survives_a_target,
    a_target_shows_the_current_frame,
    a_target_is_left_out_of_its_own_picture,
    a_target_that_nothing_draws_into_is_clear,
];

const GROUND: Color = Color::hex(0x406080);

fn target() -> Result<Texture> {
    Ok(Texture::render_target(SIDE, SIDE)?)
}

async fn the_letter_f_stays_upright(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    scene.put(Sprite::new(&art::letter_f().texture()), 5.0, 3.0);
    let letter_on = |ground| Picture::blank(ground).with_copy(&art::letter_f(), 5.0, 3.0);
    screen.show(&mut scene).await?.matches(&letter_on(GROUND), EXACT)?;
    for count in 1..=2 {
        let target = target()?;
        let (camera, _) = scene.pass_through(&target)?;
        // A scissor that was upside down would miss the letter.
        scene.camera_mut(camera)?.viewport = Some(Rect::new(0.0, 0.0, 20.0, 14.0));
        screen
            .show(&mut scene)
            .await?
            .matches(&letter_on(GROUND), EXACT)
            .context(format!("through {count}"))?;
        let read = Picture::from(&screen.renderer.read_texture(&target)?.await?);
        read.matches(&letter_on(Color::TRANSPARENT), EXACT).context(format!("target {count}, read back"))?;
    }
    Ok(())
}

/// Two veils that overlap, the second in `mode`.
fn veils(mode: BlendMode) -> Scene {
    let (mut scene, veil) = (Scene::new(), art::veil(28, 28).texture());
    scene.put(Sprite::new(&veil), 3.0, 4.0).set_alpha(0.5);
    scene.add(Sprite::new(&veil)).set_position(28.0, 27.0).set_rotation(0.4).set_blend_mode(mode);
    scene
}

async fn survives_a_target(screen: &mut Screen, mut scene: Scene) -> Result<()> {
    let direct = screen.show(&mut scene).await?;
    scene.pass_through(&target()?)?;
    screen.show(&mut scene).await?.matches(&direct, ROUNDING)
}

async fn translucency_survives_a_target(backend: Backend) -> Result<()> {
    survives_a_target(&mut Screen::new(backend, GROUND).await?, veils(BlendMode::Normal)).await?;
    let mut screen = Screen::transparent(backend).await?;
    for mode in BLEND_MODES {
        survives_a_target(&mut screen, veils(mode)).await.context(format!("{mode:?}"))?;
    }
    Ok(())
}

async fn added_light_survives_a_target(backend: Backend) -> Result<()> {
    survives_a_target(&mut Screen::new(backend, GROUND).await?, veils(BlendMode::Add)).await
}

async fn multiplied_light_survives_a_target(backend: Backend) -> Result<()> {
    let mut scene = veils(BlendMode::Add);
    scene.put(Sprite::new(&art::veil(16, 16).texture()), 26.0, 26.0).set_blend_mode(BlendMode::Multiply);
    survives_a_target(&mut Screen::transparent(backend).await?, scene).await
}

async fn an_opaque_background_stays_opaque(backend: Backend) -> Result<()> {
    let mut scene = veils(BlendMode::Normal);
    let direct = Screen::new(backend, GROUND).await?.show(&mut scene).await?;
    let (camera, _) = scene.pass_through(&target()?)?;
    scene.camera_mut(camera)?.background = GROUND;
    Screen::transparent(backend).await?.show(&mut scene).await?.matches(&direct, EXACT)
}

async fn a_target_shows_the_current_frame(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let square = scene.put_rect(Rect::new(0.0, 0.0, 96.0, 96.0), Color::WHITE).id();
    // The first target is shown shrunk in the second, so its levels must be ready in between.
    let (first, small) = scene.pass_through(&Texture::render_target(96, 96)?)?;
    scene.node_mut(small)?.set_scale(0.25, 0.25);
    scene.pass_through(&target()?)?;
    for (step, color) in [RED, GREEN, BLUE].into_iter().enumerate() {
        scene.node_mut(square)?.set_tint(color);
        scene.camera_mut(first)?.scroll = dvec2(step as f64 * 16.0, 0.0);
        let area = Rect::new(0.0, 0.0, 24.0 - step as f64 * 4.0, 24.0);
        let expected = Picture::blank(GROUND).with_rect(area, ink(color));
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("step {step}"))?;
    }
    Ok(())
}

async fn a_target_is_left_out_of_its_own_picture(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, target) = (Screen::new(backend, GROUND).await?, Scene::new(), target()?);
    scene.add_camera(Camera::with_target(&target)?);
    scene.put(Sprite::new(&art::letter_f().texture()), 2.0, 2.0);
    scene.put(Sprite::new(&target), 10.0, 12.0);
    let expected =
        Picture::blank(GROUND).with_copy(&art::letter_f(), 2.0, 2.0).with_copy(&art::letter_f(), 12.0, 14.0);
    for frame in 0..3 {
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("frame {frame}"))?;
    }
    Ok(())
}

async fn a_target_that_nothing_draws_into_is_clear(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    // Leaves colour in the memory that the next target and its levels are likely to be given.
    for fill in [Some(MAGENTA), None] {
        let (mut scene, target) = (Scene::new(), target()?);
        if let Some(fill) = fill {
            let camera = scene.add_camera(Camera::with_target(&target)?);
            scene.camera_mut(camera)?.background = fill;
        }
        scene.put(Sprite::new(&target), 0.0, 0.0);
        scene.put(Sprite::new(&target), 0.0, 0.0).set_scale(0.3, 0.3);
        screen.show(&mut scene).await?.is_all(ink(fill.unwrap_or(GROUND)), EXACT)?;
    }
    Ok(())
}

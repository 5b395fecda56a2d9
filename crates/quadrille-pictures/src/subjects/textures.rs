//! Textures as they are edited, packed, dropped and made very large.

use quadrille::{MAX_IMAGE_SIZE, PixelRect, PlanError, RenderError, SceneError};

use crate::prelude::*;

register![
    an_update_changes_only_its_pixels,
    an_update_reaches_the_smaller_levels,
    levels_survive_a_move_to_larger_pages,
    pages_grow_and_are_reclaimed,
    a_page_is_as_tall_as_its_images_need,
    a_new_texture_takes_the_room_of_a_dropped_one,
    the_widest_image_is_drawn_whole,
    an_image_over_the_limit_is_named_and_the_rest_is_drawn,
];

const GROUND: Color = Color::hex(0x402010);

async fn an_update_changes_only_its_pixels(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, mut art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(30, 20));
    let frame = art.among_red()?;
    scene.put(Sprite::new(&frame), 4.0, 6.0);
    let edits = [(art::letter_f(), 3, 5), (art::checker(7, 1), 23, 19), (art::checker(30, 20), 0, 0)];
    screen.show(&mut scene).await?;
    for (patch, x, y) in edits {
        frame.update(x, y, patch.image())?;
        art = art.with_copy(&patch, x.into(), y.into());
        let expected = Picture::blank(GROUND).with_copy(&art, 4.0, 6.0);
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("patch at {x}, {y}"))?;
    }
    Ok(())
}

async fn an_update_reaches_the_smaller_levels(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let texture = art::solid(128, 128, GREEN).texture();
    let places = [(0.0, 0.25), (36.0, 1.0 / 32.0)];
    for (x, scale) in places {
        scene.put(Sprite::new(&texture), x, 0.0).set_scale(scale, scale);
    }
    let mut expected = Picture::blank(GROUND);
    for (color, x, y, side) in [(GREEN, 0, 0, 128), (BLUE, 64, 32, 64), (RED, 0, 0, 128)] {
        texture.update(x, y, art::solid(side, side, color).image())?;
        let patch = Rect::new(x.into(), y.into(), side.into(), side.into());
        for (x, scale) in places {
            let placement = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, dvec2(x, 0.0));
            expected = expected.with_shape(patch, placement, |_| ink(color));
        }
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("{color:?}"))?;
    }
    Ok(())
}

async fn levels_survive_a_move_to_larger_pages(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let mut expected = Picture::blank(GROUND);
    for (x, width, height, color) in [(2.0, 64, 64, GREEN), (16.0, 2500, 9, BLUE), (30.0, 9, 2500, RED)] {
        let mut sprite = scene.put(Sprite::new(&art::solid(width, height, color).texture()), x, 4.0);
        sprite.set_scale(12.0 / f64::from(width), 12.0 / f64::from(height));
        expected = expected.with_rect(Rect::new(x, 4.0, 12.0, 12.0), ink(color));
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("{width}x{height}"))?;
    }
    Ok(())
}

/// A sheet too large to share a page with another, of which only the far corner is shown.
fn page_filler(corner: &Picture) -> Result<Texture> {
    const SIDE: u32 = 1100;
    let sheet = Texture::from_premultiplied(Image::new(SIDE, SIDE, vec![0; (SIDE * SIDE * 4) as usize])?);
    let size = corner.size().as_uvec2();
    let frame = sheet.frame(PixelRect::at(SIDE - size, size))?;
    frame.update(0, 0, corner.image())?;
    Ok(frame)
}

async fn pages_grow_and_are_reclaimed(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (mut expected, mut steps) = (Picture::blank(GROUND), Vec::new());
    for page in 0..4 {
        let (art, x) = (art::mosaic(9, 8 + page), f64::from(page) * 11.0);
        let sprite = scene.put(Sprite::new(&page_filler(&art)?), x, 5.0).id();
        expected = expected.with_copy(&art, x, 5.0);
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("adding page {page}"))?;
        steps.push((sprite, expected.clone(), screen.renderer.stats().gpu_bytes));
    }
    ensure!(steps[3].2 > steps[0].2 * 3, "the textures did not need more pages");
    for page in (1..4).rev() {
        scene.destroy(steps[page].0)?;
        screen
            .show(&mut scene)
            .await?
            .matches(&steps[page - 1].1, EXACT)
            .context(format!("dropping page {page}"))?;
    }
    let (held, at_first) = (screen.renderer.stats().gpu_bytes, steps[0].2);
    ensure!(held == at_first, "{held} bytes are held, where {at_first} were at first");
    Ok(())
}

async fn a_page_is_as_tall_as_its_images_need(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(9, 8));
    scene.put(Sprite::new(&art.texture()), 2.0, 5.0);
    scene.put(Sprite::new(&art::solid(32, 32, BLUE).texture()), 14.0, 5.0).set_scale(0.25, 0.25);
    let alone =
        Picture::blank(GROUND).with_copy(&art, 2.0, 5.0).with_rect(Rect::new(14.0, 5.0, 8.0, 8.0), ink(BLUE));
    screen.show(&mut scene).await?.matches(&alone, EXACT)?;

    let tall = scene
        .put(Sprite::new(&art::solid(16, 640, GREEN).texture()), 30.0, 5.0)
        .set_scale(0.25, 1.0 / 32.0)
        .id();
    let beside = alone.clone().with_rect(Rect::new(30.0, 5.0, 4.0, 20.0), ink(GREEN));
    screen.show(&mut scene).await?.matches(&beside, EXACT)?;
    let grown = screen.renderer.stats().gpu_bytes;

    scene.destroy(tall)?;
    screen.show(&mut scene).await?.matches(&alone, EXACT)?;
    let freed = grown - screen.renderer.stats().gpu_bytes;
    ensure!(freed > 7 << 20, "only {freed} bytes were given back");
    Ok(())
}

async fn a_new_texture_takes_the_room_of_a_dropped_one(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let sprite = scene.put_rect(Rect::new(4.0, 4.0, 1.0, 1.0), RED).set_scale(0.125, 0.125).id();
    let mut first_held = None;
    // Together they would fill more than a page.
    for (round, color) in [GREEN, BLUE, MAGENTA].into_iter().cycle().take(72).enumerate() {
        let pixels = color.to_bytes().repeat(256 * 256);
        scene.node_mut(sprite)?.set_texture(&Texture::from_premultiplied(Image::new(256, 256, pixels)?));
        let expected = Picture::blank(GROUND).with_rect(Rect::new(4.0, 4.0, 32.0, 32.0), ink(color));
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("round {round}"))?;
        let held = screen.renderer.stats().gpu_bytes;
        ensure!(held <= *first_held.get_or_insert(held), "in round {round}, memory grew to {held} bytes");
    }
    Ok(())
}

async fn the_widest_image_is_drawn_whole(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let width = screen.renderer.info().limits.texture_size.min(MAX_IMAGE_SIZE);
    let halves = art::paint(width, 8, |x, _| if x < width / 2 { GREEN } else { BLUE });
    let (texture, width) = (halves.texture(), f64::from(width));
    texture.update(width as u32 - 6, 0, art::letter_f().image())?;
    let sprite = scene.put(Sprite::new(&texture), 40.0 - width, 4.0).id();
    let end = Picture::blank(GROUND).with_rect(Rect::new(0.0, 4.0, 40.0, 8.0), ink(BLUE));
    screen.show(&mut scene).await?.matches(&end.with_copy(&art::letter_f(), 34.0, 4.0), EXACT)?;

    scene.node_mut(sprite)?.set_position(0.0, 4.0).set_scale(64.0 / width, 1.0);
    let shrunk = end.with_rect(Rect::new(0.0, 4.0, 48.0, 8.0), ink(BLUE));
    let shrunk = shrunk.with_rect(Rect::new(0.0, 4.0, 32.0, 8.0), ink(GREEN));
    screen.show(&mut scene).await?.matches(&shrunk, ROUNDING).context("shrunk")?;
    let held = screen.renderer.stats().gpu_bytes;
    ensure!(held < 100 << 20, "a thin strip and its levels take {held} bytes");
    Ok(())
}

async fn an_image_over_the_limit_is_named_and_the_rest_is_drawn(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let limit = screen.renderer.info().limits.texture_size;
    scene.put(Sprite::new(&art::letter_f().texture()), 4.0, 6.0);
    match Image::from_fn(limit + 1, 2, |_, _| RED) {
        Ok(image) => {
            scene.put(Sprite::new(&Texture::new(image)), 0.0, 8.0);
            let (outcome, error) = (
                screen.renderer.render(&mut scene),
                PlanError::TextureTooLarge { width: limit + 1, height: 2, limit },
            );
            ensure!(
                matches!(&outcome, Err(RenderError::Plan(named)) if *named == error),
                "it gave {outcome:?}"
            );
        }
        // The device holds the largest image there can be.
        Err(error) => ensure!(matches!(error, SceneError::ImageSize { .. }), "it gave {error}"),
    }
    ensure!(screen.renderer.resize(limit + 1, 2, 1.0).is_err(), "a surface over the limit was accepted");
    screen
        .show(&mut scene)
        .await?
        .matches(&Picture::blank(GROUND).with_copy(&art::letter_f(), 4.0, 6.0), EXACT)
}

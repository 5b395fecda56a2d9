//! Frames of a sheet with no padding, enlarged and shrunk in each way of sampling.

use crate::oracle::placement;
use crate::prelude::*;

register![
    linear_frames_show_only_their_own_texels,
    nearest_frames_lose_and_double_no_row,
    pixel_art_has_texels_of_even_width,
    shrunk_frames_show_no_neighbour,
    shrunk_slivers_show_no_neighbour,
    shrunk_art_stays_in_place,
    a_shrunk_checker_is_steady_grey,
    a_shrunk_render_target_is_steady_grey,
];

/// Sweeps a frame through scales, mirrorings and offsets. `expect` draws it on black.
async fn sweep(
    backend: Backend,
    art: &Picture,
    sampling: Sampling,
    expect: impl Fn(DAffine2) -> Picture,
) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    for rotated in [false, true] {
        let mut scene = Scene::new();
        let sprite = scene.add(Sprite::new(&art.packed(false, rotated)?.with_sampling(sampling))).id();
        for scale in
            [dvec2(1.0, 1.0), dvec2(-1.0, -1.0), dvec2(2.5, 2.5), dvec2(-3.0, 3.0), dvec2(1.25, -1.25)]
        {
            for at in OFFSETS.map(|offset| MIDDLE + offset) {
                scene.node_mut(sprite)?.set_position(at.x, at.y).set_scale(scale.x, scale.y);
                let (picture, expected) =
                    (screen.show(&mut scene).await?, expect(placement(at, 0.0, scale, art.size() / 2.0)));
                let case = format!("at {at}, scale {scale}, stored turned {rotated}");
                picture.matches(&expected, FILTERED).context(case)?;
            }
        }
    }
    Ok(())
}

async fn linear_frames_show_only_their_own_texels(backend: Backend) -> Result<()> {
    let (art, black) = (art::mosaic(9, 6), Picture::blank(Color::BLACK));
    sweep(backend, &art, Sampling::Linear, |placement| black.with_art(&art, placement)).await
}

async fn nearest_frames_lose_and_double_no_row(backend: Backend) -> Result<()> {
    let (art, black) = (art::mosaic(9, 6), Picture::blank(Color::BLACK));
    sweep(backend, &art, Sampling::Nearest, |placement| black.with_nearest(&art, placement)).await
}

/// Each pixel is the mean of the texels under it, so a stripe weighs the same wherever it falls.
async fn pixel_art_has_texels_of_even_width(backend: Backend) -> Result<()> {
    let (art, black) = (art::mosaic(9, 6), Picture::blank(Color::BLACK));
    sweep(backend, &art, Sampling::PixelArt, |placement| {
        let pixel = placement.matrix2.x_axis.length().recip();
        black.with_shape(art.bounds(), placement, |point| art.mean_around(point, pixel))
    })
    .await
}

async fn shrunk_frames_show_no_neighbour(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GREEN).await?;
    for (sampling, rotated) in SAMPLINGS.into_iter().zip([false, true, false]) {
        let mut scene = Scene::new();
        let frame = art::solid(75, 41, GREEN).packed(false, rotated)?.with_sampling(sampling);
        let sprite = scene.add(Sprite::new(&frame)).id();
        for scale in [0.6, 0.5, 0.31, 0.12, 0.05, 0.02] {
            for (turn, at) in (0..3).cycle().zip(OFFSETS.map(|offset| MIDDLE + offset)) {
                let mut node = scene.node_mut(sprite)?;
                node.set_position(at.x, at.y).set_scale(scale, -scale).set_rotation(f64::from(turn) * 0.6);
                let case = format!("{sampling:?} at {at}, scale {scale}");
                screen.show(&mut scene).await?.is_all(ink(GREEN), ROUNDING).context(case)?;
            }
        }
    }
    Ok(())
}

/// Each border of the panel is less than a texel of the levels that it is drawn from.
async fn shrunk_slivers_show_no_neighbour(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, RED).await?, Scene::new());
    let panel = NineSlice::new(&art::solid(32, 32, GREEN).among_red()?, 128.0, 128.0);
    let panel = scene.put(panel.with_borders(Insets::all(1.0)), 0.0, 0.0).set_scale(0.25, 0.25).id();
    for at in OFFSETS.map(|offset| offset + 8.0) {
        scene.node_mut(panel)?.set_position(at.x, at.y);
        let expected = Picture::blank(RED).with_rect(Rect::new(at.x, at.y, 32.0, 32.0), ink(GREEN));
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("at {at}"))?;
    }
    Ok(())
}

/// Averaging leaves a straight ramp as it is, so any difference is a level that has slipped.
async fn shrunk_art_stays_in_place(backend: Backend) -> Result<()> {
    let size = glam::uvec2(331, 275);
    let ramp = |point: DVec2| (point / size.as_dvec2()).as_vec2().extend(0.5).extend(1.0);
    let (mut screen, art) = (Screen::new(backend, Color::BLACK).await?, Picture::from_fn(size, ramp));
    for rotated in [false, true] {
        let mut scene = Scene::new();
        let sprite = scene.put(Sprite::new(&art.packed(false, rotated)?), -1.0, 2.0).id();
        for scale in [0.7, 0.5, 0.3, 0.14, 0.06, 0.04] {
            scene.node_mut(sprite)?.set_scale(scale, scale);
            let inner = Rect::around(art.size() / 2.0, art.size() / 2.0 - 1.5 / scale);
            let placement = placement(dvec2(-1.0, 2.0), 0.0, DVec2::splat(scale), DVec2::ZERO);
            let expected = Picture::blank(Color::BLACK).with_shape(art.bounds(), placement, |point| {
                if inner.contains(point) { ramp(point) } else { ANY }
            });
            let case = format!("scale {scale}, stored turned {rotated}");
            screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(case)?;
        }
    }
    Ok(())
}

/// Pans over the first 500 units each way, at ever smaller zooms.
async fn stays_grey(screen: &mut Screen, scene: &mut Scene) -> Result<()> {
    for zoom in [0.5, 0.37, 0.2, 0.1] {
        for offset in OFFSETS {
            let camera = scene.main_camera_mut();
            camera.zoom = zoom;
            camera.center_on(250.0 + offset / zoom);
            let grey = Vec4::splat(0.5).with_w(1.0);
            screen.show(scene).await?.is_all(grey, ROUNDING).context(format!("zoom {zoom} at {offset}"))?;
        }
    }
    Ok(())
}

async fn a_shrunk_checker_is_steady_grey(backend: Backend) -> Result<()> {
    let (mut screen, checker) = (Screen::new(backend, BLUE).await?, art::checker(511, 500).among_red()?);
    for sampling in SAMPLINGS {
        let mut scene = Scene::new();
        scene.put(Sprite::new(&checker.with_sampling(sampling)), 0.0, 0.0);
        stays_grey(&mut screen, &mut scene).await.context(format!("{sampling:?}"))?;
    }
    Ok(())
}

async fn a_shrunk_render_target_is_steady_grey(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, BLUE).await?, Scene::new());
    let target = Texture::render_target(500, 500)?;
    scene.put(Sprite::new(&art::checker(500, 500).texture()), 0.0, 0.0);
    let (_, stamp) = scene.pass_through(&target)?;
    scene.destroy(stamp)?;
    scene.put(Sprite::new(&target), 0.0, 0.0);
    stays_grey(&mut screen, &mut scene).await
}

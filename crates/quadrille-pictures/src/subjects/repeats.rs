//! Nine-slices and tile sprites.

use crate::oracle::placement;
use crate::prelude::*;

register![
    a_nine_slice_stretches_all_but_its_corners,
    a_three_slice_stretches_one_way,
    a_tiled_nine_slice_repeats_its_middle,
    borders_that_do_not_fit_shrink,
    a_tile_sprite_repeats_a_frame,
    a_nearest_tile_sprite_repeats_whole_texels,
    a_shrunk_tile_sprite_shows_no_joins,
    a_shrunk_trimmed_tile_keeps_its_weight,
];

const BORDERS: Insets = Insets { left: 3.0, top: 2.0, right: 4.0, bottom: 5.0 };

/// Checks a panel of 12 by 10 texels. `middle` takes a distance into the panel's middle, along each
/// axis, to the distance into the art's.
async fn panel_matches(
    backend: Backend,
    shape: impl Fn(&Texture) -> NineSlice,
    middle: impl Fn(DVec2) -> DVec2,
) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, RED).await?, Scene::new(), art::mosaic(12, 10));
    let panel = shape(&art.among_red()?.with_sampling(Sampling::Nearest));
    let (Insets { left, top, right, bottom }, size) = (panel.borders.context("it has borders")?, panel.size);
    let (near, far) = (dvec2(left, top), dvec2(right, bottom));
    let node = scene.put(panel, 0.0, 0.0).id();
    let whole = Picture::from_fn(size.as_uvec2(), |point| {
        let past_middle = point - size + art.size();
        let past_near = DVec2::select(point.cmplt(size - far), near + middle(point - near), past_middle);
        art.at(DVec2::select(point.cmplt(near), point, past_near))
    });
    for at in OFFSETS.map(|offset| offset + 4.0) {
        scene.node_mut(node)?.set_position(at.x, at.y);
        let expected = Picture::blank(RED).with_nearest(&whole, DAffine2::from_translation(at));
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("at {at}"))?;
    }
    Ok(())
}

async fn a_nine_slice_stretches_all_but_its_corners(backend: Backend) -> Result<()> {
    let panel = |art: &Texture| NineSlice::new(art, 7.0 + 5.0 * 6.0, 7.0 + 3.0 * 7.0).with_borders(BORDERS);
    panel_matches(backend, panel, |distance| distance / dvec2(6.0, 7.0)).await
}

async fn a_three_slice_stretches_one_way(backend: Backend) -> Result<()> {
    let borders = Insets { top: 0.0, bottom: 0.0, ..BORDERS };
    let panel = |art: &Texture| NineSlice::new(art, 7.0 + 5.0 * 4.0, 10.0).with_borders(borders);
    panel_matches(backend, panel, |distance| distance / dvec2(4.0, 1.0)).await
}

async fn a_tiled_nine_slice_repeats_its_middle(backend: Backend) -> Result<()> {
    let panel = |art: &Texture| NineSlice::new(art, 7.0 + 5.0 * 6.0, 7.0 + 3.0 * 7.0).with_borders(BORDERS);
    panel_matches(backend, |art| panel(art).tiled(true, true), |distance| distance % dvec2(5.0, 3.0)).await?;
    let across_only = |distance: DVec2| dvec2(distance.x % 5.0, distance.y / 7.0);
    panel_matches(backend, |art| panel(art).tiled(true, false), across_only).await
}

async fn borders_that_do_not_fit_shrink(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, RED).await?, Scene::new(), art::mosaic(12, 12));
    let panel = NineSlice::new(&art.among_red()?.with_sampling(Sampling::Nearest), 4.0, 4.0);
    scene.put(panel.with_borders(Insets::all(4.0)), 8.0, 8.0).set_scale(8.0, 8.0);
    let corners = Picture::from_fn(glam::uvec2(8, 8), |point| art.at(point + (point / 4.0).floor() * 4.0));
    let placement = placement(dvec2(8.0, 8.0), 0.0, DVec2::splat(4.0), DVec2::ZERO);
    screen.show(&mut scene).await?.matches(&Picture::blank(RED).with_nearest(&corners, placement), EXACT)
}

const AREA: Rect = Rect::new(0.0, 0.0, 40.0, 34.0);

async fn a_tile_sprite_repeats_a_frame(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, RED).await?, Scene::new(), art::mosaic(7, 5));
    let node = scene.put(TileSprite::new(&art.among_red()?, AREA.max.x, AREA.max.y), 3.0, 5.0).id();
    for (scale, rotation) in [(DVec2::ONE, 0.0), (dvec2(2.5, -1.5), 0.0), (dvec2(2.0, 3.0), 0.6)] {
        for position in OFFSETS.map(|offset| offset + dvec2(-10.0, 3.0)) {
            let mut node = scene.node_mut(node)?;
            let tiles = node.tiles_mut();
            (tiles.tile_position, tiles.tile_scale, tiles.tile_rotation) = (position, scale, rotation);
            let art_from_area = placement(DVec2::ZERO, rotation, scale, position).inverse();
            let expected =
                Picture::blank(RED).with_shape(AREA, DAffine2::from_translation(dvec2(3.0, 5.0)), |point| {
                    art.linear_repeating(art_from_area.transform_point2(point))
                });
            let case = format!("position {position}, scale {scale}, rotation {rotation}");
            screen.show(&mut scene).await?.matches(&expected, FILTERED).context(case)?;
        }
    }
    Ok(())
}

async fn a_nearest_tile_sprite_repeats_whole_texels(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, RED).await?, Scene::new(), art::mosaic(7, 5));
    let frame = art.among_red()?.with_sampling(Sampling::Nearest);
    let node = scene.put(TileSprite::new(&frame, AREA.max.x, AREA.max.y), 0.0, 0.0).id();
    let pattern = Picture::from_fn(AREA.max.as_uvec2(), |point| art.at(point % art.size()));
    for at in OFFSETS.map(|offset| offset + 4.0) {
        scene.node_mut(node)?.set_position(at.x, at.y);
        let expected = Picture::blank(RED).with_nearest(&pattern, DAffine2::from_translation(at));
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("at {at}"))?;
    }
    Ok(())
}

async fn a_shrunk_tile_sprite_shows_no_joins(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, RED).await?, Scene::new());
    let node = scene.put(TileSprite::new(&art::checker(22, 14).among_red()?, 48.0, 48.0), 0.0, 0.0).id();
    for scale in [0.5, 0.3, 0.11, 0.01] {
        for position in OFFSETS {
            let mut node = scene.node_mut(node)?;
            let tiles = node.tiles_mut();
            (tiles.tile_position, tiles.tile_scale) = (position / scale, DVec2::splat(scale));
            let case = format!("scale {scale} at {position}");
            screen.show(&mut scene).await?.is_all(Vec4::splat(0.5).with_w(1.0), ROUNDING).context(case)?;
        }
    }
    Ok(())
}

/// Trimming leaves a sixteenth of each tile, which these scales shrink to less than a pixel.
async fn a_shrunk_trimmed_tile_keeps_its_weight(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    let dot = art::solid(8, 2, Color::WHITE).padded(3, 5, 16, 16).packed(true, true)?;
    let node = scene.put(TileSprite::new(&dot, 48.0, 48.0), 0.0, 0.0).id();
    for position in OFFSETS {
        let mut shrink = async |scale: f64| {
            let mut node = scene.node_mut(node)?;
            let tiles = node.tiles_mut();
            (tiles.tile_position, tiles.tile_scale) = (position / scale, DVec2::splat(scale));
            screen.show(&mut scene).await
        };
        let mean = shrink(0.125).await?.mean_around(MIDDLE, SIDE.into()).x;
        ensure!(
            (mean * 16.0 - 1.0).abs() < 0.05,
            "at {position}, dots two pixels apart have a mean of {mean}"
        );
        let grey = Vec4::splat(1.0 / 16.0).with_w(1.0);
        shrink(0.03).await?.is_all(grey, ROUNDING).context(format!("at {position}"))?;
    }
    Ok(())
}

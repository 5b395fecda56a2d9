//! Scenes that are far away or old look the same as those that are not.

use crate::prelude::*;
use crate::zoo::{GROUND, zoo};

register![ten_million_units_out, after_travelling_far, a_tile_offset_of_a_million, thirty_days_on_the_clock];

const FAR: DVec2 = dvec2(1e7, -1e7);

async fn ten_million_units_out(backend: Backend) -> Result<()> {
    let (mut screen, mut near, mut far) = (Screen::new(backend, GROUND).await?, zoo(DVec2::ZERO)?, zoo(FAR)?);
    for (zoom, snap) in [(1.0, false), (2.5, false), (0.75, false), (3.0, true)] {
        for offset in OFFSETS {
            for (scene, home) in [(&mut near, DVec2::ZERO), (&mut far, FAR)] {
                let camera = scene.main_camera_mut();
                (camera.scroll, camera.zoom, camera.snap_to_pixels) = (home + offset, zoom, snap);
            }
            let expected = screen.show(&mut near).await?;
            let case = format!("zoom {zoom} at {offset}, snapping {snap}");
            screen.show(&mut far).await?.matches(&expected, ROUNDING).context(case)?;
        }
    }
    Ok(())
}

async fn after_travelling_far(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(9, 7));
    let sprite = scene.put(Sprite::new(&art.texture()), 0.0, 0.0).id();
    let expected = Picture::blank(GROUND).with_copy(&art, 10.3, 20.7);
    for distance in (0..16).map(|step| 3.1_f64.powi(step)) {
        scene.node_mut(sprite)?.set_position(distance + 10.3, distance + 20.7);
        scene.main_camera_mut().scroll = DVec2::splat(distance);
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("{distance} out"))?;
    }
    Ok(())
}

async fn a_tile_offset_of_a_million(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(7, 9));
    let node = scene.put(TileSprite::new(&art.among_red()?, 48.0, 48.0), 0.0, 0.0).id();
    for position in OFFSETS.map(|offset| offset * 1.1 + dvec2(1e6, -1e9)) {
        scene.node_mut(node)?.tiles_mut().tile_position = position;
        let expected = Picture::blank(GROUND).map(|point, _| art.linear_repeating(point + position));
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("at {position}"))?;
    }
    Ok(())
}

async fn thirty_days_on_the_clock(backend: Backend) -> Result<()> {
    let frames: Vec<_> = (5..10).map(|side| art::mosaic(side, side).texture()).collect();
    let begun_at = |time| {
        let mut scene = Scene::new();
        scene.set_time(time);
        let mut sprite = scene.put(Sprite::new(&frames[0]), 20.0, 20.0);
        sprite.play(
            &Animation::new(frames.clone(), 30.0)?,
            Playback { repeat: Repeat::Forever, ..Playback::ONCE },
        )?;
        let camera = scene.main_camera_mut();
        camera.zoom_to(3.0, 0.3, quadrille::Ease::Linear);
        camera.shake(0.3, DVec2::splat(0.05));
        camera.fade_out(0.5, BLUE);
        anyhow::Ok(scene)
    };
    let mut screen = Screen::new(backend, GROUND).await?;
    let (mut young, mut old) = (begun_at(0.0)?, begun_at(30.0 * 86_400.0)?);
    for frame in 0..24 {
        let expected = screen.show(&mut young).await?;
        screen.show(&mut old).await?.matches(&expected, ROUNDING).context(format!("frame {frame}"))?;
        young.advance(1.0 / 60.0);
        old.advance(1.0 / 60.0);
    }
    Ok(())
}

//! Snapping to pixels: crisp art, and no jitter under a camera that follows.

use crate::prelude::*;

register![snapped_art_is_crisp, what_is_followed_stands_still, following_holds_through_a_render_target];

async fn snapped_art_is_crisp(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, RED).await?;
    for art in [art::mosaic(8, 6), art::mosaic(7, 9)] {
        let mut scene = Scene::new();
        let sprite = scene.add(Sprite::new(&art.texture())).id();
        for (offset, scroll) in OFFSETS.into_iter().zip(OFFSETS.into_iter().cycle().skip(3)) {
            let (at, camera) = (MIDDLE + offset, scene.main_camera_mut());
            (camera.snap_to_pixels, camera.scroll) = (true, scroll);
            scene.node_mut(sprite)?.set_position(at.x, at.y);
            let picture = screen.show(&mut scene).await?;
            let found = extent(&picture, |color| color != ink(RED))?;
            let slip = found.center() - (at - scroll);
            ensure!(slip.abs().max_element() <= 1.5, "at {at}, scroll {scroll}, it has moved by {slip}");
            let expected = Picture::blank(RED).with_copy(&art, found.min.x, found.min.y);
            picture.matches(&expected, EXACT).context(format!("at {at}, scroll {scroll}"))?;
        }
    }
    Ok(())
}

/// The rectangle around the pixels that are `wanted`.
fn extent(picture: &Picture, wanted: impl Fn(Vec4) -> bool) -> Result<Rect> {
    let pixels = picture.pixels().filter(|(_, color)| wanted(*color));
    let squares = pixels.map(|(point, _)| Rect::around(point, DVec2::splat(0.5)));
    squares.reduce(|all, next| all.union(&next)).context("a sprite is missing")
}

/// Which node moves, and which is followed.
#[derive(Clone, Copy, Debug)]
enum Rig {
    Alone,
    /// It walks within a container that stands off the pixel grid.
    Passenger,
    /// Its container moves, and the camera follows it.
    Carried,
    /// Its container moves, and the camera follows that.
    Vehicle,
    /// It is carried by a container large enough to be moved as a whole.
    Crowd,
}

/// A red hero between a green prop and a blue one. Returns what to move and how to follow it.
fn stage(scene: &mut Scene, rig: Rig, hero_side: u32) -> Result<(NodeId, Follow)> {
    scene.put_rect(Rect::new(-0.8, -3.3, 1.0, 1.0), GREEN);
    scene.put_rect(Rect::new(4.4, -2.9, 1.5, 1.0), BLUE);
    let parent = scene.add(Container).set_position(0.37, 0.21).id();
    let hero =
        scene.add(Sprite::new(&art::solid(hero_side, hero_side, RED).texture())).set_position(0.1, 0.45).id();
    if !matches!(rig, Rig::Alone) {
        scene.attach(parent, hero)?;
    }
    if matches!(rig, Rig::Crowd) {
        scene.make_group(parent)?;
    }
    Ok(match rig {
        Rig::Alone | Rig::Passenger => (hero.any(), Follow::new(hero)),
        Rig::Carried | Rig::Crowd => (parent.any(), Follow::new(hero)),
        Rig::Vehicle => (parent.any(), Follow::new(parent)),
    })
}

/// Walks `mover` on, and checks that the hero keeps its pixels and the props their spacing.
async fn walk(screen: &mut Screen, scene: &mut Scene, mover: NodeId) -> Result<()> {
    let mut first = None;
    for step in 0..11 {
        let picture = screen.show(scene).await?;
        let [hero, green, blue] =
            [RED, GREEN, BLUE].map(|color| extent(&picture, |pixel| pixel == ink(color)));
        let (hero, green, blue) = (hero?, green?, blue?);
        let seen = (hero, blue.min - green.min, green.size(), blue.size());
        let first = *first.get_or_insert(seen);
        ensure!(seen == first, "at step {step}, {first:?} became {seen:?}");
        scene.node_mut(mover)?.translate(0.3, 0.07);
    }
    Ok(())
}

async fn what_is_followed_stands_still(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    for rig in [Rig::Alone, Rig::Passenger, Rig::Carried, Rig::Vehicle, Rig::Crowd] {
        for (side, hero_side, zoom, ratio) in
            [(48, 2, 3.0, 1.0), (47, 3, 3.0, 1.0), (48, 3, 1.0, 2.625), (45, 2, 1.37, 2.625)]
        {
            screen.renderer.resize(side, side, ratio)?;
            let mut scene = Scene::new();
            let (mover, follow) = stage(&mut scene, rig, hero_side)?;
            let camera = scene.main_camera_mut();
            (camera.follow, camera.zoom, camera.snap_to_pixels) = (Some(follow), zoom, true);
            let case = format!("{rig:?}, {side} pixels, hero of {hero_side}, zoom {zoom}, ratio {ratio}");
            walk(&mut screen, &mut scene, mover).await.context(case)?;
        }
    }
    Ok(())
}

async fn following_holds_through_a_render_target(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    screen.renderer.resize(SIDE, SIDE, 2.625)?;
    let (mover, follow) = stage(&mut scene, Rig::Passenger, 3)?;
    let (camera, _) = scene.pass_through(&Texture::render_target(47, 45)?.with_resolution(2.625)?)?;
    let camera = scene.camera_mut(camera)?;
    (camera.follow, camera.snap_to_pixels) = (Some(follow), true);
    walk(&mut screen, &mut scene, mover).await
}

//! Frames that a packer trimmed or turned look the same as the art that they were made from.

use crate::prelude::*;

register![
    as_sprites,
    flipped_about_a_pivot,
    cropped,
    snapped,
    nine_sliced,
    tiled,
    tiled_on_a_slant,
    shrunk_they_keep_their_place_and_weight,
    in_an_animation,
];

const BACKDROP: Color = Color::hex(0x203040);
const PACKINGS: [(bool, u32); 5] = [(true, 0), (false, 1), (true, 1), (false, 2), (true, 3)];

/// Large enough for a whole fringe. A smaller one's goes by its size after trimming.
fn figure() -> Picture {
    art::mosaic(8, 9).padded(2, 1, 13, 12)
}

/// Has `build` add a node for each way of packing and sampling, and compares it in many poses with
/// the one that it adds for the loose art.
async fn agree<K: quadrille::Picture>(
    backend: Backend,
    art: &Picture,
    poses: &[(f64, f64)],
    build: impl Fn(&mut Scene, &Texture) -> NodeId<K>,
) -> Result<()> {
    let mut screen = Screen::new(backend, BACKDROP).await?;
    let mut pose = async |texture: &Texture, scale, rotation, at: DVec2| {
        let mut scene = Scene::new();
        let node = build(&mut scene, texture);
        scene.node_mut(node)?.set_position(at.x, at.y).set_scale(scale, scale).set_rotation(rotation);
        screen.show(&mut scene).await
    };
    let mut offsets = OFFSETS.iter().cycle().step_by(2);
    for sampling in SAMPLINGS {
        let loose = art.texture().with_sampling(sampling);
        // Hard edges on a slant fall either side of a pixel's centre by rounding alone.
        let poses = poses.iter().filter(|(_, rotation)| sampling != Sampling::Nearest || *rotation == 0.0);
        for (&(scale, rotation), offset) in poses.zip(&mut offsets) {
            let expected = pose(&loose, scale, rotation, MIDDLE + offset).await?;
            for (trimmed, rotated) in PACKINGS {
                let frame = art.packed(trimmed, rotated)?.with_sampling(sampling);
                let case = format!(
                    "{sampling:?}, trimmed {trimmed}, turned {rotated}, scale {scale}, rotation {rotation}, at {offset}"
                );
                pose(&frame, scale, rotation, MIDDLE + offset)
                    .await?
                    .matches(&expected, FILTERED)
                    .context(case)?;
            }
        }
    }
    Ok(())
}

/// Scales and rotations.
const POSES: [(f64, f64); 5] = [(1.0, 0.0), (1.0, 0.0), (2.5, 0.0), (1.0, 0.5), (2.0, -2.0)];

async fn as_sprites(backend: Backend) -> Result<()> {
    agree(backend, &figure(), &POSES, |scene, texture| scene.add(Sprite::new(texture)).id()).await
}

async fn flipped_about_a_pivot(backend: Backend) -> Result<()> {
    for (x, y) in [(true, false), (true, true)] {
        let build = |scene: &mut Scene, texture: &Texture| {
            scene.add(Sprite::new(texture)).set_origin(0.25, 0.75).set_flip(x, y).id()
        };
        agree(backend, &figure(), &POSES, build).await.context(format!("flip {x}, {y}"))?;
    }
    Ok(())
}

async fn cropped(backend: Backend) -> Result<()> {
    let through_the_art = Rect::new(1.0, 4.0, 5.0, 8.0);
    let along_its_edges = Rect::new(2.0, 1.0, 8.0, 6.0);
    for crop in [through_the_art, along_its_edges] {
        let build = |scene: &mut Scene, texture: &Texture| {
            scene.add(Sprite::new(texture)).set_crop(crop).set_flip(true, false).id()
        };
        agree(backend, &figure(), &POSES, build).await.context(format!("{crop:?}"))?;
    }
    Ok(())
}

async fn snapped(backend: Backend) -> Result<()> {
    agree(backend, &figure(), &[(1.0, 0.0), (2.0, 0.0), (3.0, 0.0), (-1.0, 0.0)], |scene, texture| {
        scene.main_camera_mut().snap_to_pixels = true;
        scene.add(Sprite::new(texture)).id()
    })
    .await
}

async fn nine_sliced(backend: Backend) -> Result<()> {
    let borders = Insets { left: 4.0, top: 3.0, right: 3.0, bottom: 4.0 };
    for tiles in [false, true] {
        let build = |scene: &mut Scene, texture: &Texture| {
            scene.add(NineSlice::new(texture, 25.0, 22.0).with_borders(borders).tiled(tiles, tiles)).id()
        };
        let (upright, slanted) = POSES.split_at(3);
        agree(backend, &figure(), upright, build).await.context(format!("tiled {tiles}"))?;
        // Slices meet in hard edges too, so on a slant they are of one colour.
        let plain = figure().map(|_, color| ink(GREEN) * color.w);
        agree(backend, &plain, slanted, build).await.context(format!("tiled {tiles}"))?;
    }
    Ok(())
}

async fn tiled(backend: Backend) -> Result<()> {
    agree(backend, &figure(), &POSES, |scene, texture| {
        scene.add(TileSprite { tile_position: dvec2(4.0, -3.0), ..TileSprite::new(texture, 34.0, 30.0) }).id()
    })
    .await
}

async fn tiled_on_a_slant(backend: Backend) -> Result<()> {
    agree(backend, &figure(), &POSES, |scene, texture| {
        let tiles = TileSprite::new(texture, 34.0, 30.0);
        scene.add(TileSprite { tile_scale: dvec2(1.5, -2.0), tile_rotation: 0.7, ..tiles }).id()
    })
    .await
}

/// The two have different smaller levels, so they blur differently.
async fn shrunk_they_keep_their_place_and_weight(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::transparent(backend).await?, Scene::new());
    let art = art::solid(70, 50, GREEN).padded(13, 31, 100, 90);
    let sprite = scene.add(Sprite::new(&art.packed(true, true)?)).id();
    for scale in [0.4, 0.23, 0.1] {
        for at in OFFSETS.map(|offset| MIDDLE + offset) {
            scene.node_mut(sprite)?.set_position(at.x, at.y).set_scale(scale, scale);
            let picture = screen.show(&mut scene).await?;
            let weight: f64 = picture.pixels().map(|(_, color)| f64::from(color.w)).sum();
            let center =
                picture.pixels().map(|(point, color)| point * f64::from(color.w)).sum::<DVec2>() / weight;
            let share = weight / (70.0 * 50.0 * scale * scale);
            ensure!((share - 1.0).abs() < 0.01, "at {at}, scale {scale}, it has {share} of its weight");
            let slip = center - (at + dvec2(-2.0, 11.0) * scale);
            ensure!(slip.length() < 0.05, "at {at}, scale {scale}, it has slipped by {slip}");
        }
    }
    Ok(())
}

async fn in_an_animation(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, BACKDROP).await?, Scene::new());
    let steps =
        [(0, 0, 5), (6, 2, 9), (3, 7, 4)].map(|(x, y, side)| art::mosaic(side, side).padded(x, y, 16, 12));
    let frames = steps.iter().map(|art| art.packed(true, true)).collect::<Result<Vec<_>>>()?;
    let mut sprite = scene.add(Sprite::new(&frames[0]));
    sprite.set_position(20.0, 30.0).set_origin(0.25, 1.0).set_flip(true, false);
    sprite.play(&Animation::new(frames, 10.0)?, Playback { repeat: Repeat::Forever, ..Playback::ONCE })?;
    for (step, art) in steps.iter().cycle().take(5).enumerate() {
        let mirrored = art.map(|point, _| art.at(dvec2(16.0 - point.x, point.y)));
        let expected = Picture::blank(BACKDROP).with_copy(&mirrored, 16.0, 18.0);
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("step {step}"))?;
        scene.advance(0.1);
    }
    Ok(())
}

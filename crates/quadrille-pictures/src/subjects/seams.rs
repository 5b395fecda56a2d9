//! Pictures that abut leave no gap between them, and translucent upright ones do not overlap.

use crate::prelude::*;

register![
    tiles_leave_no_seams,
    snapped_tiles_leave_no_seams,
    turned_tiles_leave_no_seams,
    tiles_of_mixed_sizes_leave_no_seams,
    snapped_tiles_of_mixed_sizes_leave_no_seams,
    snapped_tiles_in_separate_containers_neither_part_nor_overlap,
    batched_tiles_leave_no_seams,
    translucent_tiles_do_not_overlap,
    slices_neither_part_nor_overlap,
];

const TILE: u32 = 7;
const ZOOMS: [f64; 4] = [0.73, 1.0, 1.37, 2.5];

/// The centres of enough tiles to fill the view at any of the zooms and any angle.
fn cells() -> impl Iterator<Item = DVec2> {
    (-5..13).flat_map(|row| (-5..13).map(move |column| dvec2(column.into(), row.into()) * f64::from(TILE)))
}

fn floor(color: Color, sampling: Sampling) -> Result<Scene> {
    let (mut scene, tile) =
        (Scene::new(), art::solid(TILE, TILE, color).among_red()?.with_sampling(sampling));
    for (index, cell) in cells().enumerate() {
        scene.add(Sprite::new(&tile)).set_position(cell.x, cell.y).set_flip(index % 3 == 0, index % 5 == 0);
    }
    Ok(scene)
}

async fn stays_all(color: Vec4, screen: &mut Screen, scene: &mut Scene) -> Result<()> {
    for zoom in ZOOMS {
        for offset in OFFSETS {
            let camera = scene.main_camera_mut();
            (camera.zoom, camera.scroll) = (zoom, offset / zoom);
            screen.show(scene).await?.is_all(color, ROUNDING).context(format!("zoom {zoom} at {offset}"))?;
        }
    }
    Ok(())
}

async fn floors_stay_green(backend: Backend, aim: impl Fn(&mut Camera)) -> Result<()> {
    let mut screen = Screen::new(backend, MAGENTA).await?;
    for sampling in SAMPLINGS {
        let mut scene = floor(GREEN, sampling)?;
        aim(scene.main_camera_mut());
        stays_all(ink(GREEN), &mut screen, &mut scene).await.context(format!("{sampling:?}"))?;
    }
    Ok(())
}

async fn tiles_leave_no_seams(backend: Backend) -> Result<()> {
    floors_stay_green(backend, |_| {}).await
}

async fn snapped_tiles_leave_no_seams(backend: Backend) -> Result<()> {
    floors_stay_green(backend, |camera| camera.snap_to_pixels = true).await
}

async fn turned_tiles_leave_no_seams(backend: Backend) -> Result<()> {
    for rotation in [0.002, 0.44, std::f64::consts::FRAC_PI_4] {
        let case = format!("rotation {rotation}");
        floors_stay_green(backend, |camera| camera.rotation = rotation).await.context(case)?;
    }
    Ok(())
}

/// Rows of unlike heights, with tiles of unlike widths that take turns at unlike origins.
fn patchwork() -> Result<Scene> {
    const ORIGINS: [f64; 4] = [0.0, 0.5, 1.0, 0.3];
    const LENGTHS: [f64; 6] = [3.0, 8.0, 4.5, 1.0, 12.25, 5.0];
    let spans = |first: usize| {
        let lengths = LENGTHS.into_iter().cycle().skip(first).take(24);
        lengths.scan(-40.0, |next, length| Some((std::mem::replace(next, *next + length), length)))
    };
    let (mut scene, tile) = (Scene::new(), art::solid(4, 4, GREEN).among_red()?);
    for (row, (y, height)) in spans(0).enumerate() {
        for ((x, width), &origin) in spans(row).zip(ORIGINS.iter().cycle().skip(row)) {
            let mut node = scene.put(Sprite::new(&tile), x + width * origin, y + height * origin);
            node.set_origin(origin, origin).set_scale(width / 4.0, height / 4.0);
        }
    }
    Ok(scene)
}

async fn tiles_of_mixed_sizes_leave_no_seams(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, MAGENTA).await?, patchwork()?);
    for rotation in [0.0, 0.6] {
        scene.main_camera_mut().rotation = rotation;
        stays_all(ink(GREEN), &mut screen, &mut scene).await.context(format!("rotation {rotation}"))?;
    }
    Ok(())
}

async fn snapped_tiles_of_mixed_sizes_leave_no_seams(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, MAGENTA).await?, patchwork()?);
    scene.main_camera_mut().snap_to_pixels = true;
    stays_all(ink(GREEN), &mut screen, &mut scene).await
}

async fn snapped_tiles_in_separate_containers_neither_part_nor_overlap(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, MAGENTA).await?, Scene::new());
    let tile = art::solid(TILE, TILE, HAZE).among_red()?;
    for (index, cell) in cells().enumerate() {
        let shift = dvec2(0.37, 1.21) * (index % 7) as f64;
        let holder = scene.add(Container).set_position(cell.x - shift.x, cell.y - shift.y).id();
        scene.add_to(holder, Sprite::new(&tile))?.set_position(shift.x, shift.y);
        if index % 50 == 0 {
            scene.make_group(holder)?;
        }
    }
    scene.main_camera_mut().snap_to_pixels = true;
    stays_all(over(ink(HAZE), ink(MAGENTA)), &mut screen, &mut scene).await
}

async fn batched_tiles_leave_no_seams(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, MAGENTA).await?, Scene::new());
    let mut batch = SpriteBatch::new([art::solid(TILE, TILE, GREEN).among_red()?]);
    for cell in cells() {
        batch.push(BatchMember { position: cell.as_vec2(), ..Default::default() })?;
    }
    scene.add(batch);
    for snap in [false, true] {
        scene.main_camera_mut().snap_to_pixels = snap;
        stays_all(ink(GREEN), &mut screen, &mut scene).await.context(format!("snapping {snap}"))?;
    }
    Ok(())
}

const HAZE: Color = Color::new(0, 255, 0, 128);

async fn translucent_tiles_do_not_overlap(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, MAGENTA).await?;
    stays_all(over(ink(HAZE), ink(MAGENTA)), &mut screen, &mut floor(HAZE, Sampling::Linear)?).await
}

async fn slices_neither_part_nor_overlap(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, MAGENTA).await?, Scene::new());
    let panel = NineSlice::new(&art::solid(130, 130, HAZE).among_red()?, 133.0, 141.5);
    scene.add(panel.with_borders(Insets::all(60.0))).set_position(MIDDLE.x, MIDDLE.y);
    for (rotation, snap) in [(0.0, false), (0.0, true), (0.002, false), (0.44, false), (2.0, false)] {
        let camera = scene.main_camera_mut();
        (camera.rotation, camera.snap_to_pixels) = (rotation, snap);
        let case = format!("rotation {rotation}, snapping {snap}");
        stays_all(over(ink(HAZE), ink(MAGENTA)), &mut screen, &mut scene).await.context(case)?;
    }
    Ok(())
}

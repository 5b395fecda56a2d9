//! However a tile layer is drawn, it looks like one picture put together texel for texel.

use crate::prelude::*;
use crate::tiling::{ORIGIN, Tiling, filling, grids, noise};

register![
    every_grid_matches_its_formula_by_quads_and_by_picture,
    lookup_quads_and_picture_agree,
    flipped_tiles_keep_to_their_own_texels,
    filtering_crosses_tile_borders,
    no_grid_has_seams_at_any_zoom_or_angle,
    abutting_layers_leave_no_seam,
    a_far_layer_is_the_mean_of_its_texels,
    a_far_layer_does_not_shimmer,
    at_a_half_or_a_quarter_each_pixel_is_the_mean_of_its_own_texels,
    edits_and_scrolling_give_what_a_new_renderer_draws,
];

const GROUND: Color = Color::hex(0x203040);

fn tall_arts() -> Vec<Picture> {
    vec![art::veil(8, 12), art::letter_f(), art::mosaic(11, 7).padded(1, 0, 12, 9)]
}

fn square_arts() -> Vec<Picture> {
    vec![art::letter_f().padded(1, 0, 8, 8), art::mosaic(8, 8), art::veil(8, 8)]
}

fn route_of(screen: &Screen) -> &'static str {
    let plan = screen.renderer.last_plan();
    match plan.draws.last().map(|draw| format!("{:?}", draw.pipeline.shader)) {
        Some(shader) if shader.starts_with("TileLookup") => "lookup",
        Some(shader) if shader.starts_with("TileQuad") => "quads",
        _ => "picture",
    }
}

/// Puts the layer's point `at` on the top left of the screen.
fn aim(scene: &mut Scene, at: DVec2, zoom: f64) -> DAffine2 {
    let camera = scene.main_camera_mut();
    (camera.origin, camera.scroll, camera.zoom) = (DVec2::ZERO, at, zoom);
    DAffine2::from_scale(DVec2::splat(zoom)) * DAffine2::from_translation(-at - ORIGIN)
}

async fn every_grid_matches_its_formula_by_quads_and_by_picture(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    for grid in grids() {
        let (tiling, mut scene) = (Tiling::random(grid, tall_arts(), 7).with_colors(), Scene::new());
        scene.add(tiling.layer(Sampling::Linear)?).set_alpha(0.8);
        let whole = tiling.picture(uvec2(144, 96), 0.8);
        // A picture that was needed stays for a while.
        for (at, route) in
            [(dvec2(-9.0, -7.0), "quads"), (dvec2(5.25, 3.5), "picture"), (dvec2(7.0, -5.0), "picture")]
        {
            let expected = Picture::blank(GROUND).with_art(&whole, aim(&mut scene, at, 1.0));
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, FILTERED)
                .context(format!("{grid:?} at {at}"))?;
            ensure!(route_of(&screen) == route, "{grid:?} at {at} was drawn by {}", route_of(&screen));
        }
    }
    Ok(())
}

/// All eight orientations, two animated tiles, and gaps over a lower layer, away from the origin.
async fn lookup_quads_and_picture_agree(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let random = || Tiling::random(TileGrid::orthogonal(8.0, 8.0), square_arts(), 6);
    for (route, mut tiling) in ["lookup", "quads", "picture"]
        .into_iter()
        .flat_map(|route| [(route, random()), (route, random().with_colors())])
    {
        let mut tileset = tiling.tileset(Sampling::Linear)?;
        tileset
            .animate(0, [(0, 0.1), (1, 0.2)])?
            .animate(2, [(1, 0.25), (2, 0.25)])?
            .insert(9, &art::solid(9, 9, RED).texture());
        let (mut scene, mut upper) = (Scene::new(), tiling.layer_of(tileset)?);
        if route == "quads" {
            upper.put((500, 500), 10)?;
        }
        let lower = Tiling {
            grid: tiling.grid,
            arts: vec![art::mosaic(8, 8)],
            cells: vec![(ivec2(1, 1), Tile(1), BLUE)],
        };
        scene.add(lower.layer(Sampling::Linear)?).set_position(250.0, 180.0);
        scene.add(upper).set_position(250.0, 180.0);
        if route == "picture" {
            aim(&mut scene, dvec2(250.5, 180.5), 1.0);
            screen.show(&mut scene).await?;
        }
        let placement =
            aim(&mut scene, dvec2(247.0, 178.0), 1.0) * DAffine2::from_translation(dvec2(250.0, 180.0));
        let (arts, month) = (square_arts(), 30.0 * 86_400.0);
        for (time, shown) in [(0.0, [0, 1, 1]), (0.1, [1, 1, 1]), (0.3, [0, 1, 2]), (month + 0.26, [1, 1, 2])]
        {
            scene.set_time(time);
            tiling.arts = shown.map(|index| arts[index].clone()).into();
            let [lower, upper] = [&lower, &tiling].map(|tiling| tiling.picture(uvec2(128, 80), 1.0));
            let expected = Picture::blank(GROUND).with_art(&lower, placement).with_art(&upper, placement);
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, ROUNDING)
                .context(format!("by {route} at {time}"))?;
            ensure!(route_of(&screen) == route, "it was drawn by {}, not {route}", route_of(&screen));
        }
    }
    Ok(())
}

async fn flipped_tiles_keep_to_their_own_texels(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    for (route, arts) in [("lookup", square_arts()), ("quads", tall_arts())] {
        let (tiling, mut scene) = (Tiling::random(TileGrid::orthogonal(8.0, 8.0), arts, 6), Scene::new());
        scene.add(tiling.layer(Sampling::Nearest)?);
        let whole = tiling.picture(uvec2(128, 80), 1.0);
        for (zoom, offset) in [1.0, 3.0].into_iter().flat_map(|zoom| OFFSETS.map(|offset| (zoom, offset))) {
            let expected =
                Picture::blank(GROUND).with_nearest(&whole, aim(&mut scene, (offset - 2.0) / zoom, zoom));
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, ROUNDING)
                .context(format!("{route}, zoom {zoom} at {offset}"))?;
            ensure!(route_of(&screen) == route, "it was drawn by {}, not {route}", route_of(&screen));
        }
    }
    Ok(())
}

async fn filtering_crosses_tile_borders(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let tilings =
        [(TileGrid::orthogonal(8.0, 8.0), square_arts()), (TileGrid::isometric(8.0, 4.0), tall_arts())];
    for tiling in tilings.map(|(grid, arts)| Tiling::random(grid, arts, 9)) {
        for (sampling, zoom, rotation) in
            [(Sampling::Linear, 2.5, 0.0), (Sampling::Linear, 0.9, 0.5), (Sampling::PixelArt, 3.3, 0.2)]
        {
            let (mut tiles, mut sprite) = (Scene::new(), Scene::new());
            tiles.add(tiling.layer(sampling)?);
            let whole = tiling.picture(uvec2(160, 112), 1.0).texture().with_sampling(sampling);
            sprite.put(Sprite::new(&whole), -ORIGIN.x, -ORIGIN.y);
            for camera in [tiles.main_camera_mut(), sprite.main_camera_mut()] {
                (camera.scroll, camera.zoom, camera.rotation) = (dvec2(-14.3, -9.6), zoom, rotation);
            }
            let (expected, case) =
                (screen.show(&mut sprite).await?, format!("{:?}, {sampling:?} at {zoom}", tiling.grid));
            screen.show(&mut tiles).await?.matches(&expected, FILTERED).context(case)?;
        }
    }
    Ok(())
}

async fn no_grid_has_seams_at_any_zoom_or_angle(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, MAGENTA).await?;
    let staggers =
        [quadrille::Axis::X, quadrille::Axis::Y].map(|axis| Stagger { axis, ..Stagger::default() });
    let grids = [
        TileGrid::orthogonal(7.0, 7.0),
        TileGrid::isometric(32.0, 16.0),
        TileGrid::staggered(28.0, 14.0, staggers[0]),
        TileGrid::hexagonal(24.0, 28.0, 14.0, staggers[1]),
    ];
    for (grid, sampling) in
        grids.into_iter().flat_map(|grid| [(grid, Sampling::Linear), (grid, Sampling::Nearest)])
    {
        let tileset = Tileset::from_textures([filling(grid, GREEN).among_red()?.with_sampling(sampling)]);
        let (mut scene, mut layer) =
            (Scene::new(), TileLayer::from_rows(grid, &Tilesets::new([tileset])?, &[[1, 1], [1, 1]])?);
        layer.set_wraps(true, true)?;
        scene.add(layer);
        let views =
            [(1.0, 0.0), (2.0, 0.0), (0.73, 0.0), (1.37, 0.0), (1.37, 0.44), (0.31, 0.8), (0.13, 0.0)];
        for ((zoom, rotation), offset) in
            views.into_iter().flat_map(|view| [0, 1, 4].map(|at| (view, OFFSETS[at])))
        {
            let camera = scene.main_camera_mut();
            (camera.zoom, camera.rotation, camera.scroll) = (zoom, rotation, offset / zoom);
            let case = format!("{grid:?}, {sampling:?}, zoom {zoom}, rotation {rotation} at {offset}");
            screen.show(&mut scene).await?.is_all(ink(GREEN), ROUNDING).context(case)?;
        }
    }
    Ok(())
}

async fn abutting_layers_leave_no_seam(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, MAGENTA).await?, Scene::new());
    let tilesets = Tilesets::new([Tileset::from_textures([art::solid(8, 8, GREEN).among_red()?])])?;
    for level in CellRect::new(-4, -4, 8, 8).cells() {
        let corner = level.as_dvec2() * 88.0 + MIDDLE;
        scene
            .add(TileLayer::from_rows(TileGrid::orthogonal(8.0, 8.0), &tilesets, &[[1; 11]; 11])?)
            .set_position(corner.x, corner.y);
    }
    for (zoom, rotation) in [(1.0, 0.0), (2.6, 0.0), (1.2, 0.6), (0.4, 0.0), (0.15, 0.3)] {
        let camera = scene.main_camera_mut();
        (camera.zoom, camera.rotation, camera.scroll) = (zoom, rotation, dvec2(0.4, 0.3));
        screen
            .show(&mut scene)
            .await?
            .is_all(ink(GREEN), ROUNDING)
            .context(format!("zoom {zoom}, rotation {rotation}"))?;
    }
    Ok(())
}

/// Fine detail within each tile, and a slow change from tile to tile.
async fn a_far_layer_is_the_mean_of_its_texels(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, MAGENTA).await?;
    for grid in
        [TileGrid::orthogonal(8.0, 8.0), TileGrid::orthogonal(6.0, 10.0), TileGrid::isometric(32.0, 16.0)]
    {
        let shade = |level: u8| {
            filling(grid, Color::WHITE).map(|point, mask| {
                let detail = (point.x as u32 % 2) as u8 * 120;
                mask * ink(Color::new(level * 4, 100, 60 + detail, 255))
            })
        };
        let level = |cell| (grid.cell_box(cell).center().dot(dvec2(0.7, 0.3)) / 10.0).clamp(0.0, 63.0) as u32;
        let is_near = |cell: &IVec2| Rect::new(-80.0, -40.0, 680.0, 600.0).contains(grid.cell_box(*cell).min);
        let cells = CellRect::new(-20, -50, 130, 160)
            .cells()
            .filter(is_near)
            .map(|cell| (cell, Tile(1 + level(cell)), Color::WHITE));
        let (tiling, mut scene) =
            (Tiling { grid, arts: (0..64).map(shade).collect(), cells: cells.collect() }, Scene::new());
        scene.add(tiling.layer(Sampling::Linear)?);
        let whole = tiling.picture(uvec2(600, 540), 1.0);
        for zoom in [0.24, 0.1] {
            let from_screen = aim(&mut scene, dvec2(13.0, 7.0), zoom).inverse();
            let expected = Picture::from_fn(glam::UVec2::splat(SIDE), |point| {
                whole.mean_around(from_screen.transform_point2(point), 10.0)
            });
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, 6.0)
                .context(format!("{grid:?} at zoom {zoom}"))?;
        }
    }
    Ok(())
}

async fn a_far_layer_does_not_shimmer(backend: Backend) -> Result<()> {
    let (mut screen, grey) = (Screen::new(backend, MAGENTA).await?, Vec4::splat(0.5).with_w(1.0));
    let textures = [art::checker(16, 16), art::solid(16, 16, Color::BLACK), art::solid(16, 16, Color::WHITE)]
        .map(|art| art.among_red());
    let tilesets =
        Tilesets::new([Tileset::from_textures(textures.into_iter().collect::<Result<Vec<_>>>()?)])?;
    // A pattern of texels, and one of whole tiles at eight to a pixel.
    for (rows, zoom, tolerance) in [([[1, 1], [1, 1]], 0.1, ROUNDING), ([[2, 3], [3, 2]], 0.0083, 6.0)] {
        let (mut scene, mut layer) =
            (Scene::new(), TileLayer::from_rows(TileGrid::orthogonal(16.0, 16.0), &tilesets, &rows)?);
        layer.set_wraps(true, true)?;
        scene.add(layer);
        for offset in OFFSETS {
            aim(&mut scene, offset / zoom, zoom);
            screen
                .show(&mut scene)
                .await?
                .is_all(grey, tolerance)
                .context(format!("zoom {zoom} at {offset}"))?;
        }
    }
    Ok(())
}

async fn at_a_half_or_a_quarter_each_pixel_is_the_mean_of_its_own_texels(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, MAGENTA).await?;
    for side in [2, 4] {
        let stripes =
            Picture::from_fn(uvec2(16, 16), |point| ink([GREEN, BLUE][(point.x as u32 / side % 2) as usize]));
        let tilesets = Tilesets::new([Tileset::from_textures([stripes.texture()])])?;
        let mut scene = Scene::new();
        scene.add(TileLayer::from_rows(TileGrid::orthogonal(16.0, 16.0), &tilesets, &[[1; 12]; 12])?);
        aim(&mut scene, DVec2::ZERO, 1.0 / f64::from(side));
        let expected =
            Picture::from_fn(glam::UVec2::splat(SIDE), |point| ink([GREEN, BLUE][point.x as usize % 2]));
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("at 1/{side}"))?;
    }
    Ok(())
}

async fn edits_and_scrolling_give_what_a_new_renderer_draws(backend: Backend) -> Result<()> {
    let (mut living, mut other) = (Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?);
    let tilings =
        [(TileGrid::orthogonal(8.0, 8.0), square_arts()), (TileGrid::isometric(8.0, 4.0), tall_arts())];
    for tiling in tilings.map(|(grid, arts)| Tiling::random(grid, arts, 40)) {
        for (zoom, fraction) in [(1.0, 0.0), (1.5, 0.3), (0.4, 0.3)] {
            let mut tileset = tiling.tileset(Sampling::Linear)?;
            tileset.animate(1, [(1, 0.3), (0, 0.3)])?;
            let (mut scene, mut layer) = (Scene::new(), tiling.layer_of(tileset)?);
            layer.resize(40, 40)?;
            layer.set_wraps(true, true)?;
            let node = scene.add(layer).id();
            for step in 0..12 {
                // It stands still for every other step, and in all crosses several pages and repeats.
                let at = (dvec2(43.0, -29.0) * f64::from(step / 2) + fraction) / zoom;
                aim(&mut scene, at, zoom);
                scene.advance(0.07);
                let cell =
                    scene.node(node)?.cell_at(at + MIDDLE / zoom) + noise(IVec2::ZERO, step) as i32 % 2;
                let mut node = scene.node_mut(node)?;
                node.cells_mut().put(cell, step % 4)?;
                node.cells_mut().set_color(cell - 1, if step > 6 { GREEN } else { Color::WHITE })?;

                let mut copy = Scene::new();
                copy.add(node.get().cells().clone());
                copy.set_time(scene.clock().time());
                aim(&mut copy, at, zoom);
                let (expected, case) =
                    (other.show(&mut copy).await?, format!("{:?} at zoom {zoom}, step {step}", tiling.grid));
                living.show(&mut scene).await?.matches(&expected, ROUNDING).context(case)?;
            }
        }
    }
    Ok(())
}

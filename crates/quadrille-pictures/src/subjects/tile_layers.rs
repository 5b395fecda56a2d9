//! Tile layers among other things: sprites, blend modes, render targets and changing textures.

use quadrille::TileFit;

use crate::prelude::*;
use crate::tiling::{ORIGIN, Tiling, grids};

register![
    sprites_sort_among_tall_tiles,
    scaling_a_layer_sorts_its_rows_again,
    a_layer_blends_and_fades_as_a_sprite_does,
    layer_alpha_does_not_punch_through,
    a_tileset_can_change_or_be_drawn_by_a_camera,
    trimmed_turned_offset_and_fitted_tiles_lie_where_they_should,
    hexagons_turn_by_sixths,
    thousands_of_tiles_and_a_sheet_of_its_own_share_a_layer,
];

const GROUND: Color = Color::hex(0x607080);

fn squares() -> Tiling {
    Tiling::random(TileGrid::orthogonal(8.0, 8.0), vec![art::veil(8, 8), art::mosaic(8, 8)], 5)
}

/// The cells in view straddle the corner of four chunks.
async fn sprites_sort_among_tall_tiles(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let walker = art::solid(6, 14, RED).texture();
    for grid in [grids()[0], grids()[4], grids()[5]] {
        let mut tiling = Tiling::random(grid, vec![art::mosaic(8, 12), art::veil(8, 12)], 8);
        tiling.cells.iter_mut().for_each(|(cell, tile, _)| (*cell, *tile) = (*cell - 4, Tile(tile.id())));
        let (mut tiles, mut sprites, mut layer) =
            (Scene::new(), Scene::new(), tiling.layer(Sampling::Linear)?);
        layer.set_sorts_rows(true);
        let layer = tiles.add(layer).set_position(3.0, 2.0).id();
        for (cell, tile, _) in tiling.drawn() {
            let foot = tiling.anchor(cell) + dvec2(3.0, 2.0 - grid.cell.y / 2.0);
            let mut sprite = sprites.put(Sprite::new(&tiling.art_of(tile).texture()), foot.x, foot.y);
            sprite.set_origin(0.0, 1.0 - grid.cell.y / 2.0 / 12.0);
        }
        let walkers = [&mut tiles, &mut sprites].map(|scene| {
            scene.main_camera_mut().scroll = -MIDDLE;
            scene.node_mut(scene.root()).map(|mut root| _ = root.set_sort_by_y(true)).ok();
            scene.add(Sprite::new(&walker)).set_origin(0.5, 1.0).id()
        });
        for y in -6..6 {
            tiles.node_mut(walkers[0])?.set_position(f64::from(y), f64::from(y));
            sprites.node_mut(walkers[1])?.set_position(f64::from(y), f64::from(y));
            let expected = screen.show(&mut sprites).await?;
            screen
                .show(&mut tiles)
                .await?
                .matches(&expected, ROUNDING)
                .context(format!("{grid:?} at {y}"))?;
            ensure!(screen.renderer.stats().draws == 1, "{}", screen.renderer.last_plan());
        }
        // The rows follow edits, and stop being sorted when asked.
        let mut node = tiles.node_mut(layer)?;
        node.cells_mut().fill(CellRect::new(-4, -4, 8, 8), 1)?;
        node.set_position(3.0, 30.0).cells_mut().set_sorts_rows(false);
        tiles.node_mut(walkers[0])?.set_position(0.0, 29.0);
        ensure!(
            screen.show(&mut tiles).await?.pixels().all(|(point, color)| point.y < 44.0 || color != ink(RED)),
            "the walker shows"
        );
    }
    Ok(())
}

async fn scaling_a_layer_sorts_its_rows_again(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let tilesets = Tilesets::new([Tileset::from_textures([art::solid(16, 40, RED).texture()])])?;
    let mut layer = TileLayer::from_rows(TileGrid::orthogonal(16.0, 16.0), &tilesets, &[[0], [1]])?;
    layer.set_sorts_rows(true);
    let layer = scene.add(layer).id();
    scene.node_mut(scene.root())?.set_sort_by_y(true);
    scene.add(Sprite::new(&art::solid(96, 96, GREEN).texture())).set_position(24.0, 25.0);
    screen.show(&mut scene).await?.is_all(ink(GREEN), EXACT)?;
    scene.node_mut(layer)?.set_scale(1.0, 1.125);
    let in_front = Picture::blank(GREEN).with_rect(Rect::new(0.0, 0.0, 16.0, 36.0), ink(RED));
    screen.show(&mut scene).await?.matches(&in_front, EXACT)
}

async fn a_layer_blends_and_fades_as_a_sprite_does(backend: Backend) -> Result<()> {
    let (mut screen, tiling) = (Screen::transparent(backend).await?, squares());
    let whole = tiling.picture(uvec2(112, 64), 1.0).texture();
    for (mode, x) in BLEND_MODES.into_iter().flat_map(|mode| [(mode, 3.0), (mode, 3.5)]) {
        let (mut tiles, mut sprite) = (Scene::new(), Scene::new());
        let groups = [&mut tiles, &mut sprite].map(|scene| {
            scene.put_rect(Rect::new(0.0, 0.0, 30.0, 48.0), GROUND);
            scene
                .add(Container)
                .set_position(x, 4.0)
                .set_blend_mode(mode)
                .set_alpha(0.7)
                .set_tint(Color::hex(0xffc080))
                .id()
        });
        tiles.add_to(groups[0], tiling.layer(Sampling::Linear)?)?;
        sprite
            .add_to(groups[1], Sprite::new(&whole))?
            .set_origin(0.0, 0.0)
            .set_position(-ORIGIN.x, -ORIGIN.y);
        let expected = screen.show(&mut sprite).await?;
        screen.show(&mut tiles).await?.matches(&expected, FILTERED).context(format!("{mode:?} at {x}"))?;
    }
    Ok(())
}

async fn layer_alpha_does_not_punch_through(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::transparent(backend).await?, Scene::new());
    scene.put_rect(Rect::new(-500.0, -500.0, 1000.0, 1000.0), GROUND);
    scene.add(squares().with_colors().layer(Sampling::Linear)?).set_alpha(0.5);
    scene.add(Tiling::random(grids()[4], vec![art::veil(8, 12)], 6).layer(Sampling::Linear)?).set_alpha(0.5);
    for zoom in [1.0, 1.7, 0.4] {
        scene.main_camera_mut().zoom = zoom;
        let picture = screen.show(&mut scene).await?;
        ensure!(picture.pixels().all(|(_, color)| color.w == 1.0), "the page shows through at zoom {zoom}");
        ensure!(picture.is_all(ink(GROUND), FILTERED).is_err(), "nothing shows at zoom {zoom}");
    }
    Ok(())
}

async fn a_tileset_can_change_or_be_drawn_by_a_camera(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    for zoom in [1.0, 1.5, 0.3] {
        let (sheet, target) = (art::solid(8, 8, RED).texture(), Texture::render_target(8, 8)?);
        for (texture, is_target) in [(&sheet, false), (&target, true)] {
            let (mut scene, tilesets) =
                (Scene::new(), Tilesets::new([Tileset::from_textures([texture.clone()])])?);
            let mut layer = TileLayer::from_rows(TileGrid::orthogonal(8.0, 8.0), &tilesets, &[[1]])?;
            layer.set_wraps(true, true)?;
            let painter = scene.add_camera(Camera::with_target(&target)?);
            scene.add(layer).set_hidden_from(painter, true);
            // The layer is itself drawn into a target, whose camera comes after the painter's and must wait for it.
            let (outer, _) = scene.pass_through(&Texture::render_target(SIDE, SIDE)?)?;
            scene.camera_mut(outer)?.zoom = zoom;
            for color in [GREEN, BLUE, MAGENTA] {
                scene.camera_mut(painter)?.background = color;
                sheet.update(0, 0, art::solid(8, 8, color).image())?;
                screen
                    .show(&mut scene)
                    .await?
                    .is_all(ink(color), ROUNDING)
                    .context(format!("zoom {zoom}, target {is_target}"))?;
            }
        }
    }
    Ok(())
}

async fn trimmed_turned_offset_and_fitted_tiles_lie_where_they_should(backend: Backend) -> Result<()> {
    let (mut screen, grid) = (Screen::new(backend, GROUND).await?, TileGrid::orthogonal(12.0, 16.0));
    let letter = art::letter_f();
    let mut packed = Tileset::from_textures([letter.padded(3, 1, 10, 12).packed(true, 3u32)?]);
    packed.offset = dvec2(-2.0, 3.0);
    let (mut stretched, mut contained) =
        (Tileset::from_textures([letter.texture()]), Tileset::from_textures([art::mosaic(3, 2).texture()]));
    (stretched.fit, contained.fit) = (TileFit::Stretch, TileFit::Contain);
    let tilesets = Tilesets::new([packed, stretched.with_first_id(50), contained])?;
    let mut scene = Scene::new();
    scene.add(TileLayer::from_rows(grid, &tilesets, &[[0, 1, 50], [51, 1 | Tile::FLIP_X, 0]])?);

    let at = |x, y, scale| DAffine2::from_scale_angle_translation(scale, 0.0, dvec2(x, y));
    let expected = Picture::blank(GROUND)
        .with_nearest(&letter, at(13.0, 8.0, DVec2::ONE))
        .with_nearest(&letter, at(24.0, 0.0, DVec2::splat(2.0)))
        .with_nearest(&art::mosaic(3, 2), at(0.0, 20.0, DVec2::splat(4.0)))
        .with_nearest(&letter, at(17.0, 24.0, dvec2(-1.0, 1.0)));
    screen.show(&mut scene).await?.matches(&expected, EXACT)
}

async fn hexagons_turn_by_sixths(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let dial =
        art::paint(40, 40, |x, y| if x > 25 && (18..22).contains(&y) { RED } else { Color::TRANSPARENT });
    let tilesets = Tilesets::new([Tileset::from_textures([dial.texture()])])?;
    let turns = [
        (Tile::DIAGONAL, 1.0),
        (Tile::THIRD_TURN, 2.0),
        (Tile::DIAGONAL | Tile::THIRD_TURN, 3.0),
        (Tile::DIAGONAL | Tile::FLIP_X, 4.0),
    ];
    for (bits, sixths) in turns {
        let mut scene = Scene::new();
        scene.add(TileLayer::from_rows(
            TileGrid::hexagonal(40.0, 40.0, 20.0, Stagger::default()),
            &tilesets,
            &[[1 | bits]],
        )?);
        let picture = screen.show(&mut scene).await?;
        let red: Vec<_> =
            picture.pixels().filter(|(_, color)| *color == ink(RED)).map(|(point, _)| point - 20.0).collect();
        let (found, wanted) = (
            red.iter().sum::<DVec2>() / red.len() as f64,
            DVec2::from_angle(sixths * std::f64::consts::FRAC_PI_3) * 13.0,
        );
        ensure!(found.abs_diff_eq(wanted, 0.5), "after {sixths} sixths the mark is at {found}");
    }
    Ok(())
}

async fn thousands_of_tiles_and_a_sheet_of_its_own_share_a_layer(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let color_of = |number: u32| Color::new(number as u8, (number >> 8) as u8 * 15, 77, 255);
    // 4,240 tiles that fit in a shared page, and then some in a sheet that is too wide for one.
    let sheets = [
        art::paint(160, 106, |x, y| color_of(y / 2 * 80 + x / 2)),
        art::paint(2100, 2, |x, _| color_of(x / 2)),
    ];
    let tilesets = sheets.iter().map(|sheet| Tileset::from_sheet(&sheet.texture(), GridLayout::new(2, 2)));
    let tilesets = Tilesets::new(tilesets.collect::<Result<Vec<_>, _>>()?)?;
    for count in [4240, 5290] {
        let number_at = |cell: IVec2| count - 1 - (cell.y * 24 + cell.x) as u32 * 7;
        let (mut scene, mut layer) =
            (Scene::new(), TileLayer::new(TileGrid::orthogonal(2.0, 2.0), &tilesets, 24, 24)?);
        layer.area().cells().try_for_each(|cell| layer.put(cell, number_at(cell) + 1))?;
        scene.add(layer);
        let expected =
            Picture::blank(GROUND).map(|point, _| ink(color_of(number_at(point.as_ivec2() / 2) % 4240)));
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("{count} tiles"))?;
    }
    Ok(())
}

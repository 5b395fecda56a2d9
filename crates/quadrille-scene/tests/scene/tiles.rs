use std::collections::HashMap;

use proptest::prelude::*;
use quadrille_scene::*;

use crate::support::*;

const SQUARES: TileGrid = TileGrid::orthogonal(10.0, 10.0);

fn tilesets() -> Tilesets {
    let mut tileset = Tileset::from_textures((0..5).map(|_| texture(10, 10)));
    tileset.set_property(1, "solid", true).unwrap().insert(9, &texture(10, 30));
    Tilesets::new([tileset]).unwrap()
}

fn layer<const WIDTH: usize>(rows: &[[u32; WIDTH]]) -> TileLayer {
    TileLayer::from_rows(SQUARES, &tilesets(), rows).unwrap()
}

fn ids(layer: &TileLayer) -> Vec<u32> {
    layer.block(layer.area()).unwrap().iter().map(|tile| tile.0).collect()
}

fn grids() -> Vec<TileGrid> {
    let staggers = [Axis::X, Axis::Y]
        .into_iter()
        .flat_map(|axis| [Parity::Even, Parity::Odd].map(|shifted| Stagger { axis, shifted }));
    let staggered = staggers.flat_map(|stagger| {
        [TileGrid::staggered(30.0, 14.0, stagger), TileGrid::hexagonal(26.0, 22.0, 9.0, stagger)]
    });
    staggered.chain([SQUARES, TileGrid::isometric(64.0, 31.0)]).collect()
}

#[test]
fn block_edits_do_what_they_say() {
    let mut tiles = layer(&[[1, 2, 3], [0, 1 | Tile::FLIP_X, 2]]);
    tiles.swap(tiles.area(), 1, 2).unwrap();
    assert_eq!(ids(&tiles), [2, 1, 3, 0, 2 | Tile::FLIP_X, 1]);
    tiles.replace(tiles.area(), 0, 5).unwrap();
    tiles.replace(CellRect::new(1, 1, 9, 9), 2, 0).unwrap();
    assert_eq!(ids(&tiles), [2, 1, 3, 5, 0, 1]);
    tiles.set_color((0, 0), Color::BLACK).unwrap();
    tiles.copy(CellRect::new(0, 0, 3, 1), (1, 0)).unwrap();
    assert_eq!((ids(&tiles), tiles.color((1, 0))), (vec![2, 2, 1, 5, 0, 1], Color::BLACK));
    tiles.fill(CellRect::new(-5, 1, 7, 4), 4).unwrap();
    tiles.resize(2, 3).unwrap();
    assert_eq!(ids(&tiles), [2, 2, 4, 4, 0, 0]);
    tiles.resize(3, 1).unwrap();
    assert_eq!((ids(&tiles), tiles.color((1, 0))), (vec![2, 2, 0], Color::BLACK));
}

#[test]
fn random_edits_follow_their_weights_and_seeds() {
    let mut tiles = TileLayer::new(SQUARES, &tilesets(), 100, 100).unwrap();
    tiles.randomize(tiles.area(), &[(1, 3.0), (2, 0.0), (0, 1.0), (3, 0.0)], 7).unwrap();
    let (first, mut again) = (ids(&tiles), tiles.clone());
    let count = |ids: &[u32], id| ids.iter().filter(|&&other| other == id).count();
    assert!((7300..7700).contains(&count(&first, 1)) && count(&first, 1) + count(&first, 0) == 10_000);
    [&mut tiles, &mut again].into_iter().for_each(|layer| layer.shuffle(layer.area(), 3).unwrap());
    assert!(ids(&tiles) == ids(&again) && ids(&tiles) != first && count(&ids(&tiles), 1) == count(&first, 1));
}

#[test]
fn a_refused_edit_names_its_cause_and_changes_nothing() {
    let mut tiles = layer(&[[1, 2]]);
    assert_eq!(tiles.put((0, 0), 7), Err(SceneError::UnknownTile(7)));
    assert_eq!(tiles.put((2, 0), 1), Err(SceneError::NoSuchCell(ivec2(2, 0))));
    assert_eq!(tiles.put_block(tiles.area(), &[3, 99]), Err(SceneError::UnknownTile(99)));
    assert!(tiles.put_block(tiles.area(), &[3]).is_err() && tiles.swap(tiles.area(), 1, 99).is_err());
    assert!(tiles.randomize(tiles.area(), &[(3, f64::NAN)], 0).is_err());
    assert_eq!(tiles.resize(1 << 20, 1 << 20), Err(SceneError::LayerSize(UVec2::splat(1 << 20))));
    assert_eq!(ids(&tiles), [1, 2]);

    // A tall tile that was refused must not widen the bounds, and must when it is put after all.
    let (area, reach) = (tiles.area(), tiles.reach_of(tiles.area()));
    assert!(tiles.put_block(area, &[10, 99]).is_err() && tiles.swap(area, 99, 10).is_err());
    assert!(tiles.randomize(area, &[(10, 0.0)], 0).is_err());
    assert_eq!(tiles.reach_of(area), reach);
    tiles.put((0, 0), 10).unwrap();
    assert_eq!(tiles.reach_of(area), Some(Rect::new(0.0, -20.0, 20.0, 30.0)));

    let mut endless = TileLayer::infinite(SQUARES, &tilesets()).unwrap();
    let everything = CellRect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX);
    assert!(endless.fill(everything, 1).is_err() && endless.set_wraps(true, false).is_err());
    assert!(endless.put((i32::MAX, 0), 1).is_err() && endless.fill(everything, 0).is_ok());
    assert!(TileLayer::infinite(TileGrid::orthogonal(f64::NAN, 1.0), &tilesets()).is_err());
}

#[test]
fn ids_follow_first_ids_and_later_tilesets_win() {
    let sized = |width| Tileset::from_textures((0..4).map(|_| texture(width, 1)));
    let all = Tilesets::new([sized(1).with_first_id(100), sized(2), sized(3).with_first_id(102)]).unwrap();
    let width = |id: u32| all.get(id).map(|art| art.texture.pixel_size().x);
    assert_eq!([99, 100, 102, 104, 107, 108].map(width), [None, Some(1), Some(3), Some(2), Some(2), None]);
    let tiles = layer(&[[2, 1, 10]]);
    assert_eq!(
        [0, 1, 2, 3].map(|x| tiles.property((x, 0), "solid").and_then(Property::as_bool)),
        [Some(true), None, None, None]
    );
}

#[test]
fn quarter_turns_compose_with_flips() {
    for tile in (0..8).map(|flips| Tile(1 | flips << 29)) {
        let expected = glam::DMat2::from_cols(DVec2::Y, DVec2::NEG_X) * tile.linear(false);
        assert_eq!(tile.turned(1).linear(false), expected);
        assert_eq!(tile.turned(-1).turned(5), tile);
    }
}

#[test]
fn a_wrapping_layer_names_cells_modulo_its_size() {
    let mut tiles = layer(&[[1, 2, 3]]);
    tiles.set_wraps(true, false).unwrap();
    tiles.put((-2, 0), 5).unwrap();
    assert_eq!([(4, 0), (-1, 0), (0, 1)].map(|cell| tiles.get(cell).0), [5, 3, 0]);
}

#[test]
fn conversions_rays_bounds_and_picking_follow_the_node() {
    let mut scene = scene();
    let node = scene.add(layer(&[[0, 0, 2], [0, 10, 0]])).set_position(100.0, 50.0).set_scale(2.0, 2.0).id();
    let tiles = scene.node(node).unwrap();
    assert_eq!(tiles.cell_at(dvec2(99.0, 75.0)), ivec2(-1, 1));
    assert_near(tiles.cell_center((2, 0)), 150.0, 60.0);
    assert_rect(tiles.bounds(), [100.0, 10.0, 60.0, 80.0]);
    let hits: Vec<_> = tiles.tiles_along(dvec2(-1e9, 55.0), dvec2(1e9, 55.0)).collect();
    assert!(
        matches!(hits[..], [TileHit { cell: IVec2 { x: 2, y: 0 }, tile: Tile(2), normal: DVec2::NEG_X, .. }]),
        "{hits:?}"
    );
    assert_near(hits[0].point, 140.0, 55.0);
    assert_eq!(tiles.tiles_along(DVec2::NAN, DVec2::ZERO).count(), 0);
    // The tall tile stands two cells above its own.
    assert_eq!([(130.0, 35.0), (110.0, 60.0)].map(|(x, y)| pick(&mut scene, x, y)), [Some(node.any()), None]);
}

#[test]
fn a_ray_along_a_wrapping_layer_finds_each_repeat_or_gives_up() {
    let mut tiles = layer(&[[1, 0, 0, 0, 0, 0, 0], [0; 7]]);
    tiles.set_wraps(true, false).unwrap();
    let along = |y| tiles.tiles_along(dvec2(15.0, y), dvec2(1e12, y)).map(|hit| hit.cell.x);
    assert!(along(5.0).take(50).eq((1..=50).map(|repeat| repeat * 7)));
    assert_eq!(along(15.0).next(), None);
}

#[test]
fn a_copy_may_overlap_its_source_either_way() {
    for (from, to, expected) in [(0, 1, [1, 1, 2, 3]), (1, 0, [2, 3, 4, 4])] {
        let mut tiles = layer(&[[1], [2], [3], [4]]);
        tiles.copy(CellRect::new(0, from, 1, 3), (0, to)).unwrap();
        assert_eq!(ids(&tiles), expected);
    }
}

#[test]
fn picking_follows_sorted_rows() {
    let (mut scene, mut tiles) = (scene(), layer(&[[0], [0], [10]]));
    tiles.set_sorts_rows(true);
    let (wall, root) = (scene.add(tiles).id(), scene.root());
    edit(&mut scene, root).set_sort_by_y(true);
    let walker = sprite(&mut scene, 5.0, 24.0);
    assert_eq!(pick(&mut scene, 5.0, 23.0), Some(wall.any()));
    edit(&mut scene, walker).translate(0.0, 2.0);
    assert_eq!(pick(&mut scene, 5.0, 23.0), Some(walker.any()));
}

#[test]
fn parallax_rests_when_the_view_is_centred_on_the_origin() {
    let mut scene = scene();
    let node = sprite(&mut scene, 0.0, 0.0);
    edit(&mut scene, node).set_parallax(0.25, 0.5);
    scene.main_camera_mut().zoom = 2.0;
    for (center, shown) in [(DVec2::ZERO, dvec2(400.0, 300.0)), (dvec2(400.0, -100.0), dvec2(200.0, 400.0))] {
        scene.main_camera_mut().center_on(center);
        assert_eq!(scene.pick(shown), Some(node.any()));
    }
}

proptest! {
    #[test]
    fn a_point_lies_in_the_cell_that_is_found_for_it(x in -500.0..500.0, y in -500.0..500.0) {
        for grid in grids() {
            let (point, cell) = (dvec2(x, y), grid.cell_at(dvec2(x, y)));
            let mut sides = grid.cell_corners(cell).zip(grid.cell_corners(cell).cycle().skip(1));
            prop_assert!(sides.all(|(from, to)| (to - from).perp_dot(point - from) > -1e-9), "{:?}", grid);
        }
    }

    #[test]
    fn a_ray_visits_every_cell_under_it_in_order(ends in prop::array::uniform4(-150.0..150.0)) {
        let (from, to) = (dvec2(ends[0], ends[1]), dvec2(ends[2], ends[3]));
        for grid in grids() {
            let mut tiles = TileLayer::from_rows(grid, &tilesets(), &[[1; 2]; 2]).unwrap();
            tiles.set_wraps(true, true).unwrap();
            let hits: Vec<_> = tiles.tiles_along(from, to).collect();
            for fraction in (0..50).map(|step| (f64::from(step) + 0.5) / 50.0) {
                let last = hits.iter().rfind(|hit| hit.fraction <= fraction).unwrap();
                prop_assert_eq!(last.cell, grid.cell_at(from.lerp(to, fraction)), "{:?}", grid);
            }
        }
    }

    /// Long enough for emptied chunks to be freed.
    #[test]
    fn an_infinite_layer_agrees_with_a_map(edits in prop::collection::vec((-20..20, -20..20, 0..3u32), 0..1500)) {
        let (mut tiles, mut model) = (TileLayer::infinite(SQUARES, &tilesets()).unwrap(), HashMap::new());
        for (x, y, id) in edits {
            let cell = ivec2(x, y) * 31;
            for id in [1, id / 2 * 2] {
                tiles.put(cell, id).unwrap();
                model.insert(cell, id);
            }
        }
        prop_assert!(model.iter().all(|(&cell, &id)| tiles.get(cell) == Tile(id) && (id == 0 || tiles.area().contains(cell))));
    }
}

use quadrille_render::shader::ShaderId;
use quadrille_scene::*;

use crate::{Rig, square};

const SQUARES: TileGrid = TileGrid::orthogonal(16.0, 16.0);
const DIAMONDS: TileGrid = TileGrid::isometric(64.0, 32.0);

/// Adds a full layer, and looks at the middle of it.
fn add_layer(rig: &mut Rig, grid: TileGrid, side: u32) -> NodeId<TileLayer> {
    let tile = || square(grid.cell.x as u32);
    let mut tileset = Tileset::from_textures([tile(), tile(), tile()]);
    tileset.animate(2, [(0, 0.5), (1, 0.5)]).unwrap();
    let mut layer = TileLayer::new(grid, &Tilesets::new([tileset]).unwrap(), side, side).unwrap();
    layer.fill(layer.area(), 1).unwrap();
    rig.scene.main_camera_mut().scroll =
        grid.cell_box(IVec2::splat(side as i32 / 2)).min - dvec2(640.0, 360.0);
    rig.scene.add(layer).id()
}

/// Each route, by a grid, a zoom and a fraction of a pixel.
const ROUTES: [(TileGrid, f64, f64); 6] = [
    (SQUARES, 1.0, 0.0),
    (SQUARES, 1.0, 0.5),
    (SQUARES, 0.1, 0.0),
    (DIAMONDS, 1.0, 0.0),
    (DIAMONDS, 1.0, 0.5),
    (DIAMONDS, 0.3, 0.0),
];

fn on_each_route(side: u32, test: impl Fn(&mut Rig, NodeId<TileLayer>)) {
    for (grid, zoom, fraction) in ROUTES {
        println!("{grid:?} at zoom {zoom}, {fraction} of a pixel along");
        let mut rig = Rig::new();
        let layer = add_layer(&mut rig, grid, side);
        let camera = rig.scene.main_camera_mut();
        (camera.zoom, camera.scroll) = (zoom, camera.scroll + fraction);
        test(&mut rig, layer);
    }
}

#[test]
fn a_layer_at_rest_is_one_draw_and_no_upload() {
    on_each_route(512, |rig, _| {
        rig.frame();
        rig.frame();
        let stats = rig.frame();
        assert_eq!(
            (stats.draws, stats.passes, stats.created, stats.upload_bytes),
            (1, 1, 0, 0),
            "{}",
            rig.printed()
        );
    });
}

#[test]
fn squares_on_whole_pixels_are_one_quad_whatever_the_size_of_the_map() {
    let [small, large] = [128, 2048].map(|side| {
        let mut rig = Rig::new();
        add_layer(&mut rig, SQUARES, side);
        let stats = rig.frame();
        assert_eq!(rig.draws(), [(ShaderId::TileLookup, 1)]);
        stats
    });
    assert_eq!(small, large);
}

#[test]
fn an_edit_uploads_little_and_one_out_of_view_nothing() {
    on_each_route(2048, |rig, layer| {
        // The first use of a tile uploads its pixels.
        rig.scene.node_mut(layer).unwrap().cells_mut().put((0, 0), 2).unwrap();
        rig.frame();
        rig.frame();
        let mut put = |cell: IVec2| {
            rig.scene.node_mut(layer).unwrap().cells_mut().put(cell, 2).unwrap();
            (rig.frame(), rig.frame())
        };
        let (stats, _) = put(ivec2(1024, 1024));
        assert!(stats.upload_bytes > 0 && stats.upload_bytes < 16_000 && stats.created <= 3, "{stats:?}");
        let (stats, _) = put(ivec2(3, 3));
        assert_eq!((stats.upload_bytes, stats.passes), (0, 1));
    });
}

#[test]
fn an_edit_to_a_texture_of_cells_uploads_four_bytes() {
    let mut rig = Rig::new();
    let layer = add_layer(&mut rig, SQUARES, 256);
    rig.scene.node_mut(layer).unwrap().cells_mut().put((0, 0), 2).unwrap();
    rig.frame();
    rig.scene.node_mut(layer).unwrap().cells_mut().put((128, 128), 2).unwrap();
    assert_eq!(rig.frame().upload_bytes, 4);
}

#[test]
fn animation_costs_something_only_when_a_frame_changes() {
    on_each_route(512, |rig, layer| {
        rig.scene.node_mut(layer).unwrap().cells_mut().put((256, 256), 3).unwrap();
        rig.frame();
        let mut uploads_at = |time| {
            rig.scene.set_time(time);
            rig.frame().upload_bytes
        };
        uploads_at(0.1);
        assert_eq!(uploads_at(0.4), 0);
        assert!((1..16_000).contains(&uploads_at(0.6)));
    });
}

#[test]
fn scrolling_seldom_leaves_the_main_pass() {
    on_each_route(2048, |rig, _| {
        rig.frame();
        let mut painted = 0;
        for _ in 0..200 {
            let camera = rig.scene.main_camera_mut();
            camera.scroll += dvec2(2.0, 1.0) / camera.zoom;
            painted += u32::from(rig.frame().passes > 1);
        }
        assert!(painted <= 8, "it painted in {painted} frames");
    });
}

#[test]
fn the_screen_bounds_the_cost_of_any_zoom() {
    for grid in [SQUARES, DIAMONDS] {
        let mut rig = Rig::new();
        (rig.surface.width, rig.surface.height) = (96, 64);
        let layer = add_layer(&mut rig, grid, 2);
        rig.scene.node_mut(layer).unwrap().cells_mut().set_wraps(true, true).unwrap();
        for zoom in [1e9, 40.0, 1e-3, 1e-6, 1e-300, 0.0, f64::NAN, -1.0] {
            rig.scene.main_camera_mut().zoom = zoom;
            let stats = rig.frame();
            assert!(stats.gpu_bytes < 200_000_000, "{stats:?} at zoom {zoom}");
        }
        assert_eq!(rig.planner.take_error(), None);
    }
}

#[test]
fn a_layer_that_goes_gives_back_all_that_it_held() {
    on_each_route(256, |rig, layer| {
        let held = rig.frame().gpu_bytes;
        rig.scene.destroy(layer).unwrap();
        let left = (0..12).map(|_| rig.frame().gpu_bytes).last().unwrap();
        assert!(held > 200_000 && left < 100_000, "{left} of {held} bytes are left");
    });
}

#[test]
fn two_cameras_both_see_an_edit() {
    let mut rig = Rig::new();
    let layer = add_layer(&mut rig, SQUARES, 256);
    let second = rig.scene.add_camera(rig.scene.main_camera().clone());
    rig.scene.node_mut(layer).unwrap().cells_mut().put((0, 0), 2).unwrap();
    rig.frame();
    rig.scene.camera_mut(second).unwrap().visible = false;
    for x in [129, 135] {
        rig.scene.node_mut(layer).unwrap().cells_mut().put((x, 130), 2).unwrap();
        rig.frame();
    }
    rig.scene.camera_mut(second).unwrap().visible = true;
    rig.frame();
    // It missed an edit, so it takes the whole of that chunk.
    assert!(rig.printed().contains(": 32x"), "{}", rig.printed());
}

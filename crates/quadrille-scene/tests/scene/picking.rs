use std::f64::consts::FRAC_PI_4;

use quadrille_scene::*;

use crate::support::*;

/// The columns of the screen in which anything is picked, along the row at `y`.
fn columns_hit(scene: &mut Scene, y: f64) -> std::ops::Range<i32> {
    let hits: Vec<i32> = (0..800).filter(|&x| pick(scene, f64::from(x) + 0.5, y).is_some()).collect();
    hits.first().zip(hits.last()).map_or(0..0, |(&first, &last)| first..last + 1)
}

#[test]
fn the_topmost_drawn_node_is_picked() {
    let mut scene = scene();
    let [a, b, c] = [100.0, 102.0, 101.0].map(|y| sprite(&mut scene, 100.0, y));
    let (root, layer) = (scene.root(), scene.add(Container).set_depth(9.0).id());
    let mut after = |change: &dyn Fn(&mut Scene)| {
        change(&mut scene);
        pick(&mut scene, 100.0, 100.0).unwrap()
    };
    assert_eq!(after(&|_| {}), c);
    assert_eq!(after(&|scene| _ = edit(scene, root).set_sort_by_y(true)), b);
    assert_eq!(after(&|scene| _ = edit(scene, a).set_depth(1.0)), a);
    assert_eq!(after(&|scene| _ = edit(scene, c).set_layer(layer)), c);
    assert_eq!(after(&|scene| _ = edit(scene, c).set_alpha(0.0)), a);
    assert_eq!(after(&|scene| _ = edit(scene, a).set_visible(false)), b);
    edit(&mut scene, root).set_alpha(0.0);
    assert_eq!(pick(&mut scene, 100.0, 100.0), None);
}

#[test]
fn a_turned_sprite_is_picked_by_its_outline() {
    let mut scene = scene();
    let node = sprite(&mut scene, 100.0, 100.0);
    edit(&mut scene, node).set_rotation(FRAC_PI_4);
    assert_eq!(pick(&mut scene, 106.0, 106.0), Some(node.any()));
    assert_eq!(pick(&mut scene, 106.0, 94.0), None);
}

#[test]
fn what_is_trimmed_or_cropped_away_is_not_picked() {
    let mut scene = scene();
    let layout = FrameLayout {
        trim_offset: uvec2(4, 0),
        original_size: Some(uvec2(40, 10)),
        ..PixelRect::new(0, 0, 20, 10).into()
    };
    let art = texture(20, 10).frame(layout).unwrap();
    let node = scene.add(Sprite::new(&art)).set_origin(0.0, 0.0).set_position(100.0, 0.0).id();
    assert_eq!(columns_hit(&mut scene, 5.0), 104..124);
    edit(&mut scene, node).set_flip(true, false);
    assert_eq!(columns_hit(&mut scene, 5.0), 116..136);
    edit(&mut scene, node).set_crop(Rect::new(0.0, 0.0, 10.0, 10.0));
    assert_eq!(columns_hit(&mut scene, 5.0), 130..136);
    edit(&mut scene, node).set_crop(Rect::new(30.0, 0.0, 10.0, 10.0));
    assert_eq!(columns_hit(&mut scene, 5.0), 0..0);
}

#[test]
fn scroll_factors_multiply_and_zoom_still_applies() {
    let mut scene = scene();
    let far = scene.add(Container).set_scroll_factor(0.5, 1.0).id();
    let node = sprite_in(&mut scene, far, 400.0, 300.0);
    edit(&mut scene, node).set_scroll_factor(0.5, 1.0);
    scene.main_camera_mut().scroll.x = 400.0;
    assert_eq!(columns_hit(&mut scene, 300.0), 290..310);
    scene.main_camera_mut().zoom = 2.0;
    assert_eq!(columns_hit(&mut scene, 300.0), 180..220);
}

#[test]
fn a_stamp_keeps_its_place_in_the_viewport() {
    let mut scene = scene();
    scene.add(Stamp::new(&texture(20, 10))).set_position(30.0, 30.0);
    let camera = scene.main_camera_mut();
    camera.viewport = Some(Rect::new(100.0, 0.0, 400.0, 400.0));
    (camera.scroll, camera.zoom, camera.rotation) = (dvec2(500.0, 500.0), 3.0, 1.0);
    assert_eq!(columns_hit(&mut scene, 30.0), 120..140);
}

#[test]
fn later_cameras_are_asked_first() {
    let mut scene = scene();
    let (below, inset) = (sprite(&mut scene, 650.0, 50.0), sprite(&mut scene, 50.0, 50.0));
    let minimap = scene.add_camera(Camera::with_viewport(Rect::new(600.0, 0.0, 100.0, 100.0)));
    assert_eq!(pick(&mut scene, 650.0, 50.0), Some(inset.any()));
    assert_eq!(scene.pick_with(minimap, dvec2(1250.0, 50.0)), Ok(None));
    edit(&mut scene, inset).set_hidden_from(minimap, true);
    assert_eq!(pick(&mut scene, 650.0, 50.0), Some(below.any()));
    edit(&mut scene, inset).set_hidden_from(minimap, false);
    scene.camera_mut(minimap).unwrap().visible = false;
    assert_eq!(pick(&mut scene, 650.0, 50.0), Some(below.any()));
}

#[test]
fn a_batch_is_picked_over_its_members() {
    let mut scene = scene();
    let mut batch = SpriteBatch::new([texture(20, 10)]);
    for (x, frame, color) in [
        (0.0, 0, Color::WHITE),
        (5.0, 0, Color::WHITE),
        (50.0, 1, Color::WHITE),
        (70.0, 0, Color::TRANSPARENT),
    ] {
        batch.push(BatchMember { position: vec2(x, 0.0), frame, color, ..Default::default() }).unwrap();
    }
    assert_eq!([-8.0, 0.0].map(|x| batch.member_at(dvec2(x, 0.0))), [Some(0), Some(1)]);
    scene.add(batch).set_position(100.0, 100.0).set_scale(2.0, 2.0);
    assert_eq!(columns_hit(&mut scene, 100.0), 80..130);
}

#[test]
fn picking_is_as_sharp_ten_million_units_out() {
    let mut scene = scene();
    sprite(&mut scene, 1e7 + 100.0, 1e7);
    scene.main_camera_mut().scroll = DVec2::splat(1e7);
    assert_eq!(columns_hit(&mut scene, 1.0), 90..110);
}

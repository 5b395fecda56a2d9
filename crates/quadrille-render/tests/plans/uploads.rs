use quadrille_scene::{BatchMember, Camera, Color, Container, Rect, SpriteBatch, Vec2};

use crate::{Rig, blank, square};

#[test]
fn an_unchanged_scene_uploads_and_creates_nothing() {
    let mut rig = Rig::new();
    rig.scatter(50_000, 2.0, &[square(8)]);
    rig.scene.add_camera(Camera::with_viewport(Rect::new(0.0, 0.0, 200.0, 100.0)));
    rig.frame();
    let stats = rig.frame();
    assert_eq!((stats.upload_bytes, stats.created, stats.draws), (0, 0, 2));
}

#[test]
fn moving_uploads_eight_bytes_a_sprite() {
    let mut rig = Rig::new();
    let sprites = rig.scatter(100_000, 1.0, &[square(8)]);
    rig.frame();
    rig.nudge(sprites.iter().copied());
    let stats = rig.frame();
    assert_eq!((stats.upload_bytes, stats.created, stats.draws), (800_000, 0, 1));

    rig.nudge([sprites[0], sprites[99_000]]);
    assert_eq!(rig.frame().upload_bytes, 2048);
    rig.scene.node_mut(sprites[5]).unwrap().set_tint(Color::BLACK);
    assert_eq!(rig.frame().upload_bytes, 2048);
}

#[test]
fn moving_a_camera_or_a_large_container_rewrites_nothing() {
    let mut rig = Rig::new();
    let group = rig.scene.add(Container).id();
    for sprite in rig.scatter(20_000, 0.5, &[square(8)]) {
        rig.scene.attach(group, sprite).unwrap();
    }
    rig.frame();
    for _ in 0..100 {
        rig.scene.main_camera_mut().scroll.x -= 4.0;
        rig.scene.node_mut(group).unwrap().translate(1.0, 2.0).set_alpha(0.5);
        assert_eq!(rig.frame().upload_bytes, 32);
    }
}

#[test]
fn a_large_world_costs_only_what_is_near_the_view() {
    let mut rig = Rig::new();
    let sprites = rig.scatter(200_000, 10.0, &[square(16)]);
    rig.scene.main_camera_mut().scroll.y = 2000.0;
    rig.frame();
    for _ in 0..100 {
        rig.nudge(sprites.iter().copied().step_by(100));
        rig.scene.main_camera_mut().scroll.x += 60.0;
        let stats = rig.frame();
        assert!((1900..4000).contains(&stats.quads), "{stats:?}");
        assert!(stats.upload_bytes < 256_000 && stats.draws == 1, "{stats:?}");
    }
}

#[test]
fn sprites_that_leave_the_view_stop_being_drawn() {
    let mut rig = Rig::new();
    let sprites = rig.scatter(1000, 1.0, &[square(8)]);
    assert_eq!(rig.frame().quads, 1000);
    for &sprite in &sprites[..600] {
        rig.scene.node_mut(sprite).unwrap().translate(5000.0, 0.0);
    }
    assert_eq!(rig.frame().quads, 400);
    rig.scene.main_camera_mut().scroll.x = 5000.0;
    assert_eq!(rig.frame().quads, 600);
    rig.scene.main_camera_mut().zoom = 20.0;
    assert!(rig.frame().quads < 20);
}

#[test]
fn a_sorted_crowd_with_turnover_is_one_draw_that_creates_nothing() {
    let (mut rig, textures) = (Rig::new(), [square(8)]);
    rig.scene.node_mut(rig.scene.root()).unwrap().set_sort_by_y(true);
    let mut sprites = rig.scatter(20_000, 1.0, &textures);
    rig.frame();
    for _ in 0..5 {
        sprites.drain(..200).for_each(|sprite| rig.scene.destroy(sprite).unwrap());
        sprites.extend(rig.scatter(200, 1.0, &textures));
        rig.nudge(sprites.iter().copied());
        let stats = rig.frame();
        assert_eq!((stats.draws, stats.quads, stats.created), (1, 20_000, 0));
    }
}

#[test]
fn picking_between_edits_costs_the_frame_nothing() {
    let mut rig = Rig::new();
    let sprites = rig.scatter(1000, 1.0, &[square(8)]);
    rig.frame();
    rig.nudge([sprites[1]]);
    rig.scene.pick(quadrille_scene::dvec2(5.0, 5.0));
    rig.nudge([sprites[2]]);
    assert_eq!(rig.frame().upload_bytes, 1024);
}

#[test]
fn a_batch_uploads_only_the_arrays_and_ranges_that_were_edited() {
    let mut rig = Rig::new();
    let mut batch = SpriteBatch::new([square(8)]);
    batch.resize(100_000).unwrap();
    let batch = rig.scene.add(batch).id();
    rig.frame();
    let mut bytes_after = |edit: &dyn Fn(&mut SpriteBatch)| {
        edit(rig.scene.node_mut(batch).unwrap().batch_mut());
        rig.frame().upload_bytes
    };
    assert_eq!(bytes_after(&|batch| batch.positions_mut(..).unwrap().fill(Vec2::ONE)), 800_000);
    assert_eq!(bytes_after(&|batch| batch.colors_mut(7..9).unwrap().fill(Color::BLACK)), 2048);
    assert!(bytes_after(&|batch| _ = batch.push(BatchMember::default())) <= 2048);
    assert_eq!(bytes_after(&|_| ()), 0);
}

#[test]
fn updating_a_texture_uploads_only_those_pixels() {
    let (mut rig, texture) = (Rig::new(), square(256));
    rig.scatter(1, 1.0, std::slice::from_ref(&texture));
    rig.frame();
    texture.update(10, 20, blank(4, 3)).unwrap();
    assert_eq!(rig.frame().upload_bytes, 4 * 3 * 4);
}

#[test]
fn a_batch_that_is_restored_from_a_copy_is_uploaded_whole() {
    let (mut rig, mut saved) = (Rig::new(), SpriteBatch::new([square(8)]));
    saved.resize(1000).unwrap();
    let batch = rig.scene.add(saved).id();
    rig.frame();
    let saved = rig.scene.node(batch).unwrap().batch().clone();
    rig.scene.node_mut(batch).unwrap().batch_mut().positions_mut(..).unwrap().fill(Vec2::ONE);
    rig.frame();
    let mut node = rig.scene.node_mut(batch).unwrap();
    *node.batch_mut() = saved;
    node.batch_mut().positions_mut(..1).unwrap().fill(Vec2::ONE);
    assert_eq!(rig.frame().upload_bytes, 40_000);
}

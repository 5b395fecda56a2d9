use quadrille_scene::*;

use crate::animation::Player;
use crate::support::*;

#[test]
fn each_stage_has_its_own_nodes_cameras_and_clock() {
    let mut scene = scene();
    let (game, menu) = (scene.shown(), scene.add_stage());
    let (hero, button) = (sprite(&mut scene, 9.0, 9.0), sprite_in(&mut scene, menu.root(), 9.0, 9.0));
    scene.main_camera_mut().zoom = 2.0;
    scene.advance(5.0);
    assert_eq!(drawn(&mut scene), [hero]);

    scene.show(menu).unwrap();
    assert_eq!(pick(&mut scene, 9.0, 9.0), Some(button.any()));
    assert_eq!((scene.clock().time(), scene.main_camera().zoom), (0.0, 1.0));
    scene.attach(menu.root(), hero).unwrap();
    assert_eq!(drawn(&mut scene), [button, hero]);
    scene.show(game).unwrap();
    assert_eq!((drawn(&mut scene), scene.clock().time()), (vec![], 5.0));
}

#[test]
fn removing_a_stage_makes_its_handles_stale() {
    let mut scene = scene();
    let (first, camera, node) = (scene.shown(), scene.main_camera_id(), sprite(&mut scene, 0.0, 0.0));
    assert!(matches!(scene.remove_stage(first), Err(SceneError::Permanent(_))));
    let second = scene.add_stage();
    scene.show(second).unwrap();
    scene.remove_stage(first).unwrap();
    assert_eq!((scene.shown(), scene.contains(node), scene.node_count()), (second, false, 1));
    assert_eq!(scene.camera(camera).err(), Some(SceneError::StaleCamera));
    assert_eq!(scene.show(first), Err(SceneError::StaleStage));
}

#[test]
fn animations_wait_while_another_stage_is_shown() {
    let mut player = Player::new(Playback::LOOP);
    let (game, menu) = (player.scene.shown(), player.scene.add_stage());
    player.film(1);
    player.scene.show(menu).unwrap();
    assert_eq!(player.film(4), "2222");
    player.scene.show(game).unwrap();
    assert_eq!(player.film(4), "2312");
}

#[test]
fn an_animation_carries_on_when_its_node_leaves_a_stage_that_is_removed() {
    let mut player = Player::new(Playback::LOOP);
    player.film(1);
    let scene = &mut player.scene;
    let (old, new) = (scene.shown(), scene.add_stage());
    scene.show(new).unwrap();
    scene.attach(new.root(), player.node).unwrap();
    scene.remove_stage(old).unwrap();
    assert_eq!(player.film(4), "2312");
}

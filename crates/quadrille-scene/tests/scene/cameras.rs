use std::f64::consts::{FRAC_PI_2, TAU};

use quadrille_scene::*;

use crate::support::*;

/// Lets time pass, draws a frame, and returns the middle of the view.
fn frame(scene: &mut Scene, seconds: f64) -> DVec2 {
    scene.advance(seconds);
    scene.display();
    scene.main_camera().center()
}

/// A scene whose camera has settled on a node at the world's zero.
fn following(options: impl FnOnce(Follow) -> Follow) -> (Scene, NodeId<Sprite>) {
    let mut scene = scene();
    let target = sprite(&mut scene, 0.0, 0.0);
    scene.main_camera_mut().follow = Some(options(Follow::new(target)));
    frame(&mut scene, 0.0);
    (scene, target)
}

#[test]
fn zoom_and_rotation_are_about_the_origin_of_the_viewport() {
    let mut camera = Camera::with_viewport(Rect::new(100.0, 0.0, 200.0, 100.0));
    (camera.scroll, camera.zoom, camera.rotation) = (dvec2(1000.0, 0.0), 2.0, FRAC_PI_2);
    assert_near(camera.world_to_screen(dvec2(1110.0, 50.0)), 200.0, 70.0);
    assert_near(camera.screen_to_world(dvec2(200.0, 70.0)), 1110.0, 50.0);
    assert_rect(Some(camera.visible_world()), [1075.0, 0.0, 50.0, 100.0]);

    (camera.origin, camera.stretch) = (DVec2::ZERO, dvec2(1.0, 3.0));
    assert_near(camera.world_to_screen(dvec2(1000.0, 1.0)), 94.0, 0.0);
    camera.center_on(dvec2(7.0, 8.0));
    assert_near(camera.world_to_screen(dvec2(7.0, 8.0)), 200.0, 50.0);
}

#[test]
fn centring_works_before_the_size_of_the_surface_is_known() {
    let mut scene = Scene::new();
    scene.main_camera_mut().center_on(dvec2(50.0, 60.0));
    scene.set_view_size(800.0, 600.0);
    assert_near(scene.main_camera().world_to_screen(dvec2(50.0, 60.0)), 400.0, 300.0);
}

#[test]
fn bounds_hold_the_view_or_centre_it() {
    let (mut scene, target) = following(|follow| follow);
    scene.main_camera_mut().bounds = Some(Rect::new(0.0, 0.0, 2000.0, 400.0));
    assert_near(frame(&mut scene, 0.1), 400.0, 200.0);
    scene.main_camera_mut().zoom = 2.0;
    edit(&mut scene, target).set_position(5000.0, 0.0);
    assert_near(frame(&mut scene, 0.1), 1800.0, 150.0);
}

#[test]
fn following_is_the_same_at_any_frame_rate() {
    for rate in [10, 60, 144] {
        let (mut scene, target) = following(|follow| Follow { lerp: dvec2(0.02, 0.0), ..follow });
        edit(&mut scene, target).set_position(100.0, 100.0);
        for _ in 0..rate {
            frame(&mut scene, 1.0 / f64::from(rate));
        }
        assert_near(scene.main_camera().center(), 100.0 * (1.0 - 0.98_f64.powi(60)), 300.0);
    }
}

#[test]
fn the_target_moves_freely_in_the_dead_zone() {
    let (mut scene, target) =
        following(|follow| Follow { dead_zone: dvec2(100.0, 40.0), offset: dvec2(0.0, -5.0), ..follow });
    for (x, y, center_x, center_y) in
        [(49.0, 19.0, 0.0, -5.0), (80.0, -30.0, 30.0, -15.0), (0.0, 0.0, 30.0, -15.0)]
    {
        edit(&mut scene, target).set_position(x, y);
        assert_near(frame(&mut scene, 0.1), center_x, center_y);
    }
    scene.destroy(target).unwrap();
    sprite(&mut scene, 900.0, 900.0);
    assert_near(frame(&mut scene, 0.1), 30.0, -15.0);
}

#[test]
fn following_waits_for_a_pan() {
    let (mut scene, _) = following(|follow| follow);
    scene.main_camera_mut().pan_to(dvec2(100.0, 200.0), 1.0, Ease::In(Curve::Quad));
    assert_near(frame(&mut scene, 0.5), 25.0, 50.0);
    assert_near(frame(&mut scene, 0.6), 0.0, 0.0);
}

#[test]
fn effects_end_once_and_replay_with_the_clock() {
    let mut scene = scene();
    let id = scene.main_camera_id();
    let camera = scene.main_camera_mut();
    camera.zoom_to(3.0, 1.0, Ease::Linear);
    camera.rotate_shortest_to(TAU - 1.0, 2.0, Ease::Linear);
    let mut at = |time| {
        scene.set_time(time);
        (dvec2(scene.main_camera().zoom, scene.main_camera().rotation), scene.events().to_vec())
    };
    assert_near(at(0.5).0, 2.0, -0.25);
    assert_eq!(at(1.0).1, [Event::EffectEnded(id, CameraEffect::Zoom)]);
    assert_eq!(at(1.5).1, []);
    assert_near(at(9.0).0, 3.0, -1.0);
    assert_near(at(0.5).0, 2.0, -0.25);

    assert_eq!(scene.main_camera().progress(CameraEffect::Rotate), Some(0.25));
    scene.main_camera_mut().stop(CameraEffect::Zoom);
    scene.advance(9.0);
    assert_eq!(scene.main_camera().zoom, 2.0);
}

#[test]
fn an_effect_ends_on_its_last_frame_even_after_thirty_days() {
    for start in [0.0, 30.0 * 86_400.0] {
        let mut scene = scene();
        scene.set_time(start);
        scene.main_camera_mut().flash(1.0, Color::WHITE);
        let ends = |_: &u32| {
            scene.advance(1.0 / 60.0);
            !scene.events().is_empty()
        };
        assert_eq!((1..99).find(ends), Some(60), "from {start}");
    }
}

#[test]
fn a_fade_stays_and_a_flash_dies_away() {
    let mut scene = scene();
    scene.main_camera_mut().fade_out(4.0, Color::BLACK);
    scene.main_camera_mut().flash(2.0, Color::WHITE);
    let alphas_after = |scene: &mut Scene, seconds| {
        scene.advance(seconds);
        scene.main_camera().overlays().map(|color| color.a).collect::<Vec<_>>()
    };
    assert_eq!(alphas_after(&mut scene, 1.0), [128, 64]);
    assert_eq!(alphas_after(&mut scene, 9.0), [0, 255]);
    scene.main_camera_mut().fade_in(4.0, Color::BLACK);
    assert_eq!(alphas_after(&mut scene, 1.0), [0, 191]);
}

#[test]
fn a_shake_is_bounded_repeatable_and_leaves_no_trace() {
    let mut scene = scene();
    scene.main_camera_mut().shake(1.0, dvec2(0.01, 0.0));
    let mut offset_at = |frame: i32| {
        scene.set_time(f64::from(frame) / 60.0);
        scene.main_camera().world_to_screen(DVec2::ZERO)
    };
    let offsets: Vec<_> = (0..=60).map(&mut offset_at).collect();
    assert!(offsets.iter().all(|offset| offset.x.abs() <= 8.0 && offset.y == 0.0));
    assert!(offsets.iter().any(|offset| offset.x > 4.0) && offsets.iter().any(|offset| offset.x < -4.0));
    assert_eq!((offsets[60], offset_at(17)), (DVec2::ZERO, offsets[17]));
}

#[test]
fn removed_and_foreign_cameras_are_refused() {
    let mut scene = scene();
    let removed = scene.add_camera(Camera::default());
    scene.remove_camera(removed).unwrap();
    for bad in [removed, Scene::new().main_camera_id()] {
        assert_eq!(scene.camera_mut(bad).err(), Some(SceneError::StaleCamera));
        assert_eq!(scene.pick_with(bad, DVec2::ZERO), Err(SceneError::StaleCamera));
    }
    assert!(matches!(scene.remove_camera(scene.main_camera_id()), Err(SceneError::Permanent(_))));
}

#[test]
fn a_camera_draws_only_into_a_whole_render_target() {
    let target = Texture::render_target(64, 32).unwrap();
    assert_rect(Some(Camera::with_target(&target).unwrap().visible_world()), [0.0, 0.0, 64.0, 32.0]);
    assert!(Camera::with_target(&target.frame(PixelRect::new(0, 0, 8, 8)).unwrap()).is_err());
    assert!(Camera::with_target(&texture(8, 8)).is_err());
}

#[test]
fn a_camera_is_free_again_once_the_clock_is_set_back_before_its_effects() {
    let mut scene = scene();
    scene.set_time(5.0);
    scene.main_camera_mut().pan_to(dvec2(1000.0, 1000.0), 1.0, Ease::Linear);
    scene.main_camera_mut().zoom_to(3.0, 1.0, Ease::Linear);
    frame(&mut scene, 2.0);
    scene.set_time(0.0);
    assert_eq!(scene.main_camera().zoom, 1.0);

    let hero = sprite(&mut scene, 70.0, 80.0);
    (scene.main_camera_mut().zoom, scene.main_camera_mut().follow) = (2.0, Some(Follow::new(hero)));
    assert_near(frame(&mut scene, 0.1), 70.0, 80.0);
    assert_eq!(scene.main_camera().zoom, 2.0);
}

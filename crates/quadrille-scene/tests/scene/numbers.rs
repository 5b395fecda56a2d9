//! NaN and infinity, wherever a number is taken.

use quadrille_scene::*;

use crate::support::*;

const BAD: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

#[test]
fn a_broken_transform_hides_a_subtree_until_it_is_put_right() {
    let setters: [fn(&mut NodeMut, f64); 4] = [
        |node, value| _ = node.set_position(value, 0.0),
        |node, value| _ = node.set_rotation(value),
        |node, value| _ = node.set_scale(1.0, 1.0 + value),
        |node, value| _ = node.set_skew(value, 0.0),
    ];
    // A container with many children moves as a whole, which is another path.
    for (set, siblings) in setters.into_iter().flat_map(|set| [(set, 0), (set, 100)]) {
        let mut scene = scene();
        let (bystander, group) = (sprite(&mut scene, 0.0, 0.0), scene.add(Container).id());
        for _ in 0..siblings {
            scene.add_to(group, Container).unwrap();
        }
        let child = sprite_in(&mut scene, group, 0.0, 0.0).any();
        for (target, bad) in BAD.into_iter().flat_map(|bad| [(group.any(), bad), (child, bad)]) {
            set(&mut edit(&mut scene, target), bad);
            assert_eq!(pick(&mut scene, 1.0, 1.0), Some(bystander.any()));
            assert_eq!(scene.node(group).unwrap().bounds(), None);
            set(&mut edit(&mut scene, target), 0.0);
            assert_eq!(pick(&mut scene, 1.0, 1.0), Some(child));
        }
    }
}

#[test]
fn a_broken_box_covers_nothing() {
    for bad in BAD {
        let (mut scene, art) = (scene(), texture(20, 10));
        let bystander = sprite(&mut scene, 0.0, 0.0);
        scene.add(Sprite::new(&art)).set_origin(bad, 0.5);
        scene.add(Sprite::new(&art)).set_scroll_factor(bad, 1.0);
        scene.add(Sprite::new(&art)).set_crop(Rect::new(bad, 0.0, 20.0, 10.0));
        scene.add(NineSlice::new(&art, bad, 10.0));
        scene.add(TileSprite::new(&art, bad, 10.0));
        let member = BatchMember { rotation: bad as f32, ..Default::default() };
        scene.add(SpriteBatch::new([art])).batch_mut().push(member).unwrap();
        assert_eq!(pick(&mut scene, 1.0, 1.0), Some(bystander.any()), "{bad}");
        assert_eq!(pick(&mut scene, bad, 1.0), None);
        assert_rect(scene.node(scene.root()).unwrap().bounds(), [-10.0, -5.0, 20.0, 10.0]);
    }
}

#[test]
fn nan_is_zero_as_a_depth_or_an_alpha() {
    let mut scene = scene();
    let [top, first, nan, last, bottom] = [f64::INFINITY, 0.0, f64::NAN, -0.0, f64::NEG_INFINITY]
        .map(|depth| scene.add(Sprite::new(&texture(9, 9))).set_depth(depth).id());
    assert_eq!(drawn(&mut scene), [bottom, first, nan, last, top]);
    edit(&mut scene, top).set_alpha(f64::NAN);
    assert_eq!(pick(&mut scene, 1.0, 1.0), Some(last.any()));
}

#[test]
fn a_broken_camera_shows_nothing() {
    let setters: [fn(&mut Camera, f64); 5] = [
        |camera, bad| camera.scroll.x = bad,
        |camera, bad| camera.zoom = bad,
        |camera, bad| camera.rotation = bad,
        |camera, bad| camera.origin.y = bad,
        |camera, bad| camera.viewport = Some(Rect::new(0.0, 0.0, bad, 600.0)),
    ];
    for (set, bad) in setters.into_iter().flat_map(|set| BAD.map(|bad| (set, bad))) {
        let mut scene = scene();
        sprite(&mut scene, 400.0, 300.0);
        set(scene.main_camera_mut(), bad);
        assert_eq!((pick(&mut scene, 400.0, 300.0), drawn(&mut scene)), (None, vec![]));
    }
}

#[test]
fn a_camera_outlasts_a_broken_target_and_broken_options() {
    for bad in BAD {
        let mut scene = scene();
        let target = sprite(&mut scene, 10.0, 20.0);
        let camera = scene.main_camera_mut();
        camera.follow =
            Some(Follow { dead_zone: dvec2(bad, 0.0), lerp: dvec2(0.5, 1.0), ..Follow::new(target) });
        camera.bounds = Some(Rect::new(bad, 0.0, 1.0, 1.0));
        camera.shake(bad, DVec2::ZERO);
        for x in [10.0, bad, 10.0] {
            edit(&mut scene, target).set_position(x, 20.0);
            scene.advance(0.1);
            scene.display();
            assert_near(scene.main_camera().center(), 10.0, 20.0);
        }
    }
}

#[test]
fn the_clock_stays_finite() {
    let mut scene = scene();
    scene.advance(1.0);
    for bad in BAD {
        scene.set_time(bad);
        assert_eq!(scene.advance(bad), 0.0);
        scene.clock_mut().scale = bad;
        assert_eq!((scene.advance(1.0), scene.clock().time()), (0.0, 1.0));
    }
}

#[test]
fn rates_and_delays_are_checked() {
    let (mut scene, art) = (scene(), texture(1, 1));
    let animation = Animation::new([art.clone()], 1.0).unwrap();
    let mut node = scene.add(Sprite::new(&art));
    for bad in BAD.into_iter().chain([-1.0]) {
        assert!(art.with_resolution(bad).is_err());
        assert!(Animation::new([art.clone()], bad).is_err());
        assert!(node.set_animation_speed(bad).is_err());
        for playback in [
            Playback { speed: bad, ..Playback::ONCE },
            Playback { delay: bad, ..Playback::ONCE },
            Playback { repeat_delay: bad, ..Playback::ONCE },
        ] {
            assert!(node.play(&animation, playback).is_err() && node.chain(&animation, playback).is_err());
        }
    }
    assert_eq!(node.get().animation(), None);
}

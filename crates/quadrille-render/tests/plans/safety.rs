//! The rig's device checks every plan, so these have only to provoke it.

use quadrille_render::PlanError;
use quadrille_render::plan::Limits;
use quadrille_scene::{
    AnyPicture, BatchMember, Color, Container, DVec2, Follow, Insets, NineSlice, NodeMut, Rect, Sprite,
    SpriteBatch, Texture, TileSprite, Vec2,
};

use crate::{LIMITS, Rig, blank, square};

const ABSURD: [f64; 9] =
    [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 1e38, -1e20, 1e-40, f64::MIN_POSITIVE, 0.0];

#[test]
fn no_number_given_to_a_node_reaches_the_device_as_a_nan() {
    let edits: [fn(&mut NodeMut<'_, AnyPicture>, f64); 10] = [
        |node, x| _ = node.set_position(x, 1.0),
        |node, x| _ = node.set_rotation(x),
        |node, x| _ = node.set_scale(x, 1.0),
        |node, x| _ = node.set_scale(x, 1.0 / x),
        |node, x| _ = node.set_skew(x, x),
        |node, x| _ = node.set_alpha(x).set_depth(x),
        |node, x| _ = node.set_origin(x, 0.5),
        |node, x| _ = node.set_scroll_factor(x, x),
        |node, x| _ = node.set_crop(Rect::new(0.0, x, x, 5.0)),
        |node, x| _ = node.set_corner_alphas([x, 1.0, 1.0, x]),
    ];
    let texture = square(12);
    for (number, edit, snap) in ABSURD
        .into_iter()
        .flat_map(|x| edits.into_iter().flat_map(move |edit| [(x, edit, false), (x, edit, true)]))
    {
        let mut rig = Rig::new();
        rig.scene.main_camera_mut().snap_to_pixels = snap;
        rig.scene.add(Sprite::new(&texture));
        let nodes = [
            rig.scene.add(Sprite::new(&texture)).id().any(),
            rig.scene.add(NineSlice::new(&texture, 50.0, 50.0).tiled(true, true)).id().any(),
            rig.scene.add(TileSprite::new(&texture, 50.0, 50.0)).id().any(),
        ];
        rig.frame();
        for node in nodes {
            edit(&mut rig.scene.node_mut(rig.scene.cast(node).unwrap()).unwrap(), number);
            assert!(rig.frame().quads >= 1);
        }
    }
}

#[test]
fn nor_does_any_given_to_a_camera_a_container_or_a_kind_of_its_own() {
    let texture = square(12);
    for (x, snap) in ABSURD.into_iter().flat_map(|x| [(x, false), (x, true)]) {
        let (mut rig, pair) = (Rig::new(), DVec2::splat(x));
        rig.scene.main_camera_mut().snap_to_pixels = snap;
        let group = rig.scene.add(Container).id();
        for sprite in rig.scatter(100, 1.0, std::slice::from_ref(&texture)) {
            rig.scene.attach(group, sprite).unwrap();
        }
        let mut batch = SpriteBatch::new([texture.clone()]);
        let (absurd, plain) = (Vec2::splat(x as f32), BatchMember::default());
        for member in [
            BatchMember { position: absurd, ..plain },
            BatchMember { scale: absurd, rotation: x as f32, ..plain },
        ] {
            batch.push(member).unwrap();
        }
        let batch = rig.scene.add(batch).id();
        let tiles = || TileSprite::new(&texture, 50.0, 50.0);
        rig.scene.add(TileSprite { tile_position: pair, tile_rotation: x, ..tiles() });
        rig.scene.add(TileSprite { tile_scale: pair, ..tiles() });
        rig.scene.add(TileSprite { size: pair, ..tiles() });
        rig.scene.add(NineSlice::new(&texture, x, 50.0).tiled(true, true));
        rig.scene.add(NineSlice::new(&texture, 50.0, 50.0).with_borders(Insets::all(x)));
        assert!(rig.frame().quads >= 102);

        rig.scene.node_mut(batch).unwrap().batch_mut().positions_mut(..).unwrap().fill(absurd);
        rig.frame();
        for node in [group.any(), batch.any()] {
            rig.scene.node_mut(node).unwrap().set_scale(x, 1.0).set_alpha(x);
            rig.frame();
            rig.scene.node_mut(node).unwrap().set_scale(1.0, 1.0).set_position(x, x);
            rig.frame();
            rig.scene.node_mut(node).unwrap().set_position(0.0, 0.0).set_alpha(1.0);
        }

        let edits: [&dyn Fn(&mut quadrille_scene::Camera); 7] = [
            &|camera| camera.scroll = pair,
            &|camera| camera.zoom = x,
            &|camera| (camera.rotation, camera.alpha) = (x, x),
            &|camera| camera.viewport = Some(Rect::new(0.0, 0.0, x, x)),
            &|camera| camera.bounds = Some(Rect::new(x, 0.0, x, 5.0)),
            &|camera| {
                camera.follow =
                    Some(Follow { lerp: pair, offset: pair, dead_zone: pair, ..Follow::new(group) })
            },
            &|camera| (camera.shake(1.0, pair), camera.fade_out(x, Color::BLACK)).0,
        ];
        for edit in edits {
            let sound = rig.scene.main_camera().clone();
            edit(rig.scene.main_camera_mut());
            rig.frame();
            rig.frame();
            *rig.scene.main_camera_mut() = sound;
            assert!(rig.frame().quads >= 102, "the scene is drawn again once {x} is put right");
        }
    }
}

#[test]
fn an_image_over_the_device_limit_is_named_once_and_the_rest_is_drawn() {
    let mut rig = Rig::new();
    rig.scene.add(Sprite::new(&Texture::new(blank(12_000, 2)))).set_scale(0.1, 0.1);
    rig.scene.add(Sprite::new(&square(8)));
    assert_eq!(rig.frame().draws, 1);
    assert_eq!(
        rig.planner.take_error(),
        Some(PlanError::TextureTooLarge { width: 12_000, height: 2, limit: 4096 })
    );
    assert_eq!((rig.frame().draws, rig.planner.take_error()), (1, None));
}

#[test]
fn more_quads_than_a_buffer_holds_are_reported() {
    let mut rig = Rig::with_limits(Limits { buffer_size: 64 * 1024, ..LIMITS });
    rig.scatter(3000, 1.0, &[square(8)]);
    assert_eq!(rig.frame().quads, 2048);
    assert!(matches!(rig.planner.take_error(), Some(PlanError::TooMany { needed: 96_000, .. })));
}

#[test]
fn a_hundred_thousand_nested_containers_are_drawn_moved_and_destroyed() {
    let (mut rig, texture) = (Rig::new(), square(8));
    let mut chain = vec![rig.scene.root()];
    for depth in 0..100_000 {
        chain.push(rig.scene.add_to(chain[depth], Container).unwrap().id());
        rig.scene.add_to(chain[depth + 1], Sprite::new(&texture)).unwrap();
    }
    assert_eq!(rig.frame().quads, 100_000);
    for &container in &chain[1..] {
        rig.scene.node_mut(container).unwrap().translate(1.0, 0.0);
    }
    assert!((1280..1500).contains(&rig.frame().quads));
    rig.scene.destroy(chain[11]).unwrap();
    assert_eq!(rig.frame().quads, 10);
}

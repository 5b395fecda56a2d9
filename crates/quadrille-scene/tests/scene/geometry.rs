use std::f64::consts::{FRAC_PI_2, FRAC_PI_6};

use quadrille_scene::*;

use crate::support::*;

#[test]
fn points_convert_through_every_ancestor() {
    let mut scene = scene();
    let group =
        scene.add(Container).set_position(100.0, 50.0).set_rotation(FRAC_PI_2).set_scale(2.0, 3.0).id();
    let child = sprite_in(&mut scene, group, 10.0, 0.0);
    let child = scene.node(child).unwrap();
    assert_near(child.to_world(dvec2(0.0, 1.0)), 97.0, 70.0);
    assert_near(child.to_local(dvec2(97.0, 70.0)), 0.0, 1.0);
    assert_rect(child.bounds(), [85.0, 50.0, 30.0, 40.0]);
    assert_rect(scene.node(group).unwrap().local_bounds(), [0.0, -5.0, 20.0, 10.0]);
}

#[test]
fn skew_leans_each_axis_towards_the_other() {
    let mut scene = scene();
    let mut node = scene.add(Container);
    assert_near(node.set_skew(FRAC_PI_6, 0.0).get().to_world(DVec2::Y), 0.5, FRAC_PI_6.cos());
    assert_near(node.set_skew(0.0, FRAC_PI_6).get().to_world(DVec2::X), FRAC_PI_6.cos(), 0.5);
}

#[test]
fn the_box_follows_the_origin_but_not_flips_or_crops() {
    let mut scene = scene();
    let layout = FrameLayout { pivot: Some(dvec2(0.0, 1.0)), ..PixelRect::new(0, 0, 20, 10).into() };
    let mut node = scene.add(Sprite::new(&texture(20, 10).frame(layout).unwrap()));
    assert_rect(node.get().bounds(), [0.0, -10.0, 20.0, 10.0]);
    node.set_origin(0.25, 0.0).set_flip(true, true).set_crop(Rect::new(0.0, 0.0, 2.0, 2.0));
    assert_rect(node.get().bounds(), [-5.0, 0.0, 20.0, 10.0]);
}

#[test]
fn a_container_encloses_its_visible_descendants() {
    let (mut scene, art) = (scene(), texture(20, 10));
    let root = scene.root();
    assert_eq!(scene.node(root).unwrap().bounds(), None);
    scene.add(NineSlice::new(&art, 100.0, 40.0));
    scene.add(TileSprite::new(&art, 10.0, 200.0));
    let hidden = sprite(&mut scene, 900.0, 900.0);
    edit(&mut scene, hidden).set_visible(false);
    let member = BatchMember { position: vec2(300.0, 0.0), scale: vec2(-2.0, 1.0), ..Default::default() };
    scene.add(SpriteBatch::new([art])).batch_mut().push(member).unwrap();
    assert_rect(scene.node(root).unwrap().bounds(), [-50.0, -100.0, 370.0, 200.0]);
}

#[test]
fn a_nine_slice_keeps_its_corners_until_they_do_not_fit() {
    let widths_at = |width: f64| {
        let mut scene = scene();
        let borders = Insets { left: 4.0, right: 8.0, ..Insets::default() };
        let panel = scene.add(NineSlice::new(&texture(20, 10), width, 10.0).with_borders(borders)).id();
        let mut widths = Vec::new();
        scene.display().nodes().pieces(panel.slot(), &mut |piece| widths.push(piece.outline.x_axis.x));
        widths
    };
    assert_eq!(widths_at(100.0), [4.0, 88.0, 8.0]);
    assert_eq!(widths_at(6.0), [2.0, 4.0]);
}

#[test]
fn a_tile_sprite_wraps_only_along_an_axis_that_repeats() {
    let period_of = |tiles: TileSprite| {
        let (mut scene, mut period) = (scene(), DVec2::NAN);
        let node = scene.add(tiles).id();
        scene.display().nodes().pieces(node.slot(), &mut |piece| period = piece.period);
        period
    };
    let backdrop = TileSprite::new(&texture(20, 10), 100.0, 10.0);
    assert_eq!(period_of(backdrop.clone()), DVec2::X);
    assert_eq!(period_of(TileSprite { tile_scale: dvec2(5.0, 0.5), ..backdrop.clone() }), DVec2::Y);
    assert_eq!(period_of(TileSprite { tile_position: DVec2::Y, ..backdrop.clone() }), DVec2::ONE);
    assert_eq!(period_of(TileSprite { tile_rotation: 0.1, ..backdrop }), DVec2::ONE);
}

#[test]
fn a_batch_checks_its_indices() {
    let mut batch = SpriteBatch::new([texture(1, 1)]);
    batch.resize(3).unwrap();
    batch.frames_mut(1..).unwrap().copy_from_slice(&[7, 8]);
    assert_eq!(batch.swap_remove(0).unwrap(), BatchMember::default());
    assert_eq!(batch.frames(), [8, 7]);
    assert_eq!(batch.member(2), Err(SceneError::OutOfRange { what: "members", index: 2, len: 2 }));
    assert!(batch.positions_mut(..=usize::MAX).is_err() && batch.swap_remove(2).is_err());
    assert_eq!(batch.resize(usize::MAX), Err(SceneError::BatchSize(usize::MAX)));
}

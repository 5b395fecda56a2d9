use quadrille_scene::*;

use crate::support::*;

fn sprites<const N: usize>(scene: &mut Scene) -> [NodeId<Sprite>; N] {
    std::array::from_fn(|_| sprite(scene, 0.0, 0.0))
}

fn containers<const N: usize>(scene: &mut Scene) -> [NodeId<Container>; N] {
    std::array::from_fn(|_| scene.add(Container).id())
}

#[test]
fn children_keep_their_order_through_edits() {
    let mut scene = scene();
    let (root, [a, b, c, d]) = (scene.root(), sprites(&mut scene));
    scene.detach(a).unwrap();
    assert_eq!(drawn(&mut scene), [b, c, d]);
    assert_eq!(scene.node(a).unwrap().parent(), None);
    scene.attach_at(root, a, 1).unwrap();
    scene.attach(root, b).unwrap();
    scene.attach_at(root, d, 0).unwrap();
    assert_eq!(drawn(&mut scene), [d, a, c, b]);

    let refused = scene.attach_at(root, d, 4);
    assert_eq!(refused, Err(SceneError::OutOfRange { what: "children", index: 4, len: 3 }));
    assert_eq!(scene.node(root).unwrap().children(), [d, a, c, b]);
}

#[test]
fn there_is_always_room_between_two_children() {
    let mut scene = scene();
    let mut expected = sprites::<2>(&mut scene).to_vec();
    for _ in 0..200 {
        let [next] = sprites(&mut scene);
        scene.attach_at(scene.root(), next, 1).unwrap();
        expected.insert(1, next);
    }
    assert_eq!(drawn(&mut scene), expected);
}

#[test]
fn depth_comes_before_y_and_ties_keep_their_order() {
    let mut scene = scene();
    let [low, high, also_high, raised] = [9.0, 1.0, 1.0, 0.0].map(|y| sprite(&mut scene, 0.0, y));
    edit(&mut scene, raised).set_depth(1.0);
    assert_eq!(drawn(&mut scene), [low, high, also_high, raised]);
    let root = scene.root();
    edit(&mut scene, root).set_sort_by_y(true);
    assert_eq!(drawn(&mut scene), [high, also_high, low, raised]);
}

#[test]
fn depth_orders_only_siblings() {
    let mut scene = scene();
    let [group] = containers(&mut scene);
    let (inside, after) = (sprite_in(&mut scene, group, 0.0, 0.0), sprite(&mut scene, 0.0, 0.0));
    edit(&mut scene, inside).set_depth(100.0);
    assert_eq!(drawn(&mut scene), [inside, after]);
}

#[test]
fn destroying_a_container_destroys_what_it_holds() {
    let mut scene = scene();
    let [group] = containers(&mut scene);
    let art = texture(1, 1);
    let (watch, inside) = (art.watch(), scene.add_to(group, Sprite::new(&art)).unwrap().id());
    edit(&mut scene, inside).play(&Animation::new([art], 1.0).unwrap(), Playback::LOOP).unwrap();
    assert_eq!(drawn(&mut scene), [inside]);
    scene.destroy(group).unwrap();
    assert_eq!((scene.node_count(), scene.contains(inside), watch.is_dropped()), (1, false, true));
    assert!(drawn(&mut scene).is_empty());
}

#[test]
fn stale_and_foreign_handles_are_refused() {
    let (mut scene, mut other) = (scene(), scene());
    let ([stale], [foreign]) = (containers(&mut scene), containers(&mut other));
    scene.destroy(stale).unwrap();
    let [heir] = sprites(&mut scene);
    for bad in [stale, foreign] {
        assert_eq!(bad.slot(), heir.slot());
        let errors = [
            scene.node(bad).err(),
            scene.node_mut(bad).err(),
            scene.add_to(bad, Container).err(),
            scene.attach(bad, heir).err(),
            scene.attach(scene.root(), bad).err(),
            scene.detach(bad).err(),
            scene.destroy(bad).err(),
            scene.cast::<Sprite>(bad).err(),
            edit(&mut scene, heir).set_layer(bad).err(),
        ];
        assert_eq!(errors, [const { Some(SceneError::StaleNode) }; 9]);
    }
    assert_eq!((drawn(&mut scene), scene.node_count()), (vec![heir.any()], 2));
}

#[test]
fn a_reused_slot_starts_afresh() {
    let mut scene = scene();
    let [old] = sprites(&mut scene);
    edit(&mut scene, old).set_scale(3.0, 3.0).set_skew(1.0, 0.0).set_visible(false).set_alpha(0.0);
    scene.destroy(old).unwrap();
    let new = sprite(&mut scene, 50.0, 50.0);
    assert_rect(scene.node(new).unwrap().bounds(), [40.0, 45.0, 20.0, 10.0]);
    assert_eq!(pick(&mut scene, 50.0, 50.0), Some(new.any()));
}

#[test]
fn casts_check_the_kind() {
    let mut scene = scene();
    let [node] = sprites(&mut scene);
    assert_eq!(scene.cast::<AnyPicture>(node.any()).unwrap(), node);
    assert_eq!(scene.cast::<Container>(node), Err(SceneError::WrongKind { expected: "a container" }));
    assert_eq!(scene.node_in_slot::<AnyNode>(u32::MAX), Err(SceneError::StaleNode));
}

#[test]
fn the_root_stays() {
    let mut scene = scene();
    let (root, loose) = (scene.root(), scene.create(Container).id());
    for refused in [scene.destroy(root), scene.detach(root), scene.attach(loose, root)] {
        assert!(matches!(refused, Err(SceneError::Permanent(_))));
    }
}

#[test]
fn a_container_cannot_hold_itself() {
    let mut scene = scene();
    let [outer, middle, inner] = containers(&mut scene);
    scene.attach(outer, middle).unwrap();
    scene.attach(middle, inner).unwrap();
    for parent in [outer, middle, inner] {
        assert_eq!(scene.attach(parent, outer), Err(SceneError::Cycle));
        assert_eq!(edit(&mut scene, outer).set_layer(parent).err(), Some(SceneError::Cycle));
    }
    assert_eq!(scene.node(outer).unwrap().parent(), Some(scene.root()));
}

#[test]
fn layers_cannot_order_each_other() {
    let mut scene = scene();
    let [a, b, holder] = containers(&mut scene);
    edit(&mut scene, a).set_layer(b).unwrap();
    assert_eq!(edit(&mut scene, b).set_layer(a).err(), Some(SceneError::Cycle));
    assert_eq!(scene.attach(a, b), Err(SceneError::Cycle));
    scene.attach(holder, b).unwrap();
    assert_eq!(scene.attach(a, holder), Err(SceneError::Cycle));
}

#[test]
fn a_loop_that_losing_a_layer_would_close_is_refused() {
    let mut scene = scene();
    let [a, in_a, b, in_b, aside] = containers(&mut scene);
    scene.attach(a, in_a).unwrap();
    scene.attach(b, in_b).unwrap();
    edit(&mut scene, in_b).set_layer(aside).unwrap();
    edit(&mut scene, a).set_layer(in_b).unwrap();
    assert_eq!(edit(&mut scene, b).set_layer(in_a).err(), Some(SceneError::Cycle));
}

#[test]
fn a_layer_orders_its_guests_while_it_is_on_the_stage() {
    let mut scene = scene();
    let [first, second, third] = sprites(&mut scene);
    let [layer] = containers(&mut scene);
    let own = sprite_in(&mut scene, layer, 0.0, 0.0);
    edit(&mut scene, second).set_layer(layer).unwrap();
    edit(&mut scene, first).set_layer(layer).unwrap();
    assert_eq!(drawn(&mut scene), [third, own, second, first]);
    edit(&mut scene, layer).set_visible(false);
    assert_eq!(drawn(&mut scene), [third, second, first]);
    scene.detach(layer).unwrap();
    assert_eq!(drawn(&mut scene), [first, second, third]);
    scene.destroy(layer).unwrap();
    assert_eq!(scene.node(first).unwrap().layer(), None);
    assert_eq!(drawn(&mut scene), [first, second, third]);
}

#[test]
fn a_layer_sorts_guests_by_where_they_stand_in_it() {
    let mut scene = scene();
    let layer = scene.add(Container).set_position(0.0, 100.0).set_sort_by_y(true).id();
    let (own, boat) = (sprite_in(&mut scene, layer, 0.0, 0.0), scene.add(Container).id());
    let guest = sprite_in(&mut scene, boat, 0.0, 90.0);
    edit(&mut scene, guest).set_layer(layer).unwrap();
    assert_eq!(drawn(&mut scene), [guest, own]);
    edit(&mut scene, boat).translate(0.0, 20.0);
    assert_eq!(drawn(&mut scene), [own, guest]);
}

//! At this depth, recursion overflows the stack and quadratic work does not finish.

use quadrille_scene::*;

use crate::support::*;

const DEPTH: usize = 100_000;

/// Puts a chain of containers, outermost first, through everything that walks the tree.
fn exercise(mut scene: Scene, chain: &[NodeId<Container>]) {
    let (top, bottom) = (chain[0], chain[DEPTH - 1]);
    let leaf = sprite_in(&mut scene, bottom, 100.0, 100.0);
    assert_eq!(pick(&mut scene, 100.0, 100.0), Some(leaf.any()));

    edit(&mut scene, top).set_position(0.0, 50.0);
    assert_eq!(pick(&mut scene, 100.0, 150.0), Some(leaf.any()));
    for &link in chain {
        edit(&mut scene, link).translate(100.0 / DEPTH as f64, 0.0);
    }
    assert_eq!(pick(&mut scene, 200.0, 150.0), Some(leaf.any()));
    assert_rect(scene.node(top).unwrap().bounds(), [190.0, 145.0, 20.0, 10.0]);
    assert_near(scene.node(leaf).unwrap().to_world(DVec2::ZERO), 200.0, 150.0);

    assert_eq!(scene.attach(bottom, top), Err(SceneError::Cycle));
    let other = scene.add_camera(Camera::default());
    for &link in chain {
        edit(&mut scene, link).set_hidden_from(other, true);
    }
    assert_eq!(scene.pick_with(other, dvec2(200.0, 150.0)), Ok(None));
    assert_eq!(drawn(&mut scene), [leaf]);

    scene.destroy(top).unwrap();
    assert_eq!((drawn(&mut scene), scene.node_count()), (vec![], 1));
}

fn loose_containers(scene: &mut Scene) -> Vec<NodeId<Container>> {
    (0..DEPTH).map(|_| scene.create(Container).id()).collect()
}

#[test]
fn built_from_the_top_down() {
    let mut scene = scene();
    let chain = loose_containers(&mut scene);
    let mut parent = scene.root();
    for &link in &chain {
        // Only a container that already holds something could close a loop.
        scene.add_to(link, Container).unwrap();
        scene.attach(std::mem::replace(&mut parent, link), link).unwrap();
    }
    exercise(scene, &chain);
}

#[test]
fn built_from_the_bottom_up() {
    let mut scene = scene();
    let mut chain = loose_containers(&mut scene);
    for pair in chain.windows(2) {
        scene.attach(pair[1], pair[0]).unwrap();
    }
    chain.reverse();
    scene.attach(scene.root(), chain[0]).unwrap();
    exercise(scene, &chain);
}

#[test]
fn with_a_sprite_at_every_level() {
    let (mut scene, art) = (scene(), texture(1, 1));
    let (mut chain, mut sprites) = (vec![scene.root()], Vec::new());
    for level in 0..DEPTH {
        sprites.push(scene.add_to(chain[level], Sprite::new(&art)).unwrap().id());
        chain.push(scene.add_to(chain[level], Container).unwrap().id());
    }
    assert!(drawn(&mut scene) == sprites);
    for &link in &chain {
        edit(&mut scene, link).translate(1.0, 0.0);
    }
    assert_eq!(pick(&mut scene, 300.0, 0.0), Some(sprites[299].any()));
    assert!(drawn(&mut scene) == sprites);
}

use quadrille_scene::*;

pub const EVERYWHERE: Rect = Rect::new(-1e12, -1e12, 2e12, 2e12);

pub fn texture(width: u32, height: u32) -> Texture {
    Texture::new(Image::from_fn(width, height, |_, _| Color::WHITE).unwrap())
}

/// A scene on a surface of 800 by 600.
pub fn scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_view_size(800.0, 600.0);
    scene
}

/// Adds a sprite of 20 by 10 about this point.
pub fn sprite_in(scene: &mut Scene, parent: NodeId<Container>, x: f64, y: f64) -> NodeId<Sprite> {
    scene.add_to(parent, Sprite::new(&texture(20, 10))).unwrap().set_position(x, y).id()
}

pub fn sprite(scene: &mut Scene, x: f64, y: f64) -> NodeId<Sprite> {
    sprite_in(scene, scene.root(), x, y)
}

pub fn edit<K>(scene: &mut Scene, node: NodeId<K>) -> NodeMut<'_, K> {
    scene.node_mut(node).unwrap()
}

pub fn pick(scene: &mut Scene, x: f64, y: f64) -> Option<NodeId> {
    scene.pick(dvec2(x, y))
}

/// What a renderer would draw in a region of the main camera's screen, from back to front.
pub fn drawn_in(scene: &mut Scene, region: &Rect) -> Vec<NodeId> {
    let camera = scene.main_camera_id();
    let mut display = scene.display();
    let view = display.cameras()[0].1.view();
    let mut slots = Vec::new();
    for number in 0..display.space_limit() {
        if let Some(space) = display.space(number, camera) {
            let region = region.transformed(&(space.screen_from_world(&view) * *space.world()).inverse());
            display.find(number, &region, &mut |slot| slots.push(slot));
        }
    }
    display.sort(slots.into_iter());
    display.order().drawn().iter().map(|&slot| display.nodes().id(slot)).collect()
}

pub fn drawn(scene: &mut Scene) -> Vec<NodeId> {
    drawn_in(scene, &EVERYWHERE)
}

#[track_caller]
pub fn assert_near(found: DVec2, x: f64, y: f64) {
    assert!(found.abs_diff_eq(dvec2(x, y), 1e-6), "{found} is not [{x}, {y}]");
}

#[track_caller]
pub fn assert_rect(found: Option<Rect>, [x, y, width, height]: [f64; 4]) {
    let found = found.expect("a rectangle");
    assert_near(found.min, x, y);
    assert_near(found.size(), width, height);
}

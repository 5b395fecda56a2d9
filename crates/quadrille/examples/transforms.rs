//! A row of flags, each with one property changed, and an arm made of nested containers.

use quadrille::prelude::*;

fn main() -> Outcome {
    let flag = Texture::new(Image::from_fn(64, 80, |x, y| match (x, y) {
        (0..6, _) => Color::hex(0xf4ead5),
        _ if x + y.abs_diff(24) * 5 / 2 < 64 => Color::hex(0xef6f6c),
        _ => Color::hex(0x2e3560),
    })?);
    let mut scene = Scene::new();
    let changes: [fn(&mut NodeMut<Sprite>); 8] = [
        |_| {},
        |node| _ = node.set_rotation(0.4),
        |node| _ = node.set_scale(0.5, 1.5),
        |node| _ = node.set_skew(-0.4, 0.0),
        |node| _ = node.set_origin(0.5, 0.0),
        |node| _ = node.set_flip(true, false),
        |node| _ = node.set_crop(Rect::new(0.0, 0.0, 40.0, 40.0)),
        |node| _ = node.set_alpha(0.4),
    ];
    for (column, change) in (0..).zip(changes) {
        change(scene.add(Sprite::new(&flag)).set_position(64.0 + f64::from(column) * 96.0, 100.0));
    }

    let mut joints = vec![scene.add(Container).set_position(300.0, 640.0).id()];
    for link in 0..10 {
        let joint = scene.add_to(joints[link], Container)?.set_position(0.0, -80.0).set_scale(0.9, 0.9).id();
        scene.add_to(joint, Sprite::new(&flag))?.set_origin(0.0, 1.0);
        joints.push(joint);
    }

    run(scene, RunOptions::default(), move |scene, tick| {
        for &joint in &joints[1..] {
            scene.node_mut(joint)?.set_rotation(tick.time.sin() * 0.3);
        }
        Ok(())
    })
}

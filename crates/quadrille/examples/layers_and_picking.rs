//! Walkers sorted by `y`, whose health bars belong to them but are drawn over everyone by a layer.
//! The walker under the pointer shows its bounds, and a click hides it.

use std::f64::consts::TAU;

use quadrille::prelude::*;

fn main() -> Outcome {
    let white = Texture::new(Image::from_fn(1, 1, |_, _| Color::WHITE)?);
    let body = Texture::new(Image::from_fn(80, 140, |x, y| {
        let inside = 39.0 - dvec2(f64::from(x) - 39.5, f64::from(y.min(40)) - 40.0).length();
        Color::WHITE.mix(Color::BLACK, f64::from(y) / 220.0).with_alpha(inside)
    })?);

    let mut scene = Scene::new();
    let crowd = scene.add(Container).set_sort_by_y(true).id();
    let bars = scene.add(Container).id();
    let highlight = scene.add(Sprite::new(&white)).set_origin(0.0, 0.0).set_alpha(0.2).set_depth(-1.0).id();
    for at in 0..16 {
        let walker = scene.add_to(crowd, Container)?.id();
        let tint = Color::hex([0xef6f6c, 0xffc857, 0x6f8cff, 0xc58cff][at % 4]);
        scene.add_to(walker, Sprite::new(&body))?.set_origin(0.5, 1.0).set_tint(tint);
        let mut bar = scene.add_to(walker, Sprite::new(&white))?;
        bar.set_position(0.0, -150.0).set_scale(50.0, 6.0).set_tint(Color::hex(0x4fd68a)).set_layer(bars)?;
    }

    run(scene, RunOptions::default(), move |scene, tick| {
        for (at, walker) in (0..).zip(scene.node(crowd)?.children()) {
            let angle = tick.time * 0.3 + f64::from(at) * TAU / 16.0;
            let place = dvec2(400.0, 380.0) + DVec2::from_angle(angle) * dvec2(290.0, 110.0);
            scene.node_mut(walker)?.set_position(place.x, place.y);
        }

        scene.node_mut(highlight)?.set_visible(false);
        let Some(part) = tick.input.pointer.and_then(|pointer| scene.pick(pointer)) else { return Ok(()) };
        let Some(walker) = scene.node(part)?.parent() else { return Ok(()) };
        if tick.input.buttons.pressed(Button::Left) {
            scene.node_mut(walker)?.set_visible(false);
        } else if let Some(bounds) = scene.node(walker)?.bounds() {
            let (corner, size) = (bounds.min, bounds.size());
            scene
                .node_mut(highlight)?
                .set_visible(true)
                .set_position(corner.x, corner.y)
                .set_scale(size.x, size.y);
        }
        Ok(())
    })
}

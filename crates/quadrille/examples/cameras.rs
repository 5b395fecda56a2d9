//! A camera that follows, a map, parallax and a stamp. Keys 1 to 5 shake, flash, fade, pan and zoom,
//! and a click leaves a mark in the world.

use quadrille::prelude::*;

const WORLD: Rect = Rect::new(0.0, 0.0, 1600.0, 1200.0);

fn main() -> Outcome {
    let checks =
        Image::from_fn(160, 160, |x, y| Color::hex([0x2f6b57, 0x37785f][(x / 80 + y / 80) as usize % 2]))?;
    let disc = Texture::new(Image::from_fn(48, 48, |x, y| {
        Color::WHITE.with_alpha(23.0 - (uvec2(x, y).as_dvec2() - 23.5).length())
    })?);

    let mut scene = Scene::new();
    scene.add(TileSprite::new(&Texture::new(checks), WORLD.max.x, WORLD.max.y)).set_origin(0.0, 0.0);
    let hero = scene.add(Sprite::new(&disc)).set_tint(Color::hex(0xffc857)).id();
    let clouds = scene.add(Container).set_scroll_factor(1.5, 1.5).set_alpha(0.2).id();
    for at in (0..40).map(f64::from) {
        scene
            .add_to(clouds, Sprite::new(&disc))?
            .set_position(at * 55.0, at * 643.0 % 1600.0)
            .set_scale(3.0, 1.2);
    }
    let heart = scene.add(Stamp::new(&disc)).set_position(40.0, 40.0).set_tint(Color::hex(0xef6f6c)).id();

    let camera = scene.main_camera_mut();
    (camera.bounds, camera.snap_to_pixels) = (Some(WORLD), true);
    camera.follow =
        Some(Follow { lerp: DVec2::splat(0.1), dead_zone: dvec2(160.0, 120.0), ..Follow::new(hero) });

    let mut map = Camera::with_viewport(Rect::new(600.0, 20.0, 180.0, 140.0));
    (map.zoom, map.background) = (0.1, Color::hex(0x14172b));
    map.center_on(WORLD.center());
    let map = scene.add_camera(map);
    scene.node_mut(clouds)?.set_hidden_from(map, true);
    scene.node_mut(heart)?.set_hidden_from(map, true);

    run(scene, RunOptions::default(), move |scene, tick| {
        let place = WORLD.center() + DVec2::from_angle(tick.time * 0.6) * dvec2(600.0, 450.0);
        scene.node_mut(hero)?.set_position(place.x, place.y);
        if let Some(pointer) = tick.input.pointer.filter(|_| tick.input.buttons.pressed(Button::Left)) {
            let clicked = scene.main_camera().screen_to_world(pointer);
            scene.add(Sprite::new(&disc)).set_position(clicked.x, clicked.y);
        }
        start_effects(scene.main_camera_mut(), tick);
        Ok(())
    })
}

fn start_effects(camera: &mut Camera, tick: &Tick) {
    let (pressed, ease) = (|key| tick.input.keys.pressed(key), Ease::InOut(Curve::Sine));
    if pressed(Key::Digit1) {
        camera.shake(0.4, DVec2::splat(0.01));
    } else if pressed(Key::Digit2) {
        camera.flash(0.4, Color::WHITE);
    } else if pressed(Key::Digit3) {
        camera.fade_in(1.5, Color::BLACK);
    } else if pressed(Key::Digit4) {
        camera.pan_to(WORLD.center(), 1.5, ease);
    } else if pressed(Key::Digit5) {
        let (zoom, rotation) = if camera.zoom > 1.0 { (1.0, 0.0) } else { (2.0, 0.3) };
        camera.zoom_to(zoom, 1.0, ease);
        camera.rotate_to(rotation, 1.0, ease);
    }
}

//! A lantern festival on a mountain lake, made of nothing but sprites. All its art is drawn by code.
//!
//! Row with the arrow keys. Click to send up a lantern, or on a swan to startle it. Space pauses.

mod art;
mod floater;
mod lake;
mod map;
mod shore;
mod sky_lanterns;
mod water;

use fastrand::Rng;
use quadrille::{Result, prelude::*};

use self::{lake::Lake, map::Map, shore::Shore, sky_lanterns::SkyLanterns, water::Water};

/// What the main camera shows, however large the window.
const VIEW: DVec2 = dvec2(1280.0, 720.0);
const WORLD: Rect = Rect::new(-560.0, 0.0, 2400.0, VIEW.y);
const HORIZON: f64 = 440.0;

pub fn show() -> Outcome {
    let (mut scene, mut rng) = (Scene::new(), Rng::with_seed(11));
    let shore = Shore::add(&mut scene, &mut rng)?;
    let mut lanterns = SkyLanterns::add(&mut scene, shore.node, &mut rng)?;
    let water = Water::add(&mut scene, &mut rng)?;
    let mut lake = Lake::add(&mut scene, &mut rng)?;
    let map = Map::add(&mut scene, lake.boat())?;

    let follow = Follow { lerp: dvec2(0.04, 0.0), offset: dvec2(-150.0, 0.0), ..Follow::new(lake.boat()) };
    for camera in [scene.main_camera_id(), water.mirror] {
        let camera = scene.camera_mut(camera)?;
        (camera.origin, camera.bounds, camera.follow) = (DVec2::ZERO, Some(WORLD), Some(follow));
    }
    scene.main_camera_mut().fade_in(0.8, Color::BLACK);
    // The mirror sees only the far shore, and the map has no use for what is fixed to the view.
    for node in scene.node(scene.root())?.children().into_iter().filter(|&node| node != shore.node) {
        scene.node_mut(node)?.set_hidden_from(water.mirror, true);
    }
    scene.node_mut(water.reflection)?.set_hidden_from(map.camera, true);

    let title = "Lantern Lake: arrows row, a click lights a lantern, space pauses".into();
    let options = RunOptions { title, width: VIEW.x as u32, height: VIEW.y as u32, ..Default::default() };
    run(scene, options, move |scene, tick| {
        fit_view(scene.main_camera_mut(), dvec2(tick.width, tick.height));
        scene.clock_mut().paused ^= tick.input.keys.pressed(Key::Space);
        if let Some(pointer) = tick.input.pointer.filter(|_| tick.input.buttons.pressed(Button::Left))
            && !lake.startle_swan_at(scene, pointer)?
        {
            lanterns.release(scene, scene.main_camera().screen_to_world(pointer))?;
        }
        if !scene.clock().paused {
            lake.update(scene, steering(tick), tick.delta)?;
            lanterns.update(scene, tick.delta)?;
            shore.update(scene)?;
            water.update(scene)?;
        }
        map.update(scene)
    })
}

/// Shows the view as large as the window allows.
fn fit_view(camera: &mut Camera, window: DVec2) {
    camera.zoom = (window / VIEW).min_element();
    camera.viewport = Some(Rect::around(window / 2.0, VIEW * camera.zoom / 2.0));
}

fn steering(tick: &Tick) -> DVec2 {
    let held = |key| f64::from(tick.input.keys.held(key));
    dvec2(held(Key::ArrowRight) - held(Key::ArrowLeft), held(Key::ArrowDown) - held(Key::ArrowUp))
}

/// Adds a glow, which is a soft spot of added light.
fn add_glow<'a>(
    scene: &'a mut Scene,
    parent: NodeId<Container>,
    spot: &Texture,
    color: Color,
    size: DVec2,
) -> Result<NodeMut<'a, Sprite>> {
    let (mut glow, scale) = (scene.add_to(parent, Sprite::new(spot))?, size / spot.size());
    glow.set_blend_mode(BlendMode::Add).set_tint(color).set_scale(scale.x, scale.y);
    Ok(glow)
}

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

//! After a mistake or an extreme, the rest of the scene is drawn as before.

use quadrille::{NodeMut, SceneError};

use crate::prelude::*;

register![
    a_stale_handle_changes_nothing,
    a_cycle_is_refused,
    numbers_that_are_not_finite_hide_only_their_node,
    a_camera_that_is_not_finite_shows_its_background,
    a_batch_member_that_is_not_finite_is_left_out,
    a_hundred_thousand_nested_containers_are_drawn,
];

const GROUND: Color = Color::hex(0x402010);
const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

fn letter() -> Sprite {
    Sprite::new(&art::letter_f().texture())
}

fn letters_at(places: &[f64]) -> Picture {
    places.iter().fold(Picture::blank(GROUND), |picture, &at| picture.with_copy(&art::letter_f(), at, at))
}

async fn a_stale_handle_changes_nothing(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let stale = scene.put(letter(), 20.0, 20.0).id();
    screen.show(&mut scene).await?;
    scene.destroy(stale)?;
    scene.put(letter(), 4.0, 4.0);
    ensure!(matches!(scene.node_mut(stale), Err(SceneError::StaleNode)));
    ensure!(scene.destroy(stale) == Err(SceneError::StaleNode));
    scene.main_camera_mut().follow = Some(Follow::new(stale));
    screen.show(&mut scene).await?.matches(&letters_at(&[4.0]), EXACT)
}

async fn a_cycle_is_refused(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let outer = scene.add(Container).set_position(3.0, 3.0).id();
    let inner = scene.add_to(outer, Container)?.id();
    let sprite = scene.put(letter(), 1.0, 1.0).id();
    scene.attach(inner, sprite)?;
    ensure!(scene.attach(inner, outer).is_err() && scene.attach(outer, outer).is_err());
    ensure!(scene.node_mut(outer)?.set_layer(inner).is_err());
    screen.show(&mut scene).await?.matches(&letters_at(&[4.0]), EXACT)
}

async fn numbers_that_are_not_finite_hide_only_their_node(backend: Backend) -> Result<()> {
    type Setter = for<'a> fn(&mut NodeMut<'a>, f64);
    let setters: [(&str, Setter, f64); 5] = [
        ("position", |node, x| _ = node.set_position(x, 0.0), 0.0),
        ("rotation", |node, angle| _ = node.set_rotation(angle), 0.0),
        ("scale", |node, y| _ = node.set_scale(1.0, y), 1.0),
        ("skew", |node, x| _ = node.set_skew(x, 0.0), 0.0),
        ("scroll factor", |node, x| _ = node.set_scroll_factor(x, 1.0), 1.0),
    ];
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (parent, victim) = (scene.add(Container).id(), scene.put(letter(), 0.0, 0.0).id());
    scene.attach(parent, victim)?;
    scene.put(letter(), 20.0, 20.0);
    let (hidden, shown) = (letters_at(&[20.0]), letters_at(&[0.0, 20.0]));
    for (whose, node) in [("its own", victim.any()), ("its parent's", parent.any())] {
        for (name, set, sound) in setters {
            for bad in NOT_FINITE {
                for (value, expected) in [(bad, &hidden), (sound, &shown)] {
                    set(&mut scene.node_mut(node)?, value);
                    let case = format!("{whose} {name} set to {value}");
                    screen.show(&mut scene).await?.matches(expected, EXACT).context(case)?;
                }
            }
        }
    }
    Ok(())
}

async fn a_camera_that_is_not_finite_shows_its_background(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, RED).await?, Scene::new());
    scene.put(letter(), 4.0, 4.0);
    scene.main_camera_mut().background = GROUND;
    for (scroll, zoom) in NOT_FINITE.into_iter().flat_map(|bad| [(bad, 1.0), (0.0, bad)]).chain([(0.0, 0.0)])
    {
        let (case, camera) = (format!("scroll {scroll}, zoom {zoom}"), scene.main_camera_mut());
        (camera.scroll.x, camera.zoom) = (scroll, zoom);
        screen.show(&mut scene).await?.is_all(ink(GROUND), EXACT).context(case.clone())?;
        let camera = scene.main_camera_mut();
        (camera.scroll.x, camera.zoom) = (0.0, 1.0);
        screen
            .show(&mut scene)
            .await?
            .matches(&letters_at(&[4.0]), EXACT)
            .context(format!("after {case}"))?;
    }
    Ok(())
}

async fn a_batch_member_that_is_not_finite_is_left_out(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let sound = BatchMember { position: vec2(7.0, 8.0), ..Default::default() };
    let mut batch = SpriteBatch::new([art::letter_f().texture()]);
    batch.push(sound)?;
    for bad in NOT_FINITE.map(|bad| bad as f32) {
        batch.push(BatchMember { position: vec2(bad, 20.0), ..sound })?;
        batch.push(BatchMember { position: vec2(20.0, bad), rotation: 0.5, ..sound })?;
        batch.push(BatchMember { rotation: bad, ..sound })?;
        batch.push(BatchMember { scale: vec2(2.0, bad), ..sound })?;
    }
    scene.add(batch);
    screen.show(&mut scene).await?.matches(&letters_at(&[4.0]), EXACT)
}

async fn a_hundred_thousand_nested_containers_are_drawn(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let top = scene.add(Container).id();
    let bottom = (0..100_000).try_fold(top, |parent, _| {
        anyhow::Ok(scene.add_to(parent, Container)?.set_position(1e-4, 1e-4).id())
    })?;
    scene.add_to(bottom, letter())?.set_origin(0.0, 0.0);
    scene.put(letter(), 30.0, 30.0);
    screen.show(&mut scene).await?.matches(&letters_at(&[10.0, 30.0]), EXACT)?;
    scene.node_mut(top)?.set_position(-6.0, -6.0);
    screen.show(&mut scene).await?.matches(&letters_at(&[4.0, 30.0]), EXACT)?;
    scene.destroy(top)?;
    screen.show(&mut scene).await?.matches(&letters_at(&[30.0]), EXACT)
}

//! Where a sprite lands: position, origin, scale, rotation, skew, flips, crops and parents.

use std::f64::consts::FRAC_PI_2;

use glam::DMat2;

use crate::oracle::placement;
use crate::prelude::*;

register![
    an_empty_scene_is_its_background,
    a_sprite_is_copied_pixel_for_pixel,
    origin_scale_and_rotation_place_a_sprite,
    skew_leans_each_axis,
    a_flip_mirrors_within_the_box,
    a_crop_hides_the_rest_and_moves_nothing,
    children_follow_their_parents,
    resolution_shrinks_the_art,
];

async fn an_empty_scene_is_its_background(backend: Backend) -> Result<()> {
    let sky = Color::hex(0x3366cc);
    Screen::new(backend, sky).await?.show(&mut Scene::new()).await?.is_all(ink(sky), EXACT)
}

async fn a_sprite_is_copied_pixel_for_pixel(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, RED).await?, Scene::new());
    let mut expected = Picture::blank(RED);
    for (art, x, y) in
        [(art::letter_f(), 3.0, 5.0), (art::mosaic(21, 17), 35.0, -4.0), (art::checker(9, 9), 6.0, 30.0)]
    {
        scene.put(Sprite::new(&art.texture()), x, y);
        expected = expected.with_copy(&art, x, y);
    }
    screen.show(&mut scene).await?.matches(&expected, EXACT)
}

async fn origin_scale_and_rotation_place_a_sprite(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, RED).await?, Scene::new(), art::mosaic(9, 7));
    let sprite = scene.add(Sprite::new(&art.texture())).id();
    let origins = [dvec2(0.5, 0.5), dvec2(0.0, 1.0), dvec2(0.25, -0.25)];
    for rotation in [0.0, 0.4, FRAC_PI_2, 2.0 * FRAC_PI_2, -2.3] {
        for (index, offset) in OFFSETS.into_iter().enumerate() {
            let scale = [dvec2(1.0, 1.0), dvec2(2.5, 1.5), dvec2(-2.0, 3.0)][index % 3];
            let (origin, at) = (origins[index / 3], MIDDLE + offset);
            let mut node = scene.node_mut(sprite)?;
            node.set_position(at.x, at.y).set_origin(origin.x, origin.y);
            node.set_scale(scale.x, scale.y).set_rotation(rotation);
            let expected =
                Picture::blank(RED).with_art(&art, placement(at, rotation, scale, origin * art.size()));
            let case = format!("at {at}, origin {origin}, scale {scale}, rotation {rotation}");
            screen.show(&mut scene).await?.matches(&expected, FILTERED).context(case)?;
        }
    }
    Ok(())
}

async fn skew_leans_each_axis(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, RED).await?, art::letter_f());
    for (x, y) in [(0.5_f64, 0.0_f64), (0.0, 0.4), (-0.3, 0.6)] {
        let mut scene = Scene::new();
        scene.put(Sprite::new(&art.texture()), 14.0, 6.0).set_scale(3.0, 3.0).set_skew(x, y);
        let axes = DMat2::from_cols(dvec2(y.cos(), y.sin()), dvec2(x.sin(), x.cos())) * 3.0;
        let expected =
            Picture::blank(RED).with_art(&art, DAffine2::from_mat2_translation(axes, dvec2(14.0, 6.0)));
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("skew {x}, {y}"))?;
    }
    Ok(())
}

const FLIPS: [(bool, bool); 4] = [(false, false), (true, false), (false, true), (true, true)];

/// The point of `art` that shows at `point` of its flipped box.
fn unflipped(art: &Picture, point: DVec2, (x, y): (bool, bool)) -> DVec2 {
    DVec2::select([x, y].into(), art.size() - point, point)
}

async fn a_flip_mirrors_within_the_box(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, RED).await?, art::mosaic(12, 8));
    for flip in FLIPS {
        let mut scene = Scene::new();
        scene.put(Sprite::new(&art.texture()), 20.0, 20.0).set_origin(0.25, 0.75).set_flip(flip.0, flip.1);
        let flipped = art.map(|point, _| art.at(unflipped(&art, point, flip)));
        let expected = Picture::blank(RED).with_copy(&flipped, 17.0, 14.0);
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("flip {flip:?}"))?;
    }
    Ok(())
}

async fn a_crop_hides_the_rest_and_moves_nothing(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, RED).await?, art::mosaic(20, 16));
    for crop in
        [Rect::new(3.0, 2.0, 9.0, 11.0), Rect::new(-5.0, 7.0, 40.0, 1.0), Rect::new(2.25, 3.75, 8.5, 6.5)]
    {
        for flip in FLIPS {
            let mut scene = Scene::new();
            scene.put(Sprite::new(&art.texture()), 7.0, 9.0).set_crop(crop).set_flip(flip.0, flip.1);
            let cropped = art.map(|point, _| match unflipped(&art, point, flip) {
                point if crop.contains(point) => art.at(point),
                _ => Vec4::ZERO,
            });
            let expected = Picture::blank(RED).with_copy(&cropped, 7.0, 9.0);
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, EXACT)
                .context(format!("{crop:?}, {flip:?}"))?;
        }
    }
    Ok(())
}

async fn children_follow_their_parents(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, RED).await?, art::letter_f());
    for crowded in [false, true] {
        let mut scene = Scene::new();
        let outer = scene.add(Container).set_position(20.0, 12.0).id();
        let inner = scene.add_to(outer, Container)?.set_position(2.0, 3.0).set_rotation(-0.3).id();
        scene.add_to(inner, Sprite::new(&art.texture()))?.set_position(1.0, 2.0);
        if crowded {
            scene.make_group(outer)?;
        }
        for (rotation, scale) in [(0.0, dvec2(2.0, 2.0)), (0.7, dvec2(3.0, 1.5)), (0.3, dvec2(-2.0, 2.0))] {
            scene.node_mut(outer)?.set_rotation(rotation).set_scale(scale.x, scale.y);
            let chain = placement(dvec2(20.0, 12.0), rotation, scale, DVec2::ZERO)
                * placement(dvec2(2.0, 3.0), -0.3, DVec2::ONE, art.size() / 2.0 - dvec2(1.0, 2.0));
            let case = format!("rotation {rotation}, scale {scale}, crowded {crowded}");
            let expected = Picture::blank(RED).with_art(&art, chain);
            screen.show(&mut scene).await?.matches(&expected, FILTERED).context(case)?;
        }
    }
    Ok(())
}

async fn resolution_shrinks_the_art(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, RED).await?, Scene::new(), art::mosaic(20, 14));
    screen.renderer.resize(SIDE, SIDE, 2.0)?;
    scene.put(Sprite::new(&art.texture().with_resolution(2.0)?), 3.0, 4.5);
    screen.show(&mut scene).await?.matches(&Picture::blank(RED).with_copy(&art, 6.0, 9.0), EXACT)
}

use quadrille_scene::*;

use crate::support::{edit, pick, scene, sprite, texture};

#[test]
fn maps_belong_to_the_whole_image_and_unfit_ones_change_nothing() {
    let (sheet, normals) = (texture(16, 8), texture(16, 8));
    let [first, second] = [0, 8].map(|x| sheet.frame(PixelRect::new(x, 0, 8, 8)).unwrap());
    first.set_maps(Maps::normal(&normals)).unwrap();
    assert_eq!(second.maps(), Maps::normal(&normals));

    let target = Texture::render_target(16, 8).unwrap();
    let refusals = [
        (sheet.set_maps(Maps::normal(&texture(8, 4))), "a map of 8x4 pixels does not fit an image of 16x8"),
        (sheet.set_maps(Maps::normal(&normals.frame(PixelRect::new(0, 0, 8, 8)).unwrap())), "a whole image"),
        (sheet.set_maps(Maps::normal(&target)), "render target"),
        (target.set_maps(Maps::normal(&normals)), "render target"),
        (sheet.set_maps(Maps { emissive: Some(sheet.clone()), ..Maps::default() }), "cannot be one"),
        (normals.set_maps(Maps::normal(&sheet)), "cannot be one"),
        (sheet.set_maps(Maps { shininess: f64::NAN, ..Maps::default() }), "from 1 to 1024"),
    ];
    for (outcome, message) in refusals {
        assert!(
            outcome.is_err_and(|error| error.to_string().contains(message)),
            "{outcome:?} should say: {message}"
        );
    }
    assert_eq!(sheet.maps(), Maps::normal(&normals));
}

#[test]
fn a_map_lasts_as_long_as_its_image() {
    let (image, map) = (texture(4, 4), texture(4, 4));
    image.set_maps(Maps::normal(&map)).unwrap();
    let watch = map.watch();
    drop(map);
    assert!(!watch.is_dropped());
    drop(image);
    assert!(watch.is_dropped());
}

#[test]
fn casters_refuse_what_is_no_shape() {
    let refusals = [
        (ShadowCaster::circle(-1.0), "radius"),
        (ShadowCaster::polygon([(0.0, 0.0), (1.0, 0.0)]), "three corners"),
        (ShadowCaster::line([(0.0, 0.0)]), "two points"),
        (ShadowCaster::line([(0.0, 0.0), (f64::NAN, 0.0)]), "finite"),
        (ShadowCaster::line(std::iter::repeat(DVec2::ZERO)), "at most 65536"),
    ];
    for (outcome, message) in refusals {
        assert!(outcome.is_err_and(|error| error.to_string().contains(message)), "it should say: {message}");
    }
}

#[test]
fn lights_and_casters_are_neither_picked_nor_measured() {
    let mut scene = scene();
    let sprite = sprite(&mut scene, 100.0, 100.0);
    scene.add(Light::point(500.0)).set_position(100.0, 100.0);
    scene.add(ShadowCaster::circle(50.0).unwrap()).set_position(100.0, 100.0);
    assert_eq!(scene.node(scene.root()).unwrap().bounds(), Some(Rect::new(90.0, 95.0, 20.0, 10.0)));
    scene.add(PointLight::default()).set_position(100.0, 100.0);
    assert_eq!([pick(&mut scene, 100.0, 100.0), pick(&mut scene, 130.0, 100.0)], [Some(sprite.any()), None]);
}

#[test]
fn each_stage_has_its_own_ambient_light_and_nodes_follow_their_parents_until_told() {
    let mut scene = scene();
    let (first, second, node) = (scene.shown(), scene.add_stage(), sprite(&mut scene, 0.0, 0.0));
    let usual = scene.ambient_light();
    scene.set_ambient_light(Color::WHITE);
    scene.show(second).unwrap();
    assert_eq!(scene.ambient_light(), usual);
    scene.show(first).unwrap();
    assert_eq!(scene.ambient_light(), Color::WHITE);

    let mut node = edit(&mut scene, node);
    node.set_lit(true).set_light_layers(6).set_lit(None);
    assert_eq!(
        (node.get().lit(), node.get().light_layers(), node.get().self_shadow()),
        (None, Some(6), None)
    );
}

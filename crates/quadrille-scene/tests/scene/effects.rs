use quadrille_scene::*;

fn square() -> Sprite {
    Sprite::new(&Texture::white().with_resolution(0.1).unwrap())
}

fn apply(matrix: ColorMatrix, [red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    matrix.effective_rows().map(|row| row[0] * red + row[1] * green + row[2] * blue + row[3] * alpha + row[4])
}

#[test]
fn presets_apply_in_the_order_that_they_are_called() {
    let (none, color) = (ColorMatrix::default(), [0.2, 0.4, 0.8, 0.5]);
    let cases = [
        (none.brightness(0.5).negative(), [0.9, 0.8, 0.6, 0.5]),
        (none.negative().brightness(0.5), [0.4, 0.3, 0.1, 0.5]),
        (none.contrast(0.5), [0.05, 0.35, 0.95, 0.5]),
        (none.desaturate(), [1.4 / 3.0, 1.4 / 3.0, 1.4 / 3.0, 0.5]),
        (none.hue(1.0).hue(-1.0), color),
        (none.black_white(), [0.38, 0.38, 0.38, 0.5]),
        (none.alpha_to_brightness(), [0.5, 0.5, 0.5, 1.0]),
        (none.brightness_to_alpha_inverse(), [0.2, 0.4, 0.8, 0.62]),
        (ColorMatrix { amount: 0.25, ..none.black() }, [0.15, 0.3, 0.6, 0.5]),
    ];
    for (matrix, expected) in cases {
        let actual = apply(matrix, color);
        assert!(
            actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 2e-3),
            "{actual:?} is not {expected:?}"
        );
    }
}

#[test]
fn masks_and_what_clips_hide_are_not_picked() {
    let mut scene = Scene::new();
    scene.set_view_size(100.0, 100.0);
    let group = scene.add(Container).set_position(50.0, 50.0).set_clip(Rect::new(0.0, -5.0, 5.0, 10.0)).id();
    let sprite = scene.add_to(group, square()).unwrap().id();
    let mask = scene.add(square()).set_position(50.0, 50.0).id();
    assert_eq!(scene.pick(dvec2(52.0, 50.0)), Some(mask.any()));
    scene.node_mut(sprite).unwrap().set_mask(Mask::node(mask)).unwrap();
    assert_eq!(scene.pick(dvec2(52.0, 50.0)), Some(sprite.any()));
    assert_eq!(scene.pick(dvec2(48.0, 50.0)), None);
    scene.node_mut(sprite).unwrap().set_alpha(0.0);
    assert_eq!(scene.pick(dvec2(52.0, 50.0)), None);
}

#[test]
fn a_layer_cannot_take_a_node_out_of_its_effects() {
    let mut scene = Scene::new();
    scene.set_view_size(100.0, 100.0);
    let group = scene.add(Container).id();
    let (inner, later) = (scene.add_to(group, square()).unwrap().id(), scene.add(square()).id());
    let front = scene.add(Container).set_isolated(true).id();
    scene.node_mut(inner).unwrap().set_layer(front).unwrap();
    assert_eq!(scene.pick(dvec2(1.0, 1.0)), Some(inner.any()));
    scene.node_mut(group).unwrap().add_filter(Glow::default());
    assert_eq!(scene.pick(dvec2(1.0, 1.0)), Some(later.any()));
}

#[cfg(feature = "painting")]
#[test]
fn what_cannot_be_painted_or_masked_is_refused() {
    let (mut scene, target) = (Scene::new(), Texture::render_target(8, 8).unwrap());
    assert!(scene.paint(&Texture::white()).is_err());
    assert!(CaptureFrame::new(&target.frame(PixelRect::new(0, 0, 4, 4)).unwrap()).is_err());
    let group = scene.add(Container).id();
    let (child, gone) = (scene.add_to(group, square()).unwrap().id(), scene.add(square()).id());
    scene.destroy(gone).unwrap();
    assert_eq!(
        scene.paint(&target).unwrap().draw(gone, Placing::default()).err(),
        Some(SceneError::StaleNode)
    );
    let mut child = scene.node_mut(child).unwrap();
    assert_eq!(child.set_mask(Mask::node(gone)).err(), Some(SceneError::StaleNode));
    assert!(child.set_mask(Mask::node(group)).is_err());
    assert!(child.get().effects().is_none());
}

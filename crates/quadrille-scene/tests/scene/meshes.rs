use quadrille_scene::*;

fn texture(width: u32, height: u32) -> Texture {
    Texture::new(Image::from_fn(width, height, |_, _| Color::WHITE).unwrap())
}

#[test]
fn refused_geometry_changes_nothing() {
    let (art, three) = (texture(4, 2), [Vec2::ZERO, Vec2::X, Vec2::Y]);
    let mut mesh = Mesh::new(&art);
    let past_end = SceneError::OutOfRange { what: "vertices", index: 3, len: 3 };
    assert_eq!(mesh.set_triangles(&three, &three, &[[0, 1, 3]]), Err(past_end));
    assert!(matches!(mesh.set_triangles(&three, &three[..2], &[]), Err(SceneError::Invalid(_))));
    let many = vec![Vec2::ZERO; MAX_MESH_SIZE / 2 + 1];
    assert!(matches!(mesh.set_rope(&many, Rope::default()), Err(SceneError::TooMany { .. })));
    assert_eq!(mesh.positions(), [vec2(-2.0, -1.0), vec2(2.0, -1.0), vec2(-2.0, 1.0), vec2(2.0, 1.0)]);
    assert!(matches!(Mesh::plane(&art, u32::MAX, u32::MAX), Err(SceneError::TooMany { .. })));
    assert!(matches!(Mesh::plane(&art, 0, 1), Err(SceneError::Invalid(_))));
}

#[test]
fn a_mesh_is_measured_and_picked_by_its_triangles() -> Result<()> {
    let (mut scene, corners) = (Scene::new(), [vec2(0.0, 0.0), vec2(0.0, 10.0), vec2(10.0, 0.0), Vec2::NAN]);
    scene.set_view_size(100.0, 100.0);
    let mesh = Mesh::from_triangles(&texture(1, 1), &corners, &[Vec2::ZERO; 4], &[[0, 1, 2], [1, 2, 3]])?;
    let mesh = scene.add(mesh).set_position(20.0, 20.0).set_scale(2.0, 1.0).id();
    assert_eq!(scene.node(mesh)?.bounds(), Some(Rect::new(20.0, 20.0, 20.0, 10.0)));
    assert_eq!([scene.pick(dvec2(28.0, 25.0)), scene.pick(dvec2(36.0, 28.0))], [Some(mesh.any()), None]);

    scene.node_mut(mesh)?.mesh_mut().positions_mut()[3] = vec2(30.0, 30.0);
    assert_eq!(scene.node(mesh)?.bounds(), Some(Rect::new(20.0, 20.0, 60.0, 30.0)));
    assert_eq!(scene.pick(dvec2(70.0, 45.0)), Some(mesh.any()));
    Ok(())
}

#[test]
fn a_rope_keeps_its_width_round_a_bend_and_survives_any_points() -> Result<()> {
    let art = texture(8, 4);
    let bent = Mesh::rope(&art, &[Vec2::ZERO, vec2(10.0, 0.0), vec2(10.0, 10.0)], Rope::default())?;
    let expected = [[0.0, -2.0], [0.0, 2.0], [12.0, -2.0], [8.0, 2.0], [12.0, 10.0], [8.0, 10.0]];
    assert!(
        bent.positions()
            .iter()
            .zip(expected)
            .all(|(found, expected)| found.abs_diff_eq(expected.into(), 1e-5))
    );

    // Repeated points and turns right back.
    let points = [Vec2::ZERO, Vec2::ZERO, Vec2::Y, Vec2::Y, Vec2::ZERO, vec2(1e-3, 1.0), vec2(1e-3, 1.0)];
    for count in 0..=points.len() {
        let rope = Mesh::rope(&art, &points[..count], Rope::default())?;
        assert_eq!(
            (rope.positions().len(), rope.triangles().len()),
            (count * 2, count.saturating_sub(1) * 2)
        );
        for (side, point) in rope.positions().iter().zip(points.iter().flat_map(|&point| [point; 2])) {
            assert!((1.999..4.001).contains(&side.distance(point)), "{side} is beside {point}");
        }
    }
    Ok(())
}

#[test]
fn a_repeating_rope_keeps_its_textures_proportions() -> Result<()> {
    let mut rope = Mesh::new(&texture(8, 4));
    rope.set_repeats(true);
    rope.set_rope(
        &[Vec2::ZERO, vec2(8.0, 0.0), vec2(8.0, 40.0)],
        Rope { thickness: Some(8.0), vertical: false },
    )?;
    assert_eq!(rope.uvs().iter().step_by(2).map(|uv| uv.x).collect::<Vec<_>>(), [0.0, 0.5, 3.0]);
    Ok(())
}

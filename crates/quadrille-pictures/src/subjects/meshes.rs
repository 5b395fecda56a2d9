//! Meshes, against sprites and against formulas.

use glam::{DMat3, dvec3};

use crate::prelude::*;
use crate::zoo::GROUND;

register![
    a_plane_looks_as_a_sprite_does,
    a_turned_plane_has_soft_edges_and_no_seams,
    a_shrunken_plane_takes_the_levels_that_a_sprite_does,
    colours_run_between_vertices,
    a_frame_repeats_without_its_neighbours,
    a_quad_in_perspective_follows_the_projection,
    a_far_end_does_not_shimmer,
    a_straight_rope_is_a_sprite,
    a_rope_repeats_only_along_itself,
    a_thin_rope_is_hardly_thickened,
    an_upper_layer_hides_the_soft_edge_of_a_lower,
    triangles_with_absurd_numbers_are_left_out,
    meshes_blend_and_take_turns_as_sprites_do,
    an_edited_scene_looks_as_a_new_one_does,
    meshes_mask_and_follow_render_targets,
];

const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
const QUAD: [[u32; 3]; 2] = [[0, 1, 2], [3, 1, 2]];

fn white() -> Texture {
    art::solid(1, 1, Color::WHITE).texture()
}

/// The picture of a plane, and that of a sprite placed alike.
async fn plane_and_sprite(
    screen: &mut Screen,
    texture: &Texture,
    place: impl Fn(&mut NodeMut<'_>),
) -> Result<[Picture; 2]> {
    let (mut meshed, mut plain) = (Scene::new(), Scene::new());
    // Rasterisers may round vertices to sixteenths of a pixel, so quarters keep them in place.
    let mesh = meshed.add(Mesh::plane(texture, 4, 2)?).id().any();
    let sprite = plain.add(Sprite::new(texture)).id().any();
    place(&mut meshed.node_mut(mesh)?);
    place(&mut plain.node_mut(sprite)?);
    Ok([screen.show(&mut meshed).await?, screen.show(&mut plain).await?])
}

async fn a_plane_looks_as_a_sprite_does(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, GROUND).await?, art::mosaic(9, 6).padded(0, 3, 12, 10));
    for (trimmed, rotated) in [(false, 0u32), (true, 0), (false, 1), (true, 1), (false, 2), (true, 3)] {
        for (sampling, offset) in SAMPLINGS.into_iter().flat_map(|it| [0.0, 0.25, 0.5].map(|by| (it, by))) {
            let texture = art.packed(trimmed, rotated)?.with_sampling(sampling);
            let [mesh, sprite] = plane_and_sprite(&mut screen, &texture, |node| {
                node.set_position(24.0 + offset, 24.0).set_scale(-3.0, 2.0).set_tint(Color::hex(0x80ffc0));
            })
            .await?;
            let case = format!("trimmed {trimmed}, rotated {rotated}, {sampling:?}, moved by {offset}");
            mesh.matches(&sprite, FILTERED).context(case)?;
        }
    }
    Ok(())
}

async fn a_turned_plane_has_soft_edges_and_no_seams(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let texture = art::solid(30, 20, Color::WHITE.with_alpha(0.3)).among_red()?;
    for angle in [0.1, 0.8, 2.0, 4.5] {
        let [mesh, sprite] = plane_and_sprite(&mut screen, &texture, |node| {
            node.set_position(24.3, 23.6)
                .set_rotation(angle)
                .set_scale(1.0, if angle > 1.0 { -1.0 } else { 1.0 });
        })
        .await?;
        // A sprite's fringe also goes round its four corners.
        mesh.mostly_matches(&sprite, FILTERED, 60.0).context(format!("at {angle}"))?;
    }
    Ok(())
}

async fn a_shrunken_plane_takes_the_levels_that_a_sprite_does(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let texture =
        art::paint(160, 160, |x, y| if x % 3 == 0 || y / 7 % 2 == 0 { BLUE } else { GREEN }).among_red()?;
    for scale in [0.7, 0.4, 0.25, 0.15] {
        let [mesh, sprite] = plane_and_sprite(&mut screen, &texture, |node| {
            _ = node.set_position(24.0, 24.0).set_scale(scale, scale)
        })
        .await?;
        mesh.matches(&sprite, FILTERED).context(format!("at {scale}"))?;
    }
    Ok(())
}

async fn colours_run_between_vertices(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (corners, colors) =
        ([vec2(4.0, 4.0), vec2(44.25, 4.0), vec2(4.0, 44.25)], [RED, GREEN, BLUE.with_alpha(0.2)]);
    let mut mesh = Mesh::from_triangles(&white(), &corners, &CORNERS[..3], &QUAD[..1])?;
    mesh.colors_mut().copy_from_slice(&colors);
    mesh.set_soft_edges(false);
    scene.add(mesh);
    let expected = Picture::blank(GROUND).map(|point, ground| {
        let [across, down] = ((point - 4.0) / 40.25).as_vec2().into();
        let shares = [1.0 - across - down, across, down];
        let color = std::iter::zip(shares, colors).map(|(share, color)| ink(color) * share).sum();
        if shares.iter().all(|&share| share > 0.0) { over(color, ground) } else { ground }
    });
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)
}

async fn a_frame_repeats_without_its_neighbours(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, GROUND).await?, art::mosaic(5, 4).padded(1, 2, 8, 7));
    for (trimmed, rotated) in [(false, 0u32), (true, 1), (true, 3)] {
        let (mut scene, uvs) = (Scene::new(), CORNERS.map(|corner| corner * 3.0 - 1.3));
        let positions = CORNERS.map(|corner| corner * SIDE as f32);
        let mut mesh = Mesh::from_triangles(&art.packed(trimmed, rotated)?, &positions, &uvs, &QUAD)?;
        mesh.set_repeats(true);
        scene.add(mesh);
        let expected = Picture::blank(GROUND)
            .map(|point, ground| over(art.linear_repeating((point / 16.0 - 1.3 + 2.0) * art.size()), ground));
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("trimmed {trimmed}"))?;
    }
    Ok(())
}

async fn a_quad_in_perspective_follows_the_projection(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(6, 6));
    let card = scene.add(Mesh::perspective(&art.among_red()?, CORNERS)).id();
    for depth in [dvec2(0.8, 0.2), dvec2(0.1, 1.1)] {
        let projection =
            DMat3::from_cols(dvec3(55.0, 9.0, depth.x), dvec3(6.0, 50.0, depth.y), dvec3(3.0, 3.0, 1.0));
        let through =
            |map: DMat3, point: DVec2| (map * point.extend(1.0)).truncate() / (map * point.extend(1.0)).z;
        let corners = CORNERS.map(|corner| through(projection, corner.as_dvec2()).as_vec2());
        scene.node_mut(card)?.mesh_mut().positions_mut().copy_from_slice(&corners);
        let expected = Picture::blank(GROUND).map(|point, ground| {
            let uv = through(projection.inverse(), point);
            match (uv - 0.5).abs().max_element() {
                ..0.49 => art.linear(uv * 6.0),
                ..0.7 => ANY,
                _ => ground,
            }
        });
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("at {depth}"))?;
    }
    Ok(())
}

async fn a_far_end_does_not_shimmer(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let road = [vec2(14.0, 4.0), vec2(34.0, 4.0), vec2(-300.0, 100.0), vec2(348.0, 100.0)];
    scene.add(Mesh::perspective(&art::checker(256, 256).among_red()?, road));
    let far = Rect::new(16.0, 4.0, 16.0, 8.0);
    let expected = Picture::blank(GROUND).map(|point, ground| match point.y {
        ..3.0 => ground,
        _ if far.contains(point) => Vec4::splat(0.5).with_w(1.0),
        _ => ANY,
    });
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)
}

async fn a_straight_rope_is_a_sprite(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, GROUND).await?, art::mosaic(12, 12));
    let texture = art.among_red()?;
    for (vertical, step) in [(false, Vec2::X), (true, Vec2::Y)] {
        let (mut scene, points) = (Scene::new(), [-6.0, -2.0, 2.0, 6.0].map(|along| step * along));
        scene
            .add(Mesh::rope(&texture, &points, Rope { thickness: None, vertical })?)
            .set_position(16.0, 26.0);
        let expected = Picture::blank(GROUND).with_copy(&art, 10.0, 20.0);
        screen
            .show(&mut scene)
            .await?
            .matches(&expected, ROUNDING)
            .context(format!("vertical {vertical}"))?;
    }
    Ok(())
}

async fn a_rope_repeats_only_along_itself(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, GROUND).await?, art::mosaic(5, 4));
    for rotated in [false, true] {
        let (mut scene, mut rope) = (Scene::new(), Mesh::new(&art.packed(false, rotated)?));
        rope.set_repeats(true);
        rope.set_rope(&[vec2(0.0, 24.0), vec2(48.0, 24.0)], Rope { thickness: Some(16.0), vertical: false })?;
        scene.add(rope);
        let expected = Picture::blank(GROUND).map(|point, ground| match point.y {
            16.0..32.0 => {
                art.linear_repeating(dvec2(point.x / 4.0, ((point.y - 16.0) / 4.0).clamp(0.5, 3.5)))
            }
            _ => ground,
        });
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("rotated {rotated}"))?;
    }
    Ok(())
}

async fn a_thin_rope_is_hardly_thickened(backend: Backend) -> Result<()> {
    let (mut screen, points) =
        (Screen::transparent(backend).await?, [vec2(4.0, 6.0), vec2(24.0, 19.0), vec2(44.0, 33.0)]);
    for thickness in [0.5, 1.0, 3.0] {
        let mut scene = Scene::new();
        scene.add(Mesh::rope(&white(), &points, Rope { thickness: Some(thickness), vertical: false })?);
        let covered: f32 = screen.show(&mut scene).await?.pixels().map(|(_, color)| color.w).sum();
        let swelling = covered / (points[0].distance(points[2]) * thickness);
        ensure!((0.9..1.3).contains(&swelling), "a rope {thickness} thick covers {swelling} times its area");
    }
    Ok(())
}

async fn an_upper_layer_hides_the_soft_edge_of_a_lower(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let slanted = [vec2(12.0, 10.0), vec2(35.0, 17.0), vec2(19.0, 36.0)];
    let positions = [&slanted[..], &CORNERS.map(|corner| corner * 40.0 + 4.0)].concat();
    let mut mesh =
        Mesh::from_triangles(&white(), &positions, &positions, &[[0, 1, 2], [3, 4, 5], [6, 4, 5]])?;
    mesh.colors_mut()[..3].fill(RED);
    scene.add(mesh);
    let expected = Picture::blank(GROUND).with_rect(Rect::new(4.0, 4.0, 40.0, 40.0), Vec4::ONE);
    screen.show(&mut scene).await?.matches(&expected, EXACT)
}

async fn triangles_with_absurd_numbers_are_left_out(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let mesh = scene.add(Mesh::plane(&white(), 2, 1)?).set_position(24.0, 24.0).set_scale(40.0, 20.0).id();
    let with_width = |width| Picture::blank(GROUND).with_rect(Rect::new(4.0, 14.0, width, 20.0), Vec4::ONE);
    let whole = scene.node(mesh)?.mesh().clone();
    for (case, absurd) in [f32::NAN, f32::INFINITY, -1e30, f32::NAN].into_iter().enumerate() {
        let mut node = scene.node_mut(mesh)?;
        let pairs = if case < 3 { node.mesh_mut().positions_mut() } else { node.mesh_mut().uvs_mut() };
        (pairs[2].x, pairs[5].y) = (absurd, absurd);
        screen.show(&mut scene).await?.matches(&with_width(20.0), EXACT).context(format!("case {case}"))?;
        scene.node_mut(mesh)?.mesh_mut().set_triangles(whole.positions(), whole.uvs(), whole.triangles())?;
        screen
            .show(&mut scene)
            .await?
            .matches(&with_width(40.0), EXACT)
            .context(format!("after case {case}"))?;
    }
    Ok(())
}

async fn meshes_blend_and_take_turns_as_sprites_do(backend: Backend) -> Result<()> {
    let textures = [art::veil(14, 14).texture(), art::mosaic(2100, 4).texture()];
    for mut screen in [Screen::new(backend, GROUND).await?, Screen::transparent(backend).await?] {
        let mut scenes = [Scene::new(), Scene::new()];
        for (scene, has_meshes) in scenes.iter_mut().zip([true, false]) {
            for step in 0..15 {
                let texture = &textures[usize::from(step % 7 == 6)];
                let id = match has_meshes && step % 4 != 3 {
                    true => scene.add(Mesh::new(texture)).id().any(),
                    false => scene.add(Sprite::new(texture)).id().any(),
                };
                let mut node = scene.node_mut(id)?;
                node.set_position(9.0 + step as f64 * 2.0, 12.0 + (step % 3) as f64 * 9.0);
                node.set_blend_mode(BLEND_MODES[step / 3]).set_alpha(0.9);
                if step == 1 {
                    node.add_filter(Blur::new(1.0));
                }
            }
        }
        let [meshes, sprites] = &mut scenes;
        let expected = screen.show(sprites).await?;
        screen.show(meshes).await?.matches(&expected, FILTERED)?;
    }
    Ok(())
}

/// Meshes come, go, change places and change size, so the pool's room is handed out again and again.
async fn an_edited_scene_looks_as_a_new_one_does(backend: Backend) -> Result<()> {
    let (mut screen, mut witness) =
        (Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?);
    let textures = [art::veil(12, 12).texture(), art::mosaic(14, 9).among_red()?];
    let (mut scene, mut rng, mut meshes) = (Scene::new(), fastrand::Rng::with_seed(6), Vec::new());
    scene.node_mut(scene.root())?.set_sort_by_y(true);
    scene.put(Sprite::new(&textures[1]), 15.0, 20.0);
    for round in 0..60 {
        let (texture, cells) = (&textures[rng.usize(..2)], rng.u32(1..20));
        meshes.push(scene.add(Mesh::plane(texture, cells, cells)?).set_position(24.0, 24.0).id());
        if meshes.len() > 5 {
            scene.destroy(meshes.swap_remove(rng.usize(..meshes.len())))?;
        }
        for _ in 0..3 {
            let mut node = scene.node_mut(meshes[rng.usize(..meshes.len())])?;
            match rng.u32(..8) {
                0 => node.mesh_mut().positions_mut()[3] += 5.0,
                1 => node.mesh_mut().colors_mut()[..3].fill(RED),
                2 => *node.mesh_mut() = Mesh::plane(texture, rng.u32(1..9), 2)?,
                3 => node.mesh_mut().set_soft_edges(rng.bool()),
                4 => node.mesh_mut().set_texture(texture),
                5 => _ = node.set_rotation(rng.f64()).set_alpha(f64::from(rng.u8(..3))),
                _ => _ = node.set_position(rng.f64() * 90.0 - 20.0, rng.f64() * 48.0),
            }
        }
        let picture = screen.show(&mut scene).await?;
        if round % 6 == 5 {
            let mut copy = Scene::new();
            copy.node_mut(copy.root())?.set_sort_by_y(true);
            copy.put(Sprite::new(&textures[1]), 15.0, 20.0);
            for child in scene.node(scene.root())?.children().into_iter().skip(1) {
                let node = scene.node(child)?;
                let (quadrille::Content::Mesh(mesh), at) = (node.content(), node.position()) else {
                    continue;
                };
                let mut twin = copy.add(Mesh::clone(mesh));
                twin.set_position(at.x, at.y).set_rotation(node.rotation()).set_alpha(node.alpha());
            }
            picture.matches(&witness.show(&mut copy).await?, ROUNDING).context(format!("round {round}"))?;
        }
    }
    Ok(())
}

async fn meshes_mask_and_follow_render_targets(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (art, paint) = (art::mosaic(20, 20), Texture::render_target(20, 20)?);
    let group = scene.add(Container).set_cached(true).id();
    scene.add_to(group, Mesh::new(&paint))?.set_position(20.0, 20.0);
    let mask = scene.add(Mesh::new(&white())).set_position(0.0, 24.0).set_scale(40.0, 48.0).id();
    scene.node_mut(group)?.set_mask(Mask::node(mask))?;
    screen.show(&mut scene).await?.is_all(ink(GROUND), EXACT)?;

    let brush = scene.add(Mesh::new(&art.texture())).set_position(10.0, 10.0).id();
    scene.paint(&paint)?.draw(brush, Placing::default())?;
    scene.destroy(brush)?;
    let shown_up_to = |right: f64| {
        Picture::blank(GROUND)
            .with_copy(&art, 10.0, 10.0)
            .with_rect(Rect::new(right, 0.0, 48.0, 48.0), ink(GROUND))
    };
    screen.show(&mut scene).await?.matches(&shown_up_to(20.0), ROUNDING).context("painted")?;
    scene.node_mut(mask)?.mesh_mut().positions_mut().iter_mut().for_each(|position| position.x += 0.125);
    screen.show(&mut scene).await?.matches(&shown_up_to(25.0), ROUNDING).context("with the mask bent")
}

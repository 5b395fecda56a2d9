use quadrille_render::PlanError;
use quadrille_render::plan::Limits;
use quadrille_render::shader::ShaderId::{MeshMinified, MeshPlain, SpritePlain};
use quadrille_scene::{BlendMode, Mesh, NodeId, Rope, Sprite, Vec2, vec2};

use crate::memory::ALLOCATIONS;
use crate::{LIMITS, Rig, square};

/// Each has 36 vertices and 50 triangles, and 40 more in its rim.
fn planes(rig: &mut Rig, count: usize) -> Vec<NodeId<Mesh>> {
    let textures = [square(48), square(40)];
    let add = |index: usize| {
        let (x, y) = (rig.random(1280.0), rig.random(720.0));
        let mut node = rig.scene.add(Mesh::plane(&textures[index % 2], 5, 5).unwrap());
        node.set_position(x, y).set_blend_mode(index.is_multiple_of(3).then_some(BlendMode::Add)).id()
    };
    (0..count).map(add).collect()
}

fn bend(rig: &mut Rig, meshes: &[NodeId<Mesh>]) {
    for &mesh in meshes {
        rig.scene.node_mut(mesh).unwrap().mesh_mut().positions_mut()[7].x += 0.01;
    }
}

#[test]
fn neighbours_are_one_draw_and_bending_uploads_only_positions() {
    let mut rig = Rig::new();
    let meshes = planes(&mut rig, 500);
    rig.frame();
    assert_eq!(rig.draws(), [(MeshPlain, 500 * 90)]);
    assert_eq!(rig.frame().upload_bytes, 0);

    bend(&mut rig, &meshes);
    assert_eq!(rig.frame().upload_bytes, 500 * 36 * 8);
    rig.scene.main_camera_mut().scroll.x += 1.0;
    assert!(rig.frame().upload_bytes < 500 * 70);

    let before = ALLOCATIONS.get();
    bend(&mut rig, &meshes);
    rig.planner.plan(&mut rig.scene, &rig.surface);
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn geometry_that_is_as_it_was_uploads_nothing() {
    let (mut rig, points) = (Rig::new(), [vec2(9.0, 9.0), vec2(50.0, 20.0), vec2(90.0, 9.0)]);
    let rope = rig.scene.add(Mesh::rope(&square(8), &points, Rope::default()).unwrap()).id();
    rig.frame();
    rig.scene.node_mut(rope).unwrap().mesh_mut().set_rope(&points, Rope::default()).unwrap();
    assert_eq!(rig.frame().upload_bytes, 0);
}

#[test]
fn only_what_is_in_view_is_drawn_and_only_what_is_squeezed_reads_levels() {
    let (mut rig, texture) = (Rig::new(), square(32));
    let first = rig.scene.add(Mesh::new(&texture)).set_position(50.0, 50.0).id();
    rig.scene.add(Sprite::new(&texture));
    let far = rig.scene.add(Mesh::new(&texture)).set_position(-5000.0, 0.0).id();
    rig.frame();
    assert_eq!(rig.draws(), [(MeshPlain, 10), (SpritePlain, 1)]);

    rig.scene.node_mut(first).unwrap().mesh_mut().positions_mut()[1].x = -8.0;
    let mut far = rig.scene.node_mut(far).unwrap();
    far.mesh_mut().set_soft_edges(false);
    far.mesh_mut().positions_mut().iter_mut().for_each(|position| position.x += 5100.0);
    rig.frame();
    assert!(
        rig.draws().ends_with(&[(MeshMinified, 10), (SpritePlain, 1), (MeshPlain, 2)]),
        "{}",
        rig.printed()
    );
}

#[test]
fn absurd_numbers_never_reach_the_device() {
    const NUMBERS: [f32; 9] = [0.0, 1e-40, -3.0, 40.0, 9e14, 1e30, f32::MAX, f32::NEG_INFINITY, f32::NAN];
    let (mut rig, texture, mut drawn) = (Rig::new(), square(16), 0);
    let id = rig.scene.add(Mesh::new(&texture)).id();
    for round in 0..2000 {
        let mut number = || NUMBERS[rig.random(if round % 2 == 0 { 9.0 } else { 5.0 }) as usize];
        let (pairs, [scale, thickness]): ([Vec2; 4], _) =
            (std::array::from_fn(|_| vec2(number(), number())), [number(), number()]);
        let mut node = rig.scene.node_mut(id).unwrap();
        let mesh = node.set_scale(scale.into(), 1.0).mesh_mut();
        mesh.set_repeats(round % 5 == 0);
        match round % 7 {
            0 => *mesh = Mesh::perspective(&texture, pairs),
            1 | 2 => mesh.positions_mut()[..4].copy_from_slice(&pairs),
            3 => mesh.uvs_mut()[..4].copy_from_slice(&pairs),
            _ => mesh.set_rope(&pairs, Rope { thickness: Some(thickness), vertical: false }).unwrap(),
        }
        rig.frame();
        drawn += rig.draws().len();
    }
    assert!(drawn > 500);
}

#[test]
fn memory_levels_off_as_meshes_come_and_go() {
    let mut rig = Rig::new();
    let mut meshes = planes(&mut rig, 20);
    let mut most_over = |rig: &mut Rig, frames| {
        let mut frame = |_| {
            meshes.drain(..10).for_each(|mesh| rig.scene.destroy(mesh).unwrap());
            meshes.extend(planes(rig, 10));
            rig.frame().gpu_bytes
        };
        (0..frames).map(&mut frame).max().unwrap()
    };
    let early = most_over(&mut rig, 20);
    assert!(most_over(&mut rig, 80) <= early);
}

#[test]
fn more_than_the_device_holds_is_an_error_and_the_rest_are_drawn() {
    let mut rig = Rig::with_limits(Limits { buffer_size: 1 << 20, ..LIMITS });
    let large = rig.scene.add(Mesh::plane(&square(64), 200, 200).unwrap()).id();
    planes(&mut rig, 2);
    rig.frame();
    assert!(matches!(rig.planner.take_error(), Some(PlanError::TooMany { .. })));
    assert_eq!(rig.draws(), [(MeshPlain, 180)]);

    *rig.scene.node_mut(large).unwrap().mesh_mut() = Mesh::new(&square(64));
    rig.frame();
    assert_eq!((rig.planner.take_error(), rig.draws()), (None, vec![(MeshPlain, 190)]));
}

#[test]
fn unused_room_is_taken_back_before_any_mesh_is_refused() {
    let (mut rig, texture) = (Rig::with_limits(Limits { buffer_size: 1 << 20, ..LIMITS }), square(128));
    for _ in 0..3 {
        let most_of_the_pool = rig.scene.add(Mesh::plane(&texture, 100, 100).unwrap()).id();
        rig.frame();
        assert_eq!((rig.planner.take_error(), rig.draws()), (None, vec![(MeshPlain, 20_800)]));
        rig.scene.destroy(most_of_the_pool).unwrap();
    }
    let held = rig.planner.stats().gpu_bytes;
    assert!(rig.frame().gpu_bytes + 600_000 < held);
}

#[test]
fn a_mesh_that_bends_out_of_view_is_not_drawn() {
    let mut rig = Rig::new();
    let meshes = planes(&mut rig, 20);
    rig.frame();
    for (shift, shown) in [(9000.0, 19), (-9000.0, 20)] {
        let mut node = rig.scene.node_mut(meshes[7]).unwrap();
        node.mesh_mut().positions_mut().iter_mut().for_each(|position| position.x += shift);
        rig.frame();
        assert_eq!(rig.draws(), [(MeshPlain, shown * 90)]);
    }
}

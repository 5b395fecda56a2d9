use quadrille_render::plan::Limits;
use quadrille_render::shader::ShaderId;
use quadrille_scene::*;

use crate::memory::{ALLOCATIONS, HEAP_BYTES};
use crate::{LIMITS, Rig, square};

impl Rig {
    /// Scatters swinging members over this many screens each way.
    fn swarm(
        &mut self,
        count: usize,
        screens: f64,
        vary: impl Fn(usize, &mut Member),
    ) -> (NodeId<GpuLayer>, Vec<MemberId>) {
        let (textures, mut layer) = ([square(4), square(6)], GpuLayer::new());
        let motion = Some(Motion::new([Track::new(Channel::X, 0.0, 16.0, 1.0)]).unwrap());
        let member = |index: usize| {
            let position = dvec2(self.random(1280.0 * screens), self.random(720.0 * screens)).as_vec2();
            let mut member = Member {
                position,
                motion: motion.clone(),
                start: self.random(2.0),
                ..Member::new(&textures[index % 2])
            };
            vary(index, &mut member);
            member
        };
        let ids = layer.extend((0..count).map(member)).unwrap();
        (self.scene.add(layer).id(), ids)
    }
}

#[test]
fn a_field_of_plants_is_one_draw_and_one_upload() {
    let mut rig = Rig::new();
    let (sway, kinds) =
        (Motion::new([Track::new(Channel::Sway, -0.1, 0.2, 1.5)]).unwrap(), [32, 40, 64].map(square));
    rig.swarm(900, 1.0, |index, plant| {
        let distance = plant.position.y / 720.0;
        (plant.reel, plant.origin, plant.motion) =
            ((&kinds[index % 3]).into(), Some(vec2(0.5, 1.0)), Some(sway.clone()));
        (plant.depth, plant.scale) = (distance, Vec2::splat(0.2 + distance));
        (plant.tint, plant.ambient) = (Color::hex(index as u32), Color::hex(0x102030));
    });
    rig.frame();
    for _ in 0..30 {
        rig.scene.advance(0.1);
        let stats = rig.frame();
        assert_eq!((stats.draws, stats.passes, stats.created), (1, 1, 0), "{}", rig.printed());
        assert!(stats.upload_bytes <= 256, "only the clock: {}", rig.printed());
    }
}

#[test]
fn a_member_takes_at_most_64_bytes_on_the_device_and_off_it() {
    const COUNT: usize = 200_000;
    let mut rig = Rig::new();
    let (on_device, off_device) = (rig.frame().gpu_bytes, HEAP_BYTES.get());
    let layer = rig.swarm(COUNT, 1.0, |_, member| member.depth = member.position.y).0;
    // This files the members, as drawing them would.
    rig.scene.pick_member(layer, DVec2::ZERO).unwrap();
    let each = (HEAP_BYTES.get() - off_device) as f64 / COUNT as f64;
    assert!((48.0..=64.0).contains(&each), "{each} bytes off the device");
    let each = (rig.frame().gpu_bytes - on_device) as f64 / COUNT as f64;
    assert!((48.0..=64.0).contains(&each), "{each} bytes on the device");
}

#[test]
fn members_out_of_view_are_culled_whatever_else_is_in_the_layer() {
    type Vary = fn(usize, &mut Member);
    let cases: [(&str, Vary); 4] = [
        ("even", |_, _| {}),
        ("a few far off", |index, member| member.position *= if index % 500 == 0 { 1e5 } else { 1.0 }),
        ("a few vast", |index, member| member.scale *= if index % 200 == 0 { 3000.0 } else { 1.0 }),
        ("parallax", |index, member| {
            member.scroll_factor = DVec2::splat(0.3 + (index % 700) as f64 / 1000.0)
        }),
    ];
    for (name, vary) in cases {
        let mut rig = Rig::new();
        rig.swarm(64_000, 4.0, vary);
        for step in 0..8 {
            rig.scene.main_camera_mut().scroll = dvec2(400.0, 200.0) * f64::from(step);
            let quads = rig.frame().quads;
            assert!((3800..7000).contains(&quads), "{name}: {quads} drawn for about 4,000 in view");
        }
    }
}

#[test]
fn an_edit_uploads_only_its_neighbourhood() {
    for sorted in [false, true] {
        let mut rig = Rig::new();
        let (layer, ids) =
            rig.swarm(100_000, 2.0, |_, member| member.depth = if sorted { member.position.y } else { 0.0 });
        rig.frame();
        let mut uploaded_by = |edit: &dyn Fn(&mut GpuLayer)| {
            edit(rig.scene.node_mut(layer).unwrap().members_mut());
            rig.frame().upload_bytes
        };
        let set = |id, edit: fn(&mut Member)| move |layer: &mut GpuLayer| layer.edit(id, edit).unwrap();
        assert_eq!(uploaded_by(&set(ids[50_000], |member| member.tint = Color::BLACK)), 48);
        for &id in ids[1000..].iter().step_by(12_000) {
            assert!(uploaded_by(&set(id, |member| member.position = vec2(600.0, 300.0))) <= 48 + 4096);
        }
        assert!(uploaded_by(&set(ids[1000], |member| member.depth = 400.0)) <= 48 + 4096);
        assert!(uploaded_by(&|layer| layer.remove(ids[13_000]).unwrap()) <= 48 + 1024);
        assert!(uploaded_by(&|layer| _ = layer.add(layer.get(ids[25_000]).unwrap()).unwrap()) <= 48 + 4096);
    }
}

#[test]
fn a_growing_layer_is_seldom_uploaded_whole() {
    let mut rig = Rig::new();
    let (layer, ids) = rig.swarm(1000, 1.0, |_, _| {});
    let member = rig.scene.node(layer).unwrap().members().get(ids[0]).unwrap();
    let mut uploaded = 0;
    for _ in 0..300 {
        rig.scene.node_mut(layer).unwrap().members_mut().extend(vec![member.clone(); 30]).unwrap();
        uploaded += rig.frame().upload_bytes;
    }
    assert!(rig.planner.stats().quads >= 10_000);
    assert!(uploaded < 10_000 * 48 * 16, "{uploaded}");
}

#[test]
fn cameras_share_one_copy_which_goes_with_its_layer() {
    let mut rig = Rig::new();
    let (layer, _) = rig.swarm(100_000, 4.0, |_, _| {});
    let with_one = rig.frame().gpu_bytes;
    rig.scene.add_camera(Camera::default());
    assert!(rig.frame().gpu_bytes < with_one + 200_000);
    assert_eq!(rig.planner.stats().draws, 2);
    rig.scene.destroy(layer).unwrap();
    assert!(rig.frame().gpu_bytes < with_one - 4_800_000);
}

#[test]
fn a_scrolling_frame_allocates_nothing() {
    let mut rig = Rig::new();
    rig.swarm(20_000, 2.0, |_, member| member.depth = member.position.y);
    let mut allocations_in_a_round_trip = || {
        let before = ALLOCATIONS.get();
        for step in (0..40).chain((0..40).rev()) {
            rig.scene.main_camera_mut().scroll.x = f64::from(step) * 20.0;
            rig.scene.advance(1.0 / 60.0);
            rig.planner.plan(&mut rig.scene, &rig.surface);
        }
        ALLOCATIONS.get() - before
    };
    assert!(allocations_in_a_round_trip() + allocations_in_a_round_trip() > 0);
    assert_eq!(allocations_in_a_round_trip(), 0);
}

#[test]
fn a_layer_takes_the_cheapest_shader_that_will_do() {
    type Vary = fn(usize, &mut Member);
    let cases: [(Vary, ShaderId); 5] = [
        (|_, _| {}, ShaderId::MemberPlain),
        (|_, member| member.rotation = 1.0, ShaderId::MemberSmooth),
        (|_, member| member.ambient = Color::WHITE, ShaderId::MemberSmooth),
        (|_, member| member.scale.y = 0.5, ShaderId::MemberMinified),
        (|_, member| member.tint_mode = TintMode::Fill, ShaderId::MemberTinted),
    ];
    for (vary, shader) in cases {
        let mut rig = Rig::new();
        rig.swarm(10, 1.0, vary);
        rig.frame();
        assert_eq!(rig.draws().last(), Some(&(shader, 10)));
    }
}

#[test]
fn members_that_a_device_has_no_room_for_are_reported() {
    let mut rig = Rig::with_limits(Limits { texture_size: 1024, ..LIMITS });
    rig.swarm(263_000, 9.0, |_, _| {});
    rig.frame();
    let error = rig.planner.take_error().expect("an error").to_string();
    assert!(error.contains("members in a layer") && error.contains("262144"), "{error}");
}

#[test]
fn absurd_placements_and_clocks_put_no_nan_on_the_device() {
    let mut rig = Rig::new();
    let (layer, _) = rig.swarm(500, 1.0, |_, _| {});
    for number in [f64::NAN, f64::INFINITY, 1e300, -1e30, 1e14, 1e-30, 0.0] {
        rig.scene.set_time(number);
        rig.scene.node_mut(layer).unwrap().set_scale(number, 1.0);
        rig.frame();
        rig.scene.node_mut(layer).unwrap().set_scale(1.0, 1.0);
        rig.scene.main_camera_mut().scroll.x = number;
        rig.frame();
    }
    assert!(rig.planner.stats().quads >= 500);
}

use std::f64::consts::FRAC_PI_2;

use proptest::prelude::*;
use quadrille_scene::*;

use crate::support::*;

fn member_at(x: f32, y: f32) -> Member {
    Member { position: vec2(x, y), ..Member::new(texture(20, 10)) }
}

fn moving(tracks: impl IntoIterator<Item = Track>) -> Member {
    Member { motion: Some(Motion::new(tracks).unwrap()), ..member_at(100.0, 100.0) }
}

fn with_one(member: &Member) -> (GpuLayer, MemberId) {
    let mut layer = GpuLayer::new();
    let id = layer.add(member).unwrap();
    (layer, id)
}

#[test]
fn a_member_reads_back_as_it_was_typed() {
    let member = Member {
        rotation: FRAC_PI_2,
        scale: vec2(-1.1, 300.0),
        origin: Some(vec2(0.3, 1.0)),
        depth: -2.5,
        scroll_factor: dvec2(0.3, 1.125),
        tint: Color::new(1, 2, 3, 4),
        ambient: Color::hex(0x050607),
        tint_mode: TintMode::Screen,
        corners: [Color::BLACK; 4],
        start: -2_592_000.25,
        speed: 1.1,
        strength: -0.7,
        velocity: dvec2(-12.3, 3000.0),
        ..moving([])
    };
    let (layer, id) = with_one(&member);
    assert_eq!(layer.get(id), Ok(member));
}

#[test]
fn a_handle_outlives_its_neighbours_but_not_its_member() {
    let mut layer = GpuLayer::new();
    let ids = layer.extend((0..3).map(|x| member_at(x as f32, 0.0))).unwrap();
    layer.remove(ids[1]).unwrap();
    let new = layer.add(member_at(9.0, 0.0)).unwrap();
    assert_eq!(layer.remove(ids[1]), Err(SceneError::StaleMember));
    assert_eq!(layer.edit(ids[1], |_| {}), Err(SceneError::StaleMember));
    assert_eq!([ids[2], new].map(|id| layer.get(id).unwrap().position.x), [2.0, 9.0]);
    assert_eq!(layer.member_at(dvec2(2.0, 0.0), 0.0), Some(new), "it is on top though its slot is lower");
    layer.clear();
    assert_eq!((layer.len(), layer.ids().count(), layer.contains(new)), (0, 0, false));
}

#[test]
fn a_refused_member_changes_nothing() {
    let (mut layer, id) = with_one(&member_at(1.0, 2.0));
    let spoilers: [fn(&mut Member); 6] = [
        |member| member.position.x = f32::NAN,
        |member| member.depth = f32::INFINITY,
        |member| member.speed = -1.0,
        |member| member.strength = 40.0,
        |member| member.velocity.y = 4000.0,
        |member| member.scroll_factor.x = f64::NAN,
    ];
    for spoil in spoilers {
        let mut bad = member_at(5.0, 5.0);
        spoil(&mut bad);
        assert!(layer.set(id, &bad).is_err() && layer.extend([member_at(0.0, 0.0), bad]).is_err());
        assert_eq!((layer.len(), layer.get(id).unwrap().position), (1, vec2(1.0, 2.0)));
    }
    assert!(matches!(
        layer.extend(std::iter::repeat_n(member_at(0.0, 0.0), MAX_LAYER_MEMBERS)),
        Err(SceneError::TooMany { .. })
    ));
    assert!(Motion::new([Track::new(Channel::X, 0.0, 1.0, 0.0)]).is_err());
    assert!(Motion::new(std::iter::repeat(Track::new(Channel::X, 0.0, 1.0, 1.0))).is_err());
}

#[test]
fn a_texture_is_let_go_with_its_last_member() {
    let member = member_at(0.0, 0.0);
    let (watch, (mut layer, first)) = (member.reel.textures()[0].watch(), with_one(&member));
    let second = layer.add(member).unwrap();
    layer.remove(first).unwrap();
    assert!(!watch.is_dropped());
    layer.set(second, &member_at(0.0, 0.0)).unwrap();
    assert!(watch.is_dropped());
}

#[test]
fn each_cycle_goes_on_in_its_own_way() {
    let track = Track::new(Channel::X, 10.0, 30.0, 2.0).with_delay(1.0);
    for (cycle, expected) in [
        (Cycle::Yoyo, [15.0, 15.0, 25.0, 15.0]),
        (Cycle::Loop, [25.0, 15.0, 15.0, 15.0]),
        (Cycle::Once, [10.0, 15.0, 30.0, 30.0]),
        (Cycle::Accumulate, [5.0, 15.0, 35.0, 55.0]),
    ] {
        let (layer, id) = with_one(&moving([track.with_cycle(cycle)]));
        assert_eq!(
            [0.5, 1.5, 3.5, 5.5].map(|time| layer.pose(id, time).unwrap().position.x - 100.0),
            expected,
            "{cycle:?}"
        );
    }
}

#[test]
fn start_speed_and_strength_vary_a_shared_motion() {
    let tracks = [Track::new(Channel::Y, 0.0, 8.0, 4.0), Track::new(Channel::ScaleX, 1.0, 2.0, 4.0)];
    let (layer, id) = with_one(&Member {
        start: 10.0,
        speed: 2.0,
        strength: 3.0,
        scale: Vec2::splat(2.0),
        ..moving(tracks)
    });
    let pose = layer.pose(id, 11.0).unwrap();
    assert_eq!((pose.position, pose.scale), (dvec2(100.0, 112.0), dvec2(5.0, 2.0)));
}

#[test]
fn a_flight_is_a_parabola_that_repeats() {
    let velocity = dvec2(30.0, -100.0);
    let (layer, id) = with_one(&Member { velocity, ..moving(Track::flight(dvec2(0.0, 200.0), 2.0)) });
    for time in [0.5, 2.5] {
        assert_near(layer.pose(id, time).unwrap().position, 115.0, 75.0);
    }
    let (layer, id) = with_one(&Member { velocity, ..member_at(0.0, 0.0) });
    assert_near(layer.pose(id, 2.5).unwrap().position, 75.0, -250.0);
}

#[test]
fn frames_loop_unless_a_track_plays_them() {
    let animation = Animation::new([texture(1, 1), texture(2, 2), texture(3, 3)], 10.0).unwrap();
    let frames = |member: Member| {
        let (layer, id) = with_one(&Member { reel: (&animation).into(), ..member });
        [0.0, 0.1, 0.2, 0.3, 0.55].map(|time| layer.pose(id, time).unwrap().frame)
    };
    assert_eq!(frames(member_at(0.0, 0.0)), [0, 1, 2, 0, 2]);
    assert_eq!(frames(moving([Track::new(Channel::Frame, 0.0, 1.0, 0.3)])), [0, 1, 2, 2, 0]);
}

#[test]
fn a_swaying_member_keeps_its_base() {
    let lean = Track::new(Channel::Sway, 0.0, 1.0, 1.0);
    let (layer, id) = with_one(&Member { origin: Some(vec2(0.5, 1.0)), ..moving([lean]) });
    let covers = |x, y| [0.0, 1.0].map(|time| layer.member_at(dvec2(x, y), time) == Some(id));
    assert_eq!(
        [covers(90.5, 99.9), covers(109.5, 99.9), covers(100.0, 100.1)],
        [[true; 2], [true; 2], [false; 2]]
    );
    assert_eq!([covers(91.0, 96.0), covers(115.0, 96.0)], [[true, false], [false, true]]);
}

#[test]
fn members_are_picked_where_they_are_drawn() {
    let mut scene = scene();
    let far =
        Member { scroll_factor: DVec2::splat(0.5), ..moving([Track::new(Channel::X, 0.0, 100.0, 1.0)]) };
    let (layer, id) = with_one(&far);
    let layer = scene.add(layer).set_position(50.0, 0.0).set_scale(2.0, 2.0).id();
    scene.main_camera_mut().scroll = dvec2(200.0, 40.0);
    scene.advance(0.5);
    assert_eq!(scene.pick_member(layer, dvec2(250.0, 180.0)), Ok(Some(id)));
    assert_eq!((pick(&mut scene, 269.0, 189.0), pick(&mut scene, 271.0, 180.0)), (Some(layer.any()), None));
    edit(&mut scene, layer).set_visible(false);
    assert_eq!(scene.pick_member(layer, dvec2(250.0, 180.0)), Ok(None));
}

fn any_track() -> impl Strategy<Value = Track> {
    use Channel::*;
    let (channels, cycles) = (
        [X, Y, Rotation, Sway, ScaleX, ScaleY, Flight],
        [Cycle::Yoyo, Cycle::Loop, Cycle::Once, Cycle::Accumulate],
    );
    (0..7usize, -3.0..3.0, -3.0..3.0, 0..11usize, 0..4usize).prop_map(
        move |(channel, from, to, curve, cycle)| {
            let reach = if channel < 2 { 50.0 } else { 1.0 };
            Track::new(channels[channel], from * reach, to * reach, 1.0)
                .with_ease(Ease::Out(Curve::ALL[curve]))
                .with_cycle(cycles[cycle])
        },
    )
}

proptest! {
    /// Picking searches by the same bounds as culling, so a corner outside them would be missed.
    #[test]
    fn bounds_allow_for_any_motion(
        tracks in prop::collection::vec(any_track(), 0..5),
        (strength, rotation, scale, velocity) in (-3.0..3.0, prop_oneof![Just(0.0), -3.0..3.0], -3.0..3.0f32, -40.0..40.0),
        time in -2.0..6.0,
    ) {
        let origin = Some(vec2(0.1, 1.5));
        let member = Member { strength, rotation, origin, scale: vec2(scale, 2.0), velocity: dvec2(velocity, 0.0), ..moving(tracks) };
        let (mut scene, (layer, id)) = (scene(), with_one(&member));
        let pose = layer.pose(id, time).unwrap();
        let (across, down) = (DVec2::from_angle(pose.rotation) * pose.scale.x, DVec2::from_angle(pose.rotation + pose.sway).perp() * pose.scale.y);
        let bounds = scene.add(layer.clone()).get().local_bounds().unwrap();
        for corner in [dvec2(-2.0, -15.0), dvec2(18.0, -15.0), dvec2(-2.0, -5.0), dvec2(18.0, -5.0)] {
            let corner = pose.position + across * corner.x + down * corner.y;
            prop_assert!(bounds.touches(&Rect::around(corner, DVec2::splat(1e-3))), "{corner} is outside {bounds:?}");
        }
    }
}

use std::f64::consts::FRAC_PI_2;

use quadrille_scene::*;

use crate::support::*;

/// A scene with one emitter.
struct Jet(Scene, NodeId<Emitter>);

impl Jet {
    fn new(config: EmitterConfig) -> Self {
        let mut scene = scene();
        let node =
            scene.add(Emitter::new([texture(4, 4), texture(8, 8), texture(2, 2)], config).unwrap()).id();
        Self(scene, node)
    }

    fn after(config: EmitterConfig, seconds: f64) -> Vec<Particle> {
        Self::new(config).run(seconds, 1).particles()
    }

    fn run(&mut self, seconds: f64, frames: u32) -> &mut Self {
        (0..frames).for_each(|_| _ = self.0.advance(seconds / f64::from(frames)));
        self
    }

    fn emitter(&self) -> &Emitter {
        self.0.node(self.1).unwrap().emitter()
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut Emitter) -> T) -> T {
        edit(self.0.node_mut(self.1).unwrap().emitter_mut())
    }

    fn particles(&self) -> Vec<Particle> {
        self.emitter().particles().collect()
    }
}

/// This many at once, which live for ten seconds.
fn batch(count: u32) -> EmitterConfig {
    EmitterConfig {
        quantity: f64::from(count).into(),
        stop_after: Some(count),
        lifespan: 10.0.into(),
        ..Default::default()
    }
}

fn spray() -> EmitterConfig {
    EmitterConfig {
        rate: 37.0,
        quantity: (1..=3).into(),
        lifespan: (0.4..1.5).into(),
        delay: (0.0..0.2).into(),
        speed: (50.0..300.0).into(),
        acceleration_x: (-80.0..80.0).into(),
        gravity_y: 400.0,
        ..Default::default()
    }
}

fn eventful() -> EmitterConfig {
    EmitterConfig {
        max_alive: Some(50),
        bounds: Bounds { bottom: Some(60.0), left: Some(-80.0), ..Default::default() },
        bounce: (0.3..0.9).into(),
        wells: vec![Well { x: 40.0, y: -30.0, strength: 900.0, radius: 25.0 }],
        death_zones: vec![Zone::Rect { x: 90.0, y: -500.0, width: 500.0, height: 1000.0 }.into()],
        ..spray()
    }
}

#[track_caller]
fn assert_alike(found: &[Particle], expected: &[Particle], tolerance: f64) {
    let numbers =
        |particles: &[Particle]| particles.iter().map(|particle| particle.number).collect::<Vec<_>>();
    assert!(expected.len() > 10);
    assert_eq!(numbers(found), numbers(expected));
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.position.distance(expected.position) <= tolerance, "{found:?} is not {expected:?}");
    }
}

#[test]
fn the_frame_rate_changes_nothing() {
    let mostly_brief = EmitterConfig {
        rate: 300.0,
        lifespan: [0.05, 0.05, 0.05, 0.05, 3.0].into(),
        max_alive: None,
        ..eventful()
    };
    for config in [spray(), eventful(), mostly_brief] {
        let expected = Jet::new(config.clone()).run(3.0, 180).particles();
        for frames in [1, 7, 90, 432, 1000] {
            assert_alike(&Jet::new(config.clone()).run(3.0, frames).particles(), &expected, 1e-3);
        }
    }
}

#[test]
fn the_two_routes_agree() {
    for (drag, tolerance) in [(0.0, 0.03), (0.05, 0.03), (3.0, 0.15)] {
        let closed = EmitterConfig { drag, hold: 0.3.into(), ..spray() };
        let simulated = EmitterConfig { max_velocity_x: Some(1e6.into()), ..closed.clone() };
        assert_alike(&Jet::after(simulated, 2.345), &Jet::after(closed, 2.345), tolerance);
    }
}

#[test]
fn seeds_decide_and_emitters_without_one_differ() {
    let [one, same, other] =
        [1, 1, 2].map(|seed| Jet::after(EmitterConfig { seed: Some(seed), ..spray() }, 1.0));
    assert!(one == same && one != other);
    let mut jet = Jet::new(spray());
    let second = jet.0.add(Emitter::new([texture(1, 1)], spray()).unwrap()).id();
    let first = jet.run(1.0, 1).particles()[0];
    assert_ne!(jet.0.node(second).unwrap().emitter().particles().next().unwrap().position, first.position);
}

#[test]
fn prewarming_skipping_and_rewinding_all_reach_the_same_moment() {
    for config in [spray(), EmitterConfig { max_alive: None, ..eventful() }] {
        let expected = Jet::new(config.clone()).run(20.0, 200).particles();
        assert_alike(&Jet::after(config.clone(), 20.0), &expected, 1e-3);
        assert_alike(&Jet::after(EmitterConfig { prewarm: 19.0, ..config.clone() }, 1.0), &expected, 1e-3);
        let mut jet = Jet::new(config.clone());
        jet.run(30.0 * 86_400.0, 1);
        assert!(jet.emitter().alive_count() > 30);
        jet.0.set_time(20.0);
        assert_alike(&jet.particles(), &expected, 1e-3);
    }
}

#[test]
fn a_particle_follows_a_parabola_after_its_delay_and_is_then_held() {
    let config = EmitterConfig {
        angle: (-FRAC_PI_2).into(),
        speed: 100.0.into(),
        velocity_x: 10.0.into(),
        gravity_y: 50.0,
        acceleration_y: 30.0.into(),
        delay: 1.0.into(),
        lifespan: 2.0.into(),
        hold: 1.0.into(),
        ..batch(1)
    };
    let at = |seconds| {
        Jet::after(config.clone(), seconds).first().map(|particle| (particle.age, particle.position.round()))
    };
    assert_eq!(at(0.5), Some((-0.5, DVec2::ZERO)));
    assert_eq!(at(2.0), Some((1.0, dvec2(10.0, -60.0))));
    assert_eq!(at(3.5), Some((2.5, dvec2(20.0, -40.0))));
    assert_eq!(at(4.0), None);
}

#[test]
fn values_take_each_form() {
    let values = |rotation: Value, seconds| -> Vec<f64> {
        let particles = Jet::after(EmitterConfig { rotation, ..batch(200) }, seconds);
        particles.iter().map(|particle| (particle.rotation * 1000.0).round() / 1000.0).collect()
    };
    let distinct = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    };
    assert_eq!(distinct(values([3.0, 5.0].into(), 1.0)), [3.0, 5.0]);
    assert_eq!(distinct(values((-1..=2).into(), 1.0)), [-1.0, 0.0, 1.0, 2.0]);
    let spread = distinct(values((2.0..4.0).into(), 1.0));
    assert!(spread.len() > 150 && spread[0] >= 2.0 && spread[0] < 2.1 && spread[spread.len() - 1] > 3.9);
    let stepped = |yoyo| values(Value::Stepped { start: 0.0, end: 4.0, steps: 3, yoyo }, 1.0)[..6].to_vec();
    assert_eq!(
        [stepped(false), stepped(true)],
        [[0.0, 2.0, 4.0, 0.0, 2.0, 4.0], [0.0, 2.0, 4.0, 2.0, 0.0, 2.0]]
    );
    assert_eq!(distinct(values(Value::eased([0.0, 4.0], 8.0, Ease::In(Curve::Quad)), 5.0)), [2.0, 5.0]);
    let keyed = |interpolation| {
        values(Value::Keys { keys: vec![0.0, 8.0, 0.0], interpolation, ease: Ease::Linear }, 2.5)[0]
    };
    assert_eq!(
        [Interpolation::Linear, Interpolation::Bezier, Interpolation::CatmullRom].map(keyed),
        [4.0, 3.0, 4.5]
    );
}

#[test]
fn one_scale_keeps_the_shape_and_reels_can_take_turns() {
    let particles = Jet::after(EmitterConfig { scale: (1.0..3.0).into(), reel_turn: 2, ..batch(7) }, 0.0);
    assert!(particles.iter().all(|particle| particle.scale.x == particle.scale.y && particle.scale.x > 1.0));
    assert_eq!(particles.iter().map(|particle| particle.reel).collect::<Vec<_>>(), [0, 0, 1, 1, 2, 2, 0]);
}

#[test]
fn particles_arrive_where_they_are_aimed() {
    for target in [Value::Fixed(300.0), Value::eased(-100.0, 300.0, Ease::Out(Curve::Quad))] {
        let config = EmitterConfig {
            move_to_x: Some(target),
            move_to_y: Some(50.0.into()),
            drag: 1.0,
            hold: 5.0.into(),
            ..spray()
        };
        let particles = Jet::after(EmitterConfig { stop_after: Some(20), ..config }, 3.0);
        assert!(
            particles.len() == 20
                && particles.iter().all(|particle| particle.position.distance(dvec2(300.0, 50.0)) < 0.2),
            "{particles:?}"
        );
    }
}

#[test]
fn zones_place_particles_inside_and_along_shapes() {
    let places = |zones: Vec<EmitZone>, count| -> Vec<DVec2> {
        Jet::after(EmitterConfig { zones, ..batch(count) }, 0.0)
            .iter()
            .map(|particle| particle.position)
            .collect()
    };
    let disc = places(vec![Zone::Circle { x: 5.0, y: 0.0, radius: 10.0 }.into()], 1000);
    let within = |radius| disc.iter().filter(|place| place.distance(dvec2(5.0, 0.0)) <= radius).count();
    assert!(within(10.0) == 1000 && (200..300).contains(&within(5.0)));
    let triangle =
        places(vec![Zone::Polygon(vec![dvec2(0.0, 0.0), dvec2(10.0, 0.0), dvec2(0.0, 10.0)]).into()], 300);
    assert!(triangle.iter().all(|place| place.min_element() >= 0.0 && place.element_sum() <= 10.0));
    let ring = EmitZone {
        placement: Placement::Edge,
        ..Zone::Ellipse { x: 0.0, y: 0.0, radius_x: 20.0, radius_y: 10.0 }.into()
    };
    assert!(
        places(vec![ring], 50).iter().all(|place| ((place / dvec2(20.0, 10.0)).length() - 1.0).abs() < 1e-3)
    );

    let square = EmitZone {
        placement: Placement::Points(4),
        turn: 2,
        ..Zone::Rect { x: 0.0, y: 0.0, width: 2.0, height: 2.0 }.into()
    };
    let line = EmitZone {
        placement: Placement::Spacing(5.0),
        yoyo: true,
        ..Zone::Path(vec![dvec2(10.0, 9.0), dvec2(20.0, 9.0)]).into()
    };
    let expected =
        [(0, 0), (2, 0), (10, 9), (2, 2), (0, 2), (15, 9), (0, 0), (2, 0), (20, 9), (2, 2), (0, 2), (15, 9)];
    assert_eq!(places(vec![square, line], 12), expected.map(|(x, y)| dvec2(x.into(), y.into())));
}

#[test]
fn a_bounce_keeps_its_share_of_the_height_and_never_pokes_through() {
    for (bounce, peak) in [(1.0, 100.0), (0.5, 25.0), (0.0, 0.0)] {
        let bounds = Bounds { bottom: Some(100.0), ..Default::default() };
        let mut jet = Jet::new(EmitterConfig { gravity_y: 900.0, bounds, bounce: bounce.into(), ..batch(1) });
        let heights: Vec<f64> =
            (0..900).map(|_| 100.0 - jet.run(0.007, 1).particles()[0].position.y).collect();
        let highest = heights[72..].iter().copied().fold(0.0, f64::max);
        assert!(
            (highest - peak).abs() < 0.2 && heights.iter().all(|&height| height >= 0.0),
            "{bounce}: {highest}"
        );
    }
}

#[test]
fn an_orbit_about_a_well_holds_and_speed_can_be_limited() {
    // At a distance of 100 the pull is 100, which a speed of 100 just balances.
    let wells = vec![Well { x: 100.0, y: 0.0, strength: 10_000.0, radius: 10.0 }];
    let mut jet =
        Jet::new(EmitterConfig { wells, velocity_y: 100.0.into(), lifespan: 100.0.into(), ..batch(1) });
    for _ in 0..60 {
        assert!((jet.run(1.0, 1).particles()[0].position.distance(dvec2(100.0, 0.0)) - 100.0).abs() < 0.1);
    }
    let falling =
        Jet::after(EmitterConfig { gravity_y: 100.0, max_velocity_y: Some(50.0.into()), ..batch(1) }, 2.0)[0];
    assert!(falling.velocity.y == 50.0 && (falling.position.y - 87.5).abs() < 0.05, "{falling:?}");
    let pushed = Jet::after(EmitterConfig { acceleration_x: Value::tween(0.0, 60.0), ..batch(1) }, 2.0)[0];
    assert!((pushed.position.x - 8.0).abs() < 0.01, "{pushed:?}");
}

#[test]
fn deaths_are_reported_once_and_where_they_happened() {
    let fence = DeathZone { shape: Zone::Circle { x: 0.0, y: 0.0, radius: 50.0 }, on_leave: true };
    let death_zones = vec![Zone::Rect { x: 900.0, y: 0.0, width: 1.0, height: 1.0 }.into(), fence];
    let mut jet = Jet::new(EmitterConfig {
        speed: [10.0, 700.0].into(),
        lifespan: 1.0.into(),
        death_zones,
        ..batch(30)
    });
    jet.edit(|emitter| emitter.set_reports(true));
    let deaths: Vec<Death> = (0..9).flat_map(|_| jet.run(0.13, 1).emitter().deaths().to_vec()).collect();
    assert!(deaths.len() == 30 && deaths[0].zone == Some(1) && deaths[29].zone.is_none());
    for Death { particle, zone } in deaths {
        let distance = if zone.is_some() { 50.0 } else { 10.0 };
        assert!((particle.position.length() - distance).abs() < 0.02 && !particle.alive, "{particle:?}");
    }
}

#[test]
fn prewarming_is_not_reported_but_a_first_beat_that_is_drawn_early_is() {
    let mut warm = Jet::new(EmitterConfig { rate: 10.0, prewarm: 5.05, ..Default::default() });
    warm.edit(|emitter| emitter.set_reports(true));
    assert_eq!((warm.run(0.1, 1).emitter().deaths().len(), warm.emitter().newborn().count()), (1, 1));

    let mut early = Jet::new(batch(5));
    early.0.display();
    early.edit(|emitter| emitter.burst(3)).unwrap();
    assert_eq!([(); 2].map(|()| early.run(0.1, 1).emitter().newborn().count()), [5, 0]);
    early
        .edit(|emitter| emitter.burst_with(2, DVec2::ZERO, |particle| particle.tint = Color::BLACK))
        .unwrap();
    assert_eq!(early.particles().iter().filter(|particle| particle.tint == Color::BLACK).count(), 2);
}

#[test]
fn a_flow_stops_completes_and_starts_again() {
    let mut jet = Jet::new(EmitterConfig { rate: 10.0, duration: Some(0.5), ..Default::default() });
    for _ in 0..2 {
        let (mut events, mut born) = (Vec::new(), 0);
        for frame in 1..=20 {
            born += jet.run(0.1, 1).emitter().newborn().count();
            events.extend(jet.0.events().iter().map(|&event| (frame, event)));
        }
        let event = |event| Event::Emitter(jet.1, event);
        assert_eq!(
            (born, events),
            (5, vec![(5, event(EmitterEvent::Stop)), (14, event(EmitterEvent::Complete))])
        );
        assert!(!jet.emitter().is_emitting());
        jet.edit(Emitter::start);
    }
}

#[test]
fn bursts_limits_pauses_and_time_scales_are_obeyed() {
    let mut jet = Jet::new(EmitterConfig { rate: 0.0, max_alive: Some(8), ..Default::default() });
    jet.edit(|emitter| emitter.burst(5).and(emitter.burst_at(5, dvec2(7.0, 8.0)))).unwrap();
    assert_eq!((jet.particles().len(), jet.particles()[7].position), (8, dvec2(7.0, 8.0)));
    jet.edit(|emitter| emitter.paused = true);
    assert_eq!(jet.run(5.0, 1).particles()[0].age, 0.0);
    jet.edit(|emitter| (emitter.paused, _) = (false, emitter.set_time_scale(0.25)));
    assert_eq!(jet.run(2.0, 1).particles()[0].age, 0.5);
    jet.0.detach(jet.1).unwrap();
    assert_eq!(jet.run(2.0, 1).particles()[0].age, 0.5);
    assert!(jet.edit(|emitter| emitter.burst(MAX_PARTICLES)).is_err());
}

#[test]
fn a_trail_is_even_whether_the_target_moves_before_the_clock_or_after() {
    for moves_first in [true, false] {
        let mut jet = Jet::new(EmitterConfig { rate: 40.0, lifespan: 9.0.into(), ..Default::default() });
        let target = sprite(&mut jet.0, 0.0, 0.0);
        edit(&mut jet.0, jet.1).set_position(0.0, 100.0).follow(Some(target.any()), true).unwrap();
        jet.edit(|emitter| emitter.set_source(dvec2(0.0, 3.0))).unwrap();
        jet.run(0.0, 1);
        for _ in 0..3 {
            for is_the_move in [moves_first, !moves_first] {
                _ = if is_the_move {
                    edit(&mut jet.0, target).translate(40.0, 0.0).id()
                } else {
                    (jet.run(0.1, 1), target).1
                };
            }
            jet.0.display();
        }
        let places: Vec<_> = jet.particles().iter().map(|particle| particle.position.round()).collect();
        assert_eq!(places, (0..=12).map(|step| dvec2(f64::from(step) * 10.0, -97.0)).collect::<Vec<_>>());
        edit(&mut jet.0, target).set_visible(false);
        jet.0.display();
        let node = jet.0.node(jet.1).unwrap();
        assert!(node.is_visible() && node.bounds().is_none(), "it draws nothing");
    }
}

#[test]
fn edits_and_new_forces_carry_on_from_the_present() {
    for bounds in [Bounds::default(), Bounds { top: Some(-1e6), ..Default::default() }] {
        let mut jet = Jet::new(EmitterConfig {
            velocity_x: 10.0.into(),
            alpha: Value::tween(1.0, 0.0),
            bounds,
            ..batch(3)
        });
        let turn = |particle: &mut Particle| {
            (particle.velocity, particle.alpha, particle.alive) = (dvec2(0.0, 5.0), 0.5, particle.number != 1)
        };
        jet.run(1.003, 1).edit(|emitter| emitter.edit_particles(turn)).unwrap();
        assert!(
            jet.edit(|emitter| emitter.edit_particles(|particle| particle.position.x = f64::NAN)).is_err()
        );
        jet.run(1.0, 3).edit(|emitter| emitter.configure(|config| config.gravity_x = 4.0)).unwrap();
        let particles = jet.run(1.0, 3).particles();
        assert_eq!(particles.iter().map(|particle| particle.number).collect::<Vec<_>>(), [0, 2]);
        assert!(
            particles[0].position.distance(dvec2(12.03, 10.0)) < 1e-3
                && (particles[0].alpha - 0.3).abs() < 1e-6,
            "{particles:?}"
        );
    }
}

#[test]
fn the_living_survive_a_change_to_keys_and_back() {
    let (keys, plain) = (|value| Value::keys([value; 2]), Value::Fixed);
    let mut jet = Jet::new(EmitterConfig {
        alpha: Value::tween(1.0, 0.0),
        scale: keys(3.0),
        x: keys(500.0),
        y: plain(20.0),
        ..batch(1)
    });
    let before = jet.run(1.0, 1).particles();
    let swap = |config: &mut EmitterConfig| {
        (config.alpha, config.scale, config.x, config.y) =
            (Value::keys([1.0, 0.0]), plain(3.0), plain(500.0), keys(20.0))
    };
    jet.edit(|emitter| emitter.configure(swap)).unwrap();
    assert_eq!(jet.particles(), before);
}

#[test]
fn endings_are_reported_after_a_long_frame_and_not_again_in_a_replay() {
    let mut jet = Jet::new(EmitterConfig { duration: Some(0.1), lifespan: 0.2.into(), ..Default::default() });
    jet.run(1.0, 10).edit(|emitter| (emitter.start(), emitter.set_reports(true)));
    assert_eq!(jet.run(5.0, 1).0.events().len(), 2);
    for step in [-0.001, 0.001, -4.95] {
        assert!(jet.run(step, 1).0.events().is_empty() && jet.emitter().deaths().is_empty());
        assert_eq!(jet.emitter().newborn().count(), 0);
    }
    assert_eq!(jet.run(1.0, 1).0.events().len(), 2, "they lie ahead again");
}

#[test]
fn only_particles_that_are_born_count_towards_stopping() {
    let mut jet = Jet::new(EmitterConfig { max_alive: Some(5), stop_after: Some(20), ..Default::default() });
    assert_eq!((0..60).map(|_| jet.run(0.1, 1).emitter().newborn().count()).sum::<usize>(), 20);
}

#[test]
fn an_edit_can_save_a_particle_from_a_zone_and_prewarming_spares_bursts() {
    let death_zones = vec![Zone::Rect { x: 11.0, y: -5.0, width: 99.0, height: 10.0 }.into()];
    let mut jet = Jet::new(EmitterConfig { velocity_x: 100.0.into(), death_zones, ..batch(1) });
    jet.run(0.102, 1)
        .edit(|emitter| emitter.edit_particles(|particle| particle.position.x = -500.0))
        .unwrap();
    assert_eq!(jet.run(1.0, 1).particles().len(), 1);

    let mut jet = Jet::new(EmitterConfig { rate: 0.0, prewarm: 2.0, ..Default::default() });
    jet.edit(|emitter| emitter.burst(50)).unwrap();
    assert_eq!(jet.run(0.01, 1).particles().len(), 50);
}

#[test]
fn a_change_of_rate_keeps_the_beat() {
    let mut jet = Jet::new(EmitterConfig { rate: 1.0, lifespan: 9.0.into(), ..Default::default() });
    jet.run(0.5, 1).edit(|emitter| emitter.configure(|config| config.rate = 2.0)).unwrap();
    assert_eq!(
        jet.run(1.0, 1).particles().iter().map(|particle| particle.age).collect::<Vec<_>>(),
        [1.5, 0.75, 0.25]
    );
}

#[test]
fn a_bad_configuration_is_refused_by_name_and_changes_nothing() {
    let mut jet = Jet::new(spray());
    type Spoil = fn(&mut EmitterConfig);
    let cases: [(Spoil, &str); 10] = [
        (|config| config.lifespan = (-1.0).into(), "lifespan must be from 0"),
        (|config| config.speed = Value::tween(0.0, 1.0), "speed is drawn once"),
        (|config| config.alpha = f64::NAN.into(), "alpha must not be NaN"),
        (|config| config.x = Value::Pick(Vec::new()), "x must list"),
        (|config| config.scale = Value::tween(Value::keys([1.0]), 0.0), "scale must have a start"),
        (
            |config| (config.rate, config.quantity, config.lifespan) = (1e6, 0.0.into(), 3600.0.into()),
            "at once",
        ),
        (|config| config.rate = 1e6, "particles at once"),
        (|config| config.zones = vec![Zone::Polygon(Vec::new()).into()], "zones must have shapes"),
        (
            |config| config.wells = vec![Well { x: 0.0, y: 0.0, strength: 1.0, radius: 0.0 }],
            "wells must have a radius",
        ),
        (
            |config| config.bounds = Bounds { left: Some(1.0), right: Some(0.0), ..Default::default() },
            "inside out",
        ),
    ];
    for (spoil, phrase) in cases {
        let message = jet.edit(|emitter| emitter.configure(spoil)).unwrap_err().to_string();
        assert!(message.contains(phrase), "{message:?} lacks {phrase:?}");
    }
    assert_eq!(jet.emitter().config(), &spray());
    assert!(Emitter::new(Vec::<Texture>::new(), spray()).is_err());
}

use quadrille_render::plan::Transfer;
use quadrille_scene::*;

use crate::memory::{ALLOCATIONS, HEAP_BYTES};
use crate::{Rig, square};

const RECORD_BYTES: u64 = 64;
const FRAME: f64 = 1.0 / 60.0;

fn flow(alive: f64) -> EmitterConfig {
    EmitterConfig {
        rate: alive,
        prewarm: 1.0,
        speed: 50.0.into(),
        gravity_y: 40.0,
        alpha: Value::tween(1.0, 0.0),
        ..Default::default()
    }
}

fn simulated(alive: f64) -> EmitterConfig {
    EmitterConfig { wells: vec![Well { x: 0.0, y: 0.0, strength: 50.0, radius: 20.0 }], ..flow(alive) }
}

impl Rig {
    fn emitters(
        &mut self,
        configs: impl IntoIterator<Item = EmitterConfig>,
        screens: f64,
    ) -> Vec<NodeId<Emitter>> {
        let textures = [square(4), square(8), square(16)];
        let add = |(index, config): (usize, EmitterConfig)| {
            let (x, y) = (self.random(1280.0 * screens), self.random(720.0 * screens));
            self.scene.add(Emitter::new([&textures[index % 3]], config).unwrap()).set_position(x, y).id()
        };
        configs.into_iter().enumerate().map(add).collect()
    }

    /// Sorted.
    fn uploads_over(&mut self, frames: usize) -> Vec<u64> {
        let frame = |_| {
            self.scene.advance(FRAME);
            self.frame().upload_bytes
        };
        let mut uploads: Vec<_> = (0..frames).map(frame).collect();
        uploads.sort_unstable();
        uploads
    }
}

#[test]
fn a_particle_in_closed_form_is_uploaded_once() {
    let mut rig = Rig::new();
    rig.emitters([flow(6000.0)], 1.0);
    rig.uploads_over(70);
    let uploads = rig.uploads_over(120);
    // A hundred are born in each frame. Now and then the list of ids is moved down.
    assert!(uploads[110] <= 100 * (RECORD_BYTES + 4) + 5000, "{uploads:?}");
    assert!(uploads[119] <= 100 * RECORD_BYTES + 6100 * 4 + 5000, "{uploads:?}");
    assert_eq!((rig.planner.stats().draws, rig.planner.stats().quads), (1, 6000));
}

#[test]
fn hundreds_of_emitters_are_one_draw_and_a_few_uploads() {
    let mut rig = Rig::new();
    let emitters = rig.emitters(
        (0..300)
            .map(|index| if index % 5 == 0 { simulated(20.0) } else { flow(30.0 + f64::from(index % 7)) }),
        1.0,
    );
    for &emitter in emitters.iter().step_by(4) {
        rig.scene.node_mut(emitter).unwrap().set_blend_mode(BlendMode::Add);
    }
    rig.uploads_over(5);
    for _ in 0..70 {
        let uploaded = rig.uploads_over(1)[0];
        let transfers = &rig.planner.last_plan().transfers;
        assert!(uploaded < 140_000 && transfers.len() < 16, "{}", rig.printed());
        assert!(!transfers.iter().any(|transfer| matches!(transfer, Transfer::CreateTexture { .. })));
        assert_eq!(rig.planner.stats().draws, 1);
    }
}

#[test]
fn a_sprite_parts_emitters_whatever_else_lies_between() {
    let mut rig = Rig::new();
    rig.emitters([flow(7.0)], 1.0);
    rig.scatter(1, 1.0, &[square(4)]);
    rig.scene.add(GpuLayer::new());
    rig.emitters([EmitterConfig { rate: 0.0, ..flow(0.0) }, flow(7.0), flow(7.0)], 1.0);
    rig.frame();
    assert_eq!(rig.draws().iter().map(|&(_, quads)| quads).collect::<Vec<_>>(), [7, 1, 14]);
}

#[test]
fn emitters_out_of_view_are_neither_drawn_nor_uploaded() {
    for config in [flow(100.0), simulated(100.0)] {
        let mut rig = Rig::new();
        rig.emitters(vec![config; 200], 10.0);
        rig.scene.main_camera_mut().scroll = dvec2(5000.0, 3000.0);
        rig.uploads_over(2);
        assert!(rig.uploads_over(1)[0] < 20_000);
        assert!((100..800).contains(&rig.planner.stats().quads), "{:?}", rig.planner.stats());
    }
}

#[test]
fn a_paused_scene_uploads_nothing() {
    let mut rig = Rig::new();
    rig.emitters([flow(5000.0), flow(50.0), simulated(500.0)], 1.0);
    rig.uploads_over(3);
    rig.scene.clock_mut().paused = true;
    assert_eq!(rig.uploads_over(2), [0, 0]);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut rig = Rig::new();
    let sorted = EmitterConfig { order: ParticleOrder::Y, max_alive: Some(40), ..flow(50.0) };
    rig.emitters([flow(5000.0), flow(50.0), simulated(500.0), sorted], 1.0);
    let mut allocations_in = |frames| {
        let before = ALLOCATIONS.get();
        for _ in 0..frames {
            rig.scene.advance(FRAME);
            rig.planner.plan(&mut rig.scene, &rig.surface);
        }
        ALLOCATIONS.get() - before
    };
    assert!(allocations_in(200) > 0);
    assert_eq!(allocations_in(130), 0);
}

#[test]
fn memory_comes_back_after_a_large_burst_and_levels_off_under_churn() {
    let mut rig = Rig::new();
    let emitter = rig.emitters([flow(10.0)], 1.0)[0];
    let calm = rig.frame().gpu_bytes;
    rig.scene.node_mut(emitter).unwrap().emitter_mut().burst(30_000).unwrap();
    assert!(rig.frame().gpu_bytes > calm + 30_000 * RECORD_BYTES);
    rig.scene.advance(2.0);
    rig.uploads_over(130);
    assert_eq!(rig.planner.stats().gpu_bytes, calm);

    let mut held_after = |frames| {
        for _ in 0..frames {
            let config = EmitterConfig { colors: vec![Color::WHITE, Color::BLACK], ..flow(20.0) };
            let emitter = rig.emitters([config], 1.0)[0];
            rig.uploads_over(1);
            rig.scene.destroy(emitter).unwrap();
        }
        (rig.planner.stats().gpu_bytes, HEAP_BYTES.get())
    };
    let (early, late) = (held_after(200), held_after(400));
    assert!(late.0 <= early.0 && late.1 < early.1 + 10_000, "{early:?} then {late:?}");
}

#[test]
fn runaway_particles_put_no_nan_on_the_device() {
    let mut rig = Rig::new();
    let walls = Bounds { left: Some(0.0), right: Some(1.0), ..Default::default() };
    let wild = EmitterConfig {
        speed: 1e9.into(),
        gravity_x: 1e9,
        lifespan: [0.0, 2.0].into(),
        scale: 3e4.into(),
        ..flow(50.0)
    };
    let bouncing = EmitterConfig { bounds: walls, bounce: 1e9.into(), align: true, ..wild.clone() };
    let aimed = EmitterConfig { move_to_x: Some(1e9.into()), ..wild.clone() };
    let emitters = rig.emitters([wild, bouncing, aimed], 1.0);
    rig.uploads_over(30);
    assert!(rig.planner.stats().quads > 0);
    for emitter in emitters {
        rig.scene
            .node_mut(emitter)
            .unwrap()
            .emitter_mut()
            .configure(|config| config.bounds = Bounds::default())
            .unwrap();
    }
    rig.uploads_over(3);
}

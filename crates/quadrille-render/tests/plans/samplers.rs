//! What reading pictures back costs.

use quadrille_scene::{SampleRegion, Sampler, dvec2};

use crate::{Rig, square};

fn sampled_sprites(count: usize) -> Rig {
    let mut rig = Rig::new();
    for sprite in rig.scatter(count, 0.9, &[square(16)]) {
        rig.scene.node_mut(sprite).unwrap().add_filter(Sampler::new(SampleRegion::Point(dvec2(3.0, 4.0))));
    }
    rig
}

#[test]
fn a_device_that_falls_behind_is_asked_for_no_more() {
    let mut rig = sampled_sprites(2);
    let reads = |rig: &mut Rig| {
        rig.frame();
        rig.planner.last_plan().reads.len()
    };
    assert_eq!([(); 6].map(|()| reads(&mut rig)), [2, 2, 2, 0, 0, 0]);
    assert_eq!(std::iter::from_fn(|| rig.planner.take_awaited_sample()).count(), 6);
    assert_eq!(reads(&mut rig), 2);
}

#[test]
fn samplers_share_passes_and_read_only_their_regions() {
    let mut rig = sampled_sprites(50);
    assert!(rig.frame().passes <= 3, "{}", rig.printed());
    assert_eq!(
        rig.printed().lines().filter(|line| line.starts_with("read") && line.contains("1x1")).count(),
        50
    );
}

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use quadrille_scene::{Animation, Camera, Container, Playback, Sprite, Texture};

use crate::{Rig, square};

thread_local! {
    pub static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    pub static HEAP_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        HEAP_BYTES.set(HEAP_BYTES.get() + layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP_BYTES.set(HEAP_BYTES.get() - layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_frame_allocates_nothing() {
    let (mut rig, textures) = (Rig::new(), [square(8), square(16)]);
    rig.scene.node_mut(rig.scene.root()).unwrap().set_sort_by_y(true);
    let sprites = rig.scatter(2000, 0.9, &textures);
    let animation = Animation::new(textures, 60.0).unwrap();
    let small = rig.scene.add(Container).id();
    for &sprite in &sprites[..10] {
        rig.scene.attach(small, sprite).unwrap();
        rig.scene.node_mut(sprite).unwrap().play(&animation, Playback::LOOP).unwrap();
    }
    let mut allocations_in = |frames| {
        let before = ALLOCATIONS.get();
        for _ in 0..frames {
            rig.scene.advance(1.0 / 60.0);
            rig.nudge(sprites.iter().copied());
            rig.scene.node_mut(small).unwrap().rotate(0.001);
            rig.planner.plan(&mut rig.scene, &rig.surface);
        }
        ALLOCATIONS.get() - before
    };
    assert!(allocations_in(5) > 0);
    assert_eq!(allocations_in(20), 0);
}

#[test]
fn memory_levels_off_under_churn() {
    let mut rig = Rig::new();
    let mut held_after = |frames: u32| {
        for frame in 0..frames {
            let group = rig.scene.add(Container).set_scroll_factor(f64::from(frame), 1.0).id();
            let camera =
                rig.scene.add_camera(Camera::with_target(&Texture::render_target(32, 32).unwrap()).unwrap());
            for side in [20, 70, 150] {
                let mut sprite = rig.scene.add_to(group, Sprite::new(&square(side + frame % 10))).unwrap();
                sprite.set_scale(0.2, 0.2).set_hidden_from(camera, side == 70);
            }
            rig.frame();
            rig.scene.destroy(group).unwrap();
            rig.scene.remove_camera(camera).unwrap();
        }
        (rig.planner.stats().gpu_bytes, HEAP_BYTES.get())
    };
    let (early, late) = (held_after(200), held_after(1000));
    assert_eq!(late.0, early.0);
    assert!(late.1 < early.1 + 50_000, "{early:?} then {late:?}");
}

#[test]
fn the_room_of_dropped_textures_is_given_back() {
    let mut rig = Rig::new();
    let kept = rig.scatter(1, 1.0, &[square(8)]);
    let one_page = rig.frame().gpu_bytes;
    let textures: Vec<_> = (0..12).map(|_| square(1500)).chain([square(3000)]).collect();
    let sprites = rig.scatter(13, 1.0, &textures);
    assert!(rig.frame().gpu_bytes > 12 * one_page);

    drop(textures);
    assert!(rig.frame().gpu_bytes > 12 * one_page, "nodes keep their textures");
    sprites.into_iter().for_each(|sprite| rig.scene.destroy(sprite).unwrap());
    assert_eq!(rig.frame().gpu_bytes, one_page);
    rig.scene.destroy(kept[0]).unwrap();
    assert!(rig.frame().gpu_bytes < 200_000);
}

#[test]
fn ten_times_the_sprites_take_at_most_eleven_times_the_memory() {
    let held = |count| {
        let (before, mut rig) = (HEAP_BYTES.get(), Rig::new());
        let sprites = rig.scatter(count, 1.0, &[square(8)]);
        for _ in 0..3 {
            rig.nudge(sprites.iter().copied());
            rig.planner.plan(&mut rig.scene, &rig.surface);
        }
        (HEAP_BYTES.get() - before) as f64
    };
    for count in [3000, 10_000, 20_000] {
        let (small, large) = (held(count), held(count * 10));
        assert!(large <= small * 11.0, "{count} sprites take {small} bytes, and ten times as many {large}");
    }
}

#[test]
fn the_pages_of_levels_shrink_when_a_huge_image_is_dropped() {
    let mut rig = Rig::new();
    rig.scene.add(Sprite::new(&square(64))).set_scale(0.4, 0.4);
    let settled_bytes = |rig: &mut Rig| (0..20).map(|_| rig.frame().gpu_bytes).last();
    let before = settled_bytes(&mut rig);
    let huge = rig.scene.add(Sprite::new(&square(4000))).set_scale(0.1, 0.1).id();
    rig.frame();
    rig.scene.destroy(huge).unwrap();
    assert_eq!(settled_bytes(&mut rig), before);
}

#[cfg(feature = "tiles")]
#[test]
fn a_cell_takes_about_four_bytes_and_cleared_ones_are_given_back() {
    use quadrille_scene::{CellRect, TileGrid, TileLayer, Tileset, Tilesets};

    let tilesets = Tilesets::new([Tileset::from_textures([square(16)])]).unwrap();
    let (before, mut layer) =
        (HEAP_BYTES.get(), TileLayer::infinite(TileGrid::orthogonal(16.0, 16.0), &tilesets).unwrap());
    layer.fill(CellRect::new(0, 0, 4096, 4096), 1).unwrap();
    let per_cell = (HEAP_BYTES.get() - before) as f64 / (4096.0 * 4096.0);
    assert!((4.0..4.25).contains(&per_cell), "{per_cell} bytes a cell");
    layer.fill(layer.area(), 0).unwrap();
    assert!(HEAP_BYTES.get() - before < 2_000_000);
}

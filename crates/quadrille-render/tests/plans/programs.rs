//! What the library's filters cost. The planner knows none of them by name.

use quadrille_filters::*;
use quadrille_scene::*;

use crate::memory::ALLOCATIONS;
use crate::{Rig, square};

fn library() -> Vec<Filter> {
    macro_rules! defaults {
        ($($type:ty),*) => { vec![$(<$type>::default().into()),*] };
    }
    every_filter!(defaults)
}

fn on_camera(filters: Filters) -> Rig {
    let mut rig = Rig::new();
    rig.scatter(50, 1.0, &[square(200)]);
    rig.scene.main_camera_mut().filters = filters;
    rig
}

fn on_sprites(count: usize, filter: &Filter) -> (Rig, Vec<NodeId<Sprite>>) {
    let mut rig = Rig::new();
    let sprites = rig.scatter(count, 1.0, &[square(48)]);
    sprites.iter().for_each(|&sprite| _ = rig.scene.node_mut(sprite).unwrap().add_filter(filter.clone()));
    (rig, sprites)
}

#[test]
fn a_displacement_and_the_per_pixel_filters_after_it_are_one_draw() {
    let lookup = ColorLookup { table: Some(square(8)), amount: 1.0 };
    let filters =
        Filters::default().with(Twist::default()).with(ColorMatrix::default().sepia()).with(Hsl::default());
    let mut rig = on_camera(filters.with(lookup).with(FilmGrain::default()).with(Vignette::default()));
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws), (2, 2), "{}", rig.printed());
}

#[test]
fn what_clips_is_not_put_off_until_after_a_filtered_read() {
    let pairs: [[Filter; 2]; 2] = [
        [Threshold::default().into(), Barrel::default().into()],
        [ColorMatrix::default().contrast(4.0).into(), Twist::default().into()],
    ];
    for [first, second] in pairs {
        let mut rig = on_camera(Filters::default().with(first).with(second));
        assert_eq!(rig.frame().passes, 3, "{}", rig.printed());
    }
}

#[test]
fn sprites_with_per_pixel_filters_and_textures_of_their_own_are_one_draw() {
    let (mut rig, sprites) = on_sprites(200, &ColorLookup::default().into());
    let tables = [square(8), square(27)];
    for (sprite, table) in sprites.into_iter().zip(tables.iter().cycle()) {
        rig.scene.node_mut(sprite).unwrap().filters_mut().find::<ColorLookup>().unwrap().table =
            Some(table.clone());
    }
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws), (1, 1), "{}", rig.printed());
}

#[test]
fn fifty_filtered_sprites_take_the_passes_of_one() {
    for filter in library() {
        let [one, many] = [1, 50].map(|count| on_sprites(count, &filter).0.frame());
        // The largest results fill more than one sheet.
        assert!(many.passes <= one.passes + 4 && many.draws <= one.draws + 8, "{filter:?}: {one:?} {many:?}");
        assert_eq!(many.reentries, 0, "{filter:?}");
    }
}

#[test]
fn switching_a_filter_on_and_zooming_compile_nothing() {
    for filter in library() {
        let (mut rig, sprites) = on_sprites(1, &Filter { enabled: false, ..filter.clone() });
        rig.scene.node_mut(sprites[0]).unwrap().set_position(640.0, 360.0);
        assert_eq!(rig.frame().passes, 1, "{filter:?}");
        let compiled = rig.device.compiled.clone();
        for scale in [1.0, 2.0, 12.0] {
            rig.scene.node_mut(sprites[0]).unwrap().set_scale(scale, scale).filters_mut()[0].enabled = true;
            rig.frame();
        }
        assert_eq!(rig.device.compiled, compiled, "{filter:?}");
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for filter in library() {
        let (mut rig, sprites) = on_sprites(3, &filter);
        rig.scene.main_camera_mut().filters.push(filter.clone());
        let mut frame = |x: f64| {
            rig.scene.node_mut(sprites[0]).unwrap().set_position(600.0 + x, 300.0);
            rig.scene.advance(0.01);
            let before = ALLOCATIONS.get();
            rig.planner.plan(&mut rig.scene, &rig.surface);
            ALLOCATIONS.get() - before
        };
        (0..6).for_each(|x| _ = frame(x.into()));
        assert_eq!(frame(6.0), 0, "{filter:?}");
    }
}

#[test]
fn only_a_filter_that_uses_the_clock_follows_it() {
    let uploaded = |filter: Filter| {
        let mut rig = on_camera(Filters::default().with(filter));
        let mut frame = || {
            rig.scene.advance(0.1);
            rig.frame().upload_bytes
        };
        [frame(), frame(), frame(), frame()][3]
    };
    assert_eq!(uploaded(Bokeh::default().into()), 0);
    assert!(uploaded(Shine::default().into()) > 0);
}

#[test]
fn what_reads_toward_the_middle_needs_nothing_from_off_screen() {
    let bytes = |filter: Filter| on_camera(Filters::default().with(filter)).frame().gpu_bytes;
    let zoom = ZoomBlur { strength: 0.005, ..ZoomBlur::default() };
    let shadow = |length| Shadow { light: DVec2::splat(0.5), length, ..Shadow::default() };
    assert_eq!(bytes(shadow(0.5).into()), bytes(zoom.into()));
}

#[test]
fn no_number_reaches_a_buffer_unless_it_is_finite() {
    for (filter, absurd) in
        library().iter().flat_map(|filter| [f64::NAN, 1e14, 1e-300, 0.0].map(|it| (filter, it)))
    {
        let FilterKind::Shaded(shading) = &filter.kind else { unreachable!("each is a program") };
        let defaults = shading.inputs(DVec2::ZERO).numbers().to_vec();
        let (mut rig, sprites) = on_sprites(1, filter);
        for index in 0..defaults.len() {
            let mut values = shading::Values {
                program: shading.program(),
                numbers: defaults.clone(),
                textures: vec![Some(square(8)); 2],
            };
            values.numbers[index] = absurd;
            rig.scene.node_mut(sprites[0]).unwrap().filters_mut()[0] = values.into();
            // The model device refuses NaN, and anything larger than its limits.
            assert!(rig.frame().passes >= 1);
        }
    }
}

use quadrille_render::plan::{Target, Transfer};
use quadrille_scene::*;

use crate::memory::{ALLOCATIONS, HEAP_BYTES};
use crate::{Rig, square};

fn decorated(count: usize, decorate: impl Fn(&mut NodeMut<'_, Sprite>)) -> (Rig, Vec<NodeId<Sprite>>) {
    let mut rig = Rig::new();
    let sprites = rig.scatter(count, 1.0, &[square(48), square(40)]);
    sprites.iter().for_each(|&sprite| decorate(&mut rig.scene.node_mut(sprite).unwrap()));
    (rig, sprites)
}

fn glowing(count: usize) -> (Rig, Vec<NodeId<Sprite>>) {
    decorated(count, |sprite| _ = sprite.add_filter(Glow::default()))
}

fn with_camera_filters(filters: Filters) -> Rig {
    let mut rig = Rig::new();
    rig.scatter(50, 1.0, &[square(200)]);
    rig.scene.main_camera_mut().filters = filters;
    rig
}

/// How many pixels the compositor's draws with shaders of this name cover.
fn pixels_of(rig: &Rig, name: &str) -> f32 {
    let draws = rig.planner.last_plan().draws.iter();
    let named = draws.filter(|draw| format!("{:?}", draw.pipeline.shader).starts_with(name));
    named
        .flat_map(|draw| rig.device.rectangles(draw))
        .map(|[left, top, right, bottom]| (right - left) * (bottom - top))
        .sum()
}

#[test]
fn colour_filters_on_sprites_fold_into_one_draw() {
    let (mut rig, _) = decorated(200, |sprite| {
        let angle = sprite.get().position().x;
        sprite.add_filter(ColorMatrix::default().hue(angle));
    });
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws), (1, 1), "{}", rig.printed());
}

#[test]
fn turned_sprites_share_one_offscreen_pass() {
    let (mut rig, _) =
        decorated(200, |sprite| _ = sprite.set_rotation(0.4).add_filter(ColorMatrix::default()));
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws, stats.reentries), (2, 3, 0), "{}", rig.printed());
}

#[test]
fn two_hundred_glows_take_the_passes_of_one() {
    let [one, many] = [1, 200].map(|count| {
        decorated(count, |sprite| _ = sprite.set_rotation(0.2).add_filter(Glow::default())).0.frame()
    });
    assert_eq!((many.passes, many.draws, many.reentries), (one.passes, one.draws, 0));
    assert_eq!(many.passes, 5);
}

#[test]
fn plain_sprites_of_one_frame_share_a_halo_wherever_they_move() {
    let (mut rig, sprites) = glowing(200);
    rig.frame();
    assert!(pixels_of(&rig, "Taps") < 10_000.0, "{}", rig.printed());
    rig.nudge(sprites);
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws), (1, 1), "{}", rig.printed());
}

#[test]
fn sprites_masked_by_sprites_need_no_pass() {
    let (mut rig, sprites) = decorated(400, |_| {});
    for &[sprite, mask] in sprites.as_chunks().0 {
        let position = rig.scene.node(sprite).unwrap().position();
        rig.scene.node_mut(mask).unwrap().set_position(position.x + 5.0, position.y);
        rig.scene.node_mut(sprite).unwrap().set_mask(Mask::node(mask)).unwrap();
    }
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws), (1, 1), "{}", rig.printed());
}

#[test]
fn backdrop_readers_copy_only_what_they_cover_and_split_together() {
    let (mut rig, _) = decorated(200, |sprite| _ = sprite.set_blend_mode(BlendMode::Overlay));
    let stats = rig.frame();
    assert!(stats.passes <= 16, "{}", rig.printed());
    assert!(pixels_of(&rig, "Joined()") <= 1280.0 * 720.0 + 200.0 * 48.0 * 48.0);
    rig.planner.optimisations_mut().share_splits = false;
    assert!(rig.frame().passes > 300);
}

#[test]
fn a_camera_s_per_pixel_filters_are_one_pass() {
    let none = ColorMatrix::default();
    let chain = Filters::default().with(none.sepia()).with(Barrel { amount: 1.2 }).with(Vignette::default());
    let mut rig = with_camera_filters(chain.with(none.contrast(0.2)));
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws), (2, 2), "{}", rig.printed());
}

#[test]
fn a_wider_blur_costs_no_more() {
    let pixels = [4.0, 16.0, 64.0].map(|sigma| {
        let mut rig =
            with_camera_filters(Filters::default().with(Blur { edges: Edges::Clamp, ..Blur::new(sigma) }));
        rig.frame();
        pixels_of(&rig, "Taps")
    });
    assert!(
        pixels[0] < 1280.0 * 720.0 && pixels[1] < pixels[0] / 4.0 && pixels[2] < pixels[0] / 4.0,
        "{pixels:?}"
    );
}

#[test]
fn tilt_shift_blurs_nothing_in_its_band() {
    let [narrow, wide] = [0.0, 0.7].map(|band| {
        let tilt = TiltShift { band, falloff: 0.1, edges: Edges::Clamp, ..TiltShift::default() };
        let mut rig = with_camera_filters(Filters::default().with(tilt));
        rig.frame();
        pixels_of(&rig, "Taps")
    });
    assert!(wide < narrow * 0.5, "{wide} against {narrow}");
}

#[test]
fn toggling_and_animating_filters_compiles_nothing() {
    let filters = Filters::default()
        .with(ColorMatrix::default())
        .with(Blur::new(0.0))
        .with(Vignette::default())
        .with(Glow::default())
        .with(Barrel::default())
        .with(Parallel { top: Filters::default().with(Fxaa::default()), ..Parallel::default() });
    let off = |filters: &mut Filters| filters.iter_mut().for_each(|filter| filter.enabled = false);
    let (mut rig, sprites) =
        decorated(1, |sprite| *sprite.set_position(99.0, 99.0).filters_mut() = filters.clone());
    rig.scene.main_camera_mut().filters = filters.clone();
    off(&mut rig.scene.main_camera_mut().filters);
    off(rig.scene.node_mut(sprites[0]).unwrap().filters_mut());
    assert_eq!(rig.frame().passes, 1);
    let compiled = rig.device.compiled.clone();
    for switches in 0..64 {
        let mut filters = filters.clone();
        filters.iter_mut().zip(0..).for_each(|(filter, bit)| filter.enabled = switches >> bit & 1 == 1);
        filters.find::<Blur>().unwrap().sigma = DVec2::splat(f64::from(switches) / 3.0);
        *rig.scene.node_mut(sprites[0]).unwrap().filters_mut() = filters.clone();
        rig.scene.main_camera_mut().filters = filters;
        rig.frame();
        let plan = rig.planner.last_plan();
        assert!(!plan.transfers.iter().any(|transfer| matches!(transfer, Transfer::Compile(_))), "{plan}");
        let is_known = |pipeline| {
            compiled.contains(&pipeline) || quadrille_render::Planner::pipelines().any(|it| it == pipeline)
        };
        assert!(plan.draws.iter().all(|draw| is_known(draw.pipeline)), "{plan}");
    }
}

#[test]
fn unchanged_pictures_are_not_drawn_again() {
    let (mut rig, sprites) =
        decorated(200, |sprite| _ = sprite.set_rotation(0.2).add_filter(Glow::default()));
    rig.frame();
    rig.frame();
    let still = rig.frame();
    assert_eq!((still.passes, still.upload_bytes), (1, 0), "{}", rig.printed());

    let middle = *sprites
        .iter()
        .find(|&&it| rig.scene.node(it).unwrap().position().distance(dvec2(640.0, 360.0)) < 200.0)
        .unwrap();
    rig.scene.node_mut(middle).unwrap().filters_mut().find::<Glow>().unwrap().color = Color::hex(0xff0000);
    assert_eq!(rig.frame().passes, 1, "a halo does not depend on its colour");
    rig.scene.node_mut(middle).unwrap().translate(0.3, 0.0);
    assert_eq!(rig.frame().passes, 5);
    assert!(pixels_of(&rig, "Taps") < 5000.0, "{}", rig.printed());
}

#[test]
fn a_still_scene_survives_what_happens_around_it() {
    let (mut rig, _) = decorated(5, |sprite| _ = sprite.set_rotation(0.2).add_filter(Glow::default()));
    rig.scene.add(Sprite::new(&square(30))).add_filter(ColorMatrix::default());
    let large = square(2000);
    let visitor = rig.scene.add(Sprite::new(&large)).id();
    rig.frame();
    rig.scene.destroy(visitor).unwrap();
    (0..4).for_each(|_| _ = rig.frame());
    drop(large);
    assert!(rig.frame().created > 0, "the pages should have shrunk");

    (0..4).for_each(|_| _ = rig.frame());
    rig.scene.main_camera_mut().visible = false;
    (0..40).for_each(|_| _ = rig.frame());
    rig.scene.main_camera_mut().visible = true;
    assert_eq!(rig.frame().passes, 5);
}

#[test]
fn past_the_budget_textures_take_turns() {
    let bytes = [u64::MAX, 0].map(|budget| {
        let mut rig =
            with_camera_filters((0..12).fold(Filters::default(), |filters, _| filters.with(Fxaa::default())));
        rig.planner.optimisations_mut().reuse_bytes = budget;
        rig.frame();
        let stats = rig.frame();
        assert_eq!((stats.passes, stats.created), (if budget == 0 { 13 } else { 1 }, 0));
        stats.gpu_bytes
    });
    assert!(bytes[1] * 3 < bytes[0], "{bytes:?}");
}

#[test]
fn a_steady_frame_of_effects_allocates_and_creates_nothing() {
    let (mut rig, sprites) = glowing(100);
    sprites[50..].iter().for_each(|&sprite| _ = rig.scene.node_mut(sprite).unwrap().set_rotation(0.2));
    let group = rig.scene.add(Container).add_filter(Vignette::default()).id();
    sprites[..5].iter().for_each(|&sprite| rig.scene.attach(group, sprite).unwrap());
    rig.scene.node_mut(sprites[7]).unwrap().set_blend_mode(BlendMode::Overlay);
    let mut cost_of = |frames| {
        let (before, mut created) = (ALLOCATIONS.get(), 0);
        for frame in 0..frames {
            let step = if frame % 2 == 0 { 0.3 } else { -0.3 };
            sprites.iter().for_each(|&sprite| _ = rig.scene.node_mut(sprite).unwrap().translate(step, 0.0));
            rig.planner.plan(&mut rig.scene, &rig.surface);
            created += rig.planner.stats().created;
        }
        (ALLOCATIONS.get() - before, created)
    };
    assert_ne!(cost_of(6), (0, 0));
    assert_eq!(cost_of(20), (0, 0));
}

#[cfg(feature = "painting")]
#[test]
fn memory_levels_off_as_effects_come_and_go() {
    let (mut rig, dynamic) = (Rig::new(), DynamicTexture::new(64, 64).unwrap());
    let bare = rig.frame().gpu_bytes;
    let mut held_after = |rounds: u32| {
        for round in 0..rounds {
            let sprites = rig.scatter(6, 1.0, &[square(20 + round % 50)]);
            let mut first = rig.scene.node_mut(sprites[0]).unwrap();
            first.add_filter(Blur::new(f64::from(round % 40))).set_mask(Mask::node(sprites[1])).unwrap();
            dynamic.draw(sprites[0], Placing::default()).render(&mut rig.scene).unwrap();
            rig.planner.plan(&mut rig.scene, &rig.surface);
            sprites.into_iter().for_each(|sprite| rig.scene.destroy(sprite).unwrap());
        }
        (0..130).for_each(|_| _ = rig.planner.plan(&mut rig.scene, &rig.surface));
        (HEAP_BYTES.get(), rig.planner.stats().gpu_bytes)
    };
    let (early, late) = (held_after(600), held_after(1200));
    assert!(
        late.0 <= early.0 + 16_384 && late.1 <= early.1 && late.1 < bare + (4 << 20),
        "{early:?}, then {late:?}"
    );
}

#[cfg(feature = "painting")]
#[test]
fn only_caches_near_a_view_are_painted_and_kept() {
    let (mut rig, texture) = (Rig::new(), square(200));
    for step in 0..2000 {
        let group =
            rig.scene.add(Container).set_position(f64::from(step) * 300.0, 300.0).set_cached(true).id();
        rig.scene.add_to(group, Sprite::new(&texture)).unwrap();
    }
    let first = rig.frame();
    assert!((5..10).contains(&first.passes), "{}", rig.printed());
    for _ in 0..40 {
        rig.scene.main_camera_mut().scroll.x += 900.0;
        assert!(rig.frame().gpu_bytes < first.gpu_bytes * 3);
    }
}

#[test]
fn nesting_has_no_limit() {
    let (mut rig, texture) = (Rig::new(), square(8));
    let mut parent = rig.scene.root();
    for _ in 0..3000 {
        let mut inner = rig.scene.add_to(parent, Container).unwrap();
        parent = inner
            .set_mask(Mask::texture(&texture).inverted())
            .unwrap()
            .set_filter_area(Rect::new(0.0, 0.0, 2.0, 2.0))
            .id();
    }
    rig.scene.add_to(parent, Sprite::new(&texture)).unwrap();
    assert!(rig.planner.plan(&mut rig.scene, &rig.surface).passes.len() >= 2999);
}

#[test]
fn ten_thousand_stamps_are_one_draw_before_the_frame() {
    let (mut rig, target, brush) = (Rig::new(), Texture::render_target(256, 256).unwrap(), square(4));
    rig.scene.add(Sprite::new(&target));
    for step in 0..10_000 {
        rig.scene
            .paint(&target)
            .unwrap()
            .stamp(&brush, Placing::at(f64::from(step % 256), f64::from(step / 40)));
    }
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws, stats.reentries), (2, 2, 0), "{}", rig.printed());
    assert_eq!(rig.planner.last_plan().passes[1].target, Target::Surface);
    assert_eq!(rig.frame().passes, 1);
}

#[test]
fn absurd_numbers_leave_only_finite_ones_in_the_plan() {
    const NUMBERS: [f64; 9] = [0.0, -1.0, 1e-30, 3.0, 1e5, 1e30, -1e300, f64::INFINITY, f64::NAN];
    let (mut rig, sprites) = decorated(3, |sprite| _ = sprite.set_position(300.0, 200.0));
    for round in 0..1500 {
        let [a, b, c] = [(); 3].map(|()| NUMBERS[rig.random(9.0) as usize]);
        let filter: Filter = match round % 9 {
            0 => Blur { sigma: dvec2(a, b), edges: Edges::Extend }.into(),
            1 => TiltShift { sigma: a, band: b, falloff: c, angle: 0.2, ..TiltShift::default() }.into(),
            2 => TiltShift { center: dvec2(a, b), angle: c, edges: Edges::Clamp, ..TiltShift::default() }
                .into(),
            3 => Glow { distance: a, outer_strength: b, ..Glow::default() }.into(),
            4 => DropShadow { offset: dvec2(a, b), sigma: c, ..DropShadow::default() }.into(),
            5 => Barrel { amount: a }.into(),
            6 => Vignette { radius: a, inner_radius: b, strength: c, ..Vignette::default() }.into(),
            7 => BackdropBlur { sigma: a, solid_alpha: b }.into(),
            _ => Blend { amount: a, color: [b, c, 1.0, 1.0], ..Blend::default() }.into(),
        };
        let filters = Filters::default().with(filter.clone()).with(filter);
        let [scale, size] =
            [(); 2].map(|()| if rig.random(1.0) < 0.5 { 1.0 } else { NUMBERS[rig.random(9.0) as usize] });
        let (area, turn) = (Rect::new(-20.0, -20.0, 40.0 * size, 40.0), f64::from(round % 2));
        let mut sprite = rig.scene.node_mut(sprites[1]).unwrap();
        sprite
            .set_scale(scale, 1.0)
            .set_rotation(turn)
            .set_filter_area(area)
            .set_clip((round % 5 == 0).then_some(area));
        sprite.set_mask((round % 7 == 0).then(|| Mask::texture(&square(4)))).unwrap();
        *sprite.filters_mut() = filters.clone();
        rig.scene.main_camera_mut().screen_filters =
            if round % 4 == 0 { filters } else { Filters::default() };
        rig.frame();
    }
}

#[test]
fn a_surface_as_large_as_the_device_allows_can_be_filtered() {
    let mut rig = with_camera_filters(Filters::default().with(Blur::new(1.5)).with(Glow::default()));
    (rig.surface.width, rig.surface.height) = (crate::LIMITS.texture_size, 300);
    assert!(rig.frame().passes > 3);
}

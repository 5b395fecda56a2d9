use quadrille_render::PlanError;
use quadrille_render::Planner;
use quadrille_render::shader::ShaderId;
use quadrille_scene::*;

use crate::memory::ALLOCATIONS;
use crate::{Rig, square};

const PULSE: &str =
    "var<uniform> gain: f32; fn shade(color: vec4f) -> vec4f { return color * gain * cycle(2.0); }";

fn material(source: &str) -> Material {
    Material::new(&Shader::wgsl(source).unwrap()).unwrap()
}

fn filter(source: &str) -> ShaderFilter {
    ShaderFilter::new(&Shader::wgsl(source).unwrap()).unwrap()
}

fn coated(count: usize, material: &Material) -> (Rig, Vec<NodeId<Sprite>>) {
    let mut rig = Rig::new();
    let sprites = rig.scatter(count, 1.0, &[square(16), square(20)]);
    for &sprite in &sprites {
        let angle = rig.random(6.0);
        rig.scene.node_mut(sprite).unwrap().set_rotation(angle).set_material(material);
    }
    (rig, sprites)
}

#[test]
fn turned_sprites_that_share_a_material_are_one_draw() {
    let pulse = material(PULSE);
    let (mut rig, sprites) = coated(10_000, &pulse);
    let stats = rig.frame();
    assert!(
        matches!(rig.draws()[..], [(ShaderId::Material(_), 10_000)]) && stats.passes == 1,
        "{}",
        rig.printed()
    );

    pulse.set("gain", 2.0).unwrap();
    rig.scene.advance(0.1);
    assert_eq!(rig.frame().upload_bytes, 256, "an edit uploads one block of uniforms");
    rig.nudge(sprites);
    assert!(rig.frame().upload_bytes <= 8 * 10_000, "moving uploads only centres");
}

#[test]
fn a_steady_frame_of_materials_allocates_nothing() {
    let pulse = material(PULSE);
    let (mut rig, sprites) = coated(100, &pulse);
    rig.scene.main_camera_mut().filters.add(filter(PULSE));
    let mut cost_of = |frames| {
        let before = ALLOCATIONS.get();
        for frame in 0..frames {
            pulse.set("gain", frame).unwrap();
            rig.scene.advance(0.1);
            sprites.iter().for_each(|&sprite| _ = rig.scene.node_mut(sprite).unwrap().rotate(0.1));
            rig.planner.plan(&mut rig.scene, &rig.surface);
        }
        ALLOCATIONS.get() - before
    };
    assert_ne!(cost_of(6), 0);
    assert_eq!(cost_of(20), 0);
}

#[test]
fn sprites_with_a_material_are_culled_by_their_reach() {
    let shader = Shader::wgsl("fn vertex() -> vec2f { return vec2f(500.0); }").unwrap();
    let (mut rig, far) = (Rig::new(), Material::with_reach(&shader, 500.0).unwrap());
    for x in [-450.0, -900.0] {
        rig.scene.add(Sprite::new(&square(16))).set_position(x, 100.0).set_material(&far);
    }
    assert_eq!(rig.frame().quads, 1);
}

#[test]
fn users_filters_of_one_pixel_cost_no_pass() {
    let mut rig = Rig::new();
    for sprite in rig.scatter(200, 1.0, &[square(48)]) {
        rig.scene.node_mut(sprite).unwrap().add_filter(filter(PULSE)).add_filter(ColorMatrix::default());
    }
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws), (1, 1));
}

#[test]
fn absurd_numbers_reach_no_buffer() {
    let pulse = material(PULSE);
    let (mut rig, sprites) = coated(1, &pulse);
    for number in [f64::NAN, f64::INFINITY, -5.0, 0.0, 1e300, 1e-300] {
        rig.scene.add(ShaderNode::new(&pulse, number, 10.0)).set_position(50.0, 50.0);
        let mut sprite = rig.scene.node_mut(sprites[0]).unwrap();
        sprite.set_crop(Rect::new(0.0, 0.0, number, 5.0)).add_filter(filter(PULSE).reaching(number));
        rig.scene.set_time(number);
        rig.frame();
    }
}

#[test]
fn a_trimmed_texture_of_a_material_is_reported() {
    let reader = material("var map: Picture; fn shade(point: vec2f) -> vec4f { return sample(map, point); }");
    let layout = FrameLayout { original_size: Some(uvec2(20, 20)), ..PixelRect::new(0, 0, 8, 8).into() };
    reader.set("map", &square(16).frame(layout).unwrap()).unwrap();
    let (mut rig, _) = coated(3, &reader);
    assert_eq!(rig.frame().quads, 3);
    assert!(matches!(rig.planner.take_error(), Some(PlanError::UnfitMaterial(_))));
}

#[test]
fn a_rehearsed_scene_draws_with_nothing_new() {
    let (mut rig, sprites) = coated(12, &material(PULSE));
    let (mirror, scene) = (filter("fn warp(point: vec2f) -> vec2f { return 1.0 - point; }"), &mut rig.scene);
    scene.main_camera_mut().filters.add(filter(PULSE)).add(Vignette::default());
    let holder = scene.add(Container).set_position(1e6, 0.0).id();
    for (index, &sprite) in sprites.iter().enumerate() {
        scene.attach(holder, sprite).unwrap();
        let mut node = scene.node_mut(sprite).unwrap();
        node.set_blend_mode([BlendMode::Normal, BlendMode::Multiply, BlendMode::Overlay][index % 3]);
        match index / 3 {
            0 => _ = node.add_filter(mirror.clone()).add_filter(Glow::default()).add_filter(filter(PULSE)),
            1 => _ = node.add_filter(mirror.clone()).set_mask(Mask::node(sprites[0])).unwrap(),
            2 => _ = node.add_filter(filter(PULSE)).set_clip(Rect::new(0.0, 0.0, 5.0, 5.0)),
            _ => _ = node.set_tint_mode(TintMode::Fill),
        }
    }
    let mut warmed = rig.planner.pipelines_for(&mut rig.scene);
    warmed.extend(Planner::pipelines());

    rig.scene.node_mut(holder).unwrap().set_position(0.0, 0.0);
    for transparent in [false, true] {
        rig.surface.transparent = transparent;
        assert!(rig.frame().draws > 12);
        let cold = rig.planner.last_plan().draws.iter().find(|draw| !warmed.contains(&draw.pipeline));
        assert_eq!(cold, None);
    }
}
